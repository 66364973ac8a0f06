//! What the pool runs.

use crate::search::{Findings, Limits, Search, Stats, StoppedBy, Table};

/// Work that threads may join and leave at any time, and that always has an answer.
pub trait Job: Send + Sync + 'static {
    /// Its answer.
    type Report: Send + 'static;

    /// Works on this thread until the job is over or `may_stay` says no. That must be asked many
    /// times a millisecond, with no lock held: it is where a thread waits for its next turn.
    fn work(&self, table: &Table, may_stay: &dyn Fn() -> bool);

    /// Ends the job. The first reason given is the one reported.
    fn stop(&self, why: StoppedBy);

    /// The answer so far. It must be quick, and not wait for the threads at work.
    fn report(&self) -> Self::Report;

    /// The cost so far.
    fn stats(&self) -> Stats;
}

/// What a job is to be given.
#[derive(Clone, Copy, Debug)]
pub enum Needs {
    /// The shared table, and idle cores up to this many threads.
    Threads(usize),
    /// One thread and an empty table, so that no other job can change its answer.
    Isolation {
        /// The most that it will search.
        nodes: u64,
    },
}

impl From<&Limits> for Needs {
    fn from(limits: &Limits) -> Needs {
        let threads = limits.threads.unwrap_or(usize::MAX);
        let nodes = limits.nodes_allowed().unwrap_or(u64::MAX);
        if limits.deterministic || limits.is_weakened() {
            Needs::Isolation { nodes }
        } else {
            Needs::Threads(threads)
        }
    }
}

impl Job for Search {
    type Report = Findings;

    fn work(&self, table: &Table, may_stay: &dyn Fn() -> bool) {
        Search::work(self, table, may_stay);
    }

    fn stop(&self, why: StoppedBy) {
        Search::stop(self, why);
    }

    fn report(&self) -> Findings {
        self.findings()
    }

    fn stats(&self) -> Stats {
        Search::stats(self)
    }
}
