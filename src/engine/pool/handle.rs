//! How a caller follows, stops and waits for a job.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use event_listener::{Event, Listener};
use parking_lot::Mutex;

use super::admission::Permit;
use crate::budget::StoppedBy;
use crate::jobs::{Needs, Work};
use crate::play::AnalysisError;

/// A job under way, whose result is a `T`. Dropping it cancels the job.
///
/// ```
/// use std::time::Duration;
/// use wuzi::{Analyze, Engine, EngineOptions, Limits, Position, Rule, Size, StoppedBy};
///
/// let engine = Engine::new(&EngineOptions::default())?;
/// let position = Position::empty(Rule::Standard, Size::default());
/// let handle = engine.spawn(Analyze::new(&position, &Limits::nodes(u64::MAX))?)?;
/// while handle.progress()?.stats.depth < 5 {
///     handle.wait_timeout(Duration::from_millis(10));
/// }
/// handle.cancel();
/// assert_eq!(handle.wait()?.stats.stopped_by, StoppedBy::Shutdown);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "dropping a handle cancels its job"]
pub struct Handle<T> {
    pub(super) run: Arc<Run>,
    pub(super) result: Box<dyn Fn() -> T + Send + Sync>,
}

impl<T> Handle<T> {
    /// The result so far, which is a whole one from the start. It never waits for the job's threads.
    pub fn progress(&self) -> Result<T, AnalysisError> {
        self.failure().map_or_else(|| Ok((self.result)()), Err)
    }

    /// Why the job has no result, if it has none.
    pub(crate) fn failure(&self) -> Option<AnalysisError> {
        let Run { has_panicked, has_ended, awaits_turn, work, .. } = &*self.run;
        let has_missed_its_turn = has_ended.load(SeqCst)
            && awaits_turn.load(SeqCst)
            && work.budget().stopped_by() == StoppedBy::Time;
        let missed = has_missed_its_turn.then_some(AnalysisError::Busy);
        has_panicked.load(SeqCst).then_some(AnalysisError::Failed).or(missed)
    }

    /// Ends the job now, as [stopped by](crate::Stats::stopped_by) [`StoppedBy::Shutdown`] unless it
    /// has ended already. It keeps its result so far.
    pub fn cancel(&self) {
        self.run.end(StoppedBy::Shutdown);
    }

    /// Waits until the job has ended, but no longer than this, and says whether it has.
    pub fn wait_timeout(&self, timeout: Duration) -> bool {
        let (listener, budget) = (self.run.ended.listen(), self.run.work.budget());
        if !self.run.has_ended.load(SeqCst) {
            listener.wait_timeout(budget.time_left().unwrap_or(timeout).min(timeout));
        }
        // The job watches the clock too, but under load its thread is seldom running just then.
        if budget.time_left() == Some(Duration::ZERO) {
            self.run.end(StoppedBy::Time);
        }
        self.run.has_ended.load(SeqCst)
    }

    /// Waits until the job has ended, which is at its deadline at the latest, and gives its result.
    pub fn wait(self) -> Result<T, AnalysisError> {
        while !self.wait_timeout(Duration::MAX) {}
        self.progress()
    }
}

#[cfg(feature = "server")]
impl<T> Handle<T> {
    pub(crate) fn work(&self) -> &dyn Work {
        &*self.run.work
    }

    pub(crate) fn awaits_turn(&self) -> bool {
        self.run.awaits_turn.load(SeqCst)
    }

    /// [`wait`](Handle::wait) for async code, which brings its runtime's timer.
    pub(crate) async fn ended(&self, sleep: impl AsyncFnOnce(Duration)) {
        let listener = self.run.ended.listen();
        if !self.run.has_ended.load(SeqCst) {
            let time_left = self.run.work.budget().time_left().unwrap_or(Duration::MAX);
            futures_util::future::select(listener, std::pin::pin!(sleep(time_left))).await;
            self.run.end(StoppedBy::Time);
        }
    }
}

impl<T> Drop for Handle<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}

/// What a job's handle and its threads share.
pub struct Run {
    pub work: Arc<dyn Work>,
    pub needs: Needs,
    /// Whether it came in behind others of its queue, and has not started yet.
    pub awaits_turn: AtomicBool,
    permits: Mutex<Vec<Permit>>,
    has_panicked: AtomicBool,
    has_ended: AtomicBool,
    ended: Event,
}

impl Run {
    pub(super) fn new(work: Arc<dyn Work>, needs: Needs, permits: Vec<Permit>) -> Run {
        let (awaits_turn, has_panicked, has_ended, ended) = Default::default();
        Run { work, needs, awaits_turn, permits: permits.into(), has_panicked, has_ended, ended }
    }

    /// A panic in this fails the job, and stops its other threads.
    pub(super) fn catch_panic(&self, work: impl FnOnce()) {
        if catch_unwind(AssertUnwindSafe(work)).is_err() {
            self.has_panicked.store(true, SeqCst);
            self.end(StoppedBy::Shutdown);
        }
    }

    /// Stops the job for this reason unless it has one, frees its permits, and then wakes its caller.
    pub(super) fn end(&self, why: StoppedBy) {
        self.work.budget().stop(why);
        self.work.budget().stop_clock();
        self.permits.lock().clear();
        self.has_ended.store(true, SeqCst);
        self.ended.notify(usize::MAX);
    }
}
