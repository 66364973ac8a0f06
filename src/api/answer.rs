//! What a request comes to.

use serde::de::DeserializeOwned;
use web_time::Instant;

use super::caps::Caps;
use super::error::ApiError;
use super::reply::Reply;
use super::subject::Subject;
use crate::jobs::{Job, Plan};

/// A route's body.
pub trait Request: DeserializeOwned {
    /// A job's time counts from `arrived`.
    fn answer(self, caps: &Caps, arrived: Instant) -> Result<Answer, ApiError>;
}

/// What a request that passes its checks comes to.
#[allow(clippy::large_enum_variant, reason = "it is taken apart at once")]
pub enum Answer {
    /// The JSON of one that needs no search.
    Reply(String),
    /// A job for either runner, and the position that its result is to be written about.
    Job(Plan<Box<dyn Reply>>, Subject),
}

impl Answer {
    pub(super) fn job(
        job: impl Job<Output: Reply>,
        subject: Subject,
        caps: &Caps,
        arrived: Instant,
    ) -> Answer {
        let plan = job.plan(&caps.resources(), arrived);
        Answer::Job(plan.map(|result| Box::new(result) as _), subject)
    }
}
