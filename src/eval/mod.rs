//! The static value of a position and the policy that ranks its moves.
//!
//! Each is the sum of a [`linear`] part and an [`nnue`] part.

mod calibration;
mod evaluation;
mod evaluator;
pub mod linear;
pub mod nnue;
mod ranked;
pub mod threats;
mod weights;

pub use calibration::{Calibration, Curve, Wdl};
pub use evaluation::{Evaluation, Uncertainty};
pub use evaluator::{Evaluator, MAX_STATIC_VALUE};
pub use linear::features::{LastMoves, last_moves};
pub use nnue::Backend;
pub use ranked::Ranked;
pub use weights::{Weights, pack::pack};
