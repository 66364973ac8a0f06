//! A whole game, move by move: what was best, and what the move played gave away.

mod duty;
mod game;
mod job;
mod rounds;
mod scale;
mod verdict;

pub use job::{Review, ReviewGame};
pub use verdict::{ReviewedMove, Verdict, accuracy, turning_point};
