//! The `search` of a request. What the engine itself refuses is not checked again here.

use std::time::Duration;

use serde::Deserialize;
use utoipa::ToSchema;

use super::points::{Points, pointer_to, resolve};
use crate::http::error::{ApiError, Fault};
use crate::http::json::Whole;
use crate::{AnalysisError, Limits, Size};

const TIME_MS: &str = "/search/time_ms";
const DEPTH: &str = "/search/depth";
const DETERMINISTIC: &str = "/search/deterministic";
const ONLY: &str = "/search/only";
const EXCLUDE: &str = "/search/exclude";

/// When a search ends, and which moves it reports. The first limit reached ends it.
#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Search, examples(
    json!({"time_ms": 500, "lines": 3}),
    json!({"nodes": 20000, "deterministic": true})
))]
pub struct SearchInput {
    /// Wall time in milliseconds from the request's arrival, up to the server's `max_time_ms`. By
    /// default 1000, or that maximum if it is lower or if `depth` or `nodes` is given.
    #[schema(value_type = Option<u64>, minimum = 1, examples(500))]
    time_ms: Option<Whole>,
    /// Stop after this depth. By default there is no such limit.
    #[schema(value_type = Option<u32>, minimum = 1, maximum = 100, examples(12))]
    depth: Option<Whole>,
    /// Stop after about this many moves made. By default there is no such limit.
    #[schema(value_type = Option<u64>, minimum = 1, examples(100000))]
    nodes: Option<Whole>,
    /// The most threads to use. More than the server has is lowered. By default, the idle cores.
    #[schema(value_type = Option<u32>, minimum = 1, examples(2))]
    threads: Option<Whole>,
    /// How many moves to report, best first, each with a score and not a bound. There are fewer
    /// only if fewer are allowed, or a limit cut depth 1 short.
    #[schema(value_type = Option<u32>, minimum = 1, default = 1, examples(3))]
    lines: Option<Whole>,
    /// The only moves to consider. Each must be legal, however bad. The score then speaks of these
    /// moves alone. By default, all.
    only: Option<Points>,
    /// Moves to leave out. Occupied points are ignored, but some move must be left.
    exclude: Option<Points>,
    /// Search on one thread with a private table, so that the same version gives the same lines
    /// and node count unless `stopped_by` is `time` or `shutdown`. Needs `depth` or `nodes`.
    #[schema(default = false, examples(false))]
    deterministic: Option<bool>,
}

/// The time of a search that sets no limit.
pub fn default_time(max_time: Duration) -> Duration {
    Limits::DEFAULT_TIME.min(max_time)
}

impl SearchInput {
    pub fn check(&self, size: Size, max_time: Duration) -> Result<Limits, ApiError> {
        let points = |field, pointer| resolve(field, size, pointer).map_err(ApiError::InvalidField);
        let defaults = Limits::default();
        Ok(Limits {
            time: Some(self.time(max_time)?),
            depth: self.depth.map(|depth| depth.0.try_into().unwrap_or(u32::MAX)),
            nodes: self.nodes.map(|nodes| nodes.0),
            threads: self.threads.map(Whole::to_usize),
            lines: self.lines.map_or(defaults.lines, Whole::to_usize),
            only: self.only.is_some().then(|| points(&self.only, ONLY)).transpose()?,
            exclude: points(&self.exclude, EXCLUDE)?,
            deterministic: self.deterministic.unwrap_or(defaults.deterministic),
            ..defaults
        })
    }

    /// The engine's refusal of this search, at the field that caused it.
    pub fn refusal(&self, error: AnalysisError) -> ApiError {
        let pointer = match &error {
            AnalysisError::Busy => return ApiError::Busy,
            AnalysisError::Failed => return ApiError::Internal,
            AnalysisError::TooDeep => return ApiError::OverLimit(Fault::at(DEPTH, error)),
            AnalysisError::Zero(field) => format!("/search/{field}"),
            AnalysisError::NeedsDepthOrNodes => DETERMINISTIC.to_owned(),
            AnalysisError::IllegalOnly { index, .. } => pointer_to(&self.only, *index, ONLY),
            AnalysisError::NoMoveLeft if self.exclude.is_some() => EXCLUDE.to_owned(),
            AnalysisError::NoMoveLeft => ONLY.to_owned(),
        };
        ApiError::InvalidField(Fault::at(pointer, error))
    }

    fn time(&self, max_time: Duration) -> Result<Duration, ApiError> {
        match self.time_ms.map(|ms| Duration::from_millis(ms.0)) {
            None if self.depth.is_some() || self.nodes.is_some() => Ok(max_time),
            None => Ok(default_time(max_time)),
            Some(Duration::ZERO) => {
                Err(ApiError::InvalidField(Fault::at(TIME_MS, "time_ms must be at least 1")))
            }
            Some(time) if time > max_time => {
                let detail =
                    format!("time_ms is over this server's limit of {}", max_time.as_millis());
                Err(ApiError::OverLimit(Fault::at(TIME_MS, detail)))
            }
            Some(time) => Ok(time),
        }
    }
}
