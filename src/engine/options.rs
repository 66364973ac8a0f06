//! The size of an engine, and why one may not start.

use super::private::LARGE_TABLE_MB;
use crate::tt::Table;

/// Of each thread that is started to search.
pub const STACK_BYTES: usize = 4 << 20;
/// How many searches may run at once by default, for each thread.
pub(super) const SEARCHES_PER_THREAD: usize = 8;

/// The size of an [`Engine`](crate::Engine).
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
    /// Whether the large private tables come out of `table_mb`.
    pub(crate) counts_large_tables: bool,
}

impl EngineOptions {
    /// The most threads that an engine takes.
    pub const MAX_THREADS: usize = 256;

    pub(crate) fn sized(threads: usize, table_mb: usize) -> EngineOptions {
        EngineOptions {
            threads,
            table_mb,
            max_searches: None,
            gives_way: false,
            counts_large_tables: false,
        }
    }

    /// An empty table, if an engine can have this size.
    pub(super) fn checked_table(&self) -> Result<Table, EngineError> {
        if !(1..=EngineOptions::MAX_THREADS).contains(&self.threads) {
            return Err(EngineError::ThreadCount(self.threads));
        }
        let reserved =
            if self.counts_large_tables { self.large_tables() * LARGE_TABLE_MB } else { 0 };
        Table::new(self.table_mb - reserved.min(self.table_mb / 2))
            .ok_or(EngineError::Table(self.table_mb))
    }

    /// How many long deterministic searches a pool runs at once. Their tables take up to a quarter of the memory.
    pub(super) fn large_tables(&self) -> usize {
        (self.table_mb / 4 / LARGE_TABLE_MB).clamp(1, self.threads)
    }

    pub(super) fn searches_allowed(&self) -> usize {
        self.max_searches.unwrap_or(self.threads * SEARCHES_PER_THREAD)
    }
}

impl Default for EngineOptions {
    fn default() -> EngineOptions {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        EngineOptions::sized(cores.min(EngineOptions::MAX_THREADS), 128)
    }
}

/// Why an [`Engine`](crate::Engine) could not be made.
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
