//! What callers send, and how it becomes a checked position and limits.

mod jobs;
mod points;
mod position;
mod record;
mod search;

use std::time::Instant;

use serde::Deserialize;
use utoipa::ToSchema;

use super::error::ApiError;
use super::{Caps, json};
use crate::{Limits, Position};
pub use jobs::{ReviewRequest, SolveRequest, Swap2Request};
use position::PositionInput;
use search::SearchInput;

/// A position, and how to search it.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({
    "position": {"rule": "renju", "moves": "h8 i9 h10"},
    "search": {"time_ms": 500}
})))]
pub struct AnalyzeRequest {
    /// The position to search.
    #[serde(deserialize_with = "json::object")]
    position: PositionInput,
    /// The search's limits. By default, one second for the best move.
    #[serde(default, deserialize_with = "json::object_or_null")]
    #[schema(value_type = Option<SearchInput>)]
    search: SearchInput,
}

/// A checked position and limits.
pub struct Question {
    pub position: Position,
    pub limits: Limits,
}

impl Question {
    fn new(
        position: PositionInput,
        search: &SearchInput,
        caps: &Caps,
    ) -> Result<Question, ApiError> {
        let position = position.check()?;
        Ok(Question { limits: search.check(position.size(), caps)?, position })
    }

    pub fn deadline(&self, arrived: Instant) -> Instant {
        arrived + self.limits.time.expect("a request's limits have a time")
    }
}

impl AnalyzeRequest {
    /// With the search as it was written, for a later refusal to point into.
    pub fn check(self, caps: &Caps) -> Result<(Question, SearchInput), ApiError> {
        Ok((Question::new(self.position, &self.search, caps)?, self.search))
    }
}

/// A position to describe.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"position": {"rule": "renju", "moves": "f8 a1 g8 a3 h9 a5 h10 a7"}})))]
pub struct InspectRequest {
    /// The position to describe.
    #[serde(deserialize_with = "json::object")]
    position: PositionInput,
}

impl InspectRequest {
    pub fn check(self) -> Result<Position, ApiError> {
        self.position.check()
    }
}
