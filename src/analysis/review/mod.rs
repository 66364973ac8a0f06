//! A whole game, move by move: what was best, and what the move played gave away.

mod verdict;

use std::time::Instant;

pub use verdict::{ReviewedMove, Verdict, turning_point};

use super::Needs;
use super::series::{Agenda, Harvest, Pace, Series, Step, glance};
use crate::game::{Point, Position};
use crate::search::{Limits, Line, Score, Stats};

/// The share of a move's time that its first search gets. The second is needed for about half of
/// the moves and mostly ends early, so it can have as much again.
const FIRST_SHARE: f64 = 0.7;

/// Searches each position of a game for its best move, then for the move played if that is another.
/// It starts from the end, so that the table knows what is coming.
pub struct Reviewing {
    game: Position,
    /// For each search.
    limits: Limits,
    /// The moves, from the first, that have had no search.
    unstarted: usize,
    second_searches: Vec<Step<Topic>>,
}

/// A search of the position before the move at `index`.
pub struct Topic {
    index: usize,
    limits: Limits,
    /// What the first search found, and its depth, if this is the second.
    best: Option<(Line, u32)>,
}

/// Every move of a game.
pub struct Review {
    /// In the order of play.
    pub moves: Vec<ReviewedMove>,
    /// The cost of all the searches.
    pub stats: Stats,
}

impl Reviewing {
    /// The limits' time is for the whole review, and their depth and nodes for each search.
    pub fn job(game: &Position, limits: &Limits, arrived: Instant) -> (Series<Reviewing>, Needs) {
        let moves = game.moves().len();
        let all_nodes = limits.nodes.map(|nodes| nodes.saturating_mul(2 * moves as u64));
        let needs = Needs::from(&Limits { nodes: all_nodes, ..limits.clone() });
        let reviewing = Reviewing {
            game: game.clone(),
            limits: Limits { time: None, ..limits.clone() },
            unstarted: moves,
            second_searches: Vec::new(),
        };
        (Series::new(reviewing, limits.time_allowed(), arrived), needs)
    }

    fn step(&self, index: usize, limits: Limits, best: Option<(Line, u32)>) -> Step<Topic> {
        let topic = Topic { index, limits: limits.clone(), best };
        Step { topic, position: self.game.before(index), limits }
    }
}

impl Agenda for Reviewing {
    type Topic = Topic;
    type Item = ReviewedMove;

    fn most_items(&self) -> usize {
        self.game.moves().len()
    }

    fn next(&mut self, pace: Pace) -> Option<Step<Topic>> {
        if let Some(step) = self.second_searches.pop() {
            return Some(step);
        }
        self.unstarted = self.unstarted.checked_sub(1)?;
        // As if there were one more, to leave time for the last second searches.
        let time = pace.time_for(self.unstarted + 2, FIRST_SHARE);
        // A share of the time would make the result depend on the machine's speed.
        let time = time.filter(|_| !self.limits.deterministic);
        Some(self.step(self.unstarted, Limits { time, ..self.limits.clone() }, None))
    }

    fn record(&mut self, topic: Topic, line: Line, depth: u32) -> Option<ReviewedMove> {
        let Topic { index, limits, best } = topic;
        if let Some((best, depth)) = best {
            return Some(ReviewedMove::new(&self.game, index, line, best, depth));
        }
        if let Some(played) = played_without_a_search(&self.game, index, &line) {
            return Some(ReviewedMove::new(&self.game, index, played, line, depth));
        }
        // Scores compare best at one depth, but a slower win than the best needs more.
        let same_depth = (depth > 0 && line.score.mate().is_none()).then_some(depth);
        let only = Some(vec![self.game.moves()[index]]);
        let limits = Limits { depth: same_depth.or(limits.depth), only, ..limits };
        self.second_searches.push(self.step(index, limits, Some((line, depth))));
        None
    }
}

impl Review {
    /// Moves that the time did not reach are judged at a glance, with a depth of 0.
    pub fn new(game: &Position, harvest: Harvest<ReviewedMove>) -> Review {
        let mut slots = vec![None; game.moves().len()];
        for reviewed in harvest.items {
            let index = reviewed.ply - 1;
            slots[index] = Some(reviewed);
        }
        let fill =
            |(index, slot): (usize, Option<_>)| slot.unwrap_or_else(|| at_a_glance(game, index));
        Review { moves: slots.into_iter().enumerate().map(fill).collect(), stats: harvest.stats }
    }
}

fn at_a_glance(game: &Position, index: usize) -> ReviewedMove {
    let position = game.before(index);
    let best = glance(&position, &Limits::default());
    let played = played_without_a_search(game, index, &best).unwrap_or_else(|| {
        glance(&position, &Limits { only: Some(vec![game.moves()[index]]), ..Limits::default() })
    });
    ReviewedMove::new(game, index, played, best, 0)
}

/// The move played, if it is the best one or a foul.
fn played_without_a_search(game: &Position, index: usize, best: &Line) -> Option<Line> {
    let point: Point = game.moves()[index];
    if index + 1 == game.moves().len() && game.ended_by_foul() {
        return Some(Line { point, score: Score::LOST, pv: vec![point] });
    }
    (point == best.point).then(|| best.clone())
}
