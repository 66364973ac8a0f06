//! How workers in the same part of the tree avoid doing each other's work again.
//!
//! The histories change all the time, so no two give a move quite the same depth, and the table
//! alone would make one repeat what another has just searched a fraction of a ply less deeply.

use super::node::{Unwind, Visit};
use super::worker::Worker;
use crate::game::Point;
use crate::score::{Depth, Value};
use crate::search::params::{Profile, Technique};

impl<P: Profile> Worker<'_, P> {
    /// Whether other workers are told of a search of this depth.
    #[inline]
    pub fn shares(&self, depth: Depth) -> bool {
        self.uses(Technique::Abdada)
            && depth >= self.params().abdada_depth
            && self.counter.budget.threads() > 1
    }

    /// Searches a move, unless another worker finishes it first, whether before or meanwhile.
    #[inline(never)]
    pub fn search_shared_move<const PV: bool>(
        &mut self,
        point: Point,
        alpha: Value,
        beta: Value,
        depth: Depth,
    ) -> Result<Value, Unwind> {
        let (hash, ply) = (self.board.hash_after(point), self.ply());
        let visit = Visit { hash, ply, alpha, beta, depth, is_pv: PV };
        if let Some(value) = self.value_from_another(visit) {
            return Ok(value);
        }
        self.leave_finished_visit()?;

        self.abdada.enter(hash);
        self.visits.push(visit);
        let result = self.make_and_search::<PV>(point, alpha, beta, depth);
        self.visits.pop();
        if result.is_ok() {
            self.abdada.finish(hash);
            return result;
        }
        self.abdada.abandon(hash);
        match result {
            Err(Unwind::Finished { ply: finished, value }) if usize::from(finished) == ply => {
                self.undo_to(ply);
                Ok(value.into())
            }
            unwinding => unwinding,
        }
    }

    /// Unwinds to the first move of the variation that another worker has finished, if any.
    fn leave_finished_visit(&mut self) -> Result<(), Unwind> {
        if !self.uses(Technique::Reprobe) {
            return Ok(());
        }
        let finished = self.visits.iter().find_map(|&visit| {
            let value = self.value_from_another(visit)? as i16;
            Some(Unwind::Finished { ply: visit.ply as u8, value })
        });
        finished.map_or(Ok(()), Err)
    }

    fn value_from_another(&self, visit: Visit) -> Option<Value> {
        // The table holds no variation.
        if visit.is_pv || !self.abdada.is_finished_by_another(visit.hash) {
            return None;
        }
        let entry = self.probe(visit.hash).entry()?.further_by(visit.ply as Value + 1);
        let depth = visit.depth - self.params().abdada_slack;
        entry.cuts_off(-visit.beta, -visit.alpha, depth).then_some(-entry.value)
    }
}
