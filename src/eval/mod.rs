//! The static value of a position and the policy that ranks its moves.

mod evaluator;
mod weights;

pub use evaluator::{Evaluator, MAX_STATIC_VALUE};
pub use weights::Weights;
