//! What callers send, and how it becomes a checked position and limits.

mod points;
mod position;
mod search;

use serde::Deserialize;
use utoipa::ToSchema;

use super::error::ApiError;
use super::{Caps, json};
use crate::{Limits, Position};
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

/// A checked [`AnalyzeRequest`].
pub struct Question {
    pub position: Position,
    pub limits: Limits,
    /// As it was written, for a refusal to point into.
    pub search: SearchInput,
}

impl AnalyzeRequest {
    pub fn check(self, caps: &Caps) -> Result<Question, ApiError> {
        let position = self.position.check()?;
        let limits = self.search.check(position.size(), caps)?;
        Ok(Question { position, limits, search: self.search })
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
