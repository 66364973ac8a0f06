//! A job made of many searches. Each thread takes a search of its own, and joins another's only
//! when there is none left to start.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::Job;
use super::log::Log;
use crate::eval::Weights;
use crate::game::Position;
use crate::search::{Analysis, Limits, Line, Meter, Resources, Search, Stats, StoppedBy, Table};

/// What a series searches, and what it makes of the results.
pub trait Agenda: Send + 'static {
    /// What a search was for.
    type Topic: Send;
    /// A result for the caller.
    type Item: Clone + Send + Sync;

    /// The most items that it will give.
    fn most_items(&self) -> usize;

    /// A search to start, unless there is none until one under way has ended.
    fn next(&mut self, pace: Pace) -> Option<Step<Self::Topic>>;

    /// Takes in a search's best line, and the depth at which that was found.
    fn record(&mut self, topic: Self::Topic, best: Line, depth: u32) -> Option<Self::Item>;
}

/// One search of an ongoing position, within limits that it can meet.
pub struct Step<T> {
    pub(super) topic: T,
    pub(super) position: Position,
    pub(super) limits: Limits,
}

/// What a series has left to spend.
#[derive(Clone, Copy)]
pub struct Pace {
    time_left: Option<Duration>,
    threads: usize,
}

impl Pace {
    /// The time for each of this many searches, if they are to take this share of what is left.
    pub(super) fn time_for(self, searches: usize, share: f64) -> Option<Duration> {
        let rounds = searches.div_ceil(self.threads).max(1);
        self.time_left.map(|left| left.mul_f64(share / rounds as f64))
    }
}

/// Runs an agenda. It is over when no search is under way and none is left to start.
pub struct Series<A: Agenda> {
    state: Mutex<State<A>>,
    items: Log<A::Item>,
    meter: Meter,
    greatest_depth: AtomicU32,
}

/// The items so far, and what they have cost.
pub struct Harvest<T> {
    /// In the order in which they came.
    pub items: Vec<T>,
    /// Its `depth` is the deepest search's. It was `stopped_by` the time if any search was.
    pub stats: Stats,
}

struct State<A: Agenda> {
    agenda: A,
    open: Vec<Open<A::Topic>>,
    stopped_by: StoppedBy,
}

/// A search under way. Each thread on it holds a clone of it.
struct Open<T> {
    search: Arc<Search>,
    topic: T,
}

impl<A: Agenda> Series<A> {
    /// The time is for all the searches together, and counts from `arrived`.
    pub fn new(agenda: A, time: Option<Duration>, arrived: Instant) -> Series<A> {
        Series {
            items: Log::with_room_for(agenda.most_items()),
            state: Mutex::new(State { agenda, open: Vec::new(), stopped_by: StoppedBy::Decided }),
            meter: Meter::new(arrived, time, None),
            greatest_depth: AtomicU32::new(0),
        }
    }

    /// A search that a thread has left, or a new one, or the one with the fewest threads.
    fn claim(&self) -> Option<Arc<Search>> {
        let mut state = self.lock();
        let threads = |open: &&Open<_>| Arc::strong_count(&open.search) - 1;
        let pace = Pace { time_left: self.meter.time_left(), threads: self.meter.workers() };
        if state.open.iter().all(|open| threads(&open) > 0)
            && let Some(Step { topic, position, limits }) = state.agenda.next(pace)
        {
            state.open.push(Open { search: Arc::new(plan(&position, &limits)), topic });
        }
        if state.open.is_empty() {
            self.meter.stop(state.stopped_by);
        }
        state.open.iter().min_by_key(threads).map(|open| Arc::clone(&open.search))
    }

    /// Takes in a search that is over, unless another thread has.
    fn close(&self, search: &Arc<Search>) {
        let mut state = self.lock();
        let Some(index) = state.open.iter().position(|open| Arc::ptr_eq(&open.search, search))
        else {
            return;
        };
        let topic = state.open.swap_remove(index).topic;
        let Analysis { mut lines, stats } = search.findings().analysis(search.position());
        self.meter.count(stats.nodes, stats.seldepth as usize);
        self.greatest_depth.fetch_max(stats.depth, Relaxed);
        if state.stopped_by != StoppedBy::Time && stats.stopped_by != StoppedBy::Decided {
            state.stopped_by = stats.stopped_by;
        }
        if let Some(item) = state.agenda.record(topic, lines.swap_remove(0), stats.depth) {
            self.items.push(item);
        }
    }

    fn lock(&self) -> MutexGuard<'_, State<A>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<A: Agenda> Job for Series<A> {
    type Report = Harvest<A::Item>;

    fn work(&self, table: &Table, may_stay: &dyn Fn() -> bool) {
        let goes_on = || !self.meter.is_over() && may_stay();
        self.meter.attend(|| {
            while goes_on()
                && let Some(search) = self.claim()
            {
                search.work(table, &goes_on);
                if search.is_over() {
                    self.close(&search);
                }
            }
        });
    }

    fn stop(&self, why: StoppedBy) {
        self.meter.stop(why);
    }

    fn report(&self) -> Self::Report {
        Harvest { items: self.items.items().cloned().collect(), stats: self.stats() }
    }

    fn stats(&self) -> Stats {
        self.meter.stats(self.greatest_depth.load(Relaxed))
    }
}

/// What the threats and the static value say of an ongoing position, with no search.
pub fn glance(position: &Position, limits: &Limits) -> Line {
    plan(position, limits).findings().analysis(position).lines.swap_remove(0)
}

fn plan(position: &Position, limits: &Limits) -> Search {
    let resources = Resources { weights: Weights::builtin(position.rule()), settings: None };
    let search = Search::new(position, limits, Instant::now(), resources);
    search.ok().flatten().expect("an agenda asks only for what can be searched")
}
