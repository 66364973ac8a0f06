//! What is done around the handlers, from the outermost in.

use std::cell::RefCell;
use std::panic::AssertUnwindSafe;
use std::rc::Rc;
use std::time::Instant;

use actix_cors::CorsError;
use actix_web::Error;
use actix_web::HttpMessage;
use actix_web::body::BoxBody;
use actix_web::dev::{Payload, ServiceRequest, ServiceResponse};
use actix_web::http::StatusCode;
use actix_web::http::header::{HeaderValue, TRANSFER_ENCODING};
use actix_web::middleware::Next;
use actix_web::web::Data;
use futures_util::{FutureExt, StreamExt, stream};
use tracing::{Instrument, Span};

use super::Service;
use super::body::Arrived;
use super::response::REQUEST_ID;
use crate::api::error::ApiError;
use crate::notation::excerpt;

const MAX_ID_BYTES: usize = 128;
/// Enough for UUIDs, base64 and the ids of the usual proxies.
const ID_PUNCTUATION: &[u8] = b"-_.:+/=@";
const TRACEPARENT: &str = "traceparent";
/// What machines ask for every few seconds.
const PROBES: [&str; 3] = ["/healthz", "/readyz", "/metrics"];

type Outcome = Result<ServiceResponse, Error>;

/// What each request leaves behind: an id, a span, one line of the log and its metrics.
pub async fn observe(request: ServiceRequest, next: Next<BoxBody>) -> Outcome {
    let (service, id) = (Service::of(request.request()), request_id(&request));
    let trace = request.headers().get(TRACEPARENT).and_then(|it| trace_context(it.to_str().ok()?));
    // The log escapes a field that is a string, so a caller cannot forge a line.
    // The span is of the highest level, so that a line of any level has it.
    let span = tracing::error_span!(
        "request",
        id = id.to_str().ok(),
        client = service.guards.proxies.client(request.request()).map(|client| client.to_string()),
        method = excerpt(request.method().as_str()),
        path = excerpt(request.path()),
        trace_id = trace.map(|(trace, _)| trace),
        parent_id = trace.map(|(_, parent)| parent),
    );
    let (route, began) = (request.match_pattern(), Instant::now());
    request.extensions_mut().insert(Arrived(began));
    let mut record =
        Record { service, span: span.clone(), route, began, status: None, error: None };
    match next.call(request).instrument(span).await {
        Ok(mut response) => {
            record.answered(response.status(), response.response().error());
            response.headers_mut().insert(REQUEST_ID, id);
            Ok(response)
        }
        Err(mut error) => {
            record.answered(error.as_response_error().status_code(), Some(&error));
            error.add_response_mapper(move |mut response| {
                response.headers_mut().insert(REQUEST_ID, id.clone());
                response
            });
            Err(error)
        }
    }
}

/// The caller's id if it is plain enough to pass on, and otherwise a new one.
fn request_id(request: &ServiceRequest) -> HeaderValue {
    let is_plain = |byte: &u8| byte.is_ascii_alphanumeric() || ID_PUNCTUATION.contains(byte);
    match request.headers().get(REQUEST_ID) {
        Some(id)
            if (1..=MAX_ID_BYTES).contains(&id.len()) && id.as_bytes().iter().all(is_plain) =>
        {
            id.clone()
        }
        _ => format!("{:032x}", fastrand::u128(..)).try_into().expect("digits fit in a header"),
    }
}

/// The trace's id and the caller's span's, if this is a valid `traceparent` of W3C Trace Context.
fn trace_context(header: &str) -> Option<(&str, &str)> {
    let mut parts = header.split('-');
    let is_hex = |part: &str| part.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
    let mut next = |digits| parts.next().filter(|part| part.len() == digits && is_hex(part));
    let (version, trace, parent, _flags) = (next(2)?, next(32)?, next(16)?, next(2)?);
    // Only a later version may have more parts.
    let is_whole = version != "ff" && (version != "00" || parts.next().is_none());
    let is_zero = |id: &str| id.bytes().all(|byte| byte == b'0');
    (is_whole && !is_zero(trace) && !is_zero(parent)).then_some((trace, parent))
}

