//! Runs a job on the caller's own thread. No thread outlasts the call.

use std::cell::Cell;
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::{self, Scope};
use std::time::Duration;

use web_time::Instant;

use super::options::{EngineError, EngineOptions, STACK_BYTES};
use super::private::PrivateTables;
use crate::budget::{Budget, Context, StoppedBy};
use crate::game::Position;
use crate::jobs::{Analysis, Analyze, Job, Plan, Resources, Work};
use crate::play::{AnalysisError, Limits};
use crate::tt::Table;

/// How often a job looks up from its work. One that is shorter pays for no thread and no page.
const TICK: Duration = Duration::from_millis(2);

/// An engine with no admission. On one thread, under depth or node limits, its results repeat exactly.
pub struct Inline {
    /// It keeps what earlier searches found, until it is cleared.
    pub table: Table,
    private_tables: PrivateTables,
    resources: Resources,
    cores: usize,
    /// The callers and the helpers that are at work.
    busy: AtomicUsize,
}

impl Inline {
    /// One that never starts a thread.
    ///
    /// # Panics
    /// If the table cannot be allocated.
    pub fn new(table_mb: usize) -> Inline {
        Inline::with_resources(table_mb, Resources::default())
    }

    /// The same, with other weights or parameters than those of normal play.
    pub fn with_resources(table_mb: usize, resources: Resources) -> Inline {
        let inline =
            Inline::sized(&EngineOptions::sized(1, table_mb)).expect("memory for the table");
        inline.table.warm();
        Inline { resources, ..inline }
    }

    /// One whose long jobs get helpers while cores are idle, and which maps its table as they run.
    pub fn sized(options: &EngineOptions) -> Result<Inline, EngineError> {
        let (private_tables, resources, busy) = Default::default();
        let (table, cores) = (options.checked_table()?, options.threads);
        Ok(Inline { table, private_tables, resources, cores, busy })
    }

    /// Works on a job until it is over.
    pub fn run<T>(&self, plan: Plan<T>) -> T {
        self.run_watched(&plan, &|| true)
    }

    /// The same, unless `goes_on` says to stop. It is asked on this thread, every few milliseconds.
    pub fn run_watched<T>(&self, plan: &Plan<T>, goes_on: &dyn Fn() -> bool) -> T {
        let Plan { needs, work, result } = plan;
        if !work.budget().is_over() {
            self.private_tables
                .lend(*needs, |private| self.lead(&**work, needs.threads, private, goes_on));
        }
        work.budget().stop_clock();
        result()
    }

    fn lead(
        &self,
        work: &dyn Work,
        threads: usize,
        private: Option<&Table>,
        goes_on: &dyn Fn() -> bool,
    ) {
        let budget = work.budget();
        let next_tick = Cell::new(budget.elapsed() + TICK);
        // Each thread on the job holds a clone, by which they are counted.
        let members = Arc::new(());
        thread::scope(|scope| {
            let poll = &|| {
                if budget.elapsed() >= next_tick.get() {
                    if !goes_on() {
                        budget.stop(StoppedBy::Shutdown);
                    } else if private.is_none() {
                        self.table.warm_some();
                        self.call_helpers(scope, work, threads, &members);
                    }
                    next_tick.set(budget.elapsed() + TICK);
                }
                true
            };
            let _core = Core::take(self, budget);
            work.run(Context { table: private.unwrap_or(&self.table), poll });
            // It has its reason by now, and keeps that.
            budget.stop(StoppedBy::Decided);
        });
    }

    /// Searches a position until a limit is reached.
    pub fn analyze(&self, position: &Position, limits: &Limits) -> Result<Analysis, AnalysisError> {
        Ok(self.run(Analyze::new(position, limits)?.plan(&self.resources, Instant::now())))
    }

    /// Up to `most` members in all. A helper leaves when another caller needs its core.
    fn call_helpers<'a>(
        &'a self,
        scope: &'a Scope<'a, '_>,
        work: &'a dyn Work,
        most: usize,
        members: &Arc<()>,
    ) {
        let idle = self.cores.saturating_sub(self.busy.load(Relaxed));
        for _ in 0..idle.min(most.saturating_sub(Arc::strong_count(members))) {
            let held = (Core::take(self, work.budget()), Arc::clone(members));
            let help = move || {
                work.run(Context {
                    table: &self.table,
                    poll: &|| self.busy.load(Relaxed) <= self.cores,
                });
                drop(held);
            };
            // If the system has no thread to give, the job does without.
            let _ = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, help);
        }
    }
}

/// Counts a thread as busy. If that panics, the job's other threads are stopped.
struct Core<'a>(&'a AtomicUsize, &'a Budget);

impl<'a> Core<'a> {
    fn take(inline: &'a Inline, budget: &'a Budget) -> Core<'a> {
        inline.busy.fetch_add(1, Relaxed);
        Core(&inline.busy, budget)
    }
}

impl Drop for Core<'_> {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Relaxed);
        if thread::panicking() {
            self.1.stop(StoppedBy::Shutdown);
        }
    }
}
