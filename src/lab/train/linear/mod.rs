//! The tables in floating point.

pub mod backprop;
pub mod factors;
