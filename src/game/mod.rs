//! The rules: points, stones, line shapes, threats, fouls, symmetry and opening protocols. Uses
//! nothing else in the crate.

mod board;
mod changes;
mod color;
mod foul;
mod fours;
mod lines;
mod made;
mod opening;
mod pattern;
mod point;
mod point_set;
mod position;
mod protocol;
mod reach;
mod rule;
mod shape;
mod stage;
mod symmetry;
mod tactics;
mod tags;
mod threat;
mod zobrist;

pub use board::Board;
pub use color::Color;
pub use foul::Foul;
pub use lines::{Lines, WALL};
pub use made::Made;
pub use opening::Opening;
pub use pattern::{Pattern, Patterns, Shapes};
pub use point::{Direction, Point, PointError, PointMap, Size};
pub use point_set::PointSet;
pub use position::{Move, Position, PositionError, Setup, Status};
pub use protocol::{LastStep, MOST_DECLARED, Protocol, Step, TARAGUCHI_OFFERS, Turn, TurnError};
pub use reach::Reach;
pub use rule::{Rule, UnknownRule};
pub use shape::{Shape, ShapeTable};
pub use stage::{Action, Stage};
pub use symmetry::{Canonical, Symmetry, canonical};
pub use tactics::{Defence, Win};
pub use tags::{Tag, Tags};
pub use threat::Threat;
pub use zobrist::mix;
