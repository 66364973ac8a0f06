//! One search, as all its threads and its caller share it.

use std::sync::Arc;
use std::time::Instant;

use super::claims::Claims;
use super::level::{Handicap, Mood};
use super::planning;
use super::score::{INFINITE, LIKELY_WIN, shifted};
use super::settings::Standard;
use super::split::{Outcome, Split, Task};
use super::worker::{Frames, Worker};
use super::{AnalysisError, Findings, Limits, Meter, Settings, Stats, StoppedBy, Table};
use crate::eval::Weights;
use crate::game::{Position, Status};

/// What a search judges and prunes by.
pub struct Resources {
    /// The weights of the position's rule.
    pub weights: Arc<Weights>,
    /// Other settings than those of normal play.
    pub settings: Option<Settings>,
}

/// The search of one position. Any number of threads may [`work`](Search::work) on it, and may
/// join and leave at any time.
pub struct Search {
    position: Position,
    resources: Resources,
    split: Split,
    claims: Claims,
    meter: Meter,
    /// If not, the loss of all its moves proves nothing.
    tries_every_defence: bool,
}

impl Search {
    /// Checks the limits, whose time counts from `arrived`. `None` if the game is over.
    pub fn new(
        position: &Position,
        limits: &Limits,
        arrived: Instant,
        mut resources: Resources,
    ) -> Result<Option<Search>, AnalysisError> {
        limits.check()?;
        if position.status() != Status::Ongoing {
            return Ok(None);
        }
        let board = position.board();
        if let Some(handicap) = Handicap::of(limits.level) {
            resources.settings = handicap.weaken(resources.settings);
        }
        let (mood, allowed) = (Mood::new(limits, &board), limits.allowed_moves(&board)?);
        let noticed = mood.noticed(&board, allowed);
        let may_hold = board.defence().map_or(allowed, |defence| defence.points & allowed);
        let split = planning::split(position, &board, noticed, limits, &mood, &resources);
        Ok(Some(Search {
            position: position.clone(),
            resources,
            split,
            claims: Claims::new(),
            meter: Meter::new(arrived, limits.time_allowed(), limits.nodes_allowed()),
            tries_every_defence: (may_hold - noticed).is_empty(),
        }))
    }

    /// Searches on this thread until the search is over or `may_stay`, which is asked many times a
    /// millisecond, says no. All its threads must bring the same table.
    pub fn work(&self, table: &Table, may_stay: &dyn Fn() -> bool) {
        let frames: &mut Frames = &mut std::array::from_fn(|_| Default::default());
        self.meter.attend(|| match &self.resources.settings {
            None => Worker::new(self, table, frames, Standard, may_stay).run(),
            Some(settings) => Worker::new(self, table, frames, settings, may_stay).run(),
        });
    }

    /// Ends the search. The first reason given is the one reported.
    pub fn stop(&self, why: StoppedBy) {
        self.meter.stop(why);
    }

    /// The best lines so far. There is always one.
    pub fn findings(&self) -> Findings {
        let (mut found, depth) =
            self.split.bulletin.read(|edition| (edition.lines.clone(), edition.depth));
        // A whim chose the move and is no part of its score, but the lines must stay in order.
        let mut ceiling = INFINITE;
        let floor = if self.tries_every_defence { -INFINITE } else { -LIKELY_WIN };
        for line in &mut found {
            ceiling = shifted(line.value, -line.whim).min(ceiling).max(floor);
            line.value = ceiling;
        }
        Findings { found, stats: self.meter.stats(depth) }
    }

    /// The cost so far.
    pub fn stats(&self) -> Stats {
        self.meter.stats(self.split.bulletin.read(|edition| edition.depth))
    }

    /// Whether the search has ended, which it does here if a limit is reached.
    pub fn is_over(&self) -> bool {
        self.meter.is_over()
    }

    /// The position that is searched.
    pub fn position(&self) -> &Position {
        &self.position
    }

    pub(super) fn resources(&self) -> &Resources {
        &self.resources
    }

    pub(super) fn split(&self) -> &Split {
        &self.split
    }

    pub(super) fn claims(&self) -> &Claims {
        &self.claims
    }

    pub(super) fn meter(&self) -> &Meter {
        &self.meter
    }

    pub(super) fn finish(&self, task: Task, outcome: Outcome) {
        if let Some(why) = self.split.finish(task, outcome) {
            self.stop(why);
        }
    }
}
