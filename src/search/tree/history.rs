//! The history heuristic: which moves have refuted lately, and in what context.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use super::move_key::MoveKey;
use super::slots::Slots;
use crate::game::{Board, Point};

const SLOTS_PER_NODE: u64 = 8;
/// With fewer, too many contexts would share their counts in a search of a million nodes.
const MOST_SLOTS: u64 = 1 << 17;

/// What a count holds for, beside the side and the point.
enum Kind {
    Always,
    LastMove,
    Patterns,
}

/// In one context, by point, how often playing there has refuted lately.
#[derive(Clone, Copy)]
pub struct Counts<'a>(&'a [AtomicI16; Point::SLOTS]);

impl Counts<'_> {
    #[inline]
    pub fn get(self, point: Point) -> i32 {
        self.0[point.index()].load(Relaxed).into()
    }

    /// The nearer a count is to full, the less it moves that way, so old results fade. An update
    /// that another thread overwrites is not worth a lock.
    #[inline]
    fn add(self, point: Point, step: i32) {
        let count = self.get(point);
        let count = count + step - count * step.abs() / History::FULL;
        self.0[point.index()].store(count as i16, Relaxed);
    }
}

/// The counts of all contexts. A context has a row of them, which starts at a hashed slot.
pub struct History {
    slots: Slots,
    counts: Box<[AtomicI16]>,
}

impl History {
    pub const BITS: u32 = 13;
    /// No count gets further from 0.
    const FULL: i32 = 1 << History::BITS;

    /// For a search of at most so many nodes.
    pub fn new(nodes: u64) -> History {
        let slots = Slots::new(nodes.saturating_mul(SLOTS_PER_NODE).min(MOST_SLOTS));
        History { slots, counts: bytemuck::zeroed_slice_box(slots.count() + Point::SLOTS) }
    }

    /// What it has for the side to move on this board.
    #[inline]
    pub fn at<'a>(&'a self, board: &'a Board, last_move: MoveKey) -> NodeHistory<'a> {
        let side = board.to_move() as u64;
        NodeHistory {
            main: self.counts(Kind::Always, side),
            continuation: self.counts(Kind::LastMove, last_move.fine()),
            history: self,
            board,
        }
    }

    #[inline]
    fn counts(&self, kind: Kind, key: u64) -> Counts<'_> {
        let counts = self.counts[self.slots.of(kind as usize, key)..].first_chunk();
        Counts(counts.expect("the table has room after its last slot"))
    }
}

/// The counts that bear on one node's moves.
pub struct NodeHistory<'a> {
    pub main: Counts<'a>,
    /// After the same last move, with the same patterns.
    pub continuation: Counts<'a>,
    history: &'a History,
    board: &'a Board,
}

impl<'a> NodeHistory<'a> {
    /// Those of the moves with this point's patterns.
    #[inline]
    pub fn by_patterns(&self, point: Point) -> Counts<'a> {
        let (board, patterns) = (self.board, u64::from(self.board.patterns(point).bits()));
        self.history.counts(Kind::Patterns, (board.to_move() as u64) << u32::BITS | patterns)
    }

    /// Credits the move that refuted, and debits those that were tried before it.
    pub fn record(&self, best: Point, tried: &[Point], step: i32) {
        let step = step.clamp(0, History::FULL / 2);
        for (point, step) in tried.iter().map(|&point| (point, -step)).chain([(best, step)]) {
            for counts in [self.main, self.continuation, self.by_patterns(point)] {
                counts.add(point, step);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Color, Rule, Size};

    fn point(x: usize, y: usize) -> Point {
        Point::new(x, y).unwrap()
    }

    fn board(white: Point) -> Board {
        let stones =
            [(point(7, 7), Color::Black), (point(8, 7), Color::Black), (white, Color::White)];
        Board::new(Rule::Freestyle, Size::default(), &stones, Color::Black)
    }

    #[test]
    fn a_refutation_counts_for_its_patterns_until_a_stone_changes_them() {
        let (history, best, tried) = (History::new(u64::MAX), point(9, 7), point(9, 9));
        history.at(&board(point(0, 14)), MoveKey::NONE).record(best, &[tried], 1000);
        let counts = |white, point| {
            let board = board(white);
            let history = history.at(&board, MoveKey::NONE);
            [history.main, history.by_patterns(point)].map(|counts| counts.get(point))
        };
        assert_eq!(counts(point(14, 0), best), [1000, 1000]);
        assert_eq!(counts(point(14, 0), tried), [-1000, -1000]);
        assert_eq!(counts(point(6, 7), best), [1000, 0]);
    }

    #[test]
    fn a_continuation_holds_only_after_its_own_last_move_and_never_overflows() {
        let (history, board, best) = (History::new(u64::MAX), board(point(0, 14)), point(9, 7));
        let last_moves = [point(6, 7), point(6, 6)].map(|last| MoveKey::of(&board, last));
        (0..100).for_each(|_| history.at(&board, last_moves[0]).record(best, &[], i32::MAX));
        let counts = last_moves.map(|last| history.at(&board, last).continuation.get(best));
        assert_eq!(counts, [History::FULL, 0]);
    }
}
