//! A record of the leaves on which a search's result may hang, for training on.

use parking_lot::Mutex;

use crate::game::{Board, Point};
use crate::score::{Depth, PLY, Value};

/// Games already show the positions that are nearer the root.
const LEAST_PLY: usize = 3;
/// With this much depth left, the search no longer goes by the static value.
const DEEP: Depth = 2 * PLY;
/// A leaf with a lead or a lag of this much would fall on the same side with a better value.
const CLEAR_LEAD: Value = 120;

/// Each is the moves from its search's root.
#[derive(Debug, Default)]
pub struct Leaves(Mutex<Vec<Vec<Point>>>);

impl Leaves {
    /// Takes in a node that has been evaluated for the first time, if it is such a leaf.
    #[cold]
    pub(super) fn offer(&self, board: &Board, depth: Depth, lead: Value) {
        if board.ply() >= LEAST_PLY && depth < DEEP && lead.abs() < CLEAR_LEAD {
            self.0.lock().push((0..board.ply()).map(|ply| board.played(ply)).collect());
        }
    }

    /// Those since the last call.
    pub fn take(&self) -> Vec<Vec<Point>> {
        std::mem::take(&mut self.0.lock())
    }
}
