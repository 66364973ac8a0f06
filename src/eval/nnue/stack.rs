//! The lines' and the tiles' sums at each ply of a variation.

use super::grid::Grid;
use super::simd::{CHANNELS, Row};
use super::trunk::Sums;
use crate::system;

/// The numbers that are spare, so that the sums can start on a cache line wherever the block lies.
const SLACK: usize = CHANNELS;

/// One ply's sums lie right after those of the ply before.
pub struct SumStack {
    /// Not [`Row`]s: glibc hardly ever reuses a freed block that is aligned to a cache line, so
    /// each search would leave a hole in the heap.
    numbers: Vec<i16>,
    /// The numbers before the first cache line.
    skipped: usize,
    sums_per_ply: usize,
}

impl SumStack {
    /// With room for ply 0.
    pub fn new(grid: &Grid) -> SumStack {
        let numbers = vec![0; Grid::MAX_SUMS * CHANNELS + SLACK];
        SumStack { skipped: before_cache_line(&numbers), numbers, sums_per_ply: grid.sums() }
    }

    /// Makes room for one ply more. Room for a whole game would be megabytes for each search.
    pub fn grow(&mut self) {
        let used = self.skipped..self.skipped + self.numbers.len() - SLACK;
        self.numbers.resize(self.numbers.len() + self.sums_per_ply * CHANNELS, 0);
        self.skipped = before_cache_line(&self.numbers);
        if self.skipped != used.start {
            self.numbers.copy_within(used, self.skipped);
        }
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

fn before_cache_line(numbers: &[i16]) -> usize {
    system::bytes_to_boundary(numbers, size_of::<Row>()) / size_of::<i16>()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Size;

    #[test]
    fn it_takes_memory_as_it_grows_and_keeps_every_sum() {
        let grid = Grid::of(Size::MAX);
        let mut stack = SumStack::new(grid);
        let row = |ply: usize, place: usize| Row([(ply * grid.sums() + place) as i16; CHANNELS]);
        for ply in 0..100 {
            let needed = (ply * grid.sums() + Grid::MAX_SUMS) * CHANNELS;
            assert!(stack.numbers.capacity() <= 2 * needed);
            (0..grid.sums()).for_each(|place| stack.at(ply)[place] = row(ply, place));
            stack.grow();
        }
        for ply in 0..100 {
            assert!((0..grid.sums()).all(|place| stack.at(ply)[place] == row(ply, place)));
        }
    }
}
