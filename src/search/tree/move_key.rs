//! What the histories know a move by.

use crate::game::{Board, Color, Point};

/// A move's side and point, and the patterns that it makes and spoils there.
///
/// The same point is another move once a stone nearby has changed its patterns, so what was learnt
/// of one says little of the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveKey {
    place: u32,
    patterns: u32,
}

impl MoveKey {
    /// Stands for the moves before the root.
    pub const NONE: MoveKey = MoveKey { place: 0, patterns: 0 };

    /// For the side to move, before it has moved.
    #[inline]
    pub fn of(board: &Board, point: Point) -> MoveKey {
        let place = 1 + point.index() * Color::BOTH.len() + board.to_move() as usize;
        MoveKey { place: place as u32, patterns: board.patterns(point).bits() }
    }

    /// The same for every move of its side on its point.
    #[inline]
    pub fn coarse(self) -> u64 {
        u64::from(self.place) << u32::BITS
    }

    /// Different for each move and its patterns.
    #[inline]
    pub fn fine(self) -> u64 {
        self.coarse() | u64::from(self.patterns)
    }
}
