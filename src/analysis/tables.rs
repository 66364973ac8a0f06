//! The table that searches share, and the private ones that deterministic searches borrow.

use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::search::Table;

/// Its size is part of a deterministic search's result, so it is not a setting.
const PRIVATE_TABLE_MB: usize = 1;

pub struct Tables {
    pub shared: Table,
    /// Kept for reuse: the allocator would hold on to their memory anyway, once for each thread.
    spare: Mutex<Vec<Table>>,
}

impl Tables {
    pub fn new(shared: Table) -> Tables {
        Tables { shared, spare: Mutex::default() }
    }

    /// Lends an empty table for a search of at most this many nodes.
    ///
    /// # Panics
    /// If there is no memory for it.
    pub fn with_private(&self, nodes: u64, borrower: impl FnOnce(&Table)) {
        let used = self.spare().pop();
        let mut table = used.or_else(|| Table::new(PRIVATE_TABLE_MB)).expect("memory for a table");
        table.clear_for(nodes);
        borrower(&table);
        self.spare().push(table);
    }

    fn spare(&self) -> MutexGuard<'_, Vec<Table>> {
        self.spare.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
