//! The move, or the move and its answer, after which a game stands nearest to a given value.

use web_time::Instant;

use super::rounds;
use super::strategy::{Decision, Next, Question, Strategy, for_black};
use crate::budget::Stats;
use crate::game::{Point, Position};
use crate::jobs::job::{Job, Plan, Resources};
use crate::play::{AnalysisError, Limits};
use crate::score::Value;
use crate::search::Line;

/// How many columns and rows a candidate may be from the nearest stone.
const SPREAD: usize = 3;
/// The answers to each candidate that are weighed, best first.
const ANSWERS: usize = 8;

/// Finds stones that make a game level, as one who sets an opening wants.
pub struct Balance {
    position: Position,
    /// The position after each move that is tried.
    candidates: Vec<Position>,
    with_answer: bool,
    /// For the side to move.
    target: Value,
    limits: Limits,
}

impl Balance {
    /// A move that ends the game, or leaves no answer, is not tried.
    pub fn new(
        position: &Position,
        with_answer: bool,
        target: Value,
        limits: &Limits,
    ) -> Result<Balance, AnalysisError> {
        limits.check()?;
        let is_near = |point: &Point| {
            let apart = position.stones().map(|(stone, _)| stone.distance(*point));
            apart.min().is_none_or(|distance| distance <= SPREAD)
        };
        let after = |point| {
            let mut after = position.clone();
            (after.play(point).is_ok() && after.has_a_move()).then_some(after)
        };
        let limits = Limits { distinct: true, ..limits.clone() };
        let points = limits.allowed_moves(position)?.into_iter().filter(is_near);
        let candidates = Vec::from_iter(points.filter_map(after));
        if candidates.is_empty() {
            return Err(AnalysisError::NoMoveLeft);
        }
        let limits = Limits { distinct: false, ..limits }.with_fixed_time();
        Ok(Balance { position: position.clone(), candidates, with_answer, target, limits })
    }
}

impl Job for Balance {
    type Output = (Decision<Vec<Point>>, Stats);

    fn plan(self, resources: &Resources, started: Instant) -> Plan<Self::Output> {
        let limits = self.limits.clone();
        rounds::plan(self, limits, resources, started)
    }
}

impl Strategy for Balance {
    type Action = Vec<Point>;

    const ROUNDS: usize = 3;
    const KEPT_ONE_IN: usize = 4;

    fn begin(&self, _: u64) -> Next<Vec<Point>> {
        Next::compare(self.candidates.iter().map(|candidate| {
            let answers = candidate.board().legal_points().count().min(ANSWERS);
            let lines = if self.with_answer { answers } else { 1 };
            Question { lines, ..Question::best_move(candidate.clone()) }
        }))
    }

    fn after_listing(&self, _: &[Line], seed: u64) -> Next<Vec<Point>> {
        self.begin(seed)
    }

    fn judge(&self, candidate: &Position, lines: &[Line]) -> (Value, Decision<Vec<Point>>) {
        let cost = |line: &&Line| (line.score.for_the_opponent().value() - self.target).abs();
        let line = lines.iter().min_by_key(cost).expect("a candidate has an answer");
        let mut action = candidate.moves()[self.position.moves().len()..].to_vec();
        action.extend(self.with_answer.then_some(line.point));
        (cost(&line), Decision { action, score: for_black(candidate, line.score) })
    }
}
