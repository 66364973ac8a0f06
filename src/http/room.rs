//! The memory that large bodies and replies may hold, all together.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::api::caps::MAX_BODY_BYTES;
use crate::api::error::ApiError;

/// Up to this size a body is read in well under a millisecond, and needs no room.
const SMALL_BODY_BYTES: usize = 16 << 10;
const BODIES_BYTES: usize = 6 << 20;
/// Up to this size a reply fits the socket's buffers as a rule, and needs no room.
pub const SMALL_REPLY_BYTES: usize = 64 << 10;
const REPLIES_BYTES: usize = 8 << 20;

/// The sizes of body, each of which waits only for its like.
#[derive(Clone, Copy, PartialEq)]
pub enum Lane {
    Small,
    Large,
    /// Over the limit of a plain body, as only one with a large file may be.
    Library,
}

impl Lane {
    pub fn of(bytes: usize) -> Lane {
        match bytes {
            _ if bytes <= SMALL_BODY_BYTES => Lane::Small,
            _ if bytes <= MAX_BODY_BYTES => Lane::Large,
            _ => Lane::Library,
        }
    }
}

pub struct Rooms {
    bodies: Arc<Semaphore>,
    replies: Arc<Semaphore>,
    /// Held from a library's first byte until its reply has left.
    library: Arc<Semaphore>,
}

/// One request's share, which is free again when it is dropped.
pub struct Room {
    pub lane: Lane,
    permit: OwnedSemaphorePermit,
}

impl Rooms {
    pub fn new() -> Rooms {
        let [bodies, replies, library] =
            [BODIES_BYTES, REPLIES_BYTES, 1].map(|permits| Arc::new(Semaphore::new(permits)));
        Rooms { bodies, replies, library }
    }

    pub fn empty(&self) -> Result<Room, ApiError> {
        Ok(Room { lane: Lane::Small, permit: self.for_body(0)? })
    }

    /// A body takes room as its bytes come in, so one that stalls holds no more than it has sent.
    pub fn grow(&self, room: &mut Room, bytes: usize) -> Result<(), ApiError> {
        if room.lane != Lane::Library {
            let more = bytes.saturating_sub(SMALL_BODY_BYTES) - room.permit.num_permits();
            room.permit.merge(self.for_body(more)?);
            room.lane = Lane::of(bytes);
        }
        Ok(())
    }

    /// Waits for the libraries that came before.
    pub async fn for_library(&self) -> Room {
        let permit = Arc::clone(&self.library).acquire_owned().await;
        Room { lane: Lane::Library, permit: permit.expect("it is never closed") }
    }

    /// Trades a body's room for its reply's. One that is larger than all the room takes it all.
    pub fn for_reply(&self, body: Option<Room>, bytes: usize) -> Result<Room, ApiError> {
        if let Some(library) = body.filter(|room| room.lane == Lane::Library) {
            return Ok(library);
        }
        let bytes = bytes.saturating_sub(SMALL_REPLY_BYTES).min(REPLIES_BYTES);
        let permit = Arc::clone(&self.replies).try_acquire_many_owned(bytes as u32);
        let permit = permit.map_err(|_| ApiError::Busy("sending as many large replies"))?;
        Ok(Room { lane: Lane::Large, permit })
    }

    fn for_body(&self, bytes: usize) -> Result<OwnedSemaphorePermit, ApiError> {
        let permit = Arc::clone(&self.bodies).try_acquire_many_owned(bytes as u32);
        permit.map_err(|_| ApiError::Busy("reading as many large bodies"))
    }
}
