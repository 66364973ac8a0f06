//! The static value of a position and the policy that ranks its moves.

mod evaluator;
pub mod features;
pub mod network;
mod table_sum;
mod tables;
mod weights;

pub use evaluator::{Evaluator, MAX_STATIC_VALUE};
pub use table_sum::TableSum;
pub use tables::Tables;
pub use weights::{Weights, WeightsError};
