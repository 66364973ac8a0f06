//! Whether a game is worth playing on.

use super::wdl::Drawishness;
use crate::game::Board;
use crate::score::{DRAW, INFINITE, Score, Value};

/// The chance of a draw from which one is offered.
const DRAWN: f64 = 0.95;
/// A side that has a move of this value is hardly ever proved lost by a short search.
const HOLDS: Value = -500;

/// What the side to move should do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Advice {
    Play,
    OfferDraw,
    /// Only where the loss is proved: a score, however bad, can be wrong.
    Resign,
}

impl Advice {
    /// The value at which a look for advice can stop, since the advice will be to play on. `None`
    /// if that is plain with no look: a short proof of a loss needs a threat on the board.
    pub fn enough_to_play_on(board: &Board, drawishness: Drawishness) -> Option<Value> {
        if Advice::of(Score(DRAW), drawishness) != Advice::Play {
            return Some(INFINITE);
        }
        (board.defence().is_some() || board.may_have_a_four(!board.to_move())).then_some(HOLDS)
    }

    /// `score` is the position's at full strength, with every move allowed.
    pub fn of(score: Score, drawishness: Drawishness) -> Advice {
        if score.mate().is_some_and(|plies| plies < 0) {
            Advice::Resign
        } else if drawishness.wdl(score).draw >= DRAWN {
            Advice::OfferDraw
        } else {
            Advice::Play
        }
    }
}
