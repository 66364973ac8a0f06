//! The HTTP service: `api`'s requests and replies over actix, which nothing else knows of.

mod answer;
mod body;
mod call;
mod guard;
mod log;
mod memory;
mod metrics;
mod middleware;
mod offload;
mod openapi;
mod outbox;
mod page;
mod probe;
mod program;
mod response;
mod room;
mod router;
mod server;
mod service;
mod settings;
mod shutdown;
mod status;
mod stream;

pub use call::Call;
pub use program::{check_health, serve};
pub use router::app;
pub use server::listen;
pub use service::Service;
pub use settings::Settings;
