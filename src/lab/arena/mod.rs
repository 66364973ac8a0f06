//! Games that measure the engine: matches, tuning, and a check of its mates.

mod clock;
pub mod elo;
mod entrant;
pub mod matches;
pub mod mates;
mod player;
mod program;
mod record;
mod referee;
mod standings;
pub mod tune;
