//! A job made of many searches. Each thread takes a search of its own, and joins another's only
//! when there is none left to start.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use parking_lot::Mutex;
use web_time::Instant;

use super::analysis::{Analysis, Analyze, Analyzing};
use super::job::{Resources, Work};
use crate::budget::{Budget, Context, Stats, StoppedBy};
use crate::game::Position;
use crate::play::Limits;
use crate::score::INFINITE;

/// What a batch searches, and what it makes of the results.
pub trait Queue: Send + 'static {
    /// What a search was for.
    type Tag: Send;
    /// A part of the job's result.
    type Item: Clone + Send + Sync;

    /// An ongoing position to search and its limits, unless there is none until a search has ended.
    fn next(&mut self, budget: &Budget) -> Option<(Self::Tag, Position, Limits)>;

    /// Takes in what a search has found, which is at least one line.
    fn record(&mut self, tag: Self::Tag, analysis: Analysis) -> Option<Self::Item>;
}

/// The time for each of this many searches, if they are to take this share of what is left.
pub fn time_for(budget: &Budget, searches: usize, share: f64) -> Option<Duration> {
    let rounds = searches.div_ceil(budget.threads().max(1)).max(1);
    budget.time_left().map(|left| left.mul_f64(share / rounds as f64))
}

/// Works through a queue. It is over when no search is under way and none is left to start.
pub struct Batch<Q: Queue> {
    state: Mutex<State<Q>>,
    /// Its reader is keeping a deadline, and must not wait for the lock.
    items: boxcar::Vec<Q::Item>,
    resources: Resources,
    budget: Arc<Budget>,
    greatest_depth: AtomicU32,
}

/// Each thread on a search holds a clone of it.
type Search = Arc<Analyzing>;

struct State<Q: Queue> {
    queue: Q,
    running: Vec<(Search, Q::Tag)>,
    /// The time, if that ended any search.
    stopped_by: StoppedBy,
}

impl<Q: Queue> Batch<Q> {
    /// The time is for all the searches together.
    pub fn new(
        queue: Q,
        resources: &Resources,
        started: Instant,
        time: Option<Duration>,
    ) -> Batch<Q> {
        Batch {
            state: Mutex::new(State { queue, running: Vec::new(), stopped_by: StoppedBy::Decided }),
            items: boxcar::Vec::new(),
            resources: resources.clone(),
            budget: Arc::new(Budget::new(started, time, None)),
            greatest_depth: AtomicU32::new(0),
        }
    }

    /// The queue's items so far, in the order in which they came.
    pub fn items(&self) -> impl Iterator<Item = &Q::Item> {
        (0..).map_while(|index| self.items.get(index))
    }

    /// A search that a thread has left, or a new one, or the one with the fewest threads.
    fn claim(&self) -> Option<Search> {
        let mut state = self.state.lock();
        let threads = |search: &Search| Arc::strong_count(search) - 1;
        if state.running.iter().all(|(search, _)| threads(search) > 0)
            && let Some((tag, position, limits)) = state.queue.next(&self.budget)
        {
            let job = Analyze::new(&position, &limits).expect("a queue asks what can be searched");
            let budget =
                self.budget.child(limits.time_allowed(), Some(self.resources.nodes(&limits)));
            state.running.push((Arc::new(job.work(&self.resources, budget.into(), INFINITE)), tag));
        }
        if state.running.is_empty() {
            self.budget.stop(state.stopped_by);
        }
        state.running.iter().map(|running| &running.0).min_by_key(|search| threads(search)).cloned()
    }

    /// Takes in a search that is over, unless another thread has.
    fn close(&self, search: &Search) {
        let mut state = self.state.lock();
        let Some(index) = state.running.iter().position(|running| Arc::ptr_eq(&running.0, search))
        else {
            return;
        };
        let (_, tag) = state.running.swap_remove(index);
        let analysis @ Analysis { stats, .. } = search.result();
        self.greatest_depth.fetch_max(stats.depth, Relaxed);
        if state.stopped_by != StoppedBy::Time && stats.stopped_by != StoppedBy::Decided {
            state.stopped_by = stats.stopped_by;
        }
        if let Some(item) = state.queue.record(tag, analysis) {
            self.items.push(item);
        }
    }
}

impl<Q: Queue> Work for Batch<Q> {
    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn run(&self, context: Context) {
        self.budget.count_thread(|| {
            while !self.budget.is_over()
                && (context.poll)()
                && let Some(search) = self.claim()
            {
                search.run(context);
                // One that the job's own end cut short may have found next to nothing.
                if search.budget().is_over() && !self.budget.is_over() {
                    self.close(&search);
                }
            }
        });
    }

    fn stats(&self) -> Stats {
        self.budget.stats(self.greatest_depth.load(Relaxed))
    }
}
