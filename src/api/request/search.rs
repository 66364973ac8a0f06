//! The `search` of a request. What the engine itself refuses is not checked again here.

use std::time::Duration;

use serde::Deserialize;
use utoipa::ToSchema;

use super::points::{Points, pointer_to, resolve};
use crate::api::caps::{Caps, millis};
use crate::api::error::{ApiError, Fault};
use crate::api::json::{self, Whole};
use crate::api::reason::Reason;
use crate::play::Clock;
use crate::{AnalysisError, Limits, Position};

const DETERMINISTIC: &str = "/search/deterministic";
const ONLY: &str = "/search/only";
const EXCLUDE: &str = "/search/exclude";

/// When a search ends, and which moves it reports. The first limit reached ends it.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Search, examples(
    json!({"time_ms": 500, "lines": 3}),
    json!({"clock": {"remaining_ms": 5000, "increment_ms": 100}}),
    json!({"nodes": 20000, "deterministic": true}),
    json!({"level": 3, "seed": 7})
))]
pub struct SearchInput {
    /// Wall time in milliseconds from the request's arrival, up to the server's `max_time_ms`. By
    /// default 1000, or that maximum if it is lower or if `clock`, `depth` or `nodes` is given.
    #[schema(value_type = Option<u64>, minimum = 1, examples(500))]
    pub(super) time_ms: Option<Whole>,
    /// Stop after this depth, up to the server's `max_depth`, which is the default.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 100, examples(12))]
    pub(super) depth: Option<Whole>,
    /// Stop after about this many moves tried, up to the server's `max_nodes`, which is the default.
    #[schema(value_type = Option<u64>, minimum = 1, examples(100000))]
    pub(super) nodes: Option<Whole>,
    /// The most threads to use. More than the server has is lowered. By default, the idle cores.
    #[schema(value_type = Option<u32>, minimum = 1, examples(2))]
    pub(super) threads: Option<Whole>,
    /// How many moves to report, best first, each with a score and not a bound. There are fewer
    /// only if fewer are allowed, or a limit cut depth 1 short. Up to the server's `max_lines`, and
    /// by default 1. A single line whose move overtook the best just before a limit was reached
    /// has the score found so far, which more search would be likely to raise.
    #[schema(value_type = Option<u32>, minimum = 1, default = 1, examples(3))]
    pub(super) lines: Option<Whole>,
    /// The only moves to consider. Each must be legal, however bad. The score then speaks of these
    /// moves alone. By default, all.
    pub(super) only: Option<Points>,
    /// Moves to leave out. Occupied points are ignored, but some move must be left.
    pub(super) exclude: Option<Points>,
    /// Of the moves that a symmetry of the position makes the same, search and report one. By
    /// default false.
    #[schema(default = false, examples(false))]
    pub(super) distinct: Option<bool>,
    /// Search on one thread with a private table, so that the same version gives the same lines
    /// and node count unless `stopped_by` is `time` or `shutdown`. Needs `depth` or `nodes`. By
    /// default false.
    #[schema(default = false, examples(false))]
    pub(super) deterministic: Option<bool>,
    /// From 1, a beginner, to 10, full strength and the default. A lower level plays the same on any
    /// server unless the time runs out. Its score is its own shallow view, and `lines` must be 1.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 10, default = 10, examples(10))]
    pub(super) level: Option<Whole>,
    /// Picks among moves of about equal worth. The choice repeats below level 10, or with
    /// `deterministic`. By default level 10 plays its best move, and a lower level has a random seed.
    #[schema(value_type = Option<u64>, examples(7))]
    pub(super) seed: Option<Whole>,
    /// The mover's clock. The engine then budgets the move itself, and `time_ms` is a ceiling. It
    /// thinks longer while its best move changes or its score falls, and plays a forced move at once.
    #[serde(default, deserialize_with = "json::optional_object")]
    pub(super) clock: Option<ClockInput>,
}

/// A player's clock.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = GameClock, examples(json!({"remaining_ms": 60000, "increment_ms": 500})))]
pub struct ClockInput {
    /// The milliseconds on it when the request arrives. The engine keeps 100 of them back for the
    /// network, and takes at most half of the rest.
    #[schema(value_type = u64, examples(60000))]
    remaining_ms: Whole,
    /// The milliseconds that are added after each move. By default 0.
    #[schema(value_type = Option<u64>, default = 0, examples(500))]
    increment_ms: Option<Whole>,
}

