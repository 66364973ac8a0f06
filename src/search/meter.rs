//! The time and the nodes that a job has used, and whether it is over.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::time::{Duration, Instant};

use super::stop_flag::StopFlag;
use super::{Stats, StoppedBy};

/// The nodes between two looks at the clock and the other threads: well under a millisecond.
const POLL_NODES: u64 = 128;

/// Shared by a job's threads and its caller, none of whom it ever makes wait.
pub struct Meter {
    arrived: Instant,
    deadline: Option<Instant>,
    node_limit: u64,
    nodes: AtomicU64,
    seldepth: AtomicUsize,
    workers: AtomicUsize,
    most_workers: AtomicUsize,
    stopped_by: StopFlag,
}

impl Meter {
    /// The time counts from `arrived`.
    pub fn new(arrived: Instant, time: Option<Duration>, nodes: Option<u64>) -> Meter {
        Meter {
            arrived,
            deadline: time.and_then(|time| arrived.checked_add(time)),
            node_limit: nodes.unwrap_or(u64::MAX),
            nodes: AtomicU64::new(0),
            seldepth: AtomicUsize::new(0),
            workers: AtomicUsize::new(0),
            most_workers: AtomicUsize::new(0),
            stopped_by: StopFlag::default(),
        }
    }

    /// Counts this thread among the workers while it does this.
    pub fn attend(&self, work: impl FnOnce()) {
        self.most_workers.fetch_max(self.workers.fetch_add(1, Relaxed) + 1, Relaxed);
        work();
        self.workers.fetch_sub(1, Relaxed);
    }

    /// The threads at work now.
    pub fn workers(&self) -> usize {
        self.workers.load(Relaxed)
    }

    /// Adds some nodes, of which the deepest was this many plies from the root.
    pub fn count(&self, nodes: u64, seldepth: usize) {
        self.nodes.fetch_add(nodes, Relaxed);
        self.seldepth.fetch_max(seldepth, Relaxed);
    }

    /// The nodes that a thread may search before it asks again.
    pub fn grant(&self) -> u64 {
        self.nodes_left().clamp(1, POLL_NODES)
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Ends the job. The first reason given is the one reported.
    pub fn stop(&self, why: StoppedBy) {
        self.stopped_by.raise(why);
    }

    /// Whether the job has ended, which it does here if a limit is reached.
    pub fn is_over(&self) -> bool {
        if self.nodes_left() == 0 {
            self.stop(StoppedBy::Nodes);
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            self.stop(StoppedBy::Time);
        }
        self.stopped_by.get().is_some()
    }

    /// The cost so far, of results found at this depth.
    pub fn stats(&self, depth: u32) -> Stats {
        Stats {
            depth,
            seldepth: self.seldepth.load(Relaxed) as u32,
            nodes: self.nodes.load(Relaxed),
            time: self.arrived.elapsed(),
            threads: self.most_workers.load(Relaxed),
            stopped_by: self.stopped_by.get().unwrap_or(StoppedBy::Time),
        }
    }

    fn nodes_left(&self) -> u64 {
        self.node_limit.saturating_sub(self.nodes.load(Relaxed))
    }
}
