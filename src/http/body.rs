//! A request's body, bounded in size and in time.

use std::pin::Pin;
use std::time::Instant;

use actix_web::http::header::ContentLength;
use actix_web::rt::time::timeout;
use actix_web::web::{self, Bytes, Data};
use actix_web::{FromRequest, HttpMessage, HttpRequest, dev};
use serde::de::DeserializeOwned;

use super::error::ApiError;
use super::{Service, json};

pub const MAX_BODY_BYTES: usize = 1 << 20;
/// Up to this size a body is read in well under a millisecond, which is not worth another thread.
const QUICK_BODY_BYTES: usize = 16 << 10;

/// The bytes of a body, whatever its content type says: `curl -d` calls JSON a form.
pub struct Body {
    bytes: Bytes,
    /// When the request's head came in. A search's time counts from here.
    pub arrived: Instant,
}

impl Body {
    /// Reads the body as JSON and checks it, without holding up this thread's other requests.
    pub async fn read<R: DeserializeOwned, T: Send + 'static>(
        self,
        check: impl FnOnce(R) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let is_quick = self.bytes.len() <= QUICK_BODY_BYTES;
        let read = move || check(json::parse(&self.bytes)?);
        if is_quick { read() } else { web::block(read).await? }
    }

    async fn receive(request: HttpRequest, payload: dev::Payload) -> Result<Body, ApiError> {
        let arrived = Instant::now();
        let service = request.app_data::<Data<Service>>().ok_or(ApiError::Internal)?;
        if request.get_header::<ContentLength>().is_some_and(|length| length > MAX_BODY_BYTES) {
            return Err(ApiError::BodyTooLarge);
        }
        let stream = actix_web::body::BodyStream::new(payload);
        let bytes = actix_web::body::to_bytes_limited(stream, MAX_BODY_BYTES);
        let bytes = timeout(service.body_timeout, bytes)
            .await
            .map_err(|_| ApiError::BodyTimeout(service.body_timeout))?
            .map_err(|_| ApiError::BodyTooLarge)?
            .map_err(|error| ApiError::MalformedJson(format!("the body is cut off: {error}")))?;
        Ok(Body { bytes, arrived })
    }
}

impl FromRequest for Body {
    type Error = ApiError;
    type Future = Pin<Box<dyn Future<Output = Result<Body, ApiError>>>>;

    fn from_request(request: &HttpRequest, payload: &mut dev::Payload) -> Self::Future {
        Box::pin(Body::receive(request.clone(), payload.take()))
    }
}
