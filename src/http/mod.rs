//! The HTTP service. A request goes one way: JSON, a checked position and limits, a job on the
//! engine's pool, a reply. Nothing outside this module knows of actix or status codes.

mod body;
mod caps;
mod cli;
mod error;
mod guard;
mod json;
mod log;
mod metrics;
mod names;
mod observe;
mod offload;
mod openapi;
mod page;
mod panics;
mod probe;
mod reply;
mod request;
mod routes;
mod server;
mod service;
mod settings;
mod shutdown;
mod stream;
mod underway;
mod unread;

pub use caps::Caps;
pub use cli::main;
pub use error::ApiError;
pub use routes::app;
pub use server::listen;
pub use service::Service;
pub use underway::Underway;
