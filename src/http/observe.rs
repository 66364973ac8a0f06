//! What each request leaves behind: an id, a span, one line of the log and its metrics.

use std::time::Instant;

use actix_web::Error;
use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::StatusCode;
use actix_web::http::header::{HeaderName, HeaderValue};
use actix_web::middleware::Next;
use actix_web::web::Data;
use tracing::{Instrument, Span};

use super::{ApiError, Service};
use crate::notation::excerpt;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
const MAX_ID_BYTES: usize = 128;
/// Enough for UUIDs, base64 and the ids of the usual proxies.
const ID_PUNCTUATION: &[u8] = b"-_.:+/=@";

pub async fn observe(
    request: ServiceRequest,
    next: Next<impl MessageBody>,
) -> Result<ServiceResponse<impl MessageBody>, Error> {
    let (service, id) = (Service::of(request.request()), request_id(&request));
    // The log escapes a field that is a string, so a caller cannot forge a line.
    let span = tracing::info_span!(
        "request",
        id = id.to_str().ok(),
        client = service.guards.proxies.client(&request).map(|client| client.to_string()),
        method = excerpt(request.method().as_str()),
        path = excerpt(request.path()),
    );
    let (route, began) = (request.match_pattern(), Instant::now());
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
        self.span.in_scope(|| tracing::info!(status, ms, error, "{outcome}"));
        self.service.metrics.request_ended(self.route.take(), status, time);
    }
}
