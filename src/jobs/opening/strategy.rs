//! What a protocol says of a turn: which positions to search, and what to make of the results.

use crate::game::{Color, PointSet, Position};
use crate::score::{Score, Value};
use crate::search::Line;

/// Within this value of level there is nothing to gain by taking a colour.
pub const BALANCED: Value = 30;

/// One turn of a protocol. The `lines` that it gets are as many as it asked for, best first.
pub trait Strategy: Send + 'static {
    type Action: Clone + Send + Sync;

    /// The candidates are searched in so many rounds, ...
    const ROUNDS: usize;
    /// ... each of which keeps the best one in so many, for a longer search.
    const KEPT_ONE_IN: usize;

    fn begin(&self, seed: u64) -> Next<Self::Action>;

    fn after_listing(&self, lines: &[Line], seed: u64) -> Next<Self::Action>;

    /// A candidate's cost to the player, and the decision if none costs less.
    fn judge(&self, candidate: &Position, lines: &[Line]) -> (Value, Decision<Self::Action>);
}

/// A step of the opening, and how Black stands after it, with the best offers and choice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decision<A> {
    pub action: A,
    pub score: Score,
}

/// What a turn needs next.
pub enum Next<A> {
    Decided(Decision<A>),
    /// A search of the turn's own position with this share of the time, for `after_listing`.
    List(Question, f64),
    /// Searches of so many candidates, for `judge`. Each is made only when its turn comes, since
    /// hundreds at once would keep another job from its time slice.
    Compare(usize, Box<dyn Fn(usize) -> Question + Send>),
}

impl<A> Next<A> {
    pub fn compare(candidates: impl IntoIterator<Item = Question>) -> Next<A> {
        let candidates = Vec::from_iter(candidates);
        Next::Compare(candidates.len(), Box::new(move |index| candidates[index].clone()))
    }
}

/// A search for the best few of some moves.
#[derive(Clone)]
pub struct Question {
    pub position: Position,
    pub moves: PointSet,
    pub lines: usize,
}

impl Question {
    pub fn best_move(position: Position) -> Question {
        Question { moves: position.board().empty_points(), position, lines: 1 }
    }
}

/// `score` is the side to move's.
pub fn for_black(position: &Position, score: Score) -> Score {
    if position.to_move() == Color::Black { score } else { score.for_the_opponent() }
}
