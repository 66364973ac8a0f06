//! Runs jobs on Rayon: a leader for each, and helpers on the cores that are left idle.
//!
//! Threads are spawned flat and never joined. A Rayon worker that waits runs other jobs meanwhile,
//! and could bury a short search under a far longer one.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use super::cores::Cores;
use super::places::{Place, Places};
use super::tables::Tables;
use super::{AnalysisError, EngineOptions, Job, Needs};
use crate::search::{Stats, StoppedBy};
use crate::system::{self, Priority};

const STACK_BYTES: usize = 4 << 20;
/// Each isolated job has a table of its own, so their number does not grow with the cores.
const MAX_ISOLATED: usize = 16;
/// The reason for stopping a job whose answer nobody will read.
const UNREPORTED: StoppedBy = StoppedBy::Shutdown;

pub struct Pool {
    commons: Arc<Commons>,
    /// Leads the jobs that find as many running as there are cores. A crowd of callers needs the
    /// quickest replies, while a lone one needs a search that other programs cannot starve.
    overflow: ThreadPool,
    core_count: usize,
    pub places: Places,
    pub isolated_places: Places,
}

/// What every job's threads use.
struct Commons {
    /// For the other leaders, and for all helpers.
    threads: ThreadPool,
    cores: Arc<Cores>,
    tables: Arc<Tables>,
}

/// A job under way. Dropping this stops it, and frees its place at once.
#[must_use]
pub struct Running<J: Job> {
    crew: Arc<Crew<J>>,
    _places: (Place, Option<Place>),
}

/// What the threads on one job share.
struct Crew<J> {
    job: J,
    has_panicked: AtomicBool,
}

impl Pool {
    pub fn new(options: &EngineOptions, tables: Tables) -> Result<Pool, ThreadPoolBuildError> {
        let (cores, places) = (options.threads, options.places());
        let priority = |priority| if options.gives_way { priority } else { Priority::Normal };
        // A thread for each leader, so that no job waits for another to end. The rest are for
        // helpers, and for leaders whose job was stopped while they waited for their turn.
        let overflow = threads("overflow", places + 4 * cores, priority(Priority::Idle))?;
        let threads = threads("search", 3 * cores, priority(Priority::Low))?;
        Ok(Pool {
            commons: Arc::new(Commons {
                threads,
                cores: Cores::new(cores),
                tables: Arc::new(tables),
            }),
            overflow,
            core_count: cores,
            places: Places::new(places),
            isolated_places: Places::new(places.min(MAX_ISOLATED)),
        })
    }

    pub fn tables(&self) -> &Arc<Tables> {
        &self.commons.tables
    }

    /// Starts a job and returns at once. If it panics, `done` is dropped uncalled.
    pub fn start<J: Job>(
        &self,
        job: J,
        needs: Needs,
        done: impl FnOnce(J::Report) + Send + 'static,
    ) -> Result<Running<J>, AnalysisError> {
        let take = |places: &Places| places.take().ok_or(AnalysisError::Busy);
        let isolated =
            matches!(needs, Needs::Isolation { .. }).then(|| take(&self.isolated_places));
        let isolated = isolated.transpose()?;
        let places = (take(&self.places)?, isolated);

        let crew = Arc::new(Crew { job, has_panicked: AtomicBool::new(false) });
        // Weak, so that a job given up before it has a thread holds no memory.
        let waiting = Arc::downgrade(&crew);
        let commons = Arc::clone(&self.commons);
        let threads =
            if places.0.rank <= self.core_count { &self.commons.threads } else { &self.overflow };
        threads.spawn(move || {
            if let Some(crew) = waiting.upgrade() {
                crew.lead(needs, &commons);
                if let Ok(report) = crew.report() {
                    done(report);
                }
            }
        });
        Ok(Running { crew, _places: places })
    }
}

fn threads(
    name: &'static str,
    count: usize,
    priority: Priority,
) -> Result<ThreadPool, ThreadPoolBuildError> {
    ThreadPoolBuilder::new()
        .num_threads(count)
        .thread_name(move |index| format!("{name}-{index}"))
        .stack_size(STACK_BYTES)
        .start_handler(move |_| system::lower_priority_to(priority))
        // Without a handler Rayon aborts the process. The panic hook has reported it.
        .panic_handler(drop)
        .build()
}

impl<J: Job> Running<J> {
    /// Stops the job and gives its answer so far, whether or not its threads are being scheduled.
    pub fn conclude(&self, why: StoppedBy) -> Result<J::Report, AnalysisError> {
        self.crew.job.stop(why);
        self.report()
    }

    /// The job's answer so far.
    pub fn report(&self) -> Result<J::Report, AnalysisError> {
        self.crew.report()
    }

    /// The job's cost so far.
    pub fn stats(&self) -> Stats {
        self.crew.job.stats()
    }
}

impl<J: Job> Drop for Running<J> {
    fn drop(&mut self) {
        self.crew.job.stop(UNREPORTED);
    }
}

impl<J: Job> Crew<J> {
    /// Works on the job to its end, and calls in helpers whenever cores fall idle.
    fn lead(self: &Arc<Self>, needs: Needs, commons: &Commons) {
        let Commons { cores, tables, .. } = commons;
        let seat = cores.seat_leader();
        let badge = Arc::new(());
        // A leader never leaves, but this is where it waits for its turn.
        let may_stay = || {
            seat.take_turns();
            if let Needs::Threads(most) = needs {
                self.call_helpers(most, &badge, commons);
            }
            true
        };
        self.contain(|| match needs {
            Needs::Threads(_) => self.job.work(&tables.shared, &may_stay),
            Needs::Isolation { nodes } => {
                tables.with_private(nodes, |table| self.job.work(table, &may_stay))
            }
        });
    }

    /// Each thread on the job wears a clone of `badge`, by which they are counted.
    fn call_helpers(self: &Arc<Self>, most_threads: usize, badge: &Arc<()>, commons: &Commons) {
        while Arc::strong_count(badge) < most_threads
            && let Some(seat) = commons.cores.seat_helper()
        {
            let (crew, badge) = (Arc::clone(self), Arc::clone(badge));
            let tables = Arc::clone(&commons.tables);
            commons.threads.spawn(move || {
                crew.contain(|| crew.job.work(&tables.shared, &|| !seat.yields_to_a_leader()));
                drop(badge);
            });
        }
    }

    /// A panic on any thread fails the job, and sends the other threads home.
    fn contain(&self, work: impl FnOnce()) {
        if catch_unwind(AssertUnwindSafe(work)).is_err() {
            self.has_panicked.store(true, SeqCst);
            self.job.stop(UNREPORTED);
        }
    }

    fn report(&self) -> Result<J::Report, AnalysisError> {
        if self.has_panicked.load(SeqCst) {
            Err(AnalysisError::Failed)
        } else {
            Ok(self.job.report())
        }
    }
}
