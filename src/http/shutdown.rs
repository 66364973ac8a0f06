//! How the server stops: it says so, serves on for a moment, then has its searches answer.

use std::io;
use std::time::Duration;

use tokio::sync::watch;

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Serving,
    /// Not ready, but still serving what a balancer sends before it notices.
    Draining,
    /// Searches answer with what they have, and no more start.
    Closing,
}

pub struct Shutdown(watch::Sender<Phase>);

impl Shutdown {
    pub fn new() -> Shutdown {
        Shutdown(watch::Sender::new(Phase::Serving))
    }

    pub fn has_begun(&self) -> bool {
        *self.0.borrow() != Phase::Serving
    }

    pub fn is_closing(&self) -> bool {
        *self.0.borrow() == Phase::Closing
    }

    pub async fn closing(&self) {
        // It fails only if the sender is gone, and that is borrowed here.
        let _ = self.0.subscribe().wait_for(|&phase| phase == Phase::Closing).await;
    }

    /// Waits for a signal and goes through the phases. A second signal cuts the drain short.
    pub async fn follow(&self, mut signals: Signals, drain: Duration) {
        signals.next().await;
        self.0.send_replace(Phase::Draining);
        tracing::info!("stopping in {} ms", drain.as_millis());
        let _ = tokio::time::timeout(drain, signals.next()).await;
        self.0.send_replace(Phase::Closing);
    }
}

/// The signals that ask a program to stop. They are caught from when this is made.
#[cfg(unix)]
pub struct Signals([tokio::signal::unix::Signal; 2]);

#[cfg(unix)]
impl Signals {
    pub fn catch() -> io::Result<Signals> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Signals([signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?]))
    }

    async fn next(&mut self) {
        let [terminate, interrupt] = &mut self.0;
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    }
}

#[cfg(windows)]
pub struct Signals(tokio::signal::windows::CtrlC);

#[cfg(windows)]
impl Signals {
    pub fn catch() -> io::Result<Signals> {
        tokio::signal::windows::ctrl_c().map(Signals)
    }

    async fn next(&mut self) {
        self.0.recv().await;
    }
}
