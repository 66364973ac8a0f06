//! The time and the nodes that a job may spend, and its stop flag. Search and prover share it.

use std::sync::Arc;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU8, AtomicU64, AtomicUsize};
use std::time::Duration;

use strum::VariantArray;
use web_time::Instant;

use crate::tt::Table;

/// The nodes between two looks at the clock and the other threads: well under a millisecond.
const POLL_NODES: u64 = 128;

/// The cost of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The depth at which the lines were found. The best of four or more is searched deeper.
    pub depth: u32,
    /// The plies of the longest variation looked at.
    pub seldepth: u32,
    /// The moves tried, over all threads.
    pub nodes: u64,
    /// The wall time from the job's start, or its request's arrival, until it ended.
    pub time: Duration,
    /// The most threads that worked on it at once.
    pub threads: usize,
    /// Why it ended.
    pub stopped_by: StoppedBy,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
#[non_exhaustive]
pub enum StoppedBy {
    /// Its time was up.
    Time,
    /// It reached its depth.
    Depth,
    /// It used up its nodes.
    Nodes,
    /// There was nothing left to learn.
    Decided,
    /// It was told to stop.
    Shutdown,
}

/// Shared by a job's threads and its caller, none of whom it ever makes wait.
pub struct Budget {
    /// That of the work which this is a part of. When that is over, so is this.
    parent: Option<Arc<Budget>>,
    charges_parent: bool,
    started: Instant,
    /// The microseconds from then until the clock was stopped, if it has been.
    ended_after: AtomicU64,
    deadline: Option<Instant>,
    node_limit: u64,
    nodes: AtomicU64,
    seldepth: AtomicUsize,
    threads: AtomicUsize,
    most_threads: AtomicUsize,
    /// A [`StoppedBy`] plus 1. A `OnceLock` could make a thread wait for one that has lost its core.
    stop_flag: AtomicU8,
}

impl Budget {
    /// The time counts from `started`.
    pub fn new(started: Instant, time: Option<Duration>, nodes: Option<u64>) -> Budget {
        Budget {
            parent: None,
            charges_parent: false,
            started,
            ended_after: AtomicU64::new(u64::MAX),
            deadline: time.and_then(|time| started.checked_add(time)),
            node_limit: nodes.unwrap_or(u64::MAX),
            nodes: AtomicU64::new(0),
            seldepth: AtomicUsize::new(0),
            threads: AtomicUsize::new(0),
            most_threads: AtomicUsize::new(0),
            stop_flag: AtomicU8::new(0),
        }
    }

    /// For a part of the work, from now on. Its nodes are this budget's too.
    pub fn child(self: &Arc<Budget>, time: Option<Duration>, nodes: Option<u64>) -> Budget {
        let nodes = nodes.unwrap_or(u64::MAX).min(self.nodes_left());
        Budget { charges_parent: true, ..self.free_child(time, nodes) }
    }

    /// The same for work that the caller did not ask for, so that its nodes do not count here.
    pub fn free_child(self: &Arc<Budget>, time: Option<Duration>, nodes: u64) -> Budget {
        Budget { parent: Some(Arc::clone(self)), ..Budget::new(Instant::now(), time, Some(nodes)) }
    }

    /// Counts this thread as one of the job's while it does this.
    pub fn count_thread(&self, work: impl FnOnce()) {
        self.most_threads.fetch_max(self.threads.fetch_add(1, Relaxed) + 1, Relaxed);
        work();
        self.threads.fetch_sub(1, Relaxed);
    }

    /// The threads at work now.
    pub fn threads(&self) -> usize {
        self.threads.load(Relaxed)
    }

    /// Adds some nodes, of which the deepest was this many plies from the root.
    pub fn spend(&self, nodes: u64, seldepth: usize) {
        self.nodes.fetch_add(nodes, Relaxed);
        self.seldepth.fetch_max(seldepth, Relaxed);
        if let Some(parent) = self.parent.as_ref().filter(|_| self.charges_parent) {
            parent.spend(nodes, seldepth);
        }
    }

    /// When the time is up, if ever.
    pub fn deadline(&self) -> Option<Instant> {
        self.deadline
    }

    /// The time since the start.
    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Raises the stop flag. The first reason given is the one reported.
    pub fn stop(&self, why: StoppedBy) {
        let _ = self.stop_flag.compare_exchange(0, why as u8 + 1, Release, Acquire);
    }

