//! The record of what a move did to the board's cells, from which it is undone and evaluated.

use super::pattern::Cell;
use super::{Patterns, Point, Rule};

/// A move changes its own point, and those within reach on either side along each line.
const MAX_CHANGES: usize = 1 + 8 * Rule::MAX_REACH as usize;

/// What a move did to one point.
#[derive(Clone, Copy)]
pub struct Change {
    pub(super) before: Cell,
    pub(super) after: Patterns,
    pub(super) point: Point,
}

impl Change {
    /// The patterns before the move.
    #[inline]
    pub fn before(&self) -> Patterns {
        self.before.patterns
    }

    /// The patterns after the move.
    #[inline]
    pub fn after(&self) -> Patterns {
        self.after
    }
}

/// All that one move changed, its own point first.
#[derive(Clone)]
pub struct Changes {
    changes: [Change; MAX_CHANGES],
    len: usize,
    /// A bit for each change that alters a threat, the last lowest. Few do, and a branch on each
    /// would often be mispredicted.
    threat_bits: u64,
}

impl Default for Changes {
    fn default() -> Changes {
        let blank = Change {
            before: Cell::default(),
            after: Patterns::default(),
            point: Point::from_index(0),
        };
        Changes { changes: [blank; _], len: 0, threat_bits: 0 }
    }
}

impl Changes {
    #[inline]
    pub fn all(&self) -> &[Change] {
        &self.changes[..self.len]
    }

    /// The changes that alter a threat.
    #[inline]
    pub fn of_threats(&self) -> impl Iterator<Item = &Change> {
        let mut bits = self.threat_bits;
        std::iter::from_fn(move || {
            (bits != 0).then(|| {
                let from_last = bits.trailing_zeros() as usize;
                bits &= bits - 1;
                &self.changes[self.len - 1 - from_last]
            })
        })
    }

    /// Starts the record of another move.
    #[inline]
    pub fn rewrite(&mut self) -> Recorder<'_> {
        Recorder { record: self, len: 0, threat_bits: 0 }
    }
}

/// Writes [`Changes`], with its counts in registers until it has finished.
pub struct Recorder<'a> {
    record: &'a mut Changes,
    len: usize,
    threat_bits: u64,
}

impl Recorder<'_> {
    /// Overwrites a point's cell.
    #[inline]
    pub fn replace(&mut self, cell: &mut Cell, point: Point, new: Cell) {
        let before = std::mem::replace(cell, new);
        self.record.changes[self.len] = Change { before, after: new.patterns, point };
        self.threat_bits =
            2 * self.threat_bits + u64::from(before.patterns.threats_differ(new.patterns));
        self.len += 1;
    }

    #[inline]
    pub fn finish(self) {
        (self.record.len, self.record.threat_bits) = (self.len, self.threat_bits);
    }
}
