//! The HTTP service. A request goes one way: JSON, a checked position and limits, a job on the
//! engine's pool, a reply. Nothing outside this module knows of actix or status codes.

mod body;
mod cli;
mod error;
mod json;
mod names;
mod openapi;
mod probe;
mod reply;
mod request;
mod routes;
mod server;
mod service;
mod trace;

pub use cli::main;
pub use routes::app;
pub use service::Service;
