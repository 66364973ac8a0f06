//! Runs searches for many callers at once, on one pool of threads and one table.

mod cores;
mod engine;
mod job;
mod places;
mod pool;
mod tables;

pub use crate::search::AnalysisError;
pub use crate::system::vector_instructions;
pub use engine::{Engine, EngineError, EngineOptions, engine_with_settings};
pub use job::{Job, Needs};
pub use pool::Running;
