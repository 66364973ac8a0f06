//! What the accumulator keeps along a variation, in memory that later searches reuse.

use arrayvec::ArrayVec;
use parking_lot::Mutex;

use super::features::{Feature, REACH};
use super::grid::Grid;
use super::simd::Row;
use super::trunk::{Pool, Sums};
use crate::eval::evaluation::Evaluation;
use crate::game::{Direction, Point};

/// The moves from one frame to the next.
const MAX_STONES: usize = 2;
/// Each changes the windows of the points within reach along its lines.
pub const MAX_CHANGES: usize = MAX_STONES * 8 * REACH as usize;

/// The rows that are kept, which are enough for a short search.
const KEPT_ROWS: usize = (256 << 10) / size_of::<Row>();

/// The blocks of earlier stacks, which are no more than were ever in use at once. A short search
/// would spend much of its time on fresh pages. Nobody waits for it, so a fork cannot leave it stuck.
static SPARE: Mutex<Vec<(Vec<Frame>, Vec<Row>)>> = Mutex::new(Vec::new());

/// The state after one move, or after a four and its block.
pub struct Frame {
    /// The moves that led here from the frame before, and the features that they overwrote.
    pub stones: ArrayVec<Point, MAX_STONES>,
    pub overwritten: [Overwritten; MAX_CHANGES],
    pub changes: usize,
    /// The sum of all empty points' signals.
    pub pool: Pool,
    /// Once it has been asked for, with the hidden layer that it came from.
    pub evaluation: Option<Evaluation>,
    pub hidden: Row,
}

impl Frame {
    const BLANK: Frame = Frame {
        stones: ArrayVec::new_const(),
        overwritten: [Overwritten(
            Point::from_index(0),
            Direction::Row,
            Feature { row: 0, shapes: 0 },
        ); _],
        changes: 0,
        pool: [0; _],
        evaluation: None,
        hidden: Row::ZERO,
    };
}

#[derive(Clone, Copy)]
pub struct Overwritten(pub Point, pub Direction, pub Feature);

/// It grows as frames are reached: room for a whole game would be megabytes.
pub struct Stack {
    pub frames: Vec<Frame>,
    /// The lines' and the tiles' sums. One frame's lie right after those of the frame before, and
    /// are read with what follows them, so that no place needs a bounds check.
    rows: Vec<Row>,
    sums_per_frame: usize,
}

impl Stack {
    /// With a blank frame 0.
    pub fn new(grid: &Grid) -> Stack {
        let spare = SPARE.try_lock().and_then(|mut spare| spare.pop());
        let (mut frames, mut rows) =
            spare.unwrap_or_else(|| (Vec::new(), Vec::with_capacity(KEPT_ROWS)));
        frames.clear();
        frames.push(Frame::BLANK);
        rows.resize(rows.len().max(Grid::MAX_SUMS), Row::ZERO);
        Stack { frames, rows, sums_per_frame: grid.sums() }
    }

    /// A frame, and its sums.
    #[inline(always)]
    pub fn at(&mut self, frame: usize) -> (&mut Frame, &mut Sums) {
        let sums = self.rows[frame * self.sums_per_frame..].first_chunk_mut();
        (&mut self.frames[frame], sums.expect("the frame has been reached"))
    }

    /// Starts a frame with no moves yet, and with the sums and the pool of the one before.
    #[inline(always)]
    pub fn inherit(&mut self, frame: usize) {
        let start = frame * self.sums_per_frame;
        if frame == self.frames.len() {
            self.grow(start + Grid::MAX_SUMS);
        }
        self.rows.copy_within(start - self.sums_per_frame..start, start);
        let pool = self.frames[frame - 1].pool;
        let frame = &mut self.frames[frame];
        frame.stones.clear();
        (frame.changes, frame.pool, frame.evaluation) = (0, pool, None);
    }

    #[cold]
    fn grow(&mut self, rows: usize) {
        self.frames.push(Frame::BLANK);
        self.rows.resize(self.rows.len().max(rows), Row::ZERO);
    }
}

impl Drop for Stack {
    fn drop(&mut self) {
        self.rows.truncate(KEPT_ROWS);
        self.rows.shrink_to(KEPT_ROWS);
        let blocks = (std::mem::take(&mut self.frames), std::mem::take(&mut self.rows));
        if let Some(mut spare) = SPARE.try_lock() {
            spare.push(blocks);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::nnue::CHANNELS;
    use crate::game::Size;

    #[test]
    fn it_keeps_every_sum_as_it_grows_and_no_later_stack_starts_as_large() {
        let grid = Grid::of(Size::MAX);
        let mut stack = Stack::new(grid);
        let row =
            |frame: usize, place: usize| Row([(frame * grid.sums() + place) as i16; CHANNELS]);
        for frame in 0..100 {
            (0..grid.sums()).for_each(|place| stack.at(frame).1[place] = row(frame, place));
            stack.inherit(frame + 1);
        }
        for frame in 0..100 {
            assert!((0..grid.sums()).all(|place| stack.at(frame).1[place] == row(frame, place)));
        }
        drop(stack);
        assert_eq!(Stack::new(grid).rows.capacity(), KEPT_ROWS);
    }
}
