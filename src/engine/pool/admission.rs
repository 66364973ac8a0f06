//! A job takes one of a fixed number of permits, or is refused at once.

use std::sync::Arc;

use super::sync::atomic::AtomicUsize;
use super::sync::atomic::Ordering::Relaxed;

pub struct Admission {
    pub limit: usize,
    running: Arc<AtomicUsize>,
}

/// Free again when it is dropped.
pub struct Permit {
    running: Arc<AtomicUsize>,
    /// How many were out when it was taken.
    pub ahead: usize,
}

impl Admission {
    pub fn new(limit: usize) -> Admission {
        Admission { limit, running: Arc::new(AtomicUsize::new(0)) }
    }

    pub fn admit(&self) -> Option<Permit> {
        let one_more = |running: usize| (running < self.limit).then_some(running + 1);
        let ahead = self.running.fetch_update(Relaxed, Relaxed, one_more).ok()?;
        Some(Permit { running: Arc::clone(&self.running), ahead })
    }

    pub fn running(&self) -> usize {
        self.running.load(Relaxed)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        self.running.fetch_sub(1, Relaxed);
    }
}
