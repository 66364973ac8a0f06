//! Which moves hold against the opponent's forced wins.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use web_time::Instant;

use super::job::{Job, Needs, Plan, Resources, Work};
use super::proof_queue::ProofQueue;
use crate::budget::{Budget, Context, Stats, StoppedBy};
use crate::eval::Weights;
use crate::game::{Point, PointSet, Position};
use crate::play::{AnalysisError, Limits};
use crate::solve::{Proof, Prover, WinKind};

/// The win that would follow a pass gets one part in this many of the budget.
const PASS_DIVISOR: u32 = 2;

/// Asks of each legal move whether the opponent then has a win of one kind.
pub struct FindDefences {
    position: Position,
    kind: WinKind,
    limits: Limits,
    moves: PointSet,
}

/// What is known of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// The opponent then wins in so many plies, at most.
    Loses(usize),
    Holds,
    Unknown,
}

pub struct Defences {
    pub kind: WinKind,
    /// Every legal move, row by row from the top.
    pub moves: Vec<(Point, Outcome)>,
    pub stats: Stats,
}

impl FindDefences {
    pub fn new(
        position: &Position,
        kind: WinKind,
        limits: &Limits,
    ) -> Result<FindDefences, AnalysisError> {
        limits.check()?;
        let has_a_move = position.has_a_move();
        let moves = if has_a_move { limits.allowed_moves(position)? } else { PointSet::EMPTY };
        Ok(FindDefences { position: position.clone(), kind, limits: limits.clone(), moves })
    }
}

impl Job for FindDefences {
    type Output = Defences;

    fn plan(self, resources: &Resources, started: Instant) -> Plan<Defences> {
        let FindDefences { position, kind, limits, moves } = self;
        let mut after_pass = position.clone();
        let work = Defending {
            // Wins by fours are too quick to be worth sharing.
            after_pass: (kind == WinKind::Vct && after_pass.pass().is_ok()).then_some(after_pass),
            weights: resources.weights(position.rule()),
            budget: resources.budget(&limits, started),
            queue: ProofQueue::new(moves),
            has_begun: AtomicBool::new(false),
            position,
            kind,
            limits: limits.clone(),
        };
        Plan::new(Needs::of(&limits, resources, 1), work, Defending::result)
    }
}

struct Defending {
    position: Position,
    kind: WinKind,
    limits: Limits,
    /// The win in this position is the threat, and is tried first after each move.
    after_pass: Option<Position>,
    weights: Arc<Weights>,
    budget: Arc<Budget>,
    queue: ProofQueue<Point, Outcome>,
    has_begun: AtomicBool,
}

impl Defending {
    fn result(&self) -> Defences {
        let known = |(point, outcome): (_, Option<&Outcome>)| {
            (point, outcome.copied().unwrap_or(Outcome::Unknown))
        };
        Defences {
            kind: self.kind,
            moves: self.queue.results().map(known).collect(),
            stats: self.stats(),
        }
    }

    fn prove_threat(&self, after_pass: &Position, context: Context) {
        // A share of the time would make the result depend on the machine's speed.
        let time = self.budget.time_left().filter(|_| !self.limits.deterministic);
        let nodes = self.budget.nodes_left() / u64::from(PASS_DIVISOR);
        let part = self.budget.child(time.map(|left| left / PASS_DIVISOR), Some(nodes));
        Prover::new(after_pass, &self.weights, &part, context)
            .within(self.limits.max_plies)
            .next_win(self.kind);
    }

    fn attempt(&self, point: Point, budget: &Budget, context: Context) -> Option<Outcome> {
        let mut after = self.position.clone();
        after.play(point).expect("the move is legal");
        let mut prover =
            Prover::new(&after, &self.weights, budget, context).within(self.limits.max_plies);
        if let Some(plies) = self.after_pass.as_ref().and_then(|twin| prover.replay(twin)) {
            return Some(Outcome::Loses(plies));
        }
        match prover.next_win(self.kind) {
            Proof::Win { plies, .. } => Some(Outcome::Loses(plies)),
            Proof::NoWin => Some(Outcome::Holds),
            Proof::Unknown => None,
        }
    }
}

impl Work for Defending {
    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn run(&self, context: Context) {
        self.budget.count_thread(|| {
            if let Some(after_pass) = &self.after_pass
                && !self.has_begun.swap(true, Relaxed)
            {
                self.prove_threat(after_pass, context);
            }
            let attempt = |point, budget: &Budget| self.attempt(point, budget, context);
            if self.queue.work(&self.budget, context, || self.queue.is_settled(), attempt) {
                self.budget.stop(StoppedBy::Decided);
            }
        });
    }

    fn stats(&self) -> Stats {
        let plies =
            |(_, outcome)| if let Some(&Outcome::Loses(plies)) = outcome { plies } else { 0 };
        self.budget.stats(self.queue.results().map(plies).max().unwrap_or(0) as u32)
    }
}
