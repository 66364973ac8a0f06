//! Jobs that the manager can cut short, by asking or by leaving.

use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use super::refusal::Refusal;
use crate::engine::{Engine, EngineOptions};
use crate::jobs::Plan;

/// A script's input closes before its moves are answered, so they get this long in all.
const CLOSING_TIME: Duration = Duration::from_millis(500);
/// How often a search looks whether it is to stop, and shows what it has found.
const POLL: Duration = Duration::from_millis(10);

/// What the manager says during a search.
pub enum Signal {
    /// At this time it asked for the moves that it was waiting for.
    Stop(Instant),
    /// It sent `END`.
    End,
    /// The input closed at this time.
    Closed(Instant),
}

pub struct Thinker {
    /// Kept, with its table, for as long as the options stay the same.
    engine: Option<(Engine, EngineOptions)>,
    signals: Receiver<Signal>,
    closing_at: Option<Instant>,
    stopped_at: Option<Instant>,
}

impl Thinker {
    pub fn new(signals: Receiver<Signal>) -> Thinker {
        Thinker { engine: None, signals, closing_at: None, stopped_at: None }
    }

    /// The first engine derives the rules' tables, which is best done off the clock. The options
    /// usually come later, so this is the smallest there is.
    pub fn warm_up(&mut self) -> Result<(), Refusal> {
        if self.engine.is_none() {
            self.engine(EngineOptions::sized(1, 1))?;
        }
        Ok(())
    }

    /// Lets go of the table, so that the next job has an empty one.
    pub fn forget(&mut self) {
        if let Some((engine, _)) = self.engine.take() {
            engine.close();
        }
    }

    /// Runs a job that was `asked` for then on all the threads, and lets it be watched. `None` if the manager has sent `END`.
    pub fn think<T>(
        &mut self,
        options: EngineOptions,
        (plan, asked): (Plan<T>, Instant),
        mut watch: impl FnMut(&T),
    ) -> Result<Option<T>, Refusal> {
        let handle = self.engine(options)?.start(plan)?;
        loop {
            for signal in self.signals.try_iter() {
                match signal {
                    Signal::End => return Ok(None),
                    Signal::Stop(at) => self.stopped_at = Some(at),
                    Signal::Closed(at) => self.closing_at = Some(at + CLOSING_TIME),
                }
            }
            let is_cut_short = self.stopped_at >= Some(asked)
                || self.closing_at.is_some_and(|at| at <= Instant::now());
            let is_over = is_cut_short || handle.wait_timeout(POLL);
            let result = handle.progress()?;
            watch(&result);
            if is_over {
                return Ok(Some(result));
            }
        }
    }

    fn engine(&mut self, options: EngineOptions) -> Result<&Engine, Refusal> {
        // The old table goes before the new one comes, or both would count against the memory.
        if self.engine.as_ref().is_some_and(|(_, old)| *old != options) {
            self.forget();
        }
        let engine = match self.engine.take() {
            Some((engine, _)) => engine,
            None => Engine::new(&options)?,
        };
        Ok(&self.engine.insert((engine, options)).0)
    }
}
