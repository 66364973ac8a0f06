//! A small network in integers, which adds to the tables' value and policy.
//!
//! ```text
//! an empty point's four windows → four rows, summed and clipped → its channels
//! all points' channels, summed → the pool → the hidden layer → the value
//!                                                            → the taste · a point's channels → its policy
//! ```
//!
//! A sum that overflows wraps, so that every processor gets the same bits from any weights.

mod kernels;
mod lanes;
pub mod layout;
mod watcher;
pub mod windows;

use std::ops::Index;

pub use lanes::Instructions;
pub use watcher::Watcher;

/// The width of every layer.
pub const CHANNELS: usize = 32;
/// An activation of 1 is `1 << ACTIVATION_BITS`. A point's channels are clipped to 0 and that.
pub const ACTIVATION_BITS: u32 = 9;
/// A weight of 1 is `1 << WEIGHT_BITS`, in the rows that multiply.
pub const WEIGHT_BITS: u32 = 10;
/// The pool is the sum of the points' channels over `1 << POOL_BITS`, which fits 16 bits.
pub const POOL_BITS: u32 = 3;
/// The hidden layer is clipped to 0 and this many activations of 1.
pub const HIDDEN_LIMIT: i16 = 8;

/// A number for each channel, in one cache line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [i16; CHANNELS]);

impl Row {
    const ZERO: Row = Row([0; CHANNELS]);
}

/// The weights, as rows in the order of [`layout`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Network(Box<[Row; Network::SLOTS]>);

impl Network {
    /// A power of two, so that no index needs a check.
    const SLOTS: usize = layout::ROWS.next_power_of_two();

    /// Takes each weight from a function of its row and channel.
    pub fn from_fn(mut weight: impl FnMut(usize, usize) -> i16) -> Network {
        let row = |index| match index {
            ..layout::ROWS => Row(std::array::from_fn(|channel| weight(index, channel))),
            _ => Row::ZERO,
        };
        let rows: Box<[Row]> = (0..Network::SLOTS).map(row).collect();
        Network(rows.try_into().expect("one row for each slot"))
    }

    /// Every weight, row by row.
    pub fn weights(&self) -> impl Iterator<Item = i16> {
        self.0[..layout::ROWS].iter().flat_map(|row| row.0)
    }
}

impl Index<usize> for Network {
    type Output = Row;

    #[inline(always)]
    fn index(&self, row: usize) -> &Row {
        &self.0[row % Network::SLOTS]
    }
}
