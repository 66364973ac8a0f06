//! The static value of a position and the policy that ranks its moves.

mod evaluator;
pub mod features;
mod weights;

pub use evaluator::{Evaluator, MAX_STATIC_VALUE};
pub use weights::{Weights, WeightsError};
