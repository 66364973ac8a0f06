//! What the routes answer.

mod analysis;
mod annotation;
mod defences;
mod evaluation;
mod events;
mod game;
mod info;
mod inspection;
mod opening;
mod protocol;
mod puzzles;
mod result;
mod review;
mod score;
mod solution;
mod swap2;
mod tree;
mod warnings;

pub use analysis::AnalysisReply;
pub use annotation::{annotate, verdict_in_words, worth};
pub use defences::DefencesReply;
pub use evaluation::Evaluation;
pub use events::{AnalysisEvents, ReviewEvents};
pub use info::{Capacity, Health, Info};
pub use inspection::{Inspection, Trees};
pub use opening::OpeningStepReply;
pub use protocol::ProtocolStep;
pub use puzzles::PuzzlesReply;
pub use result::{PROGRESS_EVERY, Reply, json};
pub use review::ReviewReply;
pub use solution::SolutionReply;
pub use swap2::Swap2Reply;
