//! The network's weights, and the scales of its layers.

use std::ops::Index;
use std::sync::Arc;

use super::features::WINDOW_SLOTS;
use super::layout::{self, Unit, head, trunk};
use super::simd::{CHANNELS, Matrix, Row};
use crate::game::Color;

/// An activation of 1 is `1 << ACTIVATION_BITS`. The trunk's channels are clipped to 0 and that.
pub const ACTIVATION_BITS: u32 = Unit::Activation.bits();
/// A pool that is a sum is divided by `1 << POOL_BITS`, to fit 16 bits.
pub const POOL_BITS: u32 = 3;
/// A threat point's channels are clipped to 0 and this many activations of 1.
pub const THREAT_LIMIT: i16 = 2;
/// Each is divided by `1 << THREAT_POOL_BITS` on its way into their sum.
pub const THREAT_POOL_BITS: u32 = 2;
/// The hidden layers are clipped to 0 and this many activations of 1.
pub const HIDDEN_LIMIT: i16 = 8;
/// Beside the layers, each output reads a row whose activations are 1 over `1 << OUTPUT_BIAS_BITS`.
pub const OUTPUT_BIAS_BITS: u32 = 3;
/// The value for an output of 1, which is in log-odds.
pub const VALUE_STEP: i32 = 200;
/// The policy for a logit of 1.
pub const POLICY_STEP: i32 = 64;

/// The trunk's rows, and then zeros, so that a window's row, once masked, needs no bounds check.
pub type TrunkRows = [Row; WINDOW_SLOTS];
const _: () = assert!(trunk::ROWS <= WINDOW_SLOTS);

/// One side's head.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct HeadWeights {
    pub rows: [Row; head::ROWS],
    /// The first rows again, which are the dense layers'.
    pub matrices: [Matrix; head::OUTPUT / CHANNELS],
}

impl HeadWeights {
    fn new(rows: [Row; head::ROWS]) -> HeadWeights {
        let matrices = std::array::from_fn(|layer| Matrix::new(&rows.as_chunks().0[layer]));
        HeadWeights { rows, matrices }
    }
}

/// The weights, as rows in the order of [`layout`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network {
    trunk: Arc<TrunkRows>,
    heads: [Box<HeadWeights>; 2],
}

impl Network {
    /// Takes each weight from a function of its row and channel.
    pub fn from_fn(mut weight: impl FnMut(usize, usize) -> i16) -> Network {
        let mut row = |index| Row(std::array::from_fn(|channel| weight(index, channel)));
        let padded = |index| if index < trunk::ROWS { row(index) } else { Row::ZERO };
        let trunk: Arc<[Row]> = (0..WINDOW_SLOTS).map(padded).collect();
        let head = |side| std::array::from_fn(|index| row(layout::head_of(side) + index));
        let heads = Color::BOTH.map(head).map(|rows| Box::new(HeadWeights::new(rows)));
        Network { trunk: trunk.try_into().expect("it has that length"), heads }
    }

    /// Every row.
    pub fn rows(&self) -> impl Iterator<Item = &Row> {
        (0..layout::ROWS).map(|row| &self[row])
    }

    /// Whether the two differ in their heads at most.
    pub fn has_trunk_of(&self, other: &Network) -> bool {
        self.trunk == other.trunk
    }

    /// If the two trunks are equal, keeps one copy for both.
    pub fn share_trunk(&mut self, other: &Network) {
        if self.has_trunk_of(other) {
            self.trunk = Arc::clone(&other.trunk);
        }
    }

    #[inline(always)]
    pub(super) fn trunk(&self) -> &TrunkRows {
        &self.trunk
    }

    #[inline(always)]
    pub(super) fn head(&self, to_move: Color) -> &HeadWeights {
        &self.heads[to_move as usize]
    }
}

impl Index<usize> for Network {
    type Output = Row;

    #[inline(always)]
    fn index(&self, row: usize) -> &Row {
        match row.checked_sub(trunk::ROWS) {
            None => &self.trunk[row],
            Some(row) => &self.heads[row / head::ROWS].rows[row % head::ROWS],
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trunk_is_shared_only_if_it_is_equal() {
        let odd_in = |odd| Network::from_fn(|row, _| i16::from(row == odd));
        let first = odd_in(trunk::ROWS);
        for (odd, is_shared) in [(trunk::ROWS + 1, true), (trunk::ROWS - 1, false)] {
            let mut second = odd_in(odd);
            second.share_trunk(&first);
            assert_eq!(Arc::ptr_eq(&first.trunk, &second.trunk), is_shared);
            assert_eq!(second, odd_in(odd));
        }
    }
}
