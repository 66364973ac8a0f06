//! What every request shares: the engine and the operator's limits.

use std::time::{Duration, Instant};

use tokio::sync::oneshot;

use crate::{Analysis, AnalysisError, Engine, Limits, Position};

/// The state behind the routes.
pub struct Service {
    pub(super) engine: Engine,
    /// The longest search that a request may ask for.
    pub max_time: Duration,
    /// How long a request's body may take to arrive.
    pub body_timeout: Duration,
}

impl Service {
    pub(super) const DEFAULT_MAX_TIME_MS: u64 = 60_000;
    pub(super) const BODY_TIMEOUT: Duration = Duration::from_secs(10);

    /// A service with the default limits.
    pub fn new(engine: Engine) -> Service {
        Service {
            engine,
            max_time: Duration::from_millis(Service::DEFAULT_MAX_TIME_MS),
            body_timeout: Service::BODY_TIMEOUT,
        }
    }

    /// Searches on the engine's pool. Dropping the future stops the search.
    pub(super) async fn analyze(
        &self,
        position: &Position,
        limits: &Limits,
        arrived: Instant,
    ) -> Result<Analysis, AnalysisError> {
        let (sender, receiver) = oneshot::channel();
        // The send fails only if the caller has gone.
        let done = move |analysis| drop(sender.send(analysis));
        let _running = self.engine.start(position, limits, arrived, done)?;
        receiver.await.map_err(|_| AnalysisError::Failed)
    }
}
