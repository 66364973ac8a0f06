//! Searches that the manager can cut short by leaving.

use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::time::{Duration, Instant};

use super::refusal::Refusal;
use crate::analysis::{Engine, EngineOptions, Job, Needs};
use crate::search::{AnalysisError, StoppedBy};

/// A script's input closes before its moves are answered, so they get this long in all.
const CLOSING_TIME: Duration = Duration::from_millis(500);

/// What a search is waited for with.
pub enum Signal {
    /// A search has ended, with a result or without.
    Finished,
    /// The manager sent `END`.
    End,
    /// The input closed at this time.
    Closed(Instant),
}

pub struct Thinker {
    /// Kept, with its table, for as long as the options stay the same.
    engine: Option<(Engine, EngineOptions)>,
    signaller: Sender<Signal>,
    signals: Receiver<Signal>,
    closing_at: Option<Instant>,
}

impl Thinker {
    pub fn new() -> Thinker {
        let (signaller, signals) = mpsc::channel();
        Thinker { engine: None, signaller, signals, closing_at: None }
    }

    pub fn signaller(&self) -> Sender<Signal> {
        self.signaller.clone()
    }

    /// The first engine derives the rules' tables, which is best done off the clock. The options
    /// usually come later, so this is the smallest there is.
    pub fn warm_up(&mut self) -> Result<(), Refusal> {
        if self.engine.is_none() {
            self.engine(EngineOptions::sized(1, 1))?;
        }
        Ok(())
    }

    /// Runs the job that `plan` makes, on all the threads. `None` if the manager has sent `END`.
    pub fn think<J: Job>(
        &mut self,
        options: EngineOptions,
        plan: impl FnOnce(&Engine) -> Result<J, Refusal>,
    ) -> Result<Option<J::Report>, Refusal> {
        let (sender, result) = mpsc::channel();
        let courier = Courier { result: Some(sender), signaller: self.signaller() };
        let done = move |report| courier.deliver(report);
        let engine = self.engine(options)?;
        let running = engine.start(plan(engine)?, Needs::Threads(usize::MAX), done)?;
        let report = loop {
            let patience = match self.closing_at {
                Some(deadline) => deadline.saturating_duration_since(Instant::now()),
                None => Duration::MAX,
            };
            match self.signals.recv_timeout(patience) {
                Ok(Signal::Finished) => match result.try_recv() {
                    Ok(report) => break report,
                    Err(TryRecvError::Disconnected) => return Err(AnalysisError::Failed.into()),
                    // It was an earlier search, which was cut short or never started.
                    Err(TryRecvError::Empty) => {}
                },
                Ok(Signal::End) => return Ok(None),
                Ok(Signal::Closed(at)) => self.closing_at = Some(at + CLOSING_TIME),
                Err(_) => break running.conclude(StoppedBy::Shutdown)?,
            }
        };
        Ok(Some(report))
    }

    fn engine(&mut self, options: EngineOptions) -> Result<&Engine, Refusal> {
        // The old table goes before the new one comes, or both would count against the memory.
        let kept = self.engine.take().filter(|(_, old)| *old == options);
        let engine = match kept {
            Some((engine, _)) => engine,
            None => Engine::new(&options)?,
        };
        Ok(&self.engine.insert((engine, options)).0)
    }
}

/// Signals when it is dropped, so that a search that panics is not waited for.
struct Courier<R> {
    result: Option<Sender<R>>,
    signaller: Sender<Signal>,
}

impl<R> Courier<R> {
    fn deliver(self, report: R) {
        if let Some(result) = &self.result {
            let _ = result.send(report);
        }
    }
}

impl<R> Drop for Courier<R> {
    fn drop(&mut self) {
        self.result = None;
        let _ = self.signaller.send(Signal::Finished);
    }
}
