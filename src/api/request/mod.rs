//! What callers send, and how it becomes an answer.

mod jobs;
mod opening;
mod points;
mod position;
mod proofs;
mod protocol;
mod puzzles;
mod record;
mod search;

pub use jobs::{AnalyzeRequest, EvaluateRequest, InspectRequest, ReviewRequest, Swap2Request};
pub use opening::OpeningRequest;
pub use proofs::{DefencesRequest, SolveRequest};
pub use protocol::ProtocolRequest;
pub use puzzles::PuzzlesRequest;
