//! Either side of an opening protocol, one turn at a time.
//!
//! Whoever places a stone that the opponent may then take over gets the worse side of it, so a turn
//! is a search for what is most level. `rounds` does that for every protocol's `strategy`.

mod balance;
mod renju;
mod rounds;
mod strategy;
mod swap2;

pub use balance::Balance;
pub use renju::{OpeningAction, PlayOpening};
pub use strategy::Decision;
pub use swap2::{Swap2, Swap2Action, Swap2Error};
