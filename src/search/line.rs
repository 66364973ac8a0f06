//! What a search has found of one move.

use crate::game::{Point, Tags};
use crate::score::Score;

/// One move, with its score and the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The move.
    pub point: Point,
    /// Its worth to the side that plays it. For a single line whose move has only just overtaken
    /// the best, this is what it is worth at least, by the search so far.
    pub score: Score,
    /// The principal variation, starting with the move. With a mate it ends in the five.
    pub pv: Vec<Point>,
    pub(crate) tags: Tags,
}

impl Line {
    /// The line of a variation's first move, with no tags yet.
    pub(crate) fn new(score: Score, pv: Vec<Point>) -> Line {
        Line { point: pv[0], score, pv, tags: Tags::default() }
    }
}
