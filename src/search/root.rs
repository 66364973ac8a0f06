//! A worker at the root: it takes moves from the split until the search is over.

use super::PLY;
use super::score::{INFINITE, Value, is_open, shifted};
use super::settings::{Profile, Technique};
use super::split::{Outcome, Task};
use super::worker::{Interrupt, Worker};

impl<P: Profile> Worker<'_, P> {
    pub fn run(mut self) {
        let split = self.search.split();
        while !self.is_dismissed() {
            let Some(task) = split.claim() else {
                std::thread::yield_now();
                continue;
            };
            self.task = Some(task);
            let outcome = self.search_task(task);
            while self.ply() > 0 {
                self.undo();
            }
            // Before the outcome, which may end the search and have its nodes read.
            self.report_progress();
            match outcome {
                Ok(outcome) => self.search.finish(task, outcome),
                Err(Interrupt::Overtaken) => {}
                Err(Interrupt::Dismissed) => return split.abandon(task),
            }
        }
    }

    /// Finds a root move's exact value, or that it is not among the best.
    fn search_task(&mut self, task: Task) -> Result<Outcome, Interrupt> {
        let split = self.search.split();
        let depth = (task.depth as i32 - 1) * PLY;
        let (with_whim, without) = (|v| shifted(v, task.whim), |v| shifted(v, -task.whim));
        let alpha = || without(split.alpha());
        let mut expected = task.expected.map(without);
        if !task.is_leading && self.uses(Technique::NullWindows) {
            let alpha = alpha();
            let reduction = self.reduction(depth + PLY, task.number, task.deficit, 0);
            let value = self.test_move(task.point, alpha, depth, reduction)?;
            if value <= alpha {
                return Ok(Outcome::AtMost(with_whim(value)));
            }
            expected = Some(value);
        }

        let mut width = self.settings().aspiration_window.max(1);
        loop {
            // Other workers may have raised it meanwhile.
            let alpha = alpha();
            let beta = self.ceiling(expected.map(|value| value.max(alpha)), width);
            let value = self.search_move::<true>(task.point, alpha, beta, depth)?;
            if value <= alpha {
                return Ok(Outcome::AtMost(with_whim(value)));
            }
            if value < beta {
                self.adopt_variation(task.point);
                return Ok(Outcome::Exact(with_whim(value), self.frame().pv.clone()));
            }
            (expected, width) = (Some(value), 3 * width);
        }
    }

    /// The upper edge of the aspiration window.
    fn ceiling(&self, expected: Option<Value>, width: Value) -> Value {
        let expected = expected.filter(|&value| self.uses(Technique::Aspiration) && is_open(value));
        expected.map(|value| value + width).filter(|&beta| is_open(beta)).unwrap_or(INFINITE)
    }
}
