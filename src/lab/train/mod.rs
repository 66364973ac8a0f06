//! Learning the weights from self-play games.

mod adam;
pub mod calibration;
pub mod chances;
pub mod embed;
mod factoriser;
mod linear;
mod losses;
mod nnue;
pub mod sample;
mod soap;
pub mod training;
