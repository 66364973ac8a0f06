//! A request's body, bounded in size, in time, and in the memory that all bodies hold together.

use std::pin::Pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use actix_web::http::header::ContentLength;
use actix_web::rt::time::timeout;
use actix_web::{FromRequest, HttpMessage, HttpRequest, dev, web};
use futures_util::StreamExt;
use serde::de::DeserializeOwned;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{ApiError, Service, json};

pub const MAX_BODY_BYTES: usize = 1 << 20;
/// Up to this size a body is read in well under a millisecond, which is not worth another thread.
const SMALL_BODY_BYTES: usize = 16 << 10;
const LARGE_BODIES_AT_ONCE: usize = 8;
const LARGE_BODY_PATIENCE: Duration = Duration::from_secs(1);

/// Room for the bodies that are not small. Ordinary requests never wait for it.
pub struct LargeBodies(Arc<Semaphore>);

impl LargeBodies {
    pub fn new() -> LargeBodies {
        LargeBodies(Arc::new(Semaphore::new(LARGE_BODIES_AT_ONCE)))
    }

    async fn room(&self) -> Result<OwnedSemaphorePermit, ApiError> {
        let room = timeout(LARGE_BODY_PATIENCE, Arc::clone(&self.0).acquire_owned()).await;
        room.ok().and_then(Result::ok).ok_or(ApiError::Busy("reading as many large bodies"))
    }
}

/// The bytes of a body, whatever its content type says: `curl -d` calls JSON a form.
pub struct Body {
    bytes: Vec<u8>,
    /// Held by a large body.
    room: Option<OwnedSemaphorePermit>,
    /// When the request's head came in. A search's time counts from here.
    pub arrived: Instant,
}

impl Body {
    /// Reads the body as JSON and checks it, without holding up this thread's other requests.
    pub async fn read<R: DeserializeOwned, T: Send + 'static>(
        self,
        check: impl FnOnce(R) -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let Body { bytes, room, .. } = self;
        let is_small = room.is_none();
        let read = move || {
            let _room = room;
            check(json::parse(&bytes)?)
        };
        if is_small { read() } else { web::block(read).await? }
    }

    async fn receive(mut payload: dev::Payload, service: &Service) -> Result<Body, ApiError> {
        let mut body = Body { bytes: Vec::new(), room: None, arrived: Instant::now() };
        while let Some(chunk) = payload.next().await {
            let chunk = chunk.map_err(|error| {
                ApiError::MalformedJson(format!("the body is cut off: {error}"))
            })?;
            let length = body.bytes.len() + chunk.len();
            if length > MAX_BODY_BYTES {
                return Err(ApiError::BodyTooLarge);
            }
            if length > SMALL_BODY_BYTES && body.room.is_none() {
                body.room = Some(service.large_bodies.room().await?);
                body.bytes.reserve_exact(MAX_BODY_BYTES - body.bytes.len());
            }
            body.bytes.extend_from_slice(&chunk);
        }
        Ok(body)
    }
}

impl FromRequest for Body {
    type Error = ApiError;
    type Future = Pin<Box<dyn Future<Output = Result<Body, ApiError>>>>;

    fn from_request(request: &HttpRequest, payload: &mut dev::Payload) -> Self::Future {
        let (service, payload) = (Service::of(request), payload.take());
        let stated_length = request.get_header::<ContentLength>();
        Box::pin(async move {
            if stated_length.is_some_and(|length| length > MAX_BODY_BYTES) {
                return Err(ApiError::BodyTooLarge);
            }
            let patience = service.caps.body_time;
            let body = timeout(patience, Body::receive(payload, &service)).await;
            body.map_err(|_| ApiError::BodyTimeout(patience))?
        })
    }
}
