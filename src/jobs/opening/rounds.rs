//! A turn as a batch of searches: one that lists the candidates, then successive halving of those.

use web_time::Instant;

use super::strategy::{Decision, Next, Question, Strategy};
use crate::budget::{Budget, Stats};
use crate::game::Position;
use crate::jobs::analysis::Analysis;
use crate::jobs::batch::{Batch, Queue, time_for};
use crate::jobs::job::{Needs, Plan, Resources, Work};
use crate::play::{Limits, Skill, random_seed};
use crate::score::Value;
use crate::search::{Line, Root};

/// The last search ends this far through the time left, so that its result is in before the deadline.
const LAST_SHARE: f64 = 0.95;
/// The candidates that a guess compares, which is all those that an opponent can offer.
const GUESSED: usize = 10;
/// More searches than any turn has.
const MOST_SEARCHES: usize = 400;

/// Plans a turn. Until a stage's searches have ended, the static evaluation's decision stands.
pub fn plan<S: Strategy>(
    strategy: S,
    limits: Limits,
    resources: &Resources,
    started: Instant,
) -> Plan<(Decision<S::Action>, Stats)> {
    let (needs, time) = (Needs::of(&limits, resources, MOST_SEARCHES), limits.time_allowed());
    // Another round would only repeat a lower level's searches.
    let rounds_left = if limits.is_weakened() { 1 } else { S::ROUNDS };
    let mut rounds = Rounds {
        strategy,
        seed: limits.seed.unwrap_or_else(random_seed),
        limits: Limits { seed: None, move_only: false, proves_threats: false, ..limits },
        resources: resources.clone(),
        stage: None,
        started: 0,
        judged: Vec::new(),
        rounds_left,
    };
    let first = rounds.follow(rounds.strategy.begin(rounds.seed));
    Plan::new(needs, Batch::new(rounds, resources, started, time), move |batch| {
        (batch.items().last().unwrap_or(&first).clone(), batch.stats())
    })
}

struct Rounds<S: Strategy> {
    strategy: S,
    seed: u64,
    limits: Limits,
    resources: Resources,
    stage: Option<Next<S::Action>>,
    /// How many of this stage's searches have started, and what those that have ended found.
    started: usize,
    judged: Vec<(Value, Decision<S::Action>, Question)>,
    rounds_left: usize,
}

impl<S: Strategy> Rounds<S> {
    /// Goes on to a stage, and guesses its outcome.
    fn follow(&mut self, next: Next<S::Action>) -> Decision<S::Action> {
        let guess = self.guess(&next);
        (self.stage, self.started) = (Some(next), 0);
        guess
    }

    fn guess(&self, next: &Next<S::Action>) -> Decision<S::Action> {
        let lines = |question: &Question| self.filled(question, Vec::new());
        match next {
            Next::Decided(decision) => decision.clone(),
            Next::List(it, _) => self.guess(&self.strategy.after_listing(&lines(it), self.seed)),
            Next::Compare(count, candidate) => {
                let candidates = (0..GUESSED.min(*count)).map(candidate);
                let judged = candidates.map(|it| self.strategy.judge(&it.position, &lines(&it)));
                judged.min_by_key(|&(cost, _)| cost).expect("there is a candidate").1
            }
        }
    }

    /// The lines to decide by. If time cut the first iteration short, the policy makes up their number.
    fn filled(&self, question: &Question, mut lines: Vec<Line>) -> Vec<Line> {
        if lines.len() < question.lines {
            let weights = self.resources.weights(question.position.rule());
            let mut root = Root::new(&question.position, &weights, None);
            let others = question.moves - lines.iter().map(|line| line.point).collect();
            let score =
                lines.last().map_or_else(|| root.best_guess(others).score, |last| last.score);
            let moves = root.moves(others, false).into_iter().take(question.lines - lines.len());
            lines.extend(moves.map(|it| Line::new(score, vec![it.point])));
        }
        lines
    }

    /// Keeps the best candidates for another round, and gives the very best one's decision.
    fn end_round(&mut self) -> Decision<S::Action> {
        self.judged.sort_by_key(|&(cost, ..)| cost);
        let (decision, kept) =
            (self.judged[0].1.clone(), self.judged.len().div_ceil(S::KEPT_ONE_IN));
        let kept = Next::compare(self.judged.drain(..).take(kept).map(|(.., question)| question));
        self.rounds_left -= 1;
        (self.stage, self.started) = ((self.rounds_left > 0).then_some(kept), 0);
        decision
    }
}

impl<S: Strategy> Queue for Rounds<S> {
    type Tag = Question;
    type Item = Decision<S::Action>;

    fn next(&mut self, budget: &Budget) -> Option<(Question, Position, Limits)> {
        let (question, left, share) = match self.stage.as_ref()? {
            Next::List(question, share) if self.started == 0 => (question.clone(), 1, *share),
            Next::Compare(count, candidate) if self.started < *count => {
                // Each round gets the same time.
                let left = count - self.started;
                let share = left as f64 / (left + (self.rounds_left - 1) * count) as f64;
                (candidate(self.started), left, share)
            }
            _ => return None,
        };
        self.started += 1;
        // A lower level is counted in depth and nodes, and misjudges the lines afterwards.
        let limits = match self.limits.is_weakened() {
            true => Limits {
                depth: Some(self.limits.depth_allowed()),
                ..Limits::nodes(self.limits.nodes_allowed())
            },
            false => {
                Limits { time: time_for(budget, left, share * LAST_SHARE), ..self.limits.clone() }
            }
        };
        let limits = Limits {
            lines: question.lines,
            exclude: Vec::from_iter(question.position.board().empty_points() - question.moves),
            ..limits
        };
        Some((question.clone(), question.position, limits))
    }

    fn record(&mut self, question: Question, analysis: Analysis) -> Option<Self::Item> {
        let mut lines = self.filled(&question, analysis.lines);
        Skill::new(self.limits.level, Some(self.seed), &question.position.board())
            .misjudge(&mut lines);
        let Some(Next::Compare(count, _)) = self.stage else {
            return Some(self.follow(self.strategy.after_listing(&lines, self.seed)));
        };
        let (cost, decision) = self.strategy.judge(&question.position, &lines);
        self.judged.push((cost, decision, question));
        (self.judged.len() == count).then(|| self.end_round())
    }
}
