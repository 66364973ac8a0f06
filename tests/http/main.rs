//! The HTTP service: its routes through the router, and the program over real sockets.

mod advice;
mod analyze;
mod bodies;
mod clock;
mod commands;
mod errors;
mod evaluate;
#[path = "../engine/fixtures.rs"]
#[expect(dead_code, reason = "the engine's tests use the rest")]
mod fixtures;
mod guards;
mod inline;
mod inspect;
mod jobs;
#[cfg(target_os = "linux")]
mod memory;
mod observing;
mod openapi;
mod opening;
mod page;
mod passes;
mod positions;
mod program;
mod proofs;
mod protocol;
mod puzzles;
mod records;
#[path = "../engine/referee.rs"]
#[expect(dead_code, reason = "the engine's tests use the rest")]
mod referee;
mod review;
#[cfg(unix)]
mod shutdown;
#[cfg(target_os = "linux")]
mod slow;
mod solve;
mod streams;
mod support;
mod swap2;
mod tags;
