//! Each route's request: a position and, for most, some of a search's limits.

use std::time::Duration;

use serde::Deserialize;
use utoipa::ToSchema;
use web_time::Instant;

use super::position::{PositionInput, Reading};
use super::search::SearchInput;
use crate::api::answer::{Answer, Request};
use crate::api::caps::{Caps, millis};
use crate::api::error::{ApiError, Fault};
use crate::api::json::{self, Whole};
use crate::api::names::Export;
use crate::api::reason::Reason;
use crate::api::reply::{self, Evaluation, Inspection, Trees};
use crate::api::subject::Subject;
use crate::jobs::{Analyze, ReviewGame, Swap2, Swap2Error};

const REVIEW_TIME: Duration = Duration::from_secs(10);

/// A position, and how to search it.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({
    "position": {"rule": "renju", "moves": ["h8", "i9", "h10"]},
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

impl Request for AnalyzeRequest {
    fn answer(self, caps: &Caps, arrived: Instant) -> Result<Answer, ApiError> {
        let subject = self.position.check()?;
        let job = Analyze::new(&subject.position, &self.search.limits(&subject.position, caps)?);
        let job = job.map_err(|error| self.search.refusal(error))?;
        Ok(Answer::job(job.with_advice(), subject, caps, arrived))
    }
}

/// A position to describe.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"position": {"rule": "renju", "moves": ["f8", "a1", "g8", "a3", "h9", "a5", "h10", "a7"]}})))]
pub struct InspectRequest {
    /// The position to describe.
    #[serde(deserialize_with = "json::object")]
    position: PositionInput,
    /// Also give the game as a file.
    export: Option<Export>,
    /// Also give the game's tree, with any variations and comments that its record has. By default
    /// false.
    #[schema(default = false, examples(false))]
    tree: Option<bool>,
    /// Also give the same tree packed, which may have any number of moves. By default false.
    #[schema(default = false, examples(false))]
    packed_tree: Option<bool>,
}

/// A position to evaluate.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({"position": {"moves": ["h8", "i9", "h10"]}})))]
pub struct EvaluateRequest {
    /// The position to evaluate.
    #[serde(deserialize_with = "json::object")]
    position: PositionInput,
}

impl Request for EvaluateRequest {
    fn answer(self, _: &Caps, _: Instant) -> Result<Answer, ApiError> {
        Ok(Answer::Reply(reply::json(Evaluation::from(&self.position.check()?))))
    }
}

impl Request for InspectRequest {
    fn answer(self, _: &Caps, _: Instant) -> Result<Answer, ApiError> {
        let exports = self.export.is_some();
        let trees = Trees { rows: self.tree == Some(true), packed: self.packed_tree == Some(true) };
        let reading = Reading { with_tree: exports || trees.any(), ..Reading::default() };
        let subject = Subject { exports, ..self.position.read(reading)? };
        Ok(Answer::Reply(reply::json(Inspection::new(&subject, trees)?)))
    }
}

/// A game, and how to search its moves.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({
    "position": {"moves": ["h8", "h9", "i8", "i9", "j8", "j9", "k8"]},
    "search": {"time_ms": 500}
})))]
pub struct ReviewRequest {
    /// The game. Its moves are reviewed, and its setup stones are not.
    #[serde(deserialize_with = "json::object")]
    position: PositionInput,
    /// The limits. By default, ten seconds for the whole game.
    #[serde(default, deserialize_with = "json::object_or_null")]
    #[schema(value_type = Option<ReviewSearch>)]
    search: ReviewSearch,
    /// How many of the first moves were placed under an opening rule, such as Swap2 or Soosõrv-8.
    /// They are scored but not judged. By default those that a `record` shows to be, which is 5 if it
    /// names such a rule, and otherwise 0.
    #[schema(value_type = Option<u32>, examples(5))]
    opening_plies: Option<Whole>,
    /// Also give the game as a file, with each error's verdict as a comment and a mark, and the better
    /// line as a variation.
    export: Option<Export>,
}

