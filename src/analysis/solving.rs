//! The prover as a job.

use std::time::Instant;

use super::log::Log;
use super::{Job, Needs};
use crate::eval::Weights;
use crate::game::{Point, Position};
use crate::search::{Limits, Meter, Stats, StoppedBy, Table};
use crate::solve::{Finding, Kind, Prover};

/// Each win is at least two plies shorter than the last.
const MOST_FINDINGS: usize = Point::SLOTS / 2;

/// Looks for a win of the side to move's, and then for shorter ones until a limit is reached.
pub struct Solving {
    position: Position,
    kind: Kind,
    meter: Meter,
    findings: Log<Finding>,
}

/// The shortest win found, or why there is none.
pub struct Solution {
    /// What is known.
    pub finding: Finding,
    /// Its `depth` is the win's plies.
    pub stats: Stats,
}

impl Solving {
    /// The prover has one thread.
    pub const NEEDS: Needs = Needs::Threads(1);

    /// Of the limits it takes the nodes, and the time, which counts from `arrived`.
    pub fn new(position: &Position, kind: Kind, limits: &Limits, arrived: Instant) -> Solving {
        Solving {
            position: position.clone(),
            kind,
            meter: Meter::new(arrived, limits.time_allowed(), limits.nodes),
            findings: Log::with_room_for(MOST_FINDINGS),
        }
    }

    fn prove(&self, table: &Table, may_stay: &dyn Fn() -> bool) {
        let weights = Weights::builtin(self.position.rule());
        let mut prover =
            Prover::new(&self.position, self.kind, &weights, table, &self.meter, may_stay);
        loop {
            match prover.next_win() {
                Finding::Unknown => return,
                Finding::NoWin => break,
                win => self.findings.push(win),
            }
        }
        if self.findings.items().next().is_none() {
            self.findings.push(Finding::NoWin);
        }
        self.meter.stop(StoppedBy::Decided);
    }
}

impl Job for Solving {
    type Report = Solution;

    fn work(&self, table: &Table, may_stay: &dyn Fn() -> bool) {
        self.meter.attend(|| self.prove(table, may_stay));
    }

    fn stop(&self, why: StoppedBy) {
        self.meter.stop(why);
    }

    fn report(&self) -> Solution {
        let finding = self.findings.items().last().cloned().unwrap_or(Finding::Unknown);
        Solution { stats: self.meter.stats(finding.plies().unwrap_or(0) as u32), finding }
    }

    fn stats(&self) -> Stats {
        self.meter.stats(self.findings.items().last().and_then(Finding::plies).unwrap_or(0) as u32)
    }
}
