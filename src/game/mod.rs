//! The rules: points, stones, line shapes, threats and fouls. Uses nothing else in the crate.

mod board;
mod color;
mod foul;
mod lines;
mod pattern;
mod point;
mod point_set;
mod position;
mod rule;
mod shape;
mod tactics;
mod threat;
mod zobrist;

pub use board::{Board, Change};
pub use color::Color;
pub use foul::Foul;
pub use pattern::{Pattern, Shapes};
pub use point::{Direction, Point, PointError, PointMap, Size};
pub use point_set::PointSet;
pub use position::{Position, PositionError, Setup, Status};
pub use rule::{Rule, UnknownRule};
pub use shape::Shape;
pub use tactics::{Defence, Win};
pub use threat::Threat;
