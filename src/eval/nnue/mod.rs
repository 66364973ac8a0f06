//! An efficiently updatable neural network (NNUE), which adds to the tables' value and policy.
//!
//! ```text
//! an empty point's four windows → four rows, summed and clipped → its channels
//! a line's points' channels, gated by their shapes along it, summed and clipped → the line's
//! a region's points' channels, summed, scaled and clipped → the region's
//!
//! a threat point's channels and its lines', gated and summed → a dense layer → the threat's
//! the sums and maxima of all those channels → seven pools → two hidden layers → the value and its uncertainty
//! the first hidden layer → two queries, · a point's channels and its lines' → that move's policy
//! ```
//!
//! All is in integers. A sum that overflows wraps, so that every processor gets the same bits.

mod accumulator;
pub mod features;
pub mod grid;
mod head;
pub mod layout;
mod network;
mod simd;
mod stack;
pub mod threat_points;
mod trunk;

pub use accumulator::Accumulator;
pub use network::{
    ACTIVATION_BITS, HIDDEN_LIMIT, Network, OUTPUT_BIAS_BITS, POOL_BITS, THREAT_LIMIT,
    THREAT_POOL_BITS,
};
pub(super) use network::{POLICY_STEP, VALUE_STEP};
pub use simd::{Backend, CHANNELS, Row, WEIGHT_BITS};
