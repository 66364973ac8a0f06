//! The requests of the prover's routes.

use serde::Deserialize;
use utoipa::ToSchema;
use web_time::Instant;

use super::points::Points;
use super::position::PositionInput;
use super::search::SearchInput;
use crate::api::answer::{Answer, Request};
use crate::api::caps::Caps;
use crate::api::error::ApiError;
use crate::api::json::{self, Whole};
use crate::api::names::KindName;
use crate::jobs::{Extras, FindDefences, Solve};
use crate::{AnalysisError, Limits, Position, WinKind};

/// A position, and the kind of win to look for.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({
    "position": {"black": ["e8", "f8", "g8", "h9", "h10"], "white": ["d8"], "to_move": "black"},
    "kind": "vcf"
})))]
pub struct SolveRequest {
    /// The position, whose side to move attacks.
    #[serde(deserialize_with = "json::object")]
    position: PositionInput,
    /// What the attacker may play. By default `vct`.
    kind: Option<KindName>,
    /// The limits. By default, one second.
    #[serde(default, deserialize_with = "json::object_or_null")]
    #[schema(value_type = Option<SolveSearch>)]
    search: SolveSearch,
    /// Also find every other first move that wins. By default false.
    #[schema(default = false, examples(false))]
    all: Option<bool>,
    /// Also give the whole proof. By default false.
    #[schema(default = false, examples(false))]
    tree: Option<bool>,
}

/// When the prover gives up. Once it has a win, it looks for a shorter one until then.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SolveSearch {
    /// Wall time in milliseconds from the request's arrival, up to the server's `max_time_ms`. By
    /// default 1000, or that maximum if it is lower or if `nodes` is given.
    #[schema(value_type = Option<u64>, minimum = 1, examples(1000))]
    time_ms: Option<Whole>,
    /// Stop after this many moves tried, up to the server's `max_nodes`, which is the default.
    #[schema(value_type = Option<u64>, minimum = 1, examples(1000000))]
    nodes: Option<Whole>,
    /// The most threads to use. One proof has one thread, but several moves can be tried at once. By
    /// default, the idle cores.
    #[schema(value_type = Option<u32>, minimum = 1, examples(1))]
    threads: Option<Whole>,
    /// The only first moves to try. Each must be legal. By default, all.
    only: Option<Points>,
    /// Only wins of at most this many plies count, so `no_win` means none so short. By default, any.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 1000, examples(9))]
    max_plies: Option<Whole>,
    /// Prove on one thread with a private table, so that the same version gives the same result and
    /// node count unless `stopped_by` is `time` or `shutdown`. Needs `nodes` or `max_plies`. By
    /// default false.
    #[schema(default = false, examples(false))]
    deterministic: Option<bool>,
}

impl SolveSearch {
    /// The job that `new` makes within these limits.
    fn job<J>(
        self,
        position: &Position,
        caps: &Caps,
        new: impl FnOnce(&Limits) -> Result<J, AnalysisError>,
    ) -> Result<J, ApiError> {
        let SolveSearch { time_ms, nodes, threads, only, max_plies, deterministic } = self;
        let search =
            SearchInput { time_ms, nodes, threads, only, deterministic, ..SearchInput::default() };
        let limits =
            Limits { max_plies: max_plies.map(Whole::to_usize), ..search.limits(position, caps)? };
        new(&limits).map_err(|error| search.refusal(error))
    }
}

impl Request for SolveRequest {
    fn answer(self, caps: &Caps, arrived: Instant) -> Result<Answer, ApiError> {
        let subject = self.position.check()?;
        let position = &subject.position;
        let kind = self.kind.map(WinKind::from).unwrap_or_default();
        let wants = Extras { all: self.all.unwrap_or(false), tree: self.tree.unwrap_or(false) };
        let job =
            self.search.job(position, caps, |it| Solve::with_extras(position, kind, it, wants))?;
        Ok(Answer::job(job, subject, caps, arrived))
    }
}

/// A position, and the kind of win that its side to move must hold against.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(examples(json!({
    "position": {"black": ["e8", "f8", "g8", "h9", "h10"], "white": ["d8"], "to_move": "white"},
    "kind": "vcf"
})))]
pub struct DefencesRequest {
    /// The position, whose side to move defends.
    #[serde(deserialize_with = "json::object")]
    position: PositionInput,
    /// What the opponent may play. By default `vct`.
    kind: Option<KindName>,
    /// The limits, for all the moves together. By default, one second. `only` names the moves to try.
    #[serde(default, deserialize_with = "json::object_or_null")]
    #[schema(value_type = Option<SolveSearch>)]
    search: SolveSearch,
}

impl Request for DefencesRequest {
    fn answer(self, caps: &Caps, arrived: Instant) -> Result<Answer, ApiError> {
        let subject = self.position.check()?;
        let position = &subject.position;
        let kind = self.kind.map(WinKind::from).unwrap_or_default();
        let job = self.search.job(position, caps, |it| FindDefences::new(position, kind, it))?;
        Ok(Answer::job(job, subject, caps, arrived))
    }
}
