//! Whether a search has been stopped, and why.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::{Acquire, Release};

use super::StoppedBy::{self, Decided, Depth, Nodes, Shutdown, Time};

/// Unlike a `OnceLock`, it never makes a thread wait for another, which may have lost its core.
#[derive(Default)]
pub(super) struct StopFlag(AtomicU8);

impl StopFlag {
    /// The first reason stays.
    pub fn raise(&self, why: StoppedBy) {
        let _ = self.0.compare_exchange(0, code(why), Release, Acquire);
    }

    #[inline]
    pub fn get(&self) -> Option<StoppedBy> {
        let raised = self.0.load(Acquire);
        [Time, Depth, Nodes, Decided, Shutdown].into_iter().find(|&why| code(why) == raised)
    }
}

fn code(why: StoppedBy) -> u8 {
    why as u8 + 1
}
