//! What a move's cost is called, how accurately a side played, and which move decided the game.

use super::duty::Duty;
use super::scale::standing;
use crate::game::{Color, Position, Status};
use crate::search::Line;

/// The least cost of each kind of error.
const INACCURACY: f64 = 0.05;
const MISTAKE: f64 = 0.10;
const BLUNDER: f64 = 0.20;
const MOST_RELATIVE_ERROR: f64 = 3.0;
/// The plies of a five, an open four or a double threat: a win that any player should take.
const PLAIN_WIN: i32 = 5;
/// A mean cost of this much divides the accuracy by e, ...
const ACCURACY_STEP: f64 = 0.1;
/// ... and no one move counts for more than this, so that a game is not judged by its worst alone.
const MOST_COUNTED: f64 = 0.5;

/// How a move compares with the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    /// None is better.
    Best,
    /// It costs less than an inaccuracy.
    Good,
    /// It costs a little.
    Inaccuracy,
    /// It costs more.
    Mistake,
    /// It costs much.
    Blunder,
    /// It leaves a five unplayed, or a proved win for a move that is a mistake or worse.
    MissedWin,
}

/// One move of a game. Both scores are the mover's.
#[derive(Clone, Debug, PartialEq)]
pub struct ReviewedMove {
    /// Its number, from 1. Passes are counted.
    pub ply: usize,
    /// Who played it.
    pub side: Color,
    /// The move played.
    pub played: Line,
    /// The best move, which never scores less.
    pub best: Line,
    /// The depth at which the best move was found.
    pub depth: u32,
    /// Whether it was placed under an opening rule, where the best move is not the aim.
    pub is_in_opening: bool,
    /// How it dealt with the threats on the board.
    pub duty: Duty,
}

impl ReviewedMove {
    /// The win rate that the move gave away.
    pub fn loss(&self) -> f64 {
        (self.best.score.win_rate() - self.played.score.win_rate()).max(0.0)
    }

    /// How much worse than the best it is, on the [scale](super::scale) that the verdicts go by.
    pub fn cost(&self) -> f64 {
        if self.played.point == self.best.point {
            return 0.0;
        }
        let [best, played] = [&self.best, &self.played].map(|it| standing(it.score));
        let least = match (self.duty, win(&self.best), win(&self.played)) {
            (Duty::IgnoredFour | Duty::Fouled, ..) => BLUNDER,
            (Duty::IgnoredThree, ..) | (_, Some(1), _) | (_, Some(..=PLAIN_WIN), None) => MISTAKE,
            // A slower win is still a win.
            (_, _, Some(_)) => return (best - played).clamp(0.0, MISTAKE.next_down()),
            _ => 0.0,
        };
        (best - played).max(self.loss()).max(least)
    }

    /// Whether its side faced a four, had no five of its own, and blocked.
    pub fn is_forced(&self) -> bool {
        self.duty == Duty::BlockedFour
    }

    /// Whether its verdict would be another if its cost were off by this much. A cost is seldom off
    /// by more than a few times itself.
    pub(super) fn is_in_doubt(&self, error: f64) -> bool {
        let (cost, is_proved) = (self.cost(), |line: &Line| line.score.mate().is_some());
        let error = error.min(MOST_RELATIVE_ERROR * cost);
        let is_near = |threshold: &f64| (cost - threshold).abs() < error;
        !(is_proved(&self.best) && is_proved(&self.played))
            && [INACCURACY, MISTAKE, BLUNDER].iter().any(is_near)
    }

    /// How it compares with the best.
    pub fn verdict(&self) -> Verdict {
        match self.cost() {
            _ if self.is_in_opening => Verdict::Good,
            _ if self.played.point == self.best.point => Verdict::Best,
            MISTAKE.. if win(&self.best).is_some() && self.duty != Duty::IgnoredFour => {
                Verdict::MissedWin
            }
            BLUNDER.. => Verdict::Blunder,
            MISTAKE.. => Verdict::Mistake,
            INACCURACY.. => Verdict::Inaccuracy,
            _ => Verdict::Good,
        }
    }
}

/// The plies of a line's win, if that is proved.
fn win(line: &Line) -> Option<i32> {
    line.score.mate().filter(|&plies| plies > 0)
}

/// From 0 to 100, over a side's moves that are judged and not forced, if it has any.
pub fn accuracy(side: Color, moves: &[ReviewedMove]) -> Option<f64> {
    let counted = moves.iter().filter(|it| it.side == side && !it.is_in_opening && !it.is_forced());
    let costs = Vec::from_iter(counted.map(|it| it.cost().min(MOST_COUNTED)));
    let mean = (!costs.is_empty()).then(|| costs.iter().sum::<f64>() / costs.len() as f64)?;
    Some(100.0 * (-mean / ACCURACY_STEP).exp())
}

/// The worst move of the side that ends behind or, if that made no mistake, of the other.
/// There is none in a game without a mistake.
pub fn turning_point<'a>(game: &Position, moves: &'a [ReviewedMove]) -> Option<&'a ReviewedMove> {
    let last = moves.last()?;
    let behind = match game.status() {
        Status::Won(winner) => Some(!winner),
        Status::Drawn => None,
        Status::Ongoing if last.played.score.lead() < 0 => Some(last.side),
        Status::Ongoing => Some(!last.side),
    };
    // The loss counts again, since a game turns where it is lost and not where that is hastened.
    let weight = |it: &ReviewedMove| (Some(it.side) == behind, it.cost() + it.loss());
    let mistakes = moves.iter().filter(|reviewed| reviewed.verdict() >= Verdict::Mistake);
    mistakes.reduce(|worst, next| if weight(next) >= weight(worst) { next } else { worst })
}
