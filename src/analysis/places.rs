//! Admission: a job takes one of a fixed number of places, or is refused at once.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

pub struct Places {
    limit: usize,
    taken: Arc<AtomicUsize>,
}

/// Free again when it is dropped.
pub struct Place {
    /// How many were taken when it was, itself included.
    pub rank: usize,
    taken: Arc<AtomicUsize>,
}

impl Places {
    pub fn new(limit: usize) -> Places {
        Places { limit, taken: Arc::default() }
    }

    pub fn take(&self) -> Option<Place> {
        let one_more = |taken: usize| (taken < self.limit).then_some(taken + 1);
        let before = self.taken.try_update(Relaxed, Relaxed, one_more).ok()?;
        Some(Place { rank: before + 1, taken: Arc::clone(&self.taken) })
    }

    #[cfg(feature = "server")]
    pub fn load(&self) -> Load {
        Load { running: self.taken.load(Relaxed), limit: self.limit }
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        self.taken.fetch_sub(1, Relaxed);
    }
}

/// How many jobs there are, and how many there may be.
#[cfg(feature = "server")]
pub struct Load {
    pub running: usize,
    pub limit: usize,
}
