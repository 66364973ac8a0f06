//! The history heuristic: which moves have refuted lately.

use std::sync::atomic::AtomicI16;
use std::sync::atomic::Ordering::Relaxed;

use crate::game::{Color, Point};
use crate::score::{Depth, PLY};

/// By point, how often playing there has refuted lately.
pub struct Counts([AtomicI16; Point::SLOTS]);

impl Counts {
    fn new() -> Counts {
        Counts([const { AtomicI16::new(0) }; _])
    }

    #[inline]
    pub fn get(&self, point: Point) -> i32 {
        self.0[point.index()].load(Relaxed).into()
    }

    /// The nearer a count is to full, the less it moves that way, so old results fade. An update
    /// that another thread overwrites is not worth a lock.
    fn reward(&self, best: Point, tried: &[Point], step: i32) {
        let step = step.min(History::FULL / 4);
        for (point, step) in tried.iter().map(|&point| (point, -step)).chain([(best, step)]) {
            let count = self.get(point);
            let count = count + step - count * step.abs() / History::FULL;
            self.0[point.index()].store(count as i16, Relaxed);
        }
    }
}

/// Last moves share a continuation history if they are a multiple of this far apart in both
/// directions. That keeps it small enough to make anew for each search.
const TILE: usize = 8;

/// The history heuristic: each side's counts, and its counts after each last move of the other's.
pub struct History {
    main: [Counts; 2],
    continuations: Vec<Counts>,
}

impl History {
    pub const BITS: u32 = 13;
    /// No count gets further from 0.
    const FULL: i32 = 1 << History::BITS;
    const STEP_PER_PLY: i32 = 96;
    /// A continuation comes up seldom, so it learns faster: twice the step, and this.
    const CONTINUATION_STEP: i32 = 100;

    pub fn new() -> History {
        let continuations = (0..2 * TILE * TILE).map(|_| Counts::new()).collect();
        History { main: [Counts::new(), Counts::new()], continuations }
    }

    /// A side's counts, and its counts after this last move.
    #[inline]
    pub fn of(&self, color: Color, last: Option<Point>) -> [&Counts; 2] {
        [&self.main[color], &self.continuations[continuation(color, last)]]
    }

    /// Credits the move that refuted, and debits those that were tried before it.
    pub fn record(&self, color: Color, best: Point, tried: &[Point], depth: Depth) {
        self.main[color].reward(best, tried, depth * History::STEP_PER_PLY / PLY);
    }

    /// The same, for after this last move.
    pub fn record_continuation(
        &self,
        color: Color,
        last: Option<Point>,
        best: Point,
        tried: &[Point],
        depth: Depth,
    ) {
        let step = 2 * depth * History::STEP_PER_PLY / PLY + History::CONTINUATION_STEP;
        self.continuations[continuation(color, last)].reward(best, tried, step);
    }
}

fn continuation(color: Color, last: Option<Point>) -> usize {
    color as usize * TILE * TILE + last.map_or(0, |last| last.y() % TILE * TILE + last.x() % TILE)
}
