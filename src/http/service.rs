//! What every request shares, and how a request waits for its job.

use std::time::Instant;

use actix_web::HttpRequest;
use actix_web::web::Data;
use tokio::sync::oneshot;
use tokio::time::sleep_until;

use super::body::LargeBodies;
use super::guard::Guards;
use super::metrics::Metrics;
use super::offload::Offload;
use super::shutdown::Shutdown;
use super::{ApiError, Caps};
use crate::analysis::{Job, Needs, Running};
use crate::{Engine, StoppedBy};

/// The state behind the routes.
pub struct Service {
    /// The most that a request may ask for.
    pub caps: Caps,
    pub(super) engine: Engine,
    pub(super) guards: Guards,
    pub(super) large_bodies: LargeBodies,
    pub(super) metrics: Metrics,
    pub(super) offload: Offload,
    pub(super) shutdown: Shutdown,
}

impl Service {
    /// A service with the default caps, open to every caller.
    pub fn new(engine: Engine) -> Service {
        Service {
            caps: Caps::DEFAULT,
            engine,
            guards: Guards::default(),
            large_bodies: LargeBodies::new(),
            metrics: Metrics::new(),
            offload: Offload::new(),
            shutdown: Shutdown::new(),
        }
    }

    pub(super) fn of(request: &HttpRequest) -> Data<Service> {
        request.app_data::<Data<Service>>().expect("the router is built with a service").clone()
    }

    /// Runs a job on the engine's pool. Dropping the future stops it.
    ///
    /// The job watches the clock too, but under load its thread is seldom running when the time
    /// is up. So this thread then takes whatever it has.
    pub async fn run<J: Job>(
        &self,
        job: J,
        needs: Needs,
        deadline: Instant,
    ) -> Result<J::Report, ApiError> {
        if self.shutdown.is_closing() {
            return Err(ApiError::Stopping);
        }
        let (sender, report) = oneshot::channel();
        // The send fails only if nobody is waiting any more.
        let running = self.engine.start(job, needs, move |report| drop(sender.send(report)))?;
        let mut watched = Watched { running, metrics: &self.metrics, is_awaited: true };
        let report = tokio::select! {
            biased;
            report = report => report.map_err(|_| ApiError::Internal),
            () = sleep_until(deadline.into()) => watched.conclude(StoppedBy::Time),
            () = self.shutdown.closing() => watched.conclude(StoppedBy::Shutdown),
        };
        watched.is_awaited = false;
        if report.is_ok() {
            self.metrics.search_answered(&watched.running.stats(), deadline);
        }
        report
    }
}

/// A running job that counts as cancelled if it is dropped while it is awaited.
struct Watched<'a, J: Job> {
    running: Running<J>,
    metrics: &'a Metrics,
    is_awaited: bool,
}

impl<J: Job> Watched<'_, J> {
    fn conclude(&self, why: StoppedBy) -> Result<J::Report, ApiError> {
        Ok(self.running.conclude(why)?)
    }
}

impl<J: Job> Drop for Watched<'_, J> {
    fn drop(&mut self) {
        if self.is_awaited && !std::thread::panicking() {
            self.metrics.search_cancelled(&self.running.stats());
        }
    }
}
