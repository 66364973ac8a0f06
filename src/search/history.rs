//! The history heuristic: moves that refuted elsewhere in the tree are likely to refute here.

use super::{Depth, PLY};
use crate::game::{Color, Point, PointMap};

/// For each side and point, how well playing there has done lately.
pub(super) struct History([PointMap<i16>; 2]);

impl History {
    pub const BITS: u32 = 13;
    /// No count gets further from 0.
    const FULL: i32 = 1 << History::BITS;
    const STEP_PER_PLY: i32 = 96;

    pub fn new() -> History {
        History([PointMap::filled(0), PointMap::filled(0)])
    }

    #[inline]
    pub fn of(&self, color: Color, point: Point) -> i32 {
        i32::from(self.0[color][point])
    }

    /// Credits the move that refuted, and debits those that were tried before it.
    pub fn record(&mut self, color: Color, best: Point, tried: &[Point], depth: Depth) {
        let step = (depth * History::STEP_PER_PLY / PLY).min(History::FULL / 4);
        self.nudge(color, best, step);
        tried.iter().for_each(|&point| self.nudge(color, point, -step));
    }

    /// The nearer a count is to full, the less it moves that way, so old results fade.
    fn nudge(&mut self, color: Color, point: Point, step: i32) {
        let count = self.of(color, point);
        self.0[color][point] = (count + step - count * step.abs() / History::FULL) as i16;
    }
}
