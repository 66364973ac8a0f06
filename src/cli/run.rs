//! Runs a command's job on the pool.

use std::time::Duration;

use super::terminal::is_interrupted;
use crate::api::error::ApiError;
use crate::api::reply::Reply;
use crate::jobs::Plan;
use crate::{Engine, EngineOptions};

/// How often a job that is under way looks for Ctrl-C.
pub const POLL: Duration = Duration::from_millis(20);

/// By default it has all the cores.
pub fn engine(threads: Option<usize>) -> Result<Engine, String> {
    let defaults = EngineOptions::default();
    let options = EngineOptions { threads: threads.unwrap_or(defaults.threads), ..defaults };
    Engine::new(&options).map_err(|error| error.to_string())
}

/// The job's result, which after Ctrl-C is that so far. `watch` can ask for it meanwhile.
pub fn run(
    engine: &Engine,
    plan: Plan<Box<dyn Reply>>,
    mut watch: impl FnMut(&dyn Fn() -> Option<Box<dyn Reply>>),
) -> Result<Box<dyn Reply>, ApiError> {
    let handle = engine.spawn(plan)?;
    while !handle.wait_timeout(POLL) {
        if is_interrupted() {
            handle.cancel();
        }
        watch(&|| handle.progress().ok());
    }
    Ok(handle.wait()?)
}
