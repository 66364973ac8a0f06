//! The network in floating point.

pub mod backprop;
pub mod factors;
mod head;
pub mod model;
pub mod objective;
mod threat_points;
mod trunk;
mod vector;
