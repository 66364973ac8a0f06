//! The tables of jobs that must not share one.

use parking_lot::Mutex;

use crate::jobs::{Needs, TableKind};
use crate::tt::Table;

const SMALL_TABLE_MB: usize = 1;
pub const LARGE_TABLE_MB: usize = 16;

/// Kept for reuse: a short search would spend much of its time on a new table's page faults.
#[derive(Default)]
pub struct PrivateTables {
    small: Mutex<Vec<Table>>,
    large: Mutex<Vec<Table>>,
}

impl PrivateTables {
    /// Gives `work` an empty table, if the job needs one.
    pub fn lend(&self, needs: Needs, work: impl FnOnce(Option<&Table>)) {
        let (spare, megabytes) = match needs.table {
            TableKind::Shared => return work(None),
            TableKind::Small => (&self.small, SMALL_TABLE_MB),
            TableKind::Large => (&self.large, LARGE_TABLE_MB),
        };
        let used = spare.lock().pop();
        let mut table = used.or_else(|| Table::new(megabytes)).expect("memory for a table");
        table.clear_for(needs.nodes);
        work(Some(&table));
        spare.lock().push(table);
    }
}
