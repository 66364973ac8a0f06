//! Iterative deepening with aspiration windows and multi-PV. It knows nothing of threads.
//!
//! An iteration is one pass over the root moves, and one more, with a wider window, for as long as
//! too few of them rise above the window's floor.

use std::sync::Arc;
use std::time::Duration;

use super::time::TimeManager;
use crate::budget::StoppedBy;
use crate::score::{INFINITE, MATE, Value, is_loss, is_open, is_win};
use crate::search::line::Line;
use crate::search::params::{Params, Technique};

/// A mate is looked at for this many more iterations, in which a shorter one may turn up.
const ITERATIONS_AFTER_MATE: u32 = 4;
/// Reductions and pruning need more depth than there are points to see every end.
const EXHAUSTIVE_DEPTH_PER_POINT: usize = 4;
/// How much wider an aspiration window gets each time that it fails.
pub const WIDENING: Value = 3;

/// What a search is to find, if its budget lasts.
#[derive(Clone, Copy)]
pub struct Goal {
    /// How many moves get an exact value (multi-PV).
    pub lines: usize,
    /// The last iteration.
    pub depth: u32,
    /// Stop as soon as only one move does not lose.
    pub move_only: bool,
    /// On a clock, the time for a move of the usual difficulty.
    pub optimum: Option<Duration>,
    /// Stop after an iteration that finds a move of this value.
    pub enough: Value,
}

/// A line, and the value by which it is compared.
#[derive(Clone)]
pub struct Ranked {
    pub value: Value,
    pub line: Arc<Line>,
}

/// The lines to report if the search ends now, best first.
pub struct Published {
    pub lines: Vec<Ranked>,
    pub depth: u32,
}

/// What follows a pass.
pub enum Next {
    /// The moves that failed low, at the same depth.
    Wider,
    /// All the moves one ply deeper, starting with these.
    Deeper(Vec<Ranked>),
    Over(StoppedBy),
}

pub struct Deepening {
    pub goal: Goal,
    pub depth: u32,
    /// This iteration's best moves so far, best first.
    pub found: Vec<Ranked>,
    /// The last lines with exact values.
    pub published: Arc<Published>,
    /// The lower edge of the aspiration window, and how far that is from the last value.
    floor: Value,
    width: Value,
    first_width: Value,
    /// They bound how much there is to see.
    empty_points: usize,
    iterations_with_mate: u32,
    time_manager: Option<TimeManager>,
}

impl Deepening {
    /// `guess` is reported if no move is ever finished.
    pub fn new(goal: Goal, guess: Option<Line>, params: &Params, empty_points: usize) -> Deepening {
        let guess = guess.map(|line| Ranked { value: line.score.value(), line: Arc::new(line) });
        let has_window = params.uses(Technique::Aspiration);
        Deepening {
            goal,
            depth: if params.uses(Technique::Deepening) { 1 } else { goal.depth },
            found: Vec::new(),
            published: Arc::new(Published { lines: Vec::from_iter(guess), depth: 0 }),
            floor: -INFINITE,
            width: 0,
            first_width: if has_window { params.aspiration_window.max(1) } else { INFINITE },
            empty_points,
            iterations_with_mate: 0,
            time_manager: goal.optimum.map(TimeManager::new),
        }
    }

    /// The value that a move must beat to be among the lines.
    pub fn alpha(&self) -> Value {
        self.found.get(self.goal.lines - 1).map_or(self.floor, |last| last.value)
    }

    /// Takes in a move with an exact value.
    pub fn record(&mut self, ranked: Ranked, is_first_move_finished: bool) {
        let place = self.found.partition_point(|other| other.value >= ranked.value);
        self.found.insert(place, ranked);
        self.found.truncate(self.goal.lines);

        let is_complete = self.found.len() == self.goal.lines
            || self.published.depth <= 1 && self.found.len() >= self.published.lines.len();
        // No move replaces the first unless it has beaten it, and no loss shows until every move's.
        if is_complete && is_first_move_finished && !is_loss(self.found[0].value) {
            self.publish();
        }
    }

    /// Ends a pass, after which so many moves are not known to lose, and none that failed low is
    /// worth more than `at_most`.
    pub fn end_pass(&mut self, playable: usize, at_most: Value, elapsed: Duration) -> Next {
        if self.found.len() < self.goal.lines {
            self.open_window(self.floor.min(at_most), WIDENING * self.width);
            return Next::Wider;
        }
        self.publish();
        if let Some(why) = self.reason_to_stop(playable, elapsed) {
            return Next::Over(why);
        }
        self.depth += 1;
        self.open_window(self.alpha(), self.first_width);
        Next::Deeper(std::mem::take(&mut self.found))
    }

    fn open_window(&mut self, value: Value, width: Value) {
        let floor = value - width;
        self.floor = if is_open(value) && is_open(floor) { floor } else { -INFINITE };
        self.width = width;
    }

    fn publish(&mut self) {
        // A proved win stays proved, even if a later iteration has lost track of it.
        let best = self.published.lines[0].value;
        if !is_win(best) || self.found[0].value >= best {
            self.published = Arc::new(Published { lines: self.found.clone(), depth: self.depth });
        }
    }

    fn reason_to_stop(&mut self, playable: usize, elapsed: Duration) -> Option<StoppedBy> {
        let values = || self.published.lines.iter().map(|line| line.value);
        let are_mates = values().all(|value| is_win(value) || is_loss(value));
        let are_shortest = values().all(|value| (MATE - value.abs()) as u32 <= self.depth + 1);
        self.iterations_with_mate = if are_mates { self.iterations_with_mate + 1 } else { 0 };
        let Ranked { value, line: best } = &self.published.lines[0];

        let is_decided = are_shortest
            || *value >= self.goal.enough
            || self.goal.move_only && playable == 1
            || self.iterations_with_mate > ITERATIONS_AFTER_MATE
            || self.depth as usize >= EXHAUSTIVE_DEPTH_PER_POINT * self.empty_points;
        if is_decided {
            return Some(StoppedBy::Decided);
        }
        if self.depth >= self.goal.depth {
            return Some(StoppedBy::Depth);
        }
        let manager = self.time_manager.as_mut()?;
        manager.record(best.point, best.score);
        (!manager.goes_on(elapsed)).then_some(StoppedBy::Time)
    }
}
