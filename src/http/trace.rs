//! The log: one span and one line for each request.

use std::io;
use std::time::Instant;

use actix_web::Error;
use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use tracing::{Instrument, Level, Span};
use tracing_appender::non_blocking::{NonBlockingBuilder, WorkerGuard};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::notation::excerpt;

/// Past this backlog lines are dropped, so that a log that nobody reads cannot stall requests.
const BACKLOG_LINES: usize = 4096;

/// Starts logging to standard error. Dropping the guard writes out what is left.
pub fn start() -> WorkerGuard {
    let (writer, guard) =
        NonBlockingBuilder::default().buffered_lines_limit(BACKLOG_LINES).finish(io::stderr());
    let ours = Targets::new().with_target("wuzi", Level::INFO).with_default(Level::WARN);
    let lines = tracing_subscriber::fmt::layer().with_writer(writer).with_target(false);
    tracing_subscriber::registry().with(lines).with(ours).init();
    guard
}

pub async fn log_request(
    request: ServiceRequest,
    next: Next<impl MessageBody>,
) -> Result<ServiceResponse<impl MessageBody>, Error> {
    // Text is logged with `?`, which escapes it, so that a caller cannot forge a line.
    let (method, path) = (excerpt(request.method().as_str()), excerpt(request.path()));
    let span = tracing::info_span!("request", %method, ?path);
    let mut line = LogLine { span: span.clone(), began: Instant::now(), status: None, error: None };
    let response = next.call(request).instrument(span).await?;
    line.status = Some(response.status().as_u16());
    line.error = response.response().error().map(Error::to_string);
    Ok(response)
}

/// Written when dropped, so that a request whose caller went away has its line too.
struct LogLine {
    span: Span,
    began: Instant,
    status: Option<u16>,
    error: Option<String>,
}

impl Drop for LogLine {
    fn drop(&mut self) {
        let ms = format_args!("{:.1}", self.began.elapsed().as_secs_f64() * 1000.0);
        let outcome = if self.status.is_some() { "answered" } else { "abandoned" };
        let error = self.error.as_ref().map(tracing::field::debug);
        self.span.in_scope(|| tracing::info!(status = self.status, ms, error, "{outcome}"));
    }
}
