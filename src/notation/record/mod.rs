//! Saved games, and links that hold games.
//!
//! Every reader takes linear time and none recurses, whatever the text.

mod c5;
mod collection;
mod decode;
mod error;
mod file;
mod forks;
mod format;
mod game;
mod gomocalc;
mod link;
mod lists;
mod numbering;
mod plain;
mod playok;
mod position;
mod properties;
mod psq;
mod renju_587;
mod renju_net;
mod renju_note;
mod renjuportal;
mod renlib;
mod rules;
mod sgf;
mod text;
mod tree;
mod warning;
mod yixin;

pub(crate) use error::Cause;
pub use error::RecordError;
pub use format::Format;
pub use game::{Choices, Record};
pub use properties::{Mark, Properties};
pub use sgf::{Annotation, Annotations, Export};
pub use tree::{GameTree, Node};
pub use warning::Warning;
