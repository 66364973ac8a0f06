//! A request's body, bounded in size, in time, and in the memory that all bodies hold together.

use std::pin::Pin;
use std::time::Instant;

use actix_web::error::PayloadError;
use actix_web::http::header::{CONTENT_ENCODING, ContentLength};
use actix_web::web::Data;
use actix_web::{FromRequest, HttpMessage, HttpRequest, dev};
use futures_util::StreamExt;
use tokio::time::{timeout, timeout_at};

use super::Service;
use super::room::{Lane, Room};
use crate::api::caps::MAX_BODY_BYTES;
use crate::api::error::ApiError;
use crate::api::{Answer, Route};
use crate::notation::excerpt;

/// When a request's head came in, which is before any guard has held it up.
pub struct Arrived(pub Instant);

/// The bytes of a body, whatever its content type says: `curl -d` calls JSON a form.
pub struct Body {
    pub service: Data<Service>,
    bytes: Vec<u8>,
    room: Room,
    /// A search's time counts from here.
    arrived: Instant,
}

impl Body {
    /// Hands the body to a route, on a blocking thread. The room is the caller's to keep or drop.
    pub async fn ask(self, route: &'static Route) -> Result<(Answer, Room), ApiError> {
        let Body { service, bytes, room, arrived } = self;
        let (caps, lane) = (service.caps, room.lane);
        service.offload.read(lane, move || Ok((route.answer(&bytes, &caps, arrived)?, room))).await
    }

    async fn receive(&mut self, mut payload: dev::Payload, stated: usize) -> Result<(), ApiError> {
        let patience = self.service.caps.body_time;
        self.make_room(stated, 0).await?;
        let mut deadline = Instant::now() + patience;
        let too_slow = |_| ApiError::BodyTimeout(patience);
        while let Some(chunk) =
            timeout_at(deadline.into(), payload.next()).await.map_err(too_slow)?
        {
            let chunk = chunk.map_err(|error| match error {
                PayloadError::Incomplete(_) => ApiError::HungUp,
                _ => ApiError::MalformedJson(format!("the body is cut off: {error}")),
            })?;
            let (before, length) = (self.bytes.len(), self.bytes.len() + chunk.len());
            self.make_room(length, length).await?;
            self.bytes.extend_from_slice(&chunk);
            // Each further MiB has the same time again.
            if length.div_ceil(MAX_BODY_BYTES) > before.div_ceil(MAX_BODY_BYTES).max(1) {
                deadline = Instant::now() + patience;
            }
        }
        Ok(())
    }

    /// For a body that is to have at least so many bytes, of which so many have come.
    async fn make_room(&mut self, expected: usize, received: usize) -> Result<(), ApiError> {
        let Service { caps, rooms, .. } = &**self.service;
        if expected > caps.longest_body() {
            return Err(caps.too_large());
        }
        if Lane::of(expected) == Lane::Library && self.room.lane != Lane::Library {
            let room = timeout(caps.body_time, rooms.for_library()).await;
            self.room = room.map_err(|_| ApiError::Busy("reading as many large files"))?;
        }
        rooms.grow(&mut self.room, received)
    }
}

impl FromRequest for Body {
    type Error = ApiError;
    type Future = Pin<Box<dyn Future<Output = Result<Body, ApiError>>>>;

    fn from_request(request: &HttpRequest, payload: &mut dev::Payload) -> Self::Future {
        let (service, payload) = (Service::of(request), payload.take());
        let stated = request.get_header::<ContentLength>().map_or(0, usize::from);
        let arrived = request.extensions().get().map_or_else(Instant::now, |&Arrived(at)| at);
        let coding = stated_coding(request);
        Box::pin(async move {
            if let Some(coding) = coding {
                return Err(ApiError::Encoded(coding));
            }
            let room = service.rooms.empty()?;
            let mut body = Body { service: service.clone(), bytes: Vec::new(), room, arrived };
            tokio::select! {
                biased;
                received = body.receive(payload, stated) => received?,
                () = service.shutdown.closing() => return Err(ApiError::Stopping),
            }
            Ok(body)
        })
    }
}

/// The first coding in `Content-Encoding`. Some callers name a character set there, which is none.
fn stated_coding(request: &HttpRequest) -> Option<String> {
    let headers = request.headers().get_all(CONTENT_ENCODING);
    let names = headers.flat_map(|header| header.as_bytes().split(|&byte| byte == b','));
    let coding = names.map(<[u8]>::trim_ascii).find(|name| {
        let is_character_set = encoding_rs::Encoding::for_label(name).is_some();
        !(name.is_empty() || name.eq_ignore_ascii_case(b"identity") || is_character_set)
    })?;
    Some(excerpt(&String::from_utf8_lossy(coding)))
}
