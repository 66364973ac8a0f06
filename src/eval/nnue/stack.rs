//! The lines' and the tiles' sums at each ply of a variation.

use super::grid::Grid;
use super::simd::{CHANNELS, Row};
use super::trunk::Sums;

/// One ply's sums lie right after those of the ply before.
pub struct SumStack {
    /// Not [`Row`]s: glibc hardly ever reuses a freed block that is aligned to a cache line, so
    /// each search would leave a hole in the heap. It never outgrows its capacity, so it stays put.
    numbers: Vec<i16>,
    /// The numbers before the first cache line.
    skipped: usize,
    sums_per_ply: usize,
}

impl SumStack {
    /// With room for ply 0, and the capacity for this many more.
    pub fn new(grid: &Grid, plies: usize) -> SumStack {
        let numbers =
            Vec::<i16>::with_capacity((plies * grid.sums() + Grid::MAX_SUMS + 1) * CHANNELS);
        let skipped = numbers.as_ptr().addr().wrapping_neg() % size_of::<Row>() / size_of::<i16>();
        let mut stack = SumStack { numbers, skipped, sums_per_ply: grid.sums() };
        stack.numbers.resize(stack.end(0), 0);
        stack
    }

    /// Makes room for one ply more.
    pub fn grow(&mut self) {
        self.numbers.resize(self.numbers.len() + self.sums_per_ply * CHANNELS, 0);
    }

    /// A ply's sums. What follows them is there so that no place needs a bounds check.
    #[inline(always)]
    pub fn at(&mut self, ply: usize) -> &mut Sums {
        let (start, end) = (self.start(ply), self.end(ply));
        &mut bytemuck::cast_slice_mut(&mut self.numbers[start..end]).as_chunks_mut().0[0]
    }

    /// The same, as a copy of those of the ply before.
    #[inline(always)]
    pub fn inherit(&mut self, ply: usize) -> &mut Sums {
        let (before, start) = (self.start(ply - 1), self.start(ply));
        self.numbers.copy_within(before..start, start);
        self.at(ply)
    }

    #[inline(always)]
    fn start(&self, ply: usize) -> usize {
        self.skipped + ply * self.sums_per_ply * CHANNELS
    }

    #[inline(always)]
    fn end(&self, ply: usize) -> usize {
        self.start(ply) + Grid::MAX_SUMS * CHANNELS
    }
}
