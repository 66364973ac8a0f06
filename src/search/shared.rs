//! One search, as all its threads and its caller share it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::Instant;

use super::claims::Claims;
use super::planning;
use super::settings::Standard;
use super::split::{Outcome, Split, Task};
use super::stop_flag::StopFlag;
use super::worker::{Frames, Worker};
use super::{AnalysisError, Findings, Limits, Settings, Stats, StoppedBy, Table};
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
    arrived: Instant,
    deadline: Option<Instant>,
    node_limit: u64,
    nodes: AtomicU64,
    seldepth: AtomicUsize,
    workers: AtomicUsize,
    most_workers: AtomicUsize,
    stopped_by: StopFlag,
}

impl Search {
    /// Checks the limits, whose time counts from `arrived`. `None` if the game is over.
    pub fn new(
        position: &Position,
        limits: &Limits,
        arrived: Instant,
        resources: Resources,
    ) -> Result<Option<Search>, AnalysisError> {
        limits.check()?;
        if position.status() != Status::Ongoing {
            return Ok(None);
        }
        let board = position.board();
        let split =
            planning::split(position, &board, limits.allowed_moves(&board)?, limits, &resources);
        Ok(Some(Search {
            position: position.clone(),
            resources,
            split,
            claims: Claims::new(),
            arrived,
            deadline: limits.time_allowed().and_then(|time| arrived.checked_add(time)),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            nodes: AtomicU64::new(0),
            seldepth: AtomicUsize::new(0),
            workers: AtomicUsize::new(0),
            most_workers: AtomicUsize::new(0),
            stopped_by: StopFlag::default(),
        }))
    }

    /// Searches on this thread until the search is over or `may_stay`, which is asked many times a
    /// millisecond, says no. All its threads must bring the same table.
    pub fn work(&self, table: &Table, may_stay: &dyn Fn() -> bool) {
        self.most_workers.fetch_max(self.workers.fetch_add(1, Relaxed) + 1, Relaxed);
        let frames: &mut Frames = &mut std::array::from_fn(|_| Default::default());
        match &self.resources.settings {
            None => Worker::new(self, table, frames, Standard, may_stay).run(),
            Some(settings) => Worker::new(self, table, frames, settings, may_stay).run(),
        }
        self.workers.fetch_sub(1, Relaxed);
    }

    /// Ends the search. The first reason given is the one reported.
    pub fn stop(&self, why: StoppedBy) {
        self.stopped_by.raise(why);
    }

    /// The best lines so far. There is always one.
    pub fn findings(&self) -> Findings {
        let (found, depth) =
            self.split.bulletin.read(|edition| (edition.lines.clone(), edition.depth));
        Findings { found, stats: Stats { depth, ..self.stats() } }
    }

    /// The cost so far.
    pub fn stats(&self) -> Stats {
        Stats {
            depth: self.split.bulletin.read(|edition| edition.depth),
            seldepth: self.seldepth.load(Relaxed) as u32,
            nodes: self.nodes.load(Relaxed),
            time: self.arrived.elapsed(),
            threads: self.most_workers.load(Relaxed),
            stopped_by: self.stopped_by.get().unwrap_or(StoppedBy::Time),
        }
    }

    pub(super) fn position(&self) -> &Position {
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

    pub(super) fn workers(&self) -> usize {
        self.workers.load(Relaxed)
    }

    pub(super) fn finish(&self, task: Task, outcome: Outcome) {
        if let Some(why) = self.split.finish(task, outcome) {
            self.stop(why);
        }
    }

    pub(super) fn count(&self, nodes: u64, seldepth: usize) {
        self.nodes.fetch_add(nodes, Relaxed);
        self.seldepth.fetch_max(seldepth, Relaxed);
    }

    pub(super) fn nodes_left(&self) -> u64 {
        self.node_limit.saturating_sub(self.nodes.load(Relaxed))
    }

    /// Whether the search has ended, which it does here if a limit is reached.
    pub(super) fn is_over(&self) -> bool {
        if self.nodes_left() == 0 {
            self.stop(StoppedBy::Nodes);
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            self.stop(StoppedBy::Time);
        }
        self.stopped_by.get().is_some()
    }
}
