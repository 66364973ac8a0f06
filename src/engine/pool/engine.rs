//! Admits a job to the pool, or refuses it.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

use super::admission::Admission;
use super::handle::{Handle, Run};
use super::threads::Pool;
use crate::engine::options::{EngineError, EngineOptions, SEARCHES_PER_THREAD};
use crate::game::Position;
use crate::jobs::{Analysis, Analyze, Job, Plan, Resources, TableKind};
use crate::play::{AnalysisError, Limits};

/// How many quick jobs may be waiting, for each thread. Each holds some 10 KiB.
const QUICK_JOBS_PER_THREAD: usize = 512;

/// Analyses positions. Share one between threads: its jobs share its table and its cores.
pub struct Engine {
    options: EngineOptions,
    resources: Resources,
    pool: Arc<Pool>,
    pub(crate) searches: Admission,
    /// Those of them that have a table of their own.
    pub(crate) private_searches: Admission,
    /// Those of these whose table is large.
    large_searches: Admission,
    pub(crate) quick_jobs: Admission,
}

impl Engine {
    /// Allocates the table and starts the threads.
    pub fn new(options: &EngineOptions) -> Result<Engine, EngineError> {
        Engine::with_resources(options, Resources::default())
    }

    #[doc(hidden)]
    pub fn with_resources(
        options: &EngineOptions,
        resources: Resources,
    ) -> Result<Engine, EngineError> {
        let pool = Pool::new(options)?;
        resources.prepare();
        let searches = Admission::new(options.searches_allowed());
        let private_searches =
            Admission::new(searches.limit.min(options.threads * SEARCHES_PER_THREAD));
        let large_searches = Admission::new(private_searches.limit);
        let quick_jobs = Admission::new(options.threads * QUICK_JOBS_PER_THREAD);
        let options = options.clone();
        Ok(Engine {
            options,
            resources,
            pool,
            searches,
            private_searches,
            large_searches,
            quick_jobs,
        })
    }

    /// Starts a job and returns at once. It fails only if the engine is [busy](AnalysisError::Busy).
    ///
    /// A quick job, which is a move below full strength or a single search or proof of at most 20,000 nodes, waits
    /// its turn among the like, ahead of long jobs. If its time runs out first, its handle says so.
    /// A long deterministic search waits in the same way for a large table.
    pub fn spawn<J: Job>(&self, job: J) -> Result<Handle<J::Output>, AnalysisError> {
        self.start(job.plan(&self.resources, Instant::now()))
    }

    /// The same for a job that its caller has planned.
    pub(crate) fn start<T>(&self, plan: Plan<T>) -> Result<Handle<T>, AnalysisError> {
        let Plan { needs, work, result } = plan;
        let admissions: &[_] = match needs {
            _ if needs.threads == 0 => &[],
            _ if needs.is_quick => &[&self.quick_jobs],
            _ if needs.table == TableKind::Large => {
                &[&self.large_searches, &self.private_searches, &self.searches]
            }
            _ if needs.table == TableKind::Small => &[&self.private_searches, &self.searches],
            _ => &[&self.searches],
        };
        let permits = admissions.iter().map(|it| it.admit()).collect::<Option<Vec<_>>>();
        let permits = permits.ok_or(AnalysisError::Busy)?;
        let at_once = match needs.table {
            _ if needs.is_quick => self.threads(),
            TableKind::Large => self.options.large_tables(),
            _ => usize::MAX,
        };
        let must_wait = permits.first().is_some_and(|it| it.ahead >= at_once);
        let run = Arc::new(Run::new(work, needs, permits));
        run.awaits_turn.store(must_wait, SeqCst);
        self.pool.start(&run);
        Ok(Handle { run, result })
    }

    /// Searches a position until a limit is reached: an [`Analyze`] job, spawned and waited for.
    pub fn analyze(&self, position: &Position, limits: &Limits) -> Result<Analysis, AnalysisError> {
        self.spawn(Analyze::new(position, limits)?)?.wait()
    }

    /// The most threads that one search can have.
    pub fn threads(&self) -> usize {
        self.options.threads
    }

    /// Frees the table before it returns. A job's threads hold on to that a moment after it has ended.
    pub(crate) fn close(self) {
        while Arc::strong_count(&self.pool) > 1 {
            std::thread::sleep(Duration::from_millis(1));
        }
    }

    pub(crate) fn table_mb(&self) -> usize {
        self.options.table_mb
    }

    pub(crate) fn table_fill(&self) -> f64 {
        self.pool.table.fill()
    }
}
