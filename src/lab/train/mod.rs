//! Learning the weights from self-play games.

mod adam;
pub mod calibrate;
mod dataset;
pub mod embed;
mod factoriser;
pub mod linear;
mod losses;
pub mod nnue;
mod results;
mod sample;
mod trainer;
