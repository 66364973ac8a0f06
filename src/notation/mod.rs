//! Positions as people write them: move strings, board diagrams and saved games.

mod chars;
mod diagram;
mod moves;
#[cfg(feature = "records")]
mod record;

pub use chars::{excerpt, split_unescaped};
pub use diagram::{Diagram, DiagramError, Row};
pub use moves::{MovesError, parse_move, parse_moves, parse_point, read_moves, read_points};
#[cfg(feature = "records")]
pub(crate) use record::Cause;
#[cfg(feature = "records")]
pub use record::{
    Annotation, Annotations, Choices, Export, Format, GameTree, Mark, Node, Properties, Record,
    RecordError, Warning,
};
