//! Sends a large reply piece by piece, and gives up on a caller who stops reading.
//!
//! Given a whole body, actix would copy it into the connection's buffer and wait for ever.

use std::convert::Infallible;
use std::time::Duration;

use actix_web::HttpResponse;
use actix_web::body::SizedStream;
use actix_web::http::header::ContentType;
use actix_web::rt::time::timeout;
use actix_web::web::Bytes;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use tokio::sync::mpsc::{self, Sender};

use super::room::{Room, SMALL_REPLY_BYTES};
use super::service::Service;
use crate::api::caps::MAX_BODY_BYTES;
use crate::api::error::ApiError;

const PIECE_BYTES: usize = 16 << 10;

/// `room` is what the request's body holds.
pub fn json(service: &Service, json: String, room: Option<Room>) -> Result<HttpResponse, ApiError> {
    let mut response = HttpResponse::Ok();
    response.content_type(ContentType::json());
    if json.len() <= SMALL_REPLY_BYTES {
        return Ok(response.body(json));
    }
    let room = service.rooms.for_reply(room, json.len())?;
    let ((sender, body), length) = (channel(), json.len() as u64);
    actix_web::rt::spawn(send(json, room, sender, service.caps.body_time));
    Ok(response.body(SizedStream::new(length, body)))
}

/// A body, and what feeds it.
pub fn channel() -> (Sender<Bytes>, impl Stream<Item = Result<Bytes, Infallible>>) {
    let (sender, mut receiver) = mpsc::channel(1);
    (sender, stream::poll_fn(move |context| receiver.poll_recv(context).map(|it| it.map(Ok))))
}

/// Holds the text and its room until it has left, or the caller has taken so long over a MiB.
pub async fn send(text: String, _room: Room, sender: Sender<Bytes>, patience: Duration) {
    for mib in text.as_bytes().chunks(MAX_BODY_BYTES) {
        // Each piece is a copy, since a slice would keep the whole text alive.
        let pieces = stream::iter(mib.chunks(PIECE_BYTES).map(Bytes::copy_from_slice)).map(Ok);
        let sent = timeout(patience, pieces.try_for_each(|piece| sender.send(piece))).await;
        if !matches!(sent, Ok(Ok(()))) {
            return;
        }
    }
}
