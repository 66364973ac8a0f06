//! Runs searches for many callers at once, on one pool of threads and one table.

mod cores;
mod engine;

pub use crate::search::AnalysisError;
pub use crate::system::vector_instructions;
pub use engine::{Engine, EngineError, EngineOptions, Running, engine_with_settings};
