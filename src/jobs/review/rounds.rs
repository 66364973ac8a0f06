//! The searches of a review.
//!
//! Each position is searched for its best move, and then for the move played if that is another. A
//! round starts from the game's end, so that the table knows what is coming. The first is of every
//! move, and the later ones spend what is left on those whose verdict is in doubt.

use std::time::Duration;

use web_time::Instant;

use super::game::Game;
use super::verdict::ReviewedMove;
use crate::budget::Budget;
use crate::game::Position;
use crate::jobs::analysis::Analysis;
use crate::jobs::batch::{Queue, time_for};
use crate::play::Limits;
use crate::search::Line;

/// The share of a move's time that its first search gets. The second is needed for about half of
/// the moves and mostly ends early, so it can have as much again.
const FIRST_SHARE: f64 = 0.7;

/// Each round's share of the time that is left, and how far off a cost that it finds is taken to be.
const ROUNDS: [(f64, f64); 3] = [(0.4, 0.15), (0.45, 0.05), (1.0, 0.0)];

/// What is known of the move at an index, and whether that is the last word on it.
#[derive(Clone)]
pub struct Judgement {
    pub index: usize,
    pub reviewed: ReviewedMove,
    pub is_final: bool,
}

pub struct Rounds {
    game: Game,
    limits: Limits,
    /// This round's place in [`ROUNDS`], and when it is to end, once it has begun.
    round: usize,
    ends_at: Option<Instant>,
    /// The moves that this round has yet to start, in the order of play.
    waiting: Vec<usize>,
    second_searches: Vec<MoveSearch>,
    under_way: usize,
    /// The moves for the next round.
    doubtful: Vec<usize>,
    latest: Vec<Option<ReviewedMove>>,
}

/// A search of the position before the move at `index`.
pub struct MoveSearch {
    index: usize,
    limits: Limits,
    /// What the first search found, and its depth, if this is the second.
    best: Option<(Line, u32)>,
}

impl Rounds {
    pub fn new(game: Game, limits: Limits) -> Rounds {
        let moves = game.position.moves().len();
        // Under a limit of depth or nodes, another search would only find the same.
        let is_timed = !limits.bounds_the_work();
        Rounds {
            game,
            limits,
            round: if is_timed { 0 } else { ROUNDS.len() - 1 },
            ends_at: None,
            waiting: (0..moves).collect(),
            second_searches: Vec::new(),
            under_way: 0,
            doubtful: Vec::new(),
            latest: vec![None; moves],
        }
    }

    fn first_search(&mut self, budget: &Budget) -> Option<MoveSearch> {
        if self.waiting.is_empty() && self.under_way == 0 && !self.doubtful.is_empty() {
            (self.round, self.ends_at) = (self.round + 1, None);
            self.waiting = std::mem::take(&mut self.doubtful);
            self.waiting.sort_unstable();
        }
        let index = self.waiting.pop()?;
        // A share of the time would make the result depend on the machine's speed.
        let time = self.time_for_a_move(budget).filter(|_| !self.limits.deterministic);
        let only = self.game.is_in_opening(index).then(|| vec![self.game.position.moves()[index]]);
        Some(MoveSearch { index, limits: Limits { time, only, ..self.limits.clone() }, best: None })
    }

    fn time_for_a_move(&mut self, budget: &Budget) -> Option<Duration> {
        let (now, left) = (Instant::now(), budget.time_left()?);
        let ends_at = *self.ends_at.get_or_insert(now + left.mul_f64(ROUNDS[self.round].0));
        let share = ends_at.saturating_duration_since(now).div_duration_f64(left).min(1.0);
        // As if there were one more, to leave time for the last second searches.
        time_for(budget, self.waiting.len() + 2, FIRST_SHARE * share)
    }

    fn judge(&mut self, index: usize, new: ReviewedMove) -> Judgement {
        let old = self.latest[index].take();
        let has_changed = old.as_ref().is_some_and(|old| old.verdict() != new.verdict());
        let is_proved = new.best.score.mate().is_some() || new.played.score.mate().is_some();
        let reviewed = old.filter(|old| old.depth > new.depth && !is_proved).unwrap_or(new);
        let is_last_round = self.round + 1 == ROUNDS.len();
        let is_final =
            is_last_round || !(has_changed || reviewed.is_in_doubt(ROUNDS[self.round].1));
        if !is_final {
            self.doubtful.push(index);
            self.latest[index] = Some(reviewed.clone());
        }
        Judgement { index, reviewed, is_final }
    }
}

impl Queue for Rounds {
    type Tag = MoveSearch;
    type Item = Judgement;

    fn next(&mut self, budget: &Budget) -> Option<(MoveSearch, Position, Limits)> {
        let search = self.second_searches.pop().or_else(|| self.first_search(budget))?;
        self.under_way += 1;
        let (position, limits) = (self.game.position.before(search.index), search.limits.clone());
        Some((search, position, limits))
    }

    fn record(&mut self, search: MoveSearch, mut analysis: Analysis) -> Option<Judgement> {
        self.under_way -= 1;
        let (line, depth) = (analysis.lines.swap_remove(0), analysis.stats.depth);
        let MoveSearch { index, limits, best } = search;
        if let Some((best, depth)) = best {
            return Some(self.judge(index, self.game.reviewed(index, line, best, depth)));
        }
        let point = self.game.position.moves()[index];
        if let Some(played) = self.game.foul(index).or((line.point == point).then(|| line.clone()))
        {
            return Some(self.judge(index, self.game.reviewed(index, played, line, depth)));
        }
        // Scores compare best at one depth, but a slower win than the best needs more.
        let same_depth = (depth > 0 && line.score.mate().is_none()).then_some(depth);
        let limits =
            Limits { depth: same_depth.or(limits.depth), only: Some(vec![point]), ..limits };
        self.second_searches.push(MoveSearch { index, limits, best: Some((line, depth)) });
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Point, Rule, Size};
    use crate::score::{Score, Value};

    /// How often each of three moves is judged, if its own value is this and the best is 0.
    fn judgements(limits: Limits, values: [Value; 3]) -> [usize; 3] {
        let mut position = Position::empty(Rule::Freestyle, Size::default());
        (0..3).for_each(|x| position.play(Point::new(x, 0).unwrap()).unwrap());
        let budget = Budget::new(Instant::now(), Some(Duration::from_secs(3600)), None);
        let mut counts = [0; 3];
        let mut rounds = Rounds::new(Game::new(&position, 0), limits);
        let mut finals = 0;
        while let Some((search, _, limits)) = rounds.next(&budget) {
            let line = match limits.only {
                Some(only) => Line::new(Score::new(values[search.index]), only),
                None => Line::new(Score::new(0), vec![position.size().center()]),
            };
            if let Some(judgement) = rounds.record(
                search,
                Analysis { lines: vec![line], stats: budget.stats(9), advice: None },
            ) {
                counts[judgement.index] += 1;
                finals += usize::from(judgement.is_final);
            }
        }
        assert_eq!(finals, 3);
        counts
    }

    #[test]
    fn only_the_moves_near_another_verdict_are_searched_again() {
        let values = [-2, -60, -2000];
        assert_eq!(judgements(Limits::default(), values), [1, 3, 1]);
        assert_eq!(judgements(Limits::depth(9), values), [1, 1, 1]);
    }
}