/// Written when dropped, so that a request whose caller went away has its line too.
struct Record {
    service: Data<Service>,
    span: Span,
    route: Option<String>,
    began: Instant,
    status: Option<StatusCode>,
    error: Option<String>,
}

impl Record {
    fn answered(&mut self, status: StatusCode, error: Option<&Error>) {
        match error.and_then(Error::as_error::<ApiError>) {
            Some(ApiError::HungUp) => return,
            // Stopping is no sign of trouble, and its code would pass for overload.
            Some(ApiError::Stopping) | None => {}
            Some(refusal) => self.service.metrics.request_refused(refusal.code()),
        }
        (self.status, self.error) = (Some(status), error.map(Error::to_string));
    }
}

impl Drop for Record {
    fn drop(&mut self) {
        let time = self.began.elapsed();
        let ms = (time.as_micros() / 100) as f64 / 10.0;
        let (status, error) = (self.status.map(u16::from), self.error.as_deref());
        let outcome = if status.is_some() { "answered" } else { "abandoned" };
        let is_probe = self.route.as_deref().is_some_and(|route| PROBES.contains(&route));
        self.span.in_scope(|| match self.status {
            Some(StatusCode::OK) if is_probe => tracing::debug!(status, ms, "{outcome}"),
            Some(StatusCode::INTERNAL_SERVER_ERROR) => {
                tracing::error!(status, ms, error, "{outcome}")
            }
            _ => tracing::info!(status, ms, error, "{outcome}"),
        });
        self.service.metrics.request_ended(self.route.take(), status, time);
    }
}

/// A connection's latest chunked body.
#[derive(Default)]
pub struct HeldBody(RefCell<Option<Rc<RefCell<Payload>>>>);

/// Closes a connection whose chunked body was not read to its end.
///
/// Once a handler has dropped such a body, actix reads on and discards it, with no limit on size
/// or time. If the body is still held when the reply leaves, actix closes the connection instead.
pub async fn hold_unread_body(mut request: ServiceRequest, next: Next<BoxBody>) -> Outcome {
    if request.headers().contains_key(TRANSFER_ENCODING) {
        let body = Rc::new(RefCell::new(request.parts_mut().1.take()));
        if let Some(HeldBody(held)) = request.conn_data() {
            held.replace(Some(Rc::clone(&body)));
        }
        let lent = stream::poll_fn(move |context| body.borrow_mut().poll_next_unpin(context));
        request.set_payload(Payload::Stream { payload: Box::pin(lent) });
    }
    next.call(request).await
}

/// Makes a refused preflight a problem document, like every other error.
pub async fn explain_cors_refusal(request: ServiceRequest, next: Next<BoxBody>) -> Outcome {
    let response = next.call(request).await?;
    let refusal = response.response().error().and_then(Error::as_error::<CorsError>);
    Ok(match refusal.map(|why| ApiError::CorsRefused(why.to_string())) {
        Some(refusal) => response.error_response(refusal),
        None => response,
    })
}

/// Turns a handler's panic into a 500, where actix would drop the connection.
pub async fn contain_panics(request: ServiceRequest, next: Next<BoxBody>) -> Outcome {
    // In a block, because some of the work is done by the call itself, before any poll.
    let handling = AssertUnwindSafe(async move { next.call(request).await });
    handling.catch_unwind().await.unwrap_or_else(|_| Err(ApiError::Internal.into()))
}

/// Refuses a request that fails a guard, before its body is read.
pub async fn enforce_guards(request: ServiceRequest, next: Next<BoxBody>) -> Outcome {
    let service = Service::of(request.request());
    let charge = match service.guards.admit(request.request()).await {
        Ok(charge) => charge,
        Err(refusal) => return Ok(request.error_response(refusal)),
    };
    let response = next.call(request).await?;
    // The caller is not at fault, and a proxy may send the request again at once.
    if let (Some(charge), StatusCode::SERVICE_UNAVAILABLE) = (charge, response.status()) {
        service.guards.refund(charge);
    }
    Ok(response)
}