    /// Fixes the time that is reported, however late the result is read.
    pub fn stop_clock(&self) {
        self.ended_after.fetch_min(self.started.elapsed().as_micros() as u64, Relaxed);
    }

    /// Whether the stop flag is up, which it raises if a limit is reached.
    pub fn is_over(&self) -> bool {
        if self.nodes_left() == 0 {
            self.stop(StoppedBy::Nodes);
        } else if self.time_left() == Some(Duration::ZERO) {
            self.stop(StoppedBy::Time);
        } else if let Some(parent) = self.parent.as_ref().filter(|parent| parent.is_over()) {
            self.stop(parent.stopped_by());
        }
        self.stop_flag.load(Acquire) != 0
    }

    /// Why it is over. Until it is, the time is what will end it.
    pub fn stopped_by(&self) -> StoppedBy {
        let index = usize::from(self.stop_flag.load(Acquire)).checked_sub(1);
        index.map_or(StoppedBy::Time, |index| StoppedBy::VARIANTS[index])
    }

    /// The cost so far, of results found at this depth.
    pub fn stats(&self, depth: u32) -> Stats {
        Stats {
            depth,
            seldepth: self.seldepth.load(Relaxed) as u32,
            nodes: self.nodes.load(Relaxed),
            time: self.started.elapsed().min(Duration::from_micros(self.ended_after.load(Relaxed))),
            threads: self.most_threads.load(Relaxed),
            stopped_by: self.stopped_by(),
        }
    }

    /// The nodes so far.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The nodes until the limit.
    pub fn nodes_left(&self) -> u64 {
        self.node_limit.saturating_sub(self.nodes.load(Relaxed))
    }
}

/// What a thread brings to a job.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// The same for all the job's threads.
    pub table: &'a Table,
    /// Lets the scheduler run, and says whether the thread may work on. Call it many times a
    /// millisecond, with no lock held: it can wait for the next time slice.
    pub poll: &'a dyn Fn() -> bool,
}

/// The budget is over, or the thread may not stay. It unwinds through `?`, so nothing half done is stored.
pub struct Interrupt;

/// One thread's count of nodes, which polls the budget every so often.
pub struct NodeCounter<'a> {
    pub budget: &'a Budget,
    /// The table's generation at the last poll.
    pub generation: u8,
    context: Context<'a>,
    /// The nodes not yet added to the budget, and how many there may be before the next poll.
    nodes: u64,
    nodes_granted: u64,
    seldepth: usize,
}

impl<'a> NodeCounter<'a> {
    pub fn new(budget: &'a Budget, context: Context<'a>) -> NodeCounter<'a> {
        NodeCounter { budget, generation: 0, context, nodes: 0, nodes_granted: 0, seldepth: 0 }
    }

    /// Counts a move that is about to be tried, and would be this many plies from the root.
    #[inline]
    pub fn count(&mut self, ply: usize) -> Result<(), Interrupt> {
        if self.nodes == self.nodes_granted {
            self.poll()?;
        }
        self.nodes += 1;
        self.seldepth = self.seldepth.max(ply);
        Ok(())
    }

    /// Adds this thread's nodes to the budget's, and ages the table by them.
    pub fn flush(&mut self) {
        self.generation = self.context.table.age_by(self.nodes);
        self.budget.spend(self.nodes, self.seldepth);
        (self.nodes, self.nodes_granted) = (0, 0);
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Interrupt> {
        self.flush();
        if self.budget.is_over() || !(self.context.poll)() {
            return Err(Interrupt);
        }
        self.nodes_granted = self.budget.nodes_left().clamp(1, POLL_NODES);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_child_has_no_more_than_its_parent_and_ends_with_it() {
        let parent = Arc::new(Budget::new(Instant::now(), None, Some(10)));
        let (child, free) = (parent.child(None, Some(99)), parent.free_child(None, 99));
        child.spend(4, 1);
        free.spend(4, 1);
        assert_eq!([&*parent, &child, &free].map(Budget::nodes_left), [6, 6, 95]);

        child.stop(StoppedBy::Depth);
        assert!(!parent.is_over() && !free.is_over());
        parent.stop(StoppedBy::Shutdown);
        assert!(free.is_over() && free.stopped_by() == StoppedBy::Shutdown);
    }
}
