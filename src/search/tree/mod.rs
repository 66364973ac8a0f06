//! One thread's search below a root move. Each file adds one part of it to the [`Worker`].

mod abdada;
mod correction;
mod depth;
mod history;
mod move_key;
mod moves;
mod negamax;
mod node;
mod ordering;
mod probe;
mod pruning;
mod quiescence;
mod ranking;
mod scale;
mod sharing;
mod slots;
mod worker;

pub use node::Unwind;
pub use worker::{Frame, Frames, Shared, Worker};
