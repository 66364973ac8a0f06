//! Runs jobs for many callers at once, on one pool of threads and one table.
//!
//! `engine` admits a job, `threads` works on it, `scheduler` shares the cores between those
//! threads, and the caller follows the job through a `handle`.

mod admission;
mod engine;
mod handle;
mod scheduler;
mod threads;

pub use engine::Engine;
pub use handle::Handle;

/// What `scheduler` and `admission` are built on. Their test puts loom's types here.
mod sync {
    pub use std::sync::atomic;
    pub use std::thread;

    pub use parking_lot::Mutex;
}
