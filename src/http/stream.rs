//! A job's progress and result as server-sent events.

use std::time::{Duration, Instant};

use actix_web::HttpResponse;
use actix_web::http::header::{CacheControl, CacheDirective};
use actix_web::http::{ConnectionType, Version};
use actix_web::web::Bytes;
use tokio::sync::mpsc::Sender;
use tracing::Instrument;

use super::call::Call;
use super::outbox;
use super::room::Room;
use super::service::Service;
use crate::api::error::ApiError;
use crate::api::reply::{PROGRESS_EVERY, Reply};

/// A stream is never silent for longer, so that proxies keep it open.
const HEARTBEAT: Duration = Duration::from_secs(1);

/// A stream of the job's events. Closing it stops the job.
pub fn follow(call: Call, version: Version) -> HttpResponse {
    let ((sender, body), service) = (outbox::channel(), call.service.clone());
    // A task of its own, so that a caller who stops reading cannot keep the job's permit.
    let send = async move {
        let last = tokio::select! {
            last = send_progress(call, &sender) => last,
            () = sender.closed() => return,
        };
        match last {
            Ok((events, room)) => outbox::send(events, room, sender, service.caps.body_time).await,
            Err(error) => drop(sender.send(failure(&service, &error).into()).await),
        }
    };
    actix_web::rt::spawn(send.in_current_span());
    let mut response = HttpResponse::Ok()
        .content_type("text/event-stream")
        .insert_header(CacheControl(vec![CacheDirective::NoCache]))
        // Or nginx would hold the events back.
        .insert_header(("X-Accel-Buffering", "no"))
        .streaming(body);
    // HTTP/1.0 has no chunks, so there a stream ends with its connection.
    if version == Version::HTTP_10 {
        response.head_mut().no_chunking(true);
        response.head_mut().set_connection_type(ConnectionType::Close);
    }
    response
}

/// Sends the progress until the job ends, and gives the last events with the room for them.
async fn send_progress(mut call: Call, sender: &Sender<Bytes>) -> Result<(String, Room), ApiError> {
    let (mut last, mut sent_at) = (None::<Box<dyn Reply>>, Instant::now());
    while tokio::time::timeout(PROGRESS_EVERY, call.ended()).await.is_err() {
        // A slow reader gets more news at a time.
        let Ok(slot) = sender.try_reserve() else { continue };
        let news = call.write(move |so_far, subject| {
            let events = progress(so_far.events(last.as_deref(), false, subject));
            (if events.is_empty() { last } else { Some(so_far) }, events)
        });
        let events;
        (last, events) = news.await?;
        if !events.is_empty() || sent_at.elapsed() >= HEARTBEAT - PROGRESS_EVERY {
            slot.send(if events.is_empty() { ": heartbeat\n\n".into() } else { events.into() });
            sent_at = Instant::now();
        }
    }
    let last_events = call.write(move |result, subject| {
        progress(result.events(last.as_deref(), true, subject))
            + &event("result", &result.to_json(subject))
    });
    let events = last_events.await?;
    let room = call.service.rooms.for_reply(call.room.take(), events.len())?;
    Ok((events, room))
}

fn progress(events: Vec<String>) -> String {
    events.iter().map(|json| event("progress", json)).collect()
}

/// JSON has no raw line end, so it is always one line of data.
fn event(name: &str, json: &str) -> String {
    format!("event: {name}\ndata: {json}\n\n")
}

fn failure(service: &Service, error: &ApiError) -> String {
    tracing::error!(error = error.to_string(), "the stream failed");
    service.metrics.request_refused(error.code());
    event("error", &error.to_json())
}
