//! A progress bar on a terminal, and a plain line now and then anywhere else.

use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressFinish, ProgressStyle};

use crate::terminal::say;

const PLAIN_INTERVAL: Duration = Duration::from_secs(10);
const TEMPLATE: &str = "{bar:24} {pos}/{len} {prefix}, {eta} left  {wide_msg}";

/// How far a run has come. It writes to standard error.
pub struct Progress {
    bar: ProgressBar,
    last_line: Instant,
}

impl Progress {
    /// For `total` of `unit`, a plural, of which an earlier run has made `done`.
    pub fn new(unit: &'static str, done: usize, total: usize) -> Progress {
        if (1..total).contains(&done) {
            say(&format!("resuming after {done} {unit}"));
        }
        let bar = ProgressBar::new(total as u64)
            .with_style(ProgressStyle::with_template(TEMPLATE).expect("the template is valid"))
            .with_prefix(unit)
            .with_position(done as u64)
            .with_finish(ProgressFinish::AndClear);
        bar.reset_eta();
        Progress { bar, last_line: Instant::now() }
    }

    /// Prints a line above the bar.
    pub fn note(&self, line: &str) {
        self.bar.suspend(|| say(line));
    }

    /// Counts one more, and shows `status` beside the count.
    pub fn advance(&mut self, status: String) {
        let bar = &self.bar;
        bar.inc(1);
        if bar.is_hidden() && self.last_line.elapsed() >= PLAIN_INTERVAL {
            let (done, total) = (bar.position(), bar.length().unwrap_or_default());
            let left = HumanDuration(bar.eta());
            say(&format!("{done}/{total} {}, {left} left  {status}", bar.prefix()));
            self.last_line = Instant::now();
        }
        bar.set_message(status);
    }
}
