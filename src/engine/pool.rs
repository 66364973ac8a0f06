//! Runs jobs on Rayon: a leader for each, and helpers on the cores that are left idle.
//!
//! Threads are spawned flat and never joined. A Rayon worker that waits runs other jobs meanwhile,
//! and could bury a short search under a far longer one.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::handle::Run;
use super::options::{EngineError, EngineOptions};
use super::scheduler::Scheduler;
use crate::budget::{Context, StoppedBy};
use crate::jobs::Needs;
use crate::system;
use crate::tt::Table;

const STACK_BYTES: usize = 4 << 20;
/// Longer time slices waste less on changing threads, and shorter ones start a new search sooner.
const TIME_SLICE: Duration = Duration::from_millis(2);
/// For helpers, and for leaders whose job was stopped while they waited for a core.
const SPARE_THREADS_PER_CORE: usize = 5;
/// Its size is part of a deterministic search's result, so it is not a setting.
const PRIVATE_TABLE_MB: usize = 1;

pub struct Pool {
    pub table: Table,
    threads: ThreadPool,
    scheduler: Arc<Scheduler>,
    /// Kept for reuse: a short search would spend much of its time on a new table's page faults.
    private_tables: Mutex<Vec<Table>>,
}

impl Pool {
    pub fn new(options: &EngineOptions) -> Result<Arc<Pool>, EngineError> {
        let EngineOptions { threads: cores, table_mb, gives_way, .. } = *options;
        let table = Table::new(table_mb).ok_or(EngineError::Table(table_mb))?;
        let threads = ThreadPoolBuilder::new()
            // A thread for each leader, so that no job waits for another to end.
            .num_threads(options.searches_allowed() + SPARE_THREADS_PER_CORE * cores)
            .thread_name(|index| format!("search-{index}"))
            .stack_size(STACK_BYTES)
            .start_handler(move |_| {
                if gives_way {
                    system::lower_priority()
                }
            })
            // Without a handler Rayon aborts the process. The panic hook has reported it.
            .panic_handler(drop)
            .build()
            .map_err(|error| EngineError::Threads(error.to_string()))?;
        let scheduler = Scheduler::new(cores, TIME_SLICE);
        let pool = Arc::new(Pool { table, threads, scheduler, private_tables: Mutex::default() });
        let cold = Arc::clone(&pool);
        pool.threads.spawn(move || cold.table.warm());
        Ok(pool)
    }

    /// Gives a job its leader, unless it is over before it begins.
    pub fn start<T: 'static>(self: &Arc<Pool>, run: &Arc<Run<T>>, needs: Needs) {
        if run.work.budget().is_over() {
            return run.end(StoppedBy::Decided);
        }
        // Weak, so that a job given up before it has a thread holds no memory.
        let (pool, run) = (Arc::clone(self), Arc::downgrade(run));
        self.threads.spawn(move || {
            if let Some(run) = run.upgrade() {
                run.catch_panic(|| pool.lead(&run, needs));
                // It has its reason by now, and keeps that.
                run.end(StoppedBy::Decided);
            }
        });
    }

    /// Works on a job to its end, and calls in helpers whenever cores fall idle.
    fn lead<T: 'static>(self: &Arc<Pool>, run: &Arc<Run<T>>, needs: Needs) {
        let permit = self.scheduler.leader();
        // Each thread on the job holds a clone, by which they are counted.
        let members = Arc::new(());
        // A leader never leaves, but this is where it waits for its next time slice.
        let poll = &|| {
            permit.share_core();
            while matches!(needs, Needs::Threads(most) if Arc::strong_count(&members) < most)
                && let Some(permit) = self.scheduler.helper()
            {
                let (pool, run, member) = (Arc::clone(self), Arc::clone(run), Arc::clone(&members));
                self.threads.spawn(move || {
                    let context = Context { table: &pool.table, poll: &|| permit.keeps_core() };
                    run.catch_panic(|| run.work.run(context));
                    drop(member);
                });
            }
            true
        };
        let Needs::Isolation(nodes) = needs else {
            return run.work.run(Context { table: &self.table, poll });
        };
        let used = self.private_tables().pop();
        let mut table = used.or_else(|| Table::new(PRIVATE_TABLE_MB)).expect("memory for a table");
        table.clear_for(nodes);
        run.work.run(Context { table: &table, poll });
        self.private_tables().push(table);
    }

    fn private_tables(&self) -> MutexGuard<'_, Vec<Table>> {
        self.private_tables.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
