//! Openings and self-play games: how they are made and stored.

pub mod balanced;
pub mod book;
pub mod fill;
pub mod games;
pub mod openings;
pub mod play;
pub mod selfplay;
pub mod starts;