impl From<ClockInput> for Clock {
    fn from(ClockInput { remaining_ms, increment_ms }: ClockInput) -> Clock {
        let increment = Duration::from_millis(increment_ms.map_or(0, |ms| ms.0));
        Clock { remaining: Duration::from_millis(remaining_ms.0), increment }
    }
}

impl SearchInput {
    /// The limits asked for, within the caps.
    pub fn limits(&self, position: &Position, caps: &Caps) -> Result<Limits, ApiError> {
        let size = position.size();
        let points = |field, pointer| resolve(field, size, pointer).map_err(ApiError::InvalidField);
        let defaults = Limits::default();
        let limits = Limits {
            time: Some(self.time(caps)?),
            depth: capped("depth", self.depth, caps.depth.into())?.map(|depth| depth.0 as u32),
            nodes: capped("nodes", self.nodes, caps.nodes)?.map(|nodes| nodes.0),
            threads: self.threads.map(Whole::to_usize),
            lines: capped("lines", self.lines, caps.lines)?.map_or(defaults.lines, Whole::to_usize),
            only: self.only.is_some().then(|| points(&self.only, ONLY)).transpose()?,
            exclude: points(&self.exclude, EXCLUDE)?,
            distinct: self.distinct.unwrap_or(defaults.distinct),
            deterministic: self.deterministic.unwrap_or(defaults.deterministic),
            level: self.level.map_or(defaults.level, |level| level.0.try_into().unwrap_or(u8::MAX)),
            seed: self.seed.map(|seed| seed.0),
            proves_threats: true,
            ..defaults
        };
        Ok(limits.on_clock(self.clock.map(Clock::from), position))
    }

    /// The engine's refusal of this search, at the field that caused it.
    pub fn refusal(&self, error: AnalysisError) -> ApiError {
        let pointer = match &error {
            AnalysisError::Busy | AnalysisError::Failed => return error.into(),
            AnalysisError::TooDeep => "/search/depth".to_owned(),
            AnalysisError::NoSuchPlies => "/search/max_plies".to_owned(),
            AnalysisError::NoSuchLevel => "/search/level".to_owned(),
            AnalysisError::LinesNeedFullStrength => "/search/lines".to_owned(),
            AnalysisError::Zero(field) | AnalysisError::NotTaken(field) => {
                format!("/search/{field}")
            }
            AnalysisError::NeedsDepthOrNodes => DETERMINISTIC.to_owned(),
            AnalysisError::IllegalOnly { index, .. } => pointer_to(&self.only, *index, ONLY),
            AnalysisError::NoMoveLeft if self.exclude.is_some() => EXCLUDE.to_owned(),
            AnalysisError::NoMoveLeft => ONLY.to_owned(),
        };
        let fault = Fault::at(pointer, &error);
        ApiError::InvalidField(match error {
            AnalysisError::IllegalOnly { name, .. } => {
                fault.because(Reason::IllegalMove { point: name })
            }
            AnalysisError::NoMoveLeft => fault.because(Reason::NoMoveLeft),
            _ => fault,
        })
    }

    fn time(&self, caps: &Caps) -> Result<Duration, ApiError> {
        match capped("time_ms", self.time_ms, millis(caps.time))? {
            None if self.clock.is_some() || self.depth.is_some() || self.nodes.is_some() => {
                Ok(caps.time)
            }
            None => Ok(caps.default_time()),
            Some(Whole(0)) => Err(self.refusal(AnalysisError::Zero("time_ms"))),
            Some(Whole(ms)) => Ok(Duration::from_millis(ms)),
        }
    }
}

fn capped(field: &str, asked: Option<Whole>, cap: u64) -> Result<Option<Whole>, ApiError> {
    if asked.is_some_and(|asked| asked.0 > cap) {
        let detail = format!("{field} is over this server's limit of {cap}");
        let reason = Reason::OverLimit { field: format!("search.{field}"), max: cap };
        return Err(ApiError::OverLimit(
            Fault::at(format!("/search/{field}"), detail).because(reason),
        ));
    }
    Ok(asked)
}
