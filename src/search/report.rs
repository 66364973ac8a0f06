//! What a search has found.

use std::time::{Duration, Instant};

use super::Score;
use crate::game::Point;

/// The best moves of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// Best first. Empty only if the game is over.
    pub lines: Vec<Line>,
    /// What the search cost, and why it ended.
    pub stats: Stats,
}

impl Analysis {
    /// The best line, unless the game is over.
    pub fn best(&self) -> Option<&Line> {
        self.lines.first()
    }

    pub(crate) fn of_finished_game(arrived: Instant) -> Analysis {
        let time = arrived.elapsed();
        let stats = Stats {
            depth: 0,
            seldepth: 0,
            nodes: 0,
            time,
            threads: 0,
            stopped_by: StoppedBy::Decided,
        };
        Analysis { lines: Vec::new(), stats }
    }
}

/// One move, with its score and the play that is expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// The move.
    pub point: Point,
    /// Its worth to the side that plays it.
    pub score: Score,
    /// The principal variation, starting with the move. With a mate it ends in the five.
    pub pv: Vec<Point>,
}

/// The cost of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// The depth at which the lines were found.
    pub depth: u32,
    /// The plies of the longest variation looked at.
    pub seldepth: u32,
    /// The moves made, over all threads.
    pub nodes: u64,
    /// The wall time from the request's arrival.
    pub time: Duration,
    /// The most threads that worked on it at once.
    pub threads: usize,
    /// Why it ended.
    pub stopped_by: StoppedBy,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StoppedBy {
    /// Its time was up.
    Time,
    /// It reached its depth.
    Depth,
    /// It used up its nodes.
    Nodes,
    /// There was nothing left to learn.
    Decided,
    /// It was told to stop.
    Shutdown,
}
