//! The engine: a table, a pool of threads, and the searches that run on them.

use std::sync::{Arc, mpsc};
use std::time::Instant;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::cores::Cores;
use crate::eval::Weights;
use crate::game::{Position, Rule, Size};
use crate::search::{
    Analysis, AnalysisError, Limits, Resources, Search, Settings, StoppedBy, Table,
};

/// How many searches may run at once, for each thread.
const SEARCHES_PER_THREAD: usize = 8;
/// The table of a deterministic search. Its size is part of the result, so it is not a setting.
const PRIVATE_TABLE_MB: usize = 2;
/// How many there may be at once, whatever the threads, so that memory stays bounded.
const MAX_PRIVATE_TABLES: usize = 16;
const STACK_BYTES: usize = 4 << 20;

/// The size of an [`Engine`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EngineOptions {
    /// The cores to keep busy, up to [`EngineOptions::MAX_THREADS`]. By default, all.
    pub threads: usize,
    /// The transposition table's size in MiB. By default, 128.
    pub table_mb: usize,
}

impl EngineOptions {
    /// The most threads that an engine takes.
    pub const MAX_THREADS: usize = 256;
}

impl Default for EngineOptions {
    fn default() -> EngineOptions {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        EngineOptions { threads: cores.min(EngineOptions::MAX_THREADS), table_mb: 128 }
    }
}

/// Why an [`Engine`] could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EngineError {
    /// The number of threads is out of range.
    #[error("threads must be from 1 to {max}, not {0}", max = EngineOptions::MAX_THREADS)]
    ThreadCount(usize),
    /// There is not enough memory for a table of this many MiB.
    #[error("cannot allocate a table of {0} MiB")]
    Table(usize),
    /// The system would not start the threads.
    #[error("cannot start the search threads: {0}")]
    Threads(String),
}

/// Analyses positions. Share one between threads: its searches share its table and its cores.
pub struct Engine {
    options: EngineOptions,
    table: Arc<Table>,
    pool: ThreadPool,
    cores: Arc<Cores>,
    settings: Option<Settings>,
}

/// A search under way. Dropping this stops it.
#[must_use]
pub struct Running(Option<Arc<Search>>);

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(search) = &self.0 {
            search.stop(StoppedBy::Shutdown);
        }
    }
}

impl Engine {
    /// Allocates the table and starts the threads.
    pub fn new(options: &EngineOptions) -> Result<Engine, EngineError> {
        let EngineOptions { threads, table_mb } = *options;
        if !(1..=EngineOptions::MAX_THREADS).contains(&threads) {
            return Err(EngineError::ThreadCount(threads));
        }
        let table = Arc::new(Table::new(table_mb).ok_or(EngineError::Table(table_mb))?);
        // A thread for every leader and every helper, so that no job ever waits behind another.
        let pool = ThreadPoolBuilder::new()
            .num_threads(threads * SEARCHES_PER_THREAD + threads - 1)
            .thread_name(|index| format!("search-{index}"))
            .stack_size(STACK_BYTES)
            // The panic has been printed, and its caller learns of it when no result comes.
            .panic_handler(drop)
            .build()
            .map_err(|error| EngineError::Threads(error.to_string()))?;
        let cold_table = Arc::clone(&table);
        let warming = std::thread::Builder::new().spawn(move || cold_table.warm());
        warming.map_err(|error| EngineError::Threads(error.to_string()))?;
        // Derive the rules' tables now, and not on the first search's clock.
        for &rule in Rule::ALL {
            Position::empty(rule, Size::MIN).board();
            Weights::builtin(rule);
        }
        let cores = Cores::new(threads, threads * SEARCHES_PER_THREAD, MAX_PRIVATE_TABLES);
        Ok(Engine { options: options.clone(), table, pool, cores, settings: None })
    }

    /// Searches a position until a limit is reached.
    pub fn analyze(&self, position: &Position, limits: &Limits) -> Result<Analysis, AnalysisError> {
        let (sender, receiver) = mpsc::channel();
        let _running = self
            .start(position, limits, Instant::now(), move |analysis| drop(sender.send(analysis)))?;
        receiver.recv().map_err(|_| AnalysisError::Failed)
    }

    /// The most threads that one search can have.
    pub fn threads(&self) -> usize {
        self.options.threads
    }

    #[cfg(feature = "server")]
    pub(crate) fn max_searches(&self) -> usize {
        self.options.threads * SEARCHES_PER_THREAD
    }

    #[cfg(feature = "server")]
    pub(crate) fn table_mb(&self) -> usize {
        self.options.table_mb
    }

    #[cfg(feature = "server")]
    pub(crate) fn weights_hash(&self) -> u64 {
        Weights::builtin_hash()
    }

    /// Starts a search and returns at once. `done` is dropped uncalled if the search panics.
    pub(crate) fn start(
        &self,
        position: &Position,
        limits: &Limits,
        arrived: Instant,
        done: impl FnOnce(Analysis) + Send + 'static,
    ) -> Result<Running, AnalysisError> {
        let resources = Resources {
            table: self.table_for(limits)?,
            weights: Weights::builtin(position.rule()),
            settings: self.settings.clone(),
        };
        let Some(search) = Search::new(position, limits, arrived, resources)? else {
            done(Analysis::of_finished_game(arrived));
            return Ok(Running(None));
        };
        let seat = self.cores.seat_leader(limits.deterministic).ok_or(AnalysisError::Busy)?;
        let search = Arc::new(search);
        let running = Running(Some(Arc::clone(&search)));
        let threads = if limits.deterministic { 1 } else { limits.threads.unwrap_or(usize::MAX) };
        let cores = Arc::clone(&self.cores);
        self.pool.spawn(move || {
            // Should the leader panic, this sends its helpers home.
            let _running = Running(Some(Arc::clone(&search)));
            lead(&search, &cores, threads);
            let analysis = search.analysis();
            // First, so that a caller who asks again at once finds the place free.
            drop(seat);
            done(analysis);
        });
        Ok(running)
    }

    fn table_for(&self, limits: &Limits) -> Result<Arc<Table>, AnalysisError> {
        if limits.deterministic {
            return Table::new(PRIVATE_TABLE_MB).map(Arc::new).ok_or(AnalysisError::Busy);
        }
        Ok(Arc::clone(&self.table))
    }
}

/// An engine that searches with other settings than those of normal play.
pub fn engine_with_settings(
    options: &EngineOptions,
    settings: Settings,
) -> Result<Engine, EngineError> {
    Ok(Engine { settings: Some(settings), ..Engine::new(options)? })
}

/// Works on a search to its end, and calls in helpers whenever cores fall idle.
///
/// They are spawned flat and never joined: a Rayon worker that waits runs other jobs meanwhile, and
/// could bury this search under a far longer one.
fn lead(search: &Arc<Search>, cores: &Arc<Cores>, threads: usize) {
    // Each thread on the search holds a clone.
    let crew = Arc::new(());
    search.work(&|| {
        while Arc::strong_count(&crew) < threads
            && let Some(seat) = cores.seat_helper()
        {
            let (search, member) = (Arc::clone(search), Arc::clone(&crew));
            rayon::spawn(move || {
                search.work(&|| !seat.yields_to_a_leader());
                drop(member);
            });
        }
        true
    });
}
