//! What the accumulator keeps for each ply of a variation, in memory that later searches reuse.

use parking_lot::Mutex;

use super::features::{Features, REACH};
use super::grid::Grid;
use super::simd::{CHANNELS, Row};
use super::trunk::{Pool, Sums};
use crate::eval::evaluation::Evaluation;
use crate::game::Point;

/// A move changes the windows of the points within reach along its lines.
pub const MAX_CHANGES: usize = 8 * REACH as usize;

/// The rows that are kept, which are enough for a short search.
const KEPT_ROWS: usize = (256 << 10) / size_of::<Row>();

/// The blocks of earlier stacks, which are no more than were ever in use at once. A short search
/// would spend much of its time on fresh pages. Nobody waits for it, so a fork cannot leave it stuck.
static SPARE: Mutex<Vec<(Vec<Ply>, Vec<Row>)>> = Mutex::new(Vec::new());

#[derive(Clone)]
pub struct Ply {
    /// The move that led here, and the features that it overwrote.
    pub stone: Point,
    pub overwritten: [Overwritten; MAX_CHANGES],
    pub changes: usize,
    /// The sum of all empty points' signals.
    pub pool: Pool,
    /// Once it has been asked for, with the hidden layer that it came from.
    pub evaluation: Option<Evaluation>,
    pub hidden: Row,
}

/// Sixteen bytes, which one instruction moves.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Overwritten(pub Features, pub Point);

/// It grows as plies are reached: room for a whole game would be megabytes.
pub struct Stack {
    pub plies: Vec<Ply>,
    /// The lines' and the regions' sums. One ply's lie right after those of the ply before, and
    /// are read with what follows them, so that no place needs a bounds check.
    rows: Vec<Row>,
    sums_per_ply: usize,
}

impl Stack {
    /// With a blank ply 0.
    pub fn new(grid: &Grid) -> Stack {
        let spare = SPARE.try_lock().and_then(|mut spare| spare.pop());
        let (mut plies, mut rows) =
            spare.unwrap_or_else(|| (Vec::new(), Vec::with_capacity(KEPT_ROWS)));
        let (stone, hidden) = (Point::from_index(0), Row([0; CHANNELS]));
        let overwritten = [Overwritten(Features::default(), stone); _];
        plies.clear();
        plies.push(Ply { stone, overwritten, changes: 0, pool: [0; _], evaluation: None, hidden });
        rows.resize(rows.len().max(Grid::MAX_SUMS), hidden);
        Stack { plies, rows, sums_per_ply: grid.sums() }
    }

    /// A ply, and its sums.
    #[inline(always)]
    pub fn at(&mut self, ply: usize) -> (&mut Ply, &mut Sums) {
        let sums = self.rows[ply * self.sums_per_ply..].first_chunk_mut();
        (&mut self.plies[ply], sums.expect("the ply has been reached"))
    }

    /// The same, with a copy of the sums of the ply before.
    #[inline(always)]
    pub fn inherit(&mut self, ply: usize) -> (&mut Ply, &mut Sums) {
        let start = ply * self.sums_per_ply;
        if ply == self.plies.len() {
            self.grow(start + Grid::MAX_SUMS);
        }
        self.rows.copy_within(start - self.sums_per_ply..start, start);
        self.at(ply)
    }

    #[cold]
    fn grow(&mut self, rows: usize) {
        self.plies.extend_from_within(..1);
        self.rows.resize(self.rows.len().max(rows), Row([0; CHANNELS]));
    }
}

impl Drop for Stack {
    fn drop(&mut self) {
        self.rows.truncate(KEPT_ROWS);
        self.rows.shrink_to(KEPT_ROWS);
        let blocks = (std::mem::take(&mut self.plies), std::mem::take(&mut self.rows));
        if let Some(mut spare) = SPARE.try_lock() {
            spare.push(blocks);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Size;

    #[test]
    fn it_keeps_every_sum_as_it_grows_and_no_later_stack_starts_as_large() {
        let grid = Grid::of(Size::MAX);
        let mut stack = Stack::new(grid);
        let row = |ply: usize, place: usize| Row([(ply * grid.sums() + place) as i16; CHANNELS]);
        for ply in 0..100 {
            (0..grid.sums()).for_each(|place| stack.at(ply).1[place] = row(ply, place));
            stack.inherit(ply + 1);
        }
        for ply in 0..100 {
            assert!((0..grid.sums()).all(|place| stack.at(ply).1[place] == row(ply, place)));
        }
        drop(stack);
        assert_eq!(Stack::new(grid).rows.capacity(), KEPT_ROWS);
    }
}
