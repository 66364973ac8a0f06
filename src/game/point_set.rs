//! A set of points in one cache line.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use super::Point;

const WORDS: usize = Point::SLOTS / 64;

/// A set of points, one bit each.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
#[repr(align(64))]
pub struct PointSet([u64; WORDS]);

impl PointSet {
    /// No points.
    pub const EMPTY: PointSet = PointSet([0; WORDS]);

    /// Whether the point is a member.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        self.0[point.index() / 64] >> (point.index() % 64) & 1 == 1
    }

    /// Adds a point.
    #[inline]
    pub fn insert(&mut self, point: Point) {
        self.insert_if(point, true);
    }

    /// Adds a point if it is wanted, without a branch.
    #[inline]
    pub fn insert_if(&mut self, point: Point, is_wanted: bool) {
        self.0[point.index() / 64] |= u64::from(is_wanted) << (point.index() % 64);
    }

    /// Takes a point out.
    #[inline]
    pub fn remove(&mut self, point: Point) {
        self.0[point.index() / 64] &= !(1 << (point.index() % 64));
    }

    /// Whether there are no members.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    /// The number of members.
    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// The member nearest the top left.
    #[inline]
    pub fn first(self) -> Option<Point> {
        self.into_iter().next()
    }

    /// Its point, if it has exactly one.
    #[inline]
    pub(crate) fn only(self) -> Option<Point> {
        let mut points = self.into_iter();
        points.next().filter(|_| points.next().is_none())
    }

    #[inline]
    fn zip(self, other: PointSet, combine: impl Fn(u64, u64) -> u64) -> PointSet {
        PointSet(std::array::from_fn(|i| combine(self.0[i], other.0[i])))
    }
}

impl BitOr for PointSet {
    type Output = PointSet;

    #[inline]
    fn bitor(self, other: PointSet) -> PointSet {
        self.zip(other, |a, b| a | b)
    }
}

impl BitAnd for PointSet {
    type Output = PointSet;

    #[inline]
    fn bitand(self, other: PointSet) -> PointSet {
        self.zip(other, |a, b| a & b)
    }
}

impl Sub for PointSet {
    type Output = PointSet;

    #[inline]
    fn sub(self, other: PointSet) -> PointSet {
        self.zip(other, |a, b| a & !b)
    }
}

impl Extend<Point> for PointSet {
    #[inline]
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        points.into_iter().for_each(|point| self.insert(point));
    }
}

impl FromIterator<Point> for PointSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> PointSet {
        let mut set = PointSet::EMPTY;
        set.extend(points);
        set
    }
}

impl fmt::Debug for PointSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(*self).finish()
    }
}

/// The members of a set, row by row.
pub struct Members {
    words: [u64; WORDS],
    /// A bit for each word that still has members, so that empty words cost no branch.
    live: u32,
}

impl IntoIterator for PointSet {
    type Item = Point;
    type IntoIter = Members;

    #[inline]
    fn into_iter(self) -> Members {
        let live = (0..WORDS).fold(0, |live, i| live | u32::from(self.0[i] != 0) << i);
        Members { words: self.0, live }
    }
}

impl Iterator for Members {
    type Item = Point;

    #[inline]
    fn next(&mut self) -> Option<Point> {
        if self.live == 0 {
            return None;
        }
        let i = self.live.trailing_zeros() as usize % WORDS;
        let word = self.words[i];
        self.words[i] = word & (word - 1);
        self.live ^= u32::from(self.words[i] == 0) << i;
        Some(Point::from_index(64 * i + word.trailing_zeros() as usize))
    }

    /// Word by word, which is faster than `next` on full sets.
    #[inline(always)]
    fn fold<B, F: FnMut(B, Point) -> B>(self, mut state: B, mut visit: F) -> B {
        for (i, mut word) in self.words.into_iter().enumerate() {
            while word != 0 {
                state = visit(state, Point::from_index(64 * i + word.trailing_zeros() as usize));
                word &= word - 1;
            }
        }
        state
    }
}
