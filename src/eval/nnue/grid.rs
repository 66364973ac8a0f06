//! The lines and the regions of a board, and the place of each one's sum.
//!
//! The board is cut into tiles of 3×3 points, and a region is any 2×2 of those. So regions overlap,
//! and each point is in four. The tiles lie symmetrically, and overhang the edges where they must.

use std::ops::Range;
use std::sync::OnceLock;

use crate::game::{Point, PointMap, Size};

/// The side of a tile.
const TILE: usize = 3;
/// The diagonals at each corner that are too short for a five. All those of a board share a sum.
const SHORT: usize = 4;

/// The places of the sums that one point adds to.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(8))]
pub struct Places {
    /// By direction.
    pub lines: [u8; 4],
    /// Its tile's.
    pub tile: u8,
}

/// The lines' sums come first, then the tiles' row by row, within a border that stays 0.
pub struct Grid {
    places: PointMap<Places>,
    lines: usize,
    /// From a tile to the one below it. One border tile serves as a row's end and the next's start.
    stride: usize,
}

impl Grid {
    /// No grid has more sums.
    pub const MAX_SUMS: usize = 1 << u8::BITS;

    /// The grid of a board of this size.
    pub fn of(size: Size) -> &'static Grid {
        static GRIDS: [OnceLock<Grid>; Size::MAX.get() + 1] = [const { OnceLock::new() }; _];
        GRIDS[size.get()].get_or_init(|| Grid::new(size))
    }

    fn new(size: Size) -> Grid {
        let side = size.get();
        // The side and twice this make whole tiles.
        let overhang = side % TILE;
        let diagonals = 2 * side - 1 - 2 * SHORT;
        let (lines, stride) = (2 * side + 2 * diagonals + 1, (side + 2 * overhang) / TILE + 1);
        let mut places = PointMap::filled(Places::default());
        for point in size.points() {
            let (x, y) = (point.x(), point.y());
            let [column, row] = [x, y].map(|at| (at + overhang) / TILE + 1);
            let diagonal = |first: usize, number: usize| match number.checked_sub(SHORT) {
                Some(number) if number < diagonals => first + number,
                _ => lines - 1,
            };
            let falling = diagonal(2 * side, side - 1 + x - y);
            let through = [y, side + x, falling, diagonal(2 * side + diagonals, x + y)];
            let tile = lines + row * stride + column;
            places[point] = Places { lines: through.map(|line| line as u8), tile: tile as u8 };
        }
        Grid { places, lines, stride }
    }

    /// Where a point's channels go.
    #[inline(always)]
    pub fn places(&self, point: Point) -> &Places {
        &self.places[point]
    }

    /// How many sums there are.
    #[inline(always)]
    pub fn sums(&self) -> usize {
        self.regions().end + self.stride + 1
    }

    /// The places of the lines.
    #[inline(always)]
    pub fn lines(&self) -> Range<usize> {
        0..self.lines
    }

    /// The place of each region's first tile.
    #[inline(always)]
    pub fn regions(&self) -> Range<usize> {
        self.lines..self.lines + self.stride * self.stride
    }

    /// The places of a region's tiles.
    #[inline(always)]
    pub fn tiles_of(&self, region: usize) -> [usize; 4] {
        [region, region + 1, region + self.stride, region + self.stride + 1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_point_is_in_four_regions_and_every_place_fits_a_byte() {
        for size in (0..=Size::MAX.get()).filter_map(Size::new) {
            let grid = Grid::of(size);
            assert!(grid.sums() <= Grid::MAX_SUMS);
            for point in size.points() {
                let tile = usize::from(grid.places(point).tile);
                let regions = grid.regions().filter(|&it| grid.tiles_of(it).contains(&tile));
                assert_eq!(regions.count(), 4);
            }
        }
    }
}
