//! The commands' engine, and Ctrl-C.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use serde_json::json;

use crate::local::Local;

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
pub fn engine(threads: Option<usize>) -> Result<Local, String> {
    Local::new(json!({"threads": threads}).to_string().as_bytes())
        .map_err(|error| error.to_string())
}
