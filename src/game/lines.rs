//! Every row, column and diagonal as one word, two bits a cell.

use super::{Color, Direction, Point, Rule, Size};

/// Off the board. A stone is one of the two bits, and an empty cell is neither.
pub const WALL: u64 = 0b11;
/// The wall before a line's first cell, as thick as the longest reach.
const MARGIN: u32 = Rule::MAX_REACH;
const LOW_BITS: u64 = 0x5555_5555_5555_5555;
const SIDE: usize = Size::MAX.get();
const DIAGONALS: usize = 2 * SIDE - 1;

/// The two bits of a stone.
#[inline]
pub const fn stone_bits(color: Color) -> u64 {
    1 << color as u32
}

/// The stones of a board, held once for each direction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lines([u64; 2 * SIDE + 2 * DIAGONALS]);

impl Lines {
    /// A board with no stone.
    pub fn empty(size: Size) -> Lines {
        let mut lines = Lines([u64::MAX; _]);
        size.points().for_each(|point| lines.flip(point, WALL));
        lines
    }

    /// Puts a stone on an empty point, or takes that stone off again.
    #[inline]
    pub fn toggle(&mut self, point: Point, color: Color) {
        self.flip(point, stone_bits(color));
    }

    /// The line through a point, seen from that point.
    #[inline]
    pub fn through(&self, point: Point, direction: Direction) -> LineView {
        let (word, cell) = locate(point, direction);
        LineView { word: self.0[word], cell }
    }

    /// Black's stones less White's.
    pub fn black_lead(&self) -> i32 {
        // Walls count for both.
        let count = |row: u64, color| (row & (LOW_BITS * stone_bits(color))).count_ones() as i32;
        self.0[..SIDE].iter().map(|&row| count(row, Color::Black) - count(row, Color::White)).sum()
    }

    #[inline]
    fn flip(&mut self, point: Point, bits: u64) {
        for direction in Direction::ALL {
            let (word, cell) = locate(point, direction);
            self.0[word] ^= bits << (2 * cell);
        }
    }
}

/// Which word holds a point, and at which cell.
#[inline]
fn locate(point: Point, direction: Direction) -> (usize, u32) {
    let (x, y) = (point.x(), point.y());
    // An index and not a match, so that a direction known only at run time costs no branch.
    let words = [y, SIDE + x, 2 * SIDE + (SIDE - 1 + x - y), 2 * SIDE + DIAGONALS + x + y];
    let (word, cell) =
        (words[direction as usize], if direction == Direction::Column { y } else { x });
    (word, MARGIN + cell as u32)
}

/// A copy of one line with a cell in focus, on which stones can be tried out.
#[derive(Clone, Copy)]
pub struct LineView {
    word: u64,
    cell: u32,
}

impl LineView {
    /// The same line, seen from `steps` further along.
    #[inline]
    pub fn seen_from(self, steps: i32) -> LineView {
        LineView { cell: self.cell.wrapping_add_signed(steps), ..self }
    }

    /// The line with one more stone, `steps` from the focus.
    #[inline]
    pub fn with_stone(self, steps: i32, color: Color) -> LineView {
        let stone = stone_bits(color) << (2 * self.seen_from(steps).cell);
        LineView { word: self.word | stone, ..self }
    }

    /// The `reach` cells on either side of the focus, packed without it.
    #[inline]
    pub fn window(self, reach: u32) -> usize {
        without_focus(self.word >> (2 * (self.cell - reach)), reach)
    }

    /// The steps from the focus to each other empty cell within `reach`.
    #[inline]
    pub fn empty_steps(self, reach: u32) -> impl Iterator<Item = i32> {
        self.empty_windows(reach).map(|(steps, _)| steps)
    }

    /// The same, each with that cell's own [window](LineView::window).
    #[inline]
    pub fn empty_windows(self, reach: u32) -> impl Iterator<Item = (i32, usize)> {
        // What comes round from the word's other end is in no window of a cell on the board.
        let windows = self.word.rotate_right((2 * self.cell).wrapping_sub(4 * reach));
        let cells = self.word >> (2 * (self.cell - reach));
        let others = ((1 << (4 * reach + 2)) - 1) ^ (WALL << (2 * reach));
        let mut empty = !(cells | cells >> 1) & LOW_BITS & others;
        std::iter::from_fn(move || {
            (empty != 0).then(|| {
                let bit = empty.trailing_zeros();
                empty &= empty - 1;
                ((bit / 2) as i32 - reach as i32, without_focus(windows >> bit, reach))
            })
        })
    }

    /// The steps to the first cell on either side of the focus that is not a stone of `color`.
    #[inline]
    pub fn row_ends(self, color: Color) -> [i32; 2] {
        let foreign = self.word ^ (LOW_BITS * stone_bits(color));
        let before = (foreign << (64 - 2 * self.cell)).leading_zeros() / 2;
        let after = (foreign >> (2 * self.cell + 2)).trailing_zeros() / 2;
        [-1 - before as i32, 1 + after as i32]
    }

    /// Whether the cell in focus is on the board and has no stone.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.word >> (2 * self.cell) & WALL == 0
    }
}

/// Packs the lowest `reach` cells with as many after the next, which is the focus.
#[inline]
fn without_focus(cells: u64, reach: u32) -> usize {
    let half = (1 << (2 * reach)) - 1;
    (cells & half | cells >> 2 & half << (2 * reach)) as usize
}
