//! Runs searches for many callers at once, on one pool of threads and one table.

mod cores;
mod engine;

pub use crate::search::AnalysisError;
pub use engine::{Engine, EngineError, EngineOptions, Running, engine_with_settings};

/// The widest vector instructions that the search uses on this machine.
pub fn vector_instructions() -> &'static str {
    if cfg!(target_arch = "x86_64") {
        "sse2"
    } else if cfg!(target_arch = "aarch64") {
        "neon"
    } else {
        "none"
    }
}