/// How long a review takes. A move has one search for the best move, and if it is another, one more.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReviewSearch {
    /// Wall time in milliseconds for the whole call, up to the server's `max_time_ms`. By default
    /// 10000, or that maximum if it is lower.
    #[schema(value_type = Option<u64>, minimum = 1, examples(10000))]
    time_ms: Option<Whole>,
    /// Stop each search after this depth, up to the server's `max_depth`, which is the default.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 100, examples(12))]
    depth: Option<Whole>,
    /// Stop each search after about this many moves tried, up to the server's `max_nodes`, which is
    /// the default.
    #[schema(value_type = Option<u64>, minimum = 1, examples(100000))]
    nodes: Option<Whole>,
    /// The most threads to use. More than the server has is lowered. By default, the idle cores.
    #[schema(value_type = Option<u32>, minimum = 1, examples(2))]
    threads: Option<Whole>,
    /// Review on one thread with a private table, so that the same version gives the same review
    /// unless `stopped_by` is `time` or `shutdown`. Needs `depth` or `nodes`. The time is then not
    /// shared out: if it runs out, the earliest moves get no search. By default false.
    #[schema(default = false, examples(false))]
    deterministic: Option<bool>,
}

impl Request for ReviewRequest {
    fn answer(self, caps: &Caps, arrived: Instant) -> Result<Answer, ApiError> {
        let ReviewSearch { time_ms, depth, nodes, threads, deterministic } = self.search;
        let time_ms = time_ms.or(Some(Whole(millis(REVIEW_TIME.min(caps.time)))));
        let search =
            SearchInput { time_ms, depth, nodes, threads, deterministic, ..SearchInput::default() };
        let exports = self.export.is_some();
        let subject = self.position.read(Reading { with_tree: exports, ..Reading::default() })?;
        let (game, opening_plies) =
            (&subject.position, self.opening_plies.map_or(subject.opening_plies, Whole::to_usize));
        let job = ReviewGame::new(game, &search.limits(game, caps)?, opening_plies);
        let job = job.map_err(|error| search.refusal(error))?;
        Ok(Answer::job(job, Subject { exports, opening_plies, ..subject }, caps, arrived))
    }
}

/// A turn of the Swap2 opening.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({
    "position": {"rule": "standard", "moves": ["c3", "e5", "f3"]},
    "search": {"time_ms": 500}
})))]
pub struct Swap2Request {
    /// The empty board, or the 3 or 5 stones that the opponent has put down, with White to move.
    #[serde(deserialize_with = "json::object")]
    position: PositionInput,
    /// The limits. By default, one second.
    #[serde(default, deserialize_with = "json::object_or_null")]
    #[schema(value_type = Option<Swap2Search>)]
    search: Swap2Search,
}

/// How long a turn of an opening takes, and which stones it tries.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Swap2Search {
    /// Wall time in milliseconds from the request's arrival, up to the server's `max_time_ms`. By
    /// default 1000, or that maximum if it is lower.
    #[schema(value_type = Option<u64>, minimum = 1, examples(1000))]
    time_ms: Option<Whole>,
    /// The most threads to use. More than the server has is lowered. By default, the idle cores.
    #[schema(value_type = Option<u32>, minimum = 1, examples(2))]
    threads: Option<Whole>,
    /// Picks the openings among which the most level is offered. By default, a random one. The
    /// searches of level 10 are timed, so there the same seed can still give another offer.
    #[schema(value_type = Option<u64>, examples(7))]
    seed: Option<Whole>,
    /// From 1, a beginner, to 10, full strength and the default. A lower level looks less far and
    /// misjudges what is level. With a `seed` it takes the same step on any server unless the time runs
    /// out.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 10, default = 10, examples(10))]
    level: Option<Whole>,
}

impl From<Swap2Search> for SearchInput {
    fn from(Swap2Search { time_ms, threads, seed, level }: Swap2Search) -> SearchInput {
        SearchInput { time_ms, threads, seed, level, ..SearchInput::default() }
    }
}

impl Request for Swap2Request {
    fn answer(self, caps: &Caps, arrived: Instant) -> Result<Answer, ApiError> {
        let search = SearchInput::from(self.search);
        let subject = self.position.check()?;
        let position = &subject.position;
        match Swap2::new(position, &search.limits(position, caps)?) {
            Ok(job) => Ok(Answer::job(job, subject, caps, arrived)),
            Err(Swap2Error::Limits(error)) => Err(search.refusal(error)),
            Err(error) => Err(ApiError::InvalidPosition(
                Fault::at("/position", error).because(Reason::NotInProtocol),
            )),
        }
    }
}
