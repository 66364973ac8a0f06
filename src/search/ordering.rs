//! Hands out a node's moves, most promising first.

use arrayvec::ArrayVec;

use super::history::History;
use super::settings::{Profile, Technique};
use super::worker::Worker;
use crate::eval::features::MoveFeatures;
use crate::game::{Point, PointSet};

/// A move, and how far its rank is below the best-ranked move's.
#[derive(Clone, Copy)]
pub(super) struct Pick {
    pub point: Point,
    pub deficit: i32,
}

/// Ranks the moves only once the table's move has failed, and sorts no further than it is asked to:
/// most nodes end after a few moves.
pub(super) struct MovePicker {
    table_move: Option<Point>,
    unranked: Option<PointSet>,
    /// A move's rank above its point's index, so that one comparison of keys orders them.
    keys: ArrayVec<i32, { Point::SLOTS }>,
    top_rank: Option<i32>,
}

impl MovePicker {
    #[inline]
    pub fn new(mut points: PointSet, table_move: Option<Point>) -> MovePicker {
        let table_move = table_move.filter(|&point| points.contains(point));
        table_move.inspect(|&point| points.remove(point));
        MovePicker { table_move, unranked: Some(points), keys: ArrayVec::new(), top_rank: None }
    }

    /// Adds moves, which the picker has not had before.
    pub fn add(&mut self, points: PointSet) {
        self.unranked = Some(self.unranked.unwrap_or_default() | points);
    }

    /// The next move, which may be forbidden.
    #[inline]
    pub fn next<P: Profile>(&mut self, worker: &Worker<P>) -> Option<Pick> {
        if let Some(point) = self.table_move.take() {
            return Some(Pick { point, deficit: 0 });
        }
        if let Some(points) = self.unranked.take() {
            worker.rank(points, &mut self.keys);
        }
        let key = take_largest(&mut self.keys)?;
        let rank = key.div_euclid(Point::SLOTS as i32);
        let point = Point::from_index(key.rem_euclid(Point::SLOTS as i32) as usize);
        Some(Pick { point, deficit: *self.top_rank.get_or_insert(rank) - rank })
    }
}

fn take_largest(keys: &mut ArrayVec<i32, { Point::SLOTS }>) -> Option<i32> {
    let largest = keys.iter().copied().max()?;
    let last = keys.pop()?;
    // No branch and no early exit, so that it runs on vectors.
    keys.iter_mut().for_each(|key| *key = if *key == largest { last } else { *key });
    Some(largest)
}

impl<P: Profile> Worker<'_, P> {
    fn rank(&self, points: PointSet, keys: &mut ArrayVec<i32, { Point::SLOTS }>) {
        let (settings, us) = (self.settings(), self.board.to_move());
        let features = MoveFeatures::new(&self.board, self.frame().last_moves);
        let killers = self.frame().killers;
        points.into_iter().for_each(|point| {
            let mut rank = 0;
            if self.uses(Technique::Policy) {
                rank += self.weights.policy(&features, point);
            }
            if self.uses(Technique::Killers) {
                rank += settings.killer_bonus * i32::from(killers.contains(&Some(point)));
            }
            if self.uses(Technique::History) {
                rank += self.history.of(us, point) * settings.history_bonus / History::FULL;
            }
            keys.push(rank * Point::SLOTS as i32 + point.index() as i32);
        });
    }
}
