//! The engine: a table, a pool of threads, and the searches that run on them.

use std::sync::{Arc, mpsc};
use std::time::Instant;

use super::pool::Pool;
use super::tables::Tables;
use super::{Job, Needs, Running};
use crate::eval::Weights;
use crate::game::{Position, Rule, Size};
use crate::search::{Analysis, AnalysisError, Limits, Resources, Search, Settings, Table};

/// How many searches may run at once by default, for each thread.
const SEARCHES_PER_THREAD: usize = 8;

/// The size of an [`Engine`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EngineOptions {
    /// The cores to keep busy, up to [`EngineOptions::MAX_THREADS`]. By default, all.
    pub threads: usize,
    /// The transposition table's size in MiB. By default, 128.
    pub table_mb: usize,
    /// How many searches may run at once, if not the default.
    pub(crate) max_searches: Option<usize>,
    /// Whether the searches run at a lower priority than other threads.
    pub(crate) gives_way: bool,
}

impl EngineOptions {
    /// The most threads that an engine takes.
    pub const MAX_THREADS: usize = 256;

    pub(crate) fn sized(threads: usize, table_mb: usize) -> EngineOptions {
        EngineOptions { threads, table_mb, max_searches: None, gives_way: false }
    }

    pub(super) fn places(&self) -> usize {
        self.max_searches.unwrap_or(self.threads * SEARCHES_PER_THREAD)
    }
}

impl Default for EngineOptions {
    fn default() -> EngineOptions {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        EngineOptions::sized(cores.min(EngineOptions::MAX_THREADS), 128)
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
    pool: Pool,
    settings: Option<Settings>,
}

impl Engine {
    /// Allocates the table and starts the threads.
    pub fn new(options: &EngineOptions) -> Result<Engine, EngineError> {
        let EngineOptions { threads, table_mb, .. } = *options;
        if !(1..=EngineOptions::MAX_THREADS).contains(&threads) {
            return Err(EngineError::ThreadCount(threads));
        }
        let table = Table::new(table_mb).ok_or(EngineError::Table(table_mb))?;
        let pool = Pool::new(options, Tables::new(table))
            .map_err(|error| EngineError::Threads(error.to_string()))?;
        let tables = Arc::clone(pool.tables());
        let warming = std::thread::Builder::new().spawn(move || tables.shared.warm());
        warming.map_err(|error| EngineError::Threads(error.to_string()))?;
        // Derive the rules' tables now, and not on the first search's clock.
        for &rule in Rule::ALL {
            Position::empty(rule, Size::MIN).board();
            Weights::builtin(rule);
        }
        Ok(Engine { options: options.clone(), pool, settings: None })
    }

    /// Searches a position until a limit is reached.
    pub fn analyze(&self, position: &Position, limits: &Limits) -> Result<Analysis, AnalysisError> {
        let arrived = Instant::now();
        let Some(search) = self.plan(position, limits, arrived)? else {
            return Ok(Analysis::of_finished_game(arrived));
        };
        let (sender, receiver) = mpsc::channel();
        let done = move |findings| drop(sender.send(findings));
        let _running = self.start(search, limits.into(), done)?;
        Ok(receiver.recv().map_err(|_| AnalysisError::Failed)?.analysis(position))
    }

    /// The most threads that one search can have.
    pub fn threads(&self) -> usize {
        self.options.threads
    }

    /// A search that is ready to [`start`](Engine::start), or `None` if the game is over.
    pub(crate) fn plan(
        &self,
        position: &Position,
        limits: &Limits,
        arrived: Instant,
    ) -> Result<Option<Search>, AnalysisError> {
        let weights = Weights::builtin(position.rule());
        Search::new(
            position,
            limits,
            arrived,
            Resources { weights, settings: self.settings.clone() },
        )
    }

    /// Starts a job and returns at once. If it panics, `done` is dropped uncalled.
    pub(crate) fn start<J: Job>(
        &self,
        job: J,
        needs: Needs,
        done: impl FnOnce(J::Report) + Send + 'static,
    ) -> Result<Running<J>, AnalysisError> {
        self.pool.start(job, needs, done)
    }
}

/// What the service reports of its engine.
#[cfg(feature = "server")]
impl Engine {
    pub(crate) fn searches(&self) -> super::places::Load {
        self.pool.places.load()
    }

    pub(crate) fn deterministic_searches(&self) -> super::places::Load {
        self.pool.isolated_places.load()
    }

    pub(crate) fn table_mb(&self) -> usize {
        self.options.table_mb
    }

    pub(crate) fn table_fill(&self) -> f64 {
        self.pool.tables().shared.fill()
    }

    pub(crate) fn weights_hash(&self) -> u64 {
        Weights::builtin_hash()
    }
}

/// An engine that searches with other settings than those of normal play.
pub fn engine_with_settings(
    options: &EngineOptions,
    settings: Settings,
) -> Result<Engine, EngineError> {
    Ok(Engine { settings: Some(settings), ..Engine::new(options)? })
}
