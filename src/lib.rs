//! A Gomoku and Renju engine.

mod game;
mod notation;

pub use game::{
    Color, Point, PointError, Position, PositionError, Rule, Setup, Size, Status, UnknownRule,
};

/// What the crate's own programs, tests and benchmarks need beyond the public API.
///
/// Unstable: anything here may change or go in any release.
#[doc(hidden)]
pub mod unstable {
    pub mod game {
        pub use crate::game::*;
    }
    pub mod notation {
        pub use crate::notation::*;
    }
}
