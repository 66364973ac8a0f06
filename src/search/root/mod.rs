//! The root of a search: its moves, iterative deepening, and their split over the threads.

mod deepening;
mod moves;
mod play_out;
mod search;
mod split;
mod time;

pub use deepening::Goal;
pub use moves::{Root, RootMove};
pub use search::{Search, Tagging};
