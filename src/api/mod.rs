//! The one way in: a route's name and its body give a reply, or a job that gives one.
//!
//! It has no transport and no threads. Each front end brings those, and a runner for the jobs.

mod answer;
pub mod caps;
pub mod error;
pub mod json;
mod length;
mod names;
pub mod reason;
pub mod reply;
mod request;
mod routes;
pub mod subject;

pub use answer::Answer;
pub use routes::{BodySchema, Operation, ROUTES, Route, Schemas};
