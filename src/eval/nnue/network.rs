//! The network's weights, and the scales of its layers.

use std::ops::Index;

use super::features::WINDOW_SLOTS;
use super::layout::{self, Unit, head};
use super::simd::Row;
use crate::game::Color;

/// An activation of 1 is `1 << ACTIVATION_BITS`. The trunk's channels are clipped to 0 and that.
pub const ACTIVATION_BITS: u32 = Unit::Activation.bits();
/// A weight of 1 in a dot product is `1 << WEIGHT_BITS`.
pub const WEIGHT_BITS: u32 = Unit::Weight.bits();
/// A pool is a sum of channels over `1 << POOL_BITS`, which fits 16 bits.
pub const POOL_BITS: u32 = 3;
/// The hidden layers are clipped to 0 and this many activations of 1.
pub const HIDDEN_LIMIT: i16 = 8;
/// The value for an output of 1, which is in log-odds.
pub const VALUE_STEP: i32 = 200;
/// The policy for a logit of 1.
pub const POLICY_STEP: i32 = 64;

// So a window's row, once masked, needs no bounds check.
const _: () = assert!(WINDOW_SLOTS <= layout::ROWS);

/// The weights, as rows in the order of [`layout`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network(Box<[Row; layout::ROWS]>);

impl Network {
    /// Takes each weight from a function of its row and channel.
    pub fn from_fn(mut weight: impl FnMut(usize, usize) -> i16) -> Network {
        let row = |index| Row(std::array::from_fn(|channel| weight(index, channel)));
        let rows: Box<[Row]> = (0..layout::ROWS).map(row).collect();
        Network(rows.try_into().expect("it has that length"))
    }

    /// Every row.
    #[inline(always)]
    pub fn rows(&self) -> &[Row; layout::ROWS] {
        &self.0
    }

    #[inline(always)]
    pub(super) fn head(&self, to_move: Color) -> &[Row; head::ROWS] {
        self.0[layout::head_of(to_move)..].first_chunk().expect("each side has a head")
    }
}

impl Index<usize> for Network {
    type Output = Row;

    #[inline(always)]
    fn index(&self, row: usize) -> &Row {
        &self.0[row]
    }
}
