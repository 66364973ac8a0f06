//! The positions of a game in which exactly one move starts the quickest forced win.

mod job;
mod solvers;

pub use job::{FindPuzzles, Puzzle, Puzzles};
