//! The tables of jobs that must not share one.

use parking_lot::Mutex;

use crate::jobs::Needs;
use crate::tt::Table;

/// Its size is part of a deterministic search's result, so it is not a setting.
const PRIVATE_TABLE_MB: usize = 1;

/// Kept for reuse: a short search would spend much of its time on a new table's page faults.
#[derive(Default)]
pub struct PrivateTables(Mutex<Vec<Table>>);

impl PrivateTables {
    /// An empty table, if the job needs one.
    pub fn take(&self, needs: Needs) -> Option<Table> {
        let used = needs.private_table.then(|| self.0.lock().pop())?;
        let mut table = used.or_else(|| Table::new(PRIVATE_TABLE_MB)).expect("memory for a table");
        table.clear_for(needs.nodes);
        Some(table)
    }

    pub fn give_back(&self, table: Option<Table>) {
        if let Some(table) = table {
            self.0.lock().push(table);
        }
    }
}
