//! The request of `/v1/puzzles`.

use std::ops::RangeInclusive;
use std::time::Duration;

use serde::Deserialize;
use utoipa::ToSchema;
use web_time::Instant;

use super::position::PositionInput;
use super::search::SearchInput;
use crate::api::answer::{Answer, Request};
use crate::api::caps::{Caps, millis};
use crate::api::error::{ApiError, Fault};
use crate::api::json::{self, Whole};
use crate::api::names::KindName;
use crate::jobs::FindPuzzles;
use crate::{Limits, WinKind};

const TIME: Duration = Duration::from_secs(10);
const NODES: u64 = 200_000;
/// A five or an open four is too plain to be a puzzle, and few people read further than this.
const PLIES: RangeInclusive<usize> = 5..=15;

/// A game, and the wins that are wanted of it.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({
    "position": {"moves": ["e8", "d8", "f8", "a1", "g8", "a3", "h9", "o1", "h10", "o15"]},
    "kind": "vcf"
})))]
pub struct PuzzlesRequest {
    /// The game. The position before each of its moves is tried, and the last if it is not over.
    #[serde(deserialize_with = "json::object")]
    position: PositionInput,
    /// Only wins of this kind count. By default any does, and a puzzle is `vcf` if fours alone win as
    /// soon.
    kind: Option<KindName>,
    /// The shortest win that makes a puzzle. By default 5, or less if `max_plies` leaves no such win.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 1000, examples(5))]
    min_plies: Option<Whole>,
    /// The longest. By default 15, or 10 more than a `min_plies` over 5.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 1000, examples(15))]
    max_plies: Option<Whole>,
    /// The limits. Most games take well under a second.
    #[serde(default, deserialize_with = "json::object_or_null")]
    #[schema(value_type = Option<PuzzleSearch>)]
    search: PuzzleSearch,
}

/// How hard the puzzles are looked for.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct PuzzleSearch {
    /// Wall time in milliseconds for the whole call, up to the server's `max_time_ms`. By default
    /// 10000, or that maximum if it is lower.
    #[schema(value_type = Option<u64>, minimum = 1, examples(10000))]
    time_ms: Option<Whole>,
    /// About how many moves the prover may try in one position, up to the server's `max_nodes`. It
    /// leaves a position sooner if it finds no win. By default 200000, or that maximum if it is lower.
    #[schema(value_type = Option<u64>, minimum = 1, examples(200000))]
    nodes: Option<Whole>,
    /// The most threads to use. More than the server has is lowered. By default, the idle cores.
    #[schema(value_type = Option<u32>, minimum = 1, examples(2))]
    threads: Option<Whole>,
    /// Work on one thread with a private table, so that the same version gives the same puzzles
    /// unless `stopped_by` is `time` or `shutdown`. By default false.
    #[schema(default = false, examples(false))]
    deterministic: Option<bool>,
}

impl Request for PuzzlesRequest {
    fn answer(self, caps: &Caps, arrived: Instant) -> Result<Answer, ApiError> {
        let plies = self.plies()?;
        let PuzzleSearch { time_ms, nodes, threads, deterministic } = self.search;
        let time_ms = time_ms.or(Some(Whole(millis(TIME.min(caps.time)))));
        let nodes = nodes.or(Some(Whole(NODES.min(caps.nodes))));
        let search =
            SearchInput { time_ms, nodes, threads, deterministic, ..SearchInput::default() };
        let subject = self.position.check()?;
        let (game, kind) = (&subject.position, self.kind.map(WinKind::from));
        let job = FindPuzzles::new(game, kind, plies, &search.limits(game, caps)?);
        Ok(Answer::job(job.map_err(|error| search.refusal(error))?, subject, caps, arrived))
    }
}

impl PuzzlesRequest {
    fn plies(&self) -> Result<RangeInclusive<usize>, ApiError> {
        let checked = |field, plies: Option<Whole>, least| match plies.map(Whole::to_usize) {
            Some(plies) if !(least..=Limits::MAX_PLIES).contains(&plies) => {
                let detail = format!("{field} must be from {least} to {}", Limits::MAX_PLIES);
                Err(ApiError::InvalidField(Fault::at(format!("/{field}"), detail)))
            }
            plies => Ok(plies),
        };
        let (shortest, longest) = PLIES.into_inner();
        let least = checked("min_plies", self.min_plies, 1)?;
        let most = checked("max_plies", self.max_plies, least.unwrap_or(1))?;
        let most = most.unwrap_or(longest + least.unwrap_or(0).saturating_sub(shortest));
        // A win has an odd number of plies.
        Ok(least.unwrap_or(shortest.min(most - 1))..=most)
    }
}
