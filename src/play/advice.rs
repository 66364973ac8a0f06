//! Whether a game is worth playing on.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::budget::{Budget, Context};
use crate::eval::Weights;
use crate::game::{Board, Move, Position};
use crate::score::{INFINITE, Score, Value};
use crate::search::Search;
use crate::solve::{Proof, Prover, WinKind};

/// The chance of a draw from which one is offered, once half of the board is full.
const DRAWN: f64 = 0.95;
/// A look stops at a move of this value. It then misses a fifth of the losses that it could prove,
/// and takes a quarter of the time. At -200 it misses a twelfth, but a beginner's move is too dear.
const HOLDS: Value = -500;

/// What the side to move should do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Advice {
    Play,
    /// Only where it is proved, or late in a game with no forced win on the board.
    OfferDraw,
    /// Only where the loss is proved: a score, however bad, can be wrong.
    Resign,
}

/// Gives the advice in one position, on any of its search's threads.
pub struct Adviser {
    /// Whether neither side has room for a five.
    is_dead: bool,
    /// After the opponent's pass, another would end the game.
    can_draw_by_a_pass: bool,
    /// For the prover, if the game is so late that a level score would call for a draw.
    proof_budget: Option<Budget>,
    has_asked_prover: AtomicBool,
    has_no_win: AtomicBool,
}

impl Adviser {
    pub fn new(
        position: &Position,
        board: &Board,
        weights: &Weights,
        budget: impl FnOnce() -> Budget,
    ) -> Adviser {
        let (is_dead, is_late) =
            (board.is_dead(), 2 * board.empty_count() <= board.size().get().pow(2));
        let may_be_drawn = is_late && !is_dead && is_drawn(Score::level(weights.curve(board)));
        Adviser {
            is_dead,
            can_draw_by_a_pass: position.plies().last() == Some(&Move::Pass),
            proof_budget: may_be_drawn.then(budget),
            has_asked_prover: AtomicBool::new(false),
            has_no_win: AtomicBool::new(false),
        }
    }

    /// The value at which a look for advice can stop, since the advice will be to play on. `None`
    /// if no look is needed: a short proof of a loss needs a threat on the board.
    pub fn enough_to_play_on(&self, board: &Board) -> Option<Value> {
        if self.proof_budget.is_some() {
            return Some(INFINITE);
        }
        (board.defence().is_some() || board.may_have_a_four(!board.to_move())).then_some(HOLDS)
    }

    /// Asks the prover, where a draw may be offered. A search can miss a long win.
    pub fn rule_out_a_win(&self, search: &Search, context: Context) {
        if let Some(budget) = &self.proof_budget
            && !self.has_asked_prover.swap(true, Relaxed)
        {
            let mut prover = Prover::new(&search.position, &search.weights, budget, context);
            self.has_no_win.store(prover.next_win(WinKind::Vct) == Proof::NoWin, Relaxed);
        }
    }

    /// `score` is the position's at full strength, with every move allowed, if it was looked for.
    pub fn advice(&self, score: Option<Score>) -> Advice {
        let is_lost = score.and_then(Score::mate).is_some_and(|plies| plies < 0);
        let looks_drawn = self.has_no_win.load(Relaxed) && score.is_some_and(is_drawn);
        if self.is_dead || looks_drawn || is_lost && self.can_draw_by_a_pass {
            Advice::OfferDraw
        } else if is_lost {
            Advice::Resign
        } else {
            Advice::Play
        }
    }
}

fn is_drawn(score: Score) -> bool {
    score.wdl().draw >= DRAWN
}
