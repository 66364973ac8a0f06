//! The points within some reach of a stone.

use super::{Board, Point, PointMap, PointSet, Size};

/// What each point of the largest board reaches.
pub struct Reach(PointMap<PointSet>);

impl Reach {
    /// A square this far around the point, and its lines this far, which is no less.
    pub fn new(square: i32, lines: i32) -> Reach {
        let offsets = (-lines..=lines).flat_map(|dx| (-lines..=lines).map(move |dy| (dx, dy)));
        let offsets = offsets.filter(|&(dx, dy)| {
            dx.abs().max(dy.abs()) <= square || dx * dy == 0 || dx.abs() == dy.abs()
        });
        let mut map = PointMap::filled(PointSet::EMPTY);
        for point in Size::MAX.points() {
            map[point] = offsets.clone().filter_map(|(dx, dy)| point.offset(dx, dy)).collect();
        }
        Reach(map)
    }

    /// That of one point.
    #[inline]
    pub fn of(&self, point: Point) -> PointSet {
        self.0[point]
    }

    /// That of all the stones on a board. Its points may be taken, or off the board.
    pub fn of_stones(&self, board: &Board) -> PointSet {
        let stones = board.size().points().collect::<PointSet>() - board.empty_points();
        stones.into_iter().fold(PointSet::EMPTY, |all, stone| all | self.of(stone))
    }
}
