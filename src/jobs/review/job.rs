//! A review as a job.

use web_time::Instant;

use super::game::Game;
use super::rounds::{Judgement, Rounds};
use super::verdict::ReviewedMove;
use crate::budget::Stats;
use crate::game::Position;
use crate::jobs::batch::Batch;
use crate::jobs::job::{Job, Needs, Plan, Resources, Work};
use crate::play::{AnalysisError, Limits};

/// Judges each move of a game against the best.
pub struct ReviewGame {
    game: Game,
    limits: Limits,
}

/// Every move of a game but the passes.
pub struct Review {
    /// In the order of play. One that no search has reached is judged statically, at a depth of 0.
    pub moves: Vec<ReviewedMove>,
    /// The indices of those that will get no further search, in the order in which that came about.
    pub settled: Vec<usize>,
    /// The cost of all the searches.
    pub stats: Stats,
}

impl ReviewGame {
    /// The limits' time is for the whole review, and their depth and nodes for each search.
    /// The first `opening_plies` were played under an opening rule, and are scored but not judged.
    pub fn new(
        game: &Position,
        limits: &Limits,
        opening_plies: usize,
    ) -> Result<ReviewGame, AnalysisError> {
        limits.check()?;
        Ok(ReviewGame { game: Game::new(game, opening_plies), limits: limits.clone() })
    }
}

impl Job for ReviewGame {
    type Output = Review;

    fn plan(self, resources: &Resources, started: Instant) -> Plan<Review> {
        let ReviewGame { game, limits } = self;
        let (unsearched, time) = (game.judge_statically(resources), limits.time_allowed());
        let needs = Needs::of(&limits, resources, 2 * unsearched.len());
        let batch = Batch::new(Rounds::new(game, limits), resources, started, time);
        Plan::new(needs, batch, move |batch| {
            let (mut moves, mut settled) = (unsearched.clone(), Vec::new());
            for Judgement { index, reviewed, is_final } in batch.items() {
                moves[*index] = reviewed.clone();
                settled.extend(is_final.then_some(index));
            }
            Review { moves, settled, stats: batch.stats() }
        })
    }
}
