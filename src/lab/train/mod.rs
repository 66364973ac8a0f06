//! Learning the weights from self-play games.

mod adam;
mod calibration;
mod dataset;
pub mod draws;
pub mod embed;
mod factoriser;
pub mod linear;
mod losses;
pub mod nnue;
mod sample;
mod trainer;
