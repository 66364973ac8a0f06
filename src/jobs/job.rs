//! What every job has in common.

use std::sync::Arc;

use web_time::Instant;

use crate::budget::{Budget, Context, Stats};
use crate::eval::Weights;
use crate::game::{Position, Rule, Size};
use crate::play::Limits;
use crate::search::{Leaves, Params, Root};

/// A checked question for [`Engine::spawn`](crate::Engine::spawn), such as
/// [`Analyze`](crate::Analyze) or [`Solve`](crate::Solve). Only this crate implements it.
pub trait Job {
    /// Its result.
    type Output: Send + 'static;

    /// Sets the work up, with a result to give if it gets no time at all. No stop flag covers this,
    /// so it must take no more than a static evaluation for each position.
    #[doc(hidden)]
    fn plan(self, resources: &Resources, started: Instant) -> Plan<Self::Output>;
}

/// A job that is ready to run, on the pool or inline.
pub struct Plan<T> {
    /// What it is to be given.
    pub needs: Needs,
    /// What its threads do.
    pub work: Arc<dyn Work>,
    /// Gives the result so far. It only copies what is known, and never waits for the threads.
    pub result: Box<dyn Fn() -> T + Send + Sync>,
}

impl<T: 'static> Plan<T> {
    /// `result` reads the work's result so far.
    pub fn new<W: Work + 'static>(
        needs: Needs,
        work: W,
        result: impl Fn(&W) -> T + Send + Sync + 'static,
    ) -> Plan<T> {
        let work = Arc::new(work);
        Plan { needs, work: work.clone(), result: Box::new(move || result(&work)) }
    }

    /// The same work, with its result in another form.
    pub fn map<U>(self, change: impl Fn(T) -> U + Send + Sync + 'static) -> Plan<U> {
        let Plan { needs, work, result } = self;
        Plan { needs, work, result: Box::new(move || change(result())) }
    }
}

/// A job's work. Threads may join and leave it at any time.
pub trait Work: Send + Sync {
    /// What it may spend, and its stop flag.
    fn budget(&self) -> &Budget;

    /// Works on this thread until the job is over or the thread may not stay.
    fn run(&self, context: Context);

    /// The cost so far.
    fn stats(&self) -> Stats;

    /// Whether its depth is that of one search with all the time, and not a proof's or a batch's.
    fn is_one_search(&self) -> bool {
        false
    }
}

/// What a job is to be given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    /// Idle cores, up to this many threads. With 0 it is over as soon as it is planned.
    pub threads: usize,
    /// The most nodes that it will search.
    pub nodes: u64,
    /// The table that it works in.
    pub table: TableKind,
    /// Whether it is one search, so small that many can wait for each other.
    pub is_quick: bool,
}

/// A private table is empty, so that no other job can change the result. Its size does, so that is no setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TableKind {
    /// That of all other jobs.
    Shared,
    /// A private one.
    Small,
    /// A private one for a long search, of which a pool has few.
    Large,
}

impl Needs {
    /// A search that may go beyond both of these would overfill a small table many times.
    const SMALL_TABLE_NODES: u64 = 500_000;
    const SMALL_TABLE_DEPTH: u32 = 16;
    /// Every level below full strength is within this, which takes some 30 ms.
    const QUICK_NODES: u64 = 20_000;

    /// For this many searches, each within the limits.
    pub(super) fn of(limits: &Limits, resources: &Resources, searches: usize) -> Needs {
        let is_long = limits.bounds_the_work()
            && limits.nodes_allowed() > Needs::SMALL_TABLE_NODES
            && limits.depth_allowed() > Needs::SMALL_TABLE_DEPTH;
        let table = match limits.deterministic || limits.is_weakened() {
            false => TableKind::Shared,
            true if is_long => TableKind::Large,
            true => TableKind::Small,
        };
        Needs {
            threads: if table == TableKind::Shared {
                limits.threads.unwrap_or(usize::MAX)
            } else {
                1
            },
            nodes: resources.nodes(limits).saturating_mul(searches as u64),
            table,
            is_quick: searches == 1 && resources.nodes(limits) <= Needs::QUICK_NODES,
        }
    }
}

/// What the host decides for each of its searches. The default is that of normal play.
#[derive(Clone, Debug, Default)]
pub struct Resources {
    /// Weights for every rule, in place of the built-in ones.
    pub weights: Option<Arc<Weights>>,
    /// Other techniques and margins.
    pub params: Option<Params>,
    /// Where the searches keep their leaves, for training.
    pub leaves: Option<Arc<Leaves>>,
    /// An operator's cap on the depth. Unlike the caller's limit, it changes no default.
    pub max_depth: Option<u32>,
    /// The same for the nodes.
    pub max_nodes: Option<u64>,
}

impl Resources {
    /// Derives every rule's tables now, and not on the first search's clock.
    pub(crate) fn prepare(&self) {
        for &rule in Rule::ALL {
            Root::new(&Position::empty(rule, Size::default()), &self.weights(rule), None);
        }
    }

    pub(crate) fn weights(&self, rule: Rule) -> Arc<Weights> {
        self.weights.clone().unwrap_or_else(|| Weights::builtin(rule))
    }

    pub(super) fn depth(&self, limits: &Limits) -> u32 {
        limits.depth_allowed().min(self.max_depth.unwrap_or(u32::MAX))
    }

    pub(super) fn nodes(&self, limits: &Limits) -> u64 {
        limits.nodes_allowed().min(self.max_nodes.unwrap_or(u64::MAX))
    }

    pub(super) fn budget(&self, limits: &Limits, started: Instant) -> Arc<Budget> {
        Arc::new(Budget::new(started, limits.time_allowed(), Some(self.nodes(limits))))
    }
}
