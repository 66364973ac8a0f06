//! Keeps the reading of requests off the threads that keep the deadlines.

use std::sync::Arc;

use actix_web::web;
use tokio::sync::Semaphore;

use super::room::Lane;
use crate::api::error::ApiError;

/// Most tasks take well under a millisecond, so the last of these waits only briefly.
const MOST_READINGS: usize = 1024;
/// The blocking threads that no lane can take, so that a small reply never queues behind one.
const WRITERS: usize = 2;

/// A bounded queue for actix's blocking threads, in which small bodies pass large ones.
pub struct Offload {
    /// The blocking threads that it needs.
    pub threads: usize,
    readings: Semaphore,
    lanes: [Arc<Semaphore>; 3],
}

impl Offload {
    /// It works on a small body on each core, on one large one and on one library.
    pub fn new(cores: usize) -> Offload {
        let widths = [cores, 1, 1];
        Offload {
            threads: widths.iter().sum::<usize>() + WRITERS,
            readings: Semaphore::new(MOST_READINGS),
            lanes: widths.map(|width| Arc::new(Semaphore::new(width))),
        }
    }

    /// The same as `run`, for a new request, which may be refused.
    pub async fn read<T: Send + 'static>(
        &self,
        lane: Lane,
        task: impl FnOnce() -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let _queued =
            self.readings.try_acquire().map_err(|_| ApiError::Busy("reading as many positions"))?;
        self.run(lane, task).await
    }

    /// A task whose caller goes while it waits is never run.
    pub async fn run<T: Send + 'static>(
        &self,
        lane: Lane,
        task: impl FnOnce() -> Result<T, ApiError> + Send + 'static,
    ) -> Result<T, ApiError> {
        let permit = Arc::clone(&self.lanes[lane as usize]).acquire_owned().await;
        web::block(move || {
            let _permit = permit;
            task()
        })
        .await?
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn a_small_body_passes_large_ones_and_an_abandoned_one_is_never_read() {
        actix_web::rt::System::new().block_on(async {
            let (offload, (release, stuck)) = (Offload::new(1), mpsc::channel());
            let mut large = Box::pin(offload.run(Lane::Large, move || Ok(stuck.recv().is_ok())));
            assert!((&mut large).now_or_never().is_none());
            let (read, reads) = mpsc::channel();
            assert!(offload.run(Lane::Large, move || Ok(read.send(()))).now_or_never().is_none());

            assert_eq!(offload.run(Lane::Small, || Ok(7)).await.unwrap(), 7);
            release.send(()).unwrap();
            assert!(large.await.unwrap() && reads.recv().is_err());
        });
    }
}
