//! Learning the weights from self-play games.

mod adam;
pub mod calibration;
pub mod chances;
pub mod embed;
pub mod epoch;
mod factoriser;
mod linear;
mod losses;
mod nnue;
mod results;
pub mod sample;
