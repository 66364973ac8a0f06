//! Hands out a node's moves, most promising first.

use super::history::History;
use super::ranking::Ranking;
use super::worker::{Frame, Worker};
use crate::eval::Ranked;
use crate::game::{Point, PointSet};
use crate::score::{Depth, PLY};
use crate::search::params::{Profile, Technique};

/// A move, and how far its rank is below the best-ranked move's.
#[derive(Clone, Copy)]
pub struct Pick {
    pub point: Point,
    pub deficit: i32,
}

/// Ranks the moves only once the table's move has failed, and then a shortlist at a time.
pub struct MovePicker {
    /// The move that needs no rank: the only one, or the table's.
    first: Option<Point>,
    is_first_due: bool,
    unranked: PointSet,
    depth: Depth,
    ranking: Ranking,
    upcoming: Option<Ranked>,
    top_rank: Option<i32>,
}

impl MovePicker {
    #[inline]
    pub fn new(points: PointSet, table_move: Option<Point>, depth: Depth) -> MovePicker {
        // A forced move needs no policy.
        let forced = points.only();
        MovePicker {
            first: forced.or(table_move.filter(|&point| points.contains(point))),
            is_first_due: true,
            unranked: if forced.is_none() { points } else { PointSet::EMPTY },
            depth,
            ranking: Ranking::new(),
            upcoming: None,
            top_rank: None,
        }
    }

    /// Gives a picker that has run out other moves.
    pub fn add(&mut self, points: PointSet) {
        self.unranked = points;
    }

    /// The next move, which may be forbidden.
    #[inline]
    pub fn next<P: Profile>(&mut self, worker: &mut Worker<P>) -> Option<Pick> {
        if std::mem::take(&mut self.is_first_due)
            && let Some(point) = self.first
        {
            return Some(Pick { point, deficit: 0 });
        }
        loop {
            let Some(Ranked { point, rank }) =
                self.upcoming.take().or_else(|| self.ranking.take_best())
            else {
                if self.unranked.is_empty() {
                    return None;
                }
                worker.rank(&mut self.unranked, self.depth, &mut self.ranking);
                continue;
            };
            // The move after it is chosen now, so that its table entry arrives meanwhile.
            if self.top_rank.is_some() || self.first.is_some() {
                self.upcoming = self.ranking.take_best();
                if let Some(upcoming) = self.upcoming {
                    worker.table.prefetch(worker.board.hash_after(upcoming.point));
                }
            }
            // A later shortlist may hold a move that the network rates above the first one's best.
            let deficit = (*self.top_rank.get_or_insert(rank) - rank).max(0);
            if Some(point) != self.first {
                return Some(Pick { point, deficit });
            }
        }
    }
}

impl<P: Profile> Worker<'_, P> {
    /// Takes the likeliest of the `unranked` moves into the ranking.
    fn rank(&mut self, unranked: &mut PointSet, depth: Depth, ranking: &mut Ranking) {
        let Frame { last_moves, last_keys, killers, .. } = *self.frame();
        ranking.clear();
        let params = self.profile.params();
        let bonus = |technique, bonus| if self.uses(technique) { bonus } else { 0 };
        let main_bonus = bonus(Technique::History, params.history_bonus);
        let patterns_bonus = bonus(Technique::History, params.patterns_bonus);
        let continuation_bonus = bonus(Technique::ContinuationHistory, params.continuation_bonus);
        let killer_bonus = bonus(Technique::Killers, params.killer_bonus);
        let history = self.history.at(&self.board, last_keys[1]);
        let learnt = |point: Point| {
            (history.main.get(point) * main_bonus
                + history.continuation.get(point) * continuation_bonus)
                >> History::BITS
        };
        let margin = if self.uses(Technique::Shortlist) {
            (params.shortlist_base + params.shortlist_per_ply * depth / PLY).max(0)
        } else {
            i32::MAX
        };
        let points = *unranked;
        let mut push = |Ranked { point, rank }| {
            unranked.remove(point);
            // Each of these counts lies elsewhere, which is too slow for all the near points.
            let learnt = (history.by_patterns(point).get(point) * patterns_bonus) >> History::BITS;
            ranking.push(Ranked { point, rank: rank + learnt });
        };
        if self.uses(Technique::Policy) {
            self.evaluator.shortlist(&self.board, last_moves, points, margin, learnt, push);
        } else {
            points.into_iter().for_each(|point| push(Ranked { point, rank: learnt(point) }));
        }

        ranking.close(killers, killer_bonus);
    }
}
