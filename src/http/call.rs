//! A request's job on the pool, from its start to its reply.

use std::sync::Arc;

use actix_web::HttpResponse;
use actix_web::web::{self, Data};

use super::outbox;
use super::room::{Lane, Room};
use super::service::Service;
use crate::Handle;
use crate::api::error::ApiError;
use crate::api::reply::Reply;
use crate::api::subject::Subject;
use crate::jobs::{Needs, Plan};

/// A job on the engine. Dropping it stops the job, which counts as cancelled unless it had ended.
pub struct Call {
    pub(super) service: Data<Service>,
    /// Its body's, if the reply is to give that game back.
    pub(super) room: Option<Room>,
    handle: Arc<Handle<Box<dyn Reply>>>,
    subject: Arc<Subject>,
    is_quick: bool,
    is_awaited: bool,
}

impl Call {
    /// Starts a job, or refuses it at once. `room` is what its body holds.
    pub fn spawn(
        service: Data<Service>,
        plan: Plan<Box<dyn Reply>>,
        subject: Subject,
        room: Option<Room>,
    ) -> Result<Call, ApiError> {
        let Needs { threads, is_quick, .. } = plan.needs;
        if service.shutdown.is_closing() && threads > 0 {
            return Err(ApiError::Stopping);
        }
        let room = room.filter(|room| subject.exports && room.lane != Lane::Small);
        let (handle, subject) = (Arc::new(service.engine.start(plan)?), Arc::new(subject));
        Ok(Call { service, room, handle, subject, is_quick, is_awaited: true })
    }

    /// Waits out a job that may yet be refused, which a stream could not say once it is open.
    pub(super) async fn admitted(mut self) -> Result<Call, ApiError> {
        if self.handle.awaits_turn() {
            self.ended().await;
        }
        self.handle.failure().map_or(Ok(self), |failure| Err(failure.into()))
    }

    /// Waits for the job's end, and answers with its result.
    pub async fn reply(mut self) -> Result<HttpResponse, ApiError> {
        self.ended().await;
        let json = self.write(|result, subject| result.to_json(subject)).await?;
        outbox::json(&self.service, json, self.room.take())
    }

    /// Waits until the job ends, its time is up or the server stops. A wait that is dropped can be
    /// taken up again.
    pub(super) async fn ended(&mut self) {
        let handle = &self.handle;
        tokio::select! {
            biased;
            () = handle.ended(tokio::time::sleep) => {}
            () = self.service.shutdown.closing() => handle.cancel(),
        }
        if std::mem::take(&mut self.is_awaited) && handle.failure().is_none() {
            self.service.metrics.search_answered(handle.work(), self.is_quick);
        }
    }

    /// Writes the result so far. It grows with the request and the job, so unless both are small
    /// that is done on another thread. Large games are written one at a time.
    pub(super) async fn write<W: Send + 'static>(
        &self,
        write: impl FnOnce(Box<dyn Reply>, &Subject) -> W + Send + 'static,
    ) -> Result<W, ApiError> {
        let (handle, subject) = (Arc::clone(&self.handle), Arc::clone(&self.subject));
        let write = move || Ok(write(handle.progress()?, &subject));
        match &self.room {
            Some(room) if !self.is_awaited => self.service.offload.run(room.lane, write).await,
            None if self.is_quick => write(),
            _ => web::block(write).await?,
        }
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        self.handle.cancel();
        if self.is_awaited && !std::thread::panicking() {
            self.service.metrics.search_cancelled(&self.handle.work().stats());
        }
    }
}
