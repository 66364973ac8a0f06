//! Tests that need other programs or much time, and so are ignored unless they are asked for.

mod fleet;
mod levels;
mod openings;
mod puzzles;
mod schema;
mod soak;

use std::time::Duration;

/// How long the load lasts: `SECONDS_OF_LOAD`, or this default.
fn length_of_load(default_seconds: u64) -> Duration {
    let seconds = std::env::var("SECONDS_OF_LOAD").map(|seconds| seconds.parse().unwrap());
    Duration::from_secs(seconds.unwrap_or(default_seconds))
}
