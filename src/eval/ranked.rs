//! A move with its policy, and whatever a caller adds to that.

use crate::game::Point;

/// A move, and how promising it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ranked {
    /// Where it is played.
    pub point: Point,
    /// Only the differences within one position have meaning.
    pub rank: i32,
}
