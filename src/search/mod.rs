//! Alpha-beta search, split at the root over any number of threads.
//!
//! `root` is what the threads share: it hands out root moves and takes in their values. `tree` is
//! one thread's negamax below such a move.

mod leaves;
mod line;
mod neighborhood;
mod params;
mod root;
mod tree;

pub use leaves::Leaves;
pub use line::Line;
pub use neighborhood::neighborhood;
pub use params::{Params, Technique};
pub use root::{Goal, Root, RootMove, Search, Tagging};
