//! The search for a game's puzzles as a job.

use std::ops::RangeInclusive;
use std::sync::Arc;

use web_time::Instant;

use super::solvers::Solvers;
use crate::budget::{Budget, Context, Interrupt, Stats, StoppedBy};
use crate::eval::Weights;
use crate::game::{Point, Position, Threat};
use crate::jobs::job::{Job, Needs, Plan, Resources, Work};
use crate::jobs::proof_queue::ProofQueue;
use crate::play::{AnalysisError, Limits};
use crate::solve::{Proof, Prover, SoleWin, WinKind};

/// A position is left if one part in this many of its nodes finds no win. Most have none, and to
/// prove that is slow.
const FIRST_WIN_DIVISOR: u64 = 32;

/// Looks for puzzles in every position of a game.
pub struct FindPuzzles {
    game: Position,
    kind: Option<WinKind>,
    plies: RangeInclusive<usize>,
    limits: Limits,
}

/// A position in which exactly one move starts the quickest forced win.
#[derive(Clone)]
pub struct Puzzle {
    pub position: Position,
    pub solution: SoleWin,
    /// From 0 to 100.
    pub difficulty: u8,
    /// The game's move, unless it ends here.
    pub played: Option<Point>,
}

impl Puzzle {
    /// Whether the game went on with its answer.
    pub fn was_found(&self) -> bool {
        self.played == Some(self.solution.line[0])
    }
}

pub struct Puzzles {
    /// In the order of play.
    pub puzzles: Vec<Puzzle>,
    /// The plies after which a win was found but not settled, or that the time did not reach.
    pub unsettled: Vec<usize>,
    pub stats: Stats,
}

impl FindPuzzles {
    /// The limits' time is for the whole game, and their nodes for each position. With no `kind` any
    /// win counts, and a puzzle gets the narrowest kind that wins as soon.
    pub fn new(
        game: &Position,
        kind: Option<WinKind>,
        plies: RangeInclusive<usize>,
        limits: &Limits,
    ) -> Result<FindPuzzles, AnalysisError> {
        limits.check()?;
        Ok(FindPuzzles { game: game.clone(), kind, plies, limits: limits.clone() })
    }
}

impl Job for FindPuzzles {
    type Output = Puzzles;

    fn plan(self, resources: &Resources, started: Instant) -> Plan<Puzzles> {
        let positions = self.game.moves().len() + usize::from(self.game.has_a_move());
        let needs = Needs::of(&self.limits, resources, 2 * positions.max(1));
        let work = Mining {
            weights: resources.weights(self.game.rule()),
            resources: resources.clone(),
            budget: Arc::new(Budget::new(started, self.limits.time_allowed(), None)),
            // Most wins are near the end, and their proofs serve the positions before them.
            queue: ProofQueue::new((0..positions).rev()),
            job: self,
        };
        Plan::new(needs, work, Mining::result)
    }
}

/// What came of one position.
enum Finding {
    Puzzle(Box<Puzzle>),
    Nothing,
    Unsettled,
}

struct Mining {
    job: FindPuzzles,
    weights: Arc<Weights>,
    resources: Resources,
    budget: Arc<Budget>,
    /// By the number of the game's stones that have been played.
    queue: ProofQueue<usize, Finding>,
}

impl Mining {
    /// `None` if the position deserves a larger quota.
    fn attempt(&self, index: usize, quota: &Budget, context: Context) -> Option<Finding> {
        let FindPuzzles { game, kind, plies, limits } = &self.job;
        let played = game.moves().get(index).copied();
        let position = if played.is_some() { game.before(index) } else { game.clone() };
        // To block a four is no puzzle.
        if position.board().has(Threat::Five, !position.to_move()) {
            return Some(Finding::Nothing);
        }
        let (nodes, most_nodes) = (quota.nodes_left(), self.resources.nodes(limits));
        let is_spent = |most| quota.nodes_left() == 0 && nodes >= most;
        let mut prover =
            Prover::new(&position, &self.weights, quota, context).within(Some(*plies.end()));
        let outcome = match prover.next_win(kind.unwrap_or_default()) {
            Proof::Win { plies, line } => {
                self.puzzle(&position, (line[0], plies), played, prover, context)
            }
            Proof::NoWin => Ok(None),
            Proof::Unknown => {
                return is_spent(most_nodes / FIRST_WIN_DIVISOR).then_some(Finding::Nothing);
            }
        };
        match outcome {
            Ok(puzzle) => Some(puzzle.map_or(Finding::Nothing, |it| Finding::Puzzle(it.into()))),
            // The quotas double, so the earlier ones came to as much as this.
            Err(Interrupt) => is_spent(most_nodes / 2).then_some(Finding::Unsettled),
        }
    }

    /// Goes on from the first win that the prover has found.
    fn puzzle(
        &self,
        position: &Position,
        (mut first, mut plies): (Point, usize),
        played: Option<Point>,
        mut prover: Prover,
        context: Context,
    ) -> Result<Option<Puzzle>, Interrupt> {
        let kind = self.job.kind.unwrap_or_default();
        loop {
            if !self.job.plies.contains(&plies) {
                return Ok(None);
            }
            match prover.next_win(kind) {
                Proof::Win { plies: fewer, line } => (first, plies) = (line[0], fewer),
                Proof::NoWin => break,
                Proof::Unknown => return Err(Interrupt),
            }
        }
        let Some(mut solution) = prover.sole_win(kind, first, plies)? else { return Ok(None) };
        let mut solvers = Solvers::new(position, &self.resources, &self.budget, context);
        if kind == WinKind::Vct && solvers.has_rival(first, plies)? {
            return Ok(None);
        }
        solution.kind = self.job.kind.unwrap_or(solution.kind);
        let difficulty = solvers.difficulty(first)?;
        Ok(Some(Puzzle { position: position.clone(), solution, difficulty, played }))
    }

    fn result(&self) -> Puzzles {
        let (game, mut puzzles, mut unsettled) = (&self.job.game, Vec::new(), Vec::new());
        for (index, finding) in self.queue.results() {
            match finding {
                Some(Finding::Puzzle(puzzle)) => puzzles.push(Puzzle::clone(puzzle)),
                Some(Finding::Nothing) => {}
                _ if index == game.moves().len() => unsettled.push(game.plies().len()),
                Some(Finding::Unsettled) | None => unsettled.push(game.plies_before(index)),
            }
        }
        puzzles.reverse();
        unsettled.reverse();
        Puzzles { puzzles, unsettled, stats: self.stats() }
    }
}

impl Work for Mining {
    fn budget(&self) -> &Budget {
        &self.budget
    }

    fn run(&self, context: Context) {
        self.budget.count_thread(|| {
            let attempt = |index, quota: &Budget| self.attempt(index, quota, context);
            if self.queue.work(&self.budget, context, || self.queue.is_settled(), attempt) {
                self.budget.stop(StoppedBy::Decided);
            }
        });
    }

    fn stats(&self) -> Stats {
        let plies = self.queue.results().filter_map(|(_, finding)| match finding? {
            Finding::Puzzle(puzzle) => Some(puzzle.solution.line.len() as u32),
            Finding::Nothing | Finding::Unsettled => None,
        });
        self.budget.stats(plies.max().unwrap_or(0))
    }
}
