//! Runs jobs on Rayon: a leader for each, and helpers on the cores that are left idle.
//!
//! Threads are spawned flat and never joined. A Rayon worker that waits runs other jobs meanwhile,
//! and could bury a short search under a far longer one.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::Mutex;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::handle::Run;
use super::scheduler::{LeaderPermit, Scheduler};
use crate::budget::{Context, StoppedBy};
use crate::engine::options::{EngineError, EngineOptions, STACK_BYTES};
use crate::engine::private::PrivateTables;
use crate::jobs::{Needs, TableKind};
use crate::system;
use crate::tt::Table;

/// Longer time slices waste less on changing threads, and shorter ones start a new search sooner.
const TIME_SLICE: Duration = Duration::from_millis(2);
/// For helpers, for the leaders of quick jobs, and for those whose job was stopped while they
/// waited for a core.
const SPARE_THREADS_PER_CORE: usize = 5;

pub struct Pool {
    pub table: Table,
    private_tables: PrivateTables,
    threads: ThreadPool,
    scheduler: Arc<Scheduler>,
    /// Quick jobs run whole, so a crowd of them changes no threads.
    quick: Mutex<Queue>,
    /// The jobs that need a large private table.
    large: Mutex<Queue>,
}

/// Jobs that wait their turn, in the order in which they came.
struct Queue {
    /// Weak, so that a job given up while it waits holds no memory.
    jobs: VecDeque<Weak<Run>>,
    /// How many more threads may work through them, which is one for each core at most.
    vacancies: usize,
}

impl Pool {
    pub fn new(options: &EngineOptions) -> Result<Arc<Pool>, EngineError> {
        let EngineOptions { threads: cores, gives_way, .. } = *options;
        let table = options.checked_table()?;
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
        let pool = Arc::new(Pool {
            table,
            private_tables: PrivateTables::default(),
            threads,
            scheduler: Scheduler::new(cores, TIME_SLICE),
            quick: Mutex::new(Queue { jobs: VecDeque::new(), vacancies: cores }),
            large: Mutex::new(Queue { jobs: VecDeque::new(), vacancies: options.large_tables() }),
        });
        let cold = Arc::clone(&pool);
        pool.threads.spawn(move || cold.table.warm());
        Ok(pool)
    }

    /// Gives a job its leader or its place in the queue, unless it is over before it begins.
    pub fn start(self: &Arc<Pool>, run: &Arc<Run>) {
        if run.work.budget().is_over() {
            return run.end(StoppedBy::Decided);
        }
        let (pool, job) = (Arc::clone(self), Arc::downgrade(run));
        let queue: fn(&Pool) -> &Mutex<Queue> = match run.needs {
            Needs { is_quick: true, .. } => |pool| &pool.quick,
            Needs { table: TableKind::Large, .. } => |pool| &pool.large,
            _ => return self.threads.spawn(move || pool.lead(&pool.scheduler.leader(), &job)),
        };
        let has_vacancy = queue(self).lock().push(job);
        if has_vacancy {
            self.threads.spawn(move || {
                let permit = pool.scheduler.leader();
                for job in std::iter::from_fn(|| queue(&pool).lock().pop()) {
                    pool.lead(&permit, &job);
                }
            });
        }
    }

    /// Works on a job to its end, and calls in helpers whenever cores fall idle.
    fn lead(self: &Arc<Pool>, permit: &LeaderPermit, job: &Weak<Run>) {
        let Some(run) = job.upgrade() else { return };
        // Each thread on the job holds a clone, by which they are counted.
        let members = Arc::new(());
        // A leader never leaves, but this is where it waits for its next time slice.
        let poll = &|| {
            permit.share_core(run.needs.is_quick);
            while Arc::strong_count(&members) < run.needs.threads
                && let Some(permit) = self.scheduler.helper()
            {
                let (pool, run, member) =
                    (Arc::clone(self), Arc::clone(&run), Arc::clone(&members));
                self.threads.spawn(move || {
                    let context = Context { table: &pool.table, poll: &|| permit.keeps_core() };
                    run.catch_panic(|| run.work.run(context));
                    drop(member);
                });
            }
            true
        };
        if !run.work.budget().is_over() {
            run.awaits_turn.store(false, SeqCst);
            run.catch_panic(|| {
                self.private_tables.lend(run.needs, |private| {
                    run.work.run(Context { table: private.unwrap_or(&self.table), poll })
                });
            });
        }
        // It has its reason by now, and keeps that.
        run.end(StoppedBy::Decided);
    }
}

impl Queue {
    /// Says whether one more thread is to work through the queue.
    fn push(&mut self, job: Weak<Run>) -> bool {
        self.jobs.push_back(job);
        self.vacancies.checked_sub(1).map(|left| self.vacancies = left).is_some()
    }

    /// A thread that gets none leaves.
    fn pop(&mut self) -> Option<Weak<Run>> {
        self.vacancies += usize::from(self.jobs.is_empty());
        self.jobs.pop_front()
    }
}
