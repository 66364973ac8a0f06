//! How a job's result becomes JSON.

use std::any::Any;
use std::time::Duration;

use serde::Serialize;

use crate::api::subject::Subject;

/// How often a job is asked for news.
pub const PROGRESS_EVERY: Duration = Duration::from_millis(40);

/// A job's result.
pub trait Reply: Any + Send {
    /// The reply to a request about this position.
    fn to_json(&self, subject: &Subject) -> String;

    /// The `progress` events that this adds to the last result that had any.
    fn events(&self, _last: Option<&dyn Reply>, _is_final: bool, _: &Subject) -> Vec<String> {
        Vec::new()
    }
}

impl dyn Reply {
    /// The result itself, for one who knows which route it came from.
    pub(crate) fn as_result<T: Reply>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }
}

pub fn json(reply: impl Serialize) -> String {
    serde_json::to_string(&reply).expect("a reply has only strings for keys")
}
