//! A rule's weights.

mod builtin;
mod file;
pub mod pack;

use super::calibration::{Calibration, Curve};
use super::linear::Tables;
use super::nnue::{self, Network};
use crate::game::Board;

/// The weights of one rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    /// A value and a policy in their own right.
    pub tables: Tables,
    /// What they lack. The search is faster without one.
    pub network: Option<Network>,
    /// What the search's values are worth with these weights, once that has been fitted.
    pub calibration: Option<Calibration>,
}

impl Weights {
    /// The static value at which a win is e times as likely as a loss, with no search.
    pub const VALUE_STEP: i32 = nnue::VALUE_STEP;
    /// The policy that makes a move e times as likely to be best.
    pub const POLICY_STEP: i32 = nnue::POLICY_STEP;

    /// What a value is worth to the side to move.
    pub fn curve(&self, board: &Board) -> Curve {
        self.calibration.map_or(Curve::PLAIN, |it| it.curve(board))
    }
}
