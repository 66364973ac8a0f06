//! Runs a command's job on the pool, until it ends or Ctrl-C.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use crate::api::error::ApiError;
use crate::api::reply::Reply;
use crate::jobs::Plan;
use crate::{Engine, EngineOptions};

/// How often a job that is under way looks for Ctrl-C.
pub const POLL: Duration = Duration::from_millis(20);

/// What shells give for a program that SIGINT has ended.
pub const INTERRUPTED: u8 = 130;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl-C asks for the result so far, and only a second one ends the program.
pub fn catch_interrupt() {
    // If it cannot be caught, it ends the program as before.
    let _ = ctrlc::set_handler(|| {
        if IS_INTERRUPTED.swap(true, SeqCst) {
            std::process::exit(INTERRUPTED.into());
        }
    });
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(SeqCst)
}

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
    let handle = engine.start(plan)?;
    while !handle.wait_timeout(POLL) {
        if is_interrupted() {
            handle.cancel();
        }
        watch(&|| handle.progress().ok());
    }
    Ok(handle.wait()?)
}
