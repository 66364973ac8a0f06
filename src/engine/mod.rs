//! The two runners of a job: `pool` for many callers at once, and `inline` on the caller's thread.

mod inline;
#[cfg(not(target_family = "wasm"))]
mod pool;
mod private;

pub use inline::Inline;
#[cfg(not(target_family = "wasm"))]
pub use pool::{Engine, EngineError, EngineOptions, Handle};
