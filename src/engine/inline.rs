//! Runs a job on the caller's own thread.

use std::time::Instant;

use super::private::PrivateTables;
use crate::budget::Context;
use crate::game::Position;
use crate::jobs::{Analysis, Analyze, Job, Plan, Resources};
use crate::play::{AnalysisError, Limits};
use crate::tt::Table;

/// An engine with no threads and no admission. Under depth or node limits its results repeat exactly.
pub struct Inline {
    /// It keeps what earlier searches found, until it is cleared.
    pub table: Table,
    private_tables: PrivateTables,
    resources: Resources,
}

impl Inline {
    /// # Panics
    /// If the table cannot be allocated.
    pub fn new(table_mb: usize) -> Inline {
        Inline::with_resources(table_mb, Resources::default())
    }

    /// The same, with other weights or parameters than those of normal play.
    pub fn with_resources(table_mb: usize, resources: Resources) -> Inline {
        let table = Table::new(table_mb).expect("memory for the table");
        table.warm();
        Inline { table, private_tables: PrivateTables::default(), resources }
    }

    /// Works on a job until it is over.
    pub fn run<T>(&self, Plan { needs, work, result }: Plan<T>) -> T {
        let private = self.private_tables.take(needs);
        work.run(Context { table: private.as_ref().unwrap_or(&self.table), poll: &|| true });
        self.private_tables.give_back(private);
        result()
    }

    /// Searches a position until a limit is reached.
    pub fn analyze(&self, position: &Position, limits: &Limits) -> Result<Analysis, AnalysisError> {
        Ok(self.run(Analyze::new(position, limits)?.plan(&self.resources, Instant::now())))
    }
}
