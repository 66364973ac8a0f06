//! The two runners of a job: `pool` for many callers at once, and `inline` on the caller's thread.

mod inline;
mod options;
#[cfg(not(target_family = "wasm"))]
mod pool;
mod private;

pub use inline::Inline;
pub use options::{EngineError, EngineOptions, STACK_BYTES};
#[cfg(not(target_family = "wasm"))]
pub use pool::{Engine, Handle};
