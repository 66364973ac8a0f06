//! The points near enough to a stone to be worth a look.

use std::sync::LazyLock;

use crate::game::{Board, Point, PointMap, PointSet, Size};

/// A stone's neighbours are those in a square this far around it, ...
const SQUARE: i32 = 2;
/// ... and those up to this far along its lines.
const LINES: i32 = 3;

/// Every point's neighbours on the largest board.
pub fn neighborhoods() -> &'static PointMap<PointSet> {
    static MAP: LazyLock<PointMap<PointSet>> = LazyLock::new(|| {
        let offsets = (-LINES..=LINES).flat_map(|dx| (-LINES..=LINES).map(move |dy| (dx, dy)));
        let offsets = offsets.filter(|&(dx, dy)| {
            dx.abs().max(dy.abs()) <= SQUARE || dx * dy == 0 || dx.abs() == dy.abs()
        });
        let mut map = PointMap::filled(PointSet::EMPTY);
        for point in Size::MAX.points() {
            map[point] = offsets.clone().filter_map(|(dx, dy)| point.offset(dx, dy)).collect();
        }
        map
    });
    &MAP
}

/// The neighbours of all the stones on a board.
pub fn near_stones(board: &Board) -> PointSet {
    let is_stone = |&point: &Point| !board.empty_points().contains(point);
    let stones = board.size().points().filter(is_stone);
    stones.fold(PointSet::EMPTY, |near, stone| near | neighborhoods()[stone])
}
