//! The `wuzi` program: the service, and commands that answer `api`'s requests without one.

mod batch;
mod commands;
mod input;
mod line;
mod program;
mod run;
mod show;

pub use program::main;
