//! Board sizes, points and their names, and the four directions.

use std::fmt;
use std::ops::{Index, IndexMut};

/// Points are numbered row by row as on the largest board, whatever the size in play.
const STRIDE: u16 = Size::MAX.0 as u16;

/// The side of a square board: 5 to 22 points, 15 by default.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size(u8);

impl Size {
    /// The smallest board.
    pub const MIN: Size = Size(5);
    /// The largest board.
    pub const MAX: Size = Size(22);

    /// `None` outside [`Size::MIN`] to [`Size::MAX`].
    pub fn new(side: usize) -> Option<Size> {
        (Size::MIN.get()..=Size::MAX.get()).contains(&side).then_some(Size(side as u8))
    }

    /// The number of points along a side.
    pub const fn get(self) -> usize {
        self.0 as usize
    }

    /// Whether the point is on a board of this size.
    pub fn contains(self, point: Point) -> bool {
        point.x() < self.get() && point.y() < self.get()
    }

    /// Every point, row by row from the top left.
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.get()).flat_map(move |y| (0..self.get()).map(move |x| Point::at(x, y)))
    }

    /// The point at x = y = size / 2, rounded down.
    pub fn center(self) -> Point {
        Point::at(self.get() / 2, self.get() / 2)
    }
}

impl Default for Size {
    fn default() -> Size {
        Size(15)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// An intersection, counted from 0 at the top left.
///
/// Its name, such as `h8`, counts rows from the bottom, and so depends on the board's size.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u16);

/// Why a name is not a point.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PointError {
    /// It is not a letter and a number.
    #[error("{0:?} is not a point: expected a column letter and a row number, like h8")]
    Malformed(String),
    /// It lies outside the board.
    #[error("{0} is off the {1}×{1} board")]
    OffBoard(String, Size),
}

impl Point {
    /// A power of two above every index, so that a mask can stand in for a bounds check.
    pub(crate) const SLOTS: usize = 512;

    /// `None` if it is off even the largest board.
    pub fn new(x: usize, y: usize) -> Option<Point> {
        (x.max(y) < Size::MAX.get()).then(|| Point::at(x, y))
    }

    /// Reads a name such as `h8`, in either case.
    pub fn parse(name: &str, size: Size) -> Result<Point, PointError> {
        let (column, digits) = match name.trim().as_bytes() {
            [column, digits @ ..]
                if column.is_ascii_alphabetic()
                    && !digits.is_empty()
                    && digits.iter().all(u8::is_ascii_digit) =>
            {
                (column.to_ascii_lowercase(), &name.trim()[1..])
            }
            _ => return Err(PointError::Malformed(name.to_owned())),
        };
        let y = digits.parse().ok().and_then(|row| size.get().checked_sub(row));
        y.and_then(|y| Point::new(usize::from(column - b'a'), y))
            .filter(|&point| size.contains(point))
            .ok_or_else(|| PointError::OffBoard(name.trim().to_ascii_lowercase(), size))
    }

    /// The lower-case name on a board of this size.
    pub fn name(self, size: Size) -> String {
        let row = size.get() as isize - self.y() as isize;
        format!("{}{row}", char::from(b'a' + self.x() as u8))
    }

    /// The column, from 0 at the left.
    #[inline]
    pub const fn x(self) -> usize {
        (self.0 % STRIDE) as usize
    }

    /// The row, from 0 at the top.
    #[inline]
    pub const fn y(self) -> usize {
        (self.0 / STRIDE) as usize
    }

    const fn at(x: usize, y: usize) -> Point {
        Point(y as u16 * STRIDE + x as u16)
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.0 as usize % Point::SLOTS
    }

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Point {
        Point(index as u16)
    }

    /// The point `steps` along a direction. The caller knows that it is on the board.
    #[inline]
    pub(crate) fn step(self, direction: Direction, steps: i32) -> Point {
        let (dx, dy) = direction.delta();
        Point((i32::from(self.0) + steps * (dx + dy * i32::from(STRIDE))) as u16)
    }

    /// The columns or the rows between two points, whichever are more.
    #[inline]
    pub(crate) fn distance(self, other: Point) -> usize {
        self.x().abs_diff(other.x()).max(self.y().abs_diff(other.y()))
    }

    /// The point `dx` columns right and `dy` rows down, if the largest board has it.
    pub(crate) fn offset(self, dx: i32, dy: i32) -> Option<Point> {
        Point::new(
            self.x().checked_add_signed(dx as isize)?,
            self.y().checked_add_signed(dy as isize)?,
        )
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x(), self.y())
    }
}

/// One of the four lines through a point.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// Left to right.
    Row,
    /// Top to bottom.
    Column,
    /// Top left to bottom right.
    Falling,
    /// Bottom left to top right.
    Rising,
}

impl Direction {
    /// All four.
    pub const ALL: [Direction; 4] =
        [Direction::Row, Direction::Column, Direction::Falling, Direction::Rising];

    /// The change of x and y in one step.
    #[inline]
    pub const fn delta(self) -> (i32, i32) {
        match self {
            Direction::Row => (1, 0),
            Direction::Column => (0, 1),
            Direction::Falling => (1, 1),
            Direction::Rising => (1, -1),
        }
    }
}

/// A value for every point.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PointMap<T>([T; Point::SLOTS]);

impl<T: Copy> PointMap<T> {
    /// The same value everywhere.
    pub fn filled(value: T) -> PointMap<T> {
        PointMap([value; Point::SLOTS])
    }
}

impl<T> Index<Point> for PointMap<T> {
    type Output = T;

    #[inline]
    fn index(&self, point: Point) -> &T {
        &self.0[point.index()]
    }
}

impl<T> IndexMut<Point> for PointMap<T> {
    #[inline]
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.0[point.index()]
    }
}
