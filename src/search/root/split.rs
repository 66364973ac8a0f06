//! Iterative deepening with multi-PV, split at the root so that no thread ever waits for another.
//!
//! 1. All threads enter the first move together, and share what they find through the table.
//! 2. Once it has set alpha, they claim the other moves one each, but first help with any move
//!    that has failed high.
//! 3. A thread with nothing to claim joins an unfinished move. The first to finish it counts.
//! 4. Whoever finishes the last move starts the next iteration.
//!
//! The lock is held only to hand out and take in root moves, never during a search.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicU32};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::moves::RootMove;
use super::snapshot::Snapshot;
use crate::budget::StoppedBy;
use crate::game::Point;
use crate::score::{INFINITE, MATE, Value, is_loss, is_open, is_win};
use crate::search::analysis::Line;
use crate::search::params::{Params, Technique};

/// A mate is looked at for this many more iterations, in which a shorter one may turn up.
const ITERATIONS_AFTER_MATE: u32 = 4;
/// Reductions and pruning need more depth than there are points to see every end.
const EXHAUSTIVE_DEPTH_PER_POINT: usize = 4;

/// What a search is to find, if its budget lasts.
#[derive(Clone, Copy)]
pub struct Goal {
    /// How many moves get an exact value (multi-PV).
    pub lines: usize,
    /// The last iteration.
    pub depth: u32,
    /// Stop as soon as only one move does not lose.
    pub move_only: bool,
}

/// A root move to search.
#[derive(Clone, Copy)]
pub struct Task {
    pub root_move: RootMove,
    pub depth: u32,
    /// Its place in the order, from 0.
    pub index: usize,
    /// Whether it is expected among the lines, and so needs no null-window test first.
    pub is_pv: bool,
    /// How many lines are sought.
    pub lines: usize,
    /// What its value is likely to be near, if it was among the lines or has just failed high.
    pub expected: Option<Value>,
    version: u32,
}

/// What a task found.
pub enum Outcome {
    Exact(Value, Line),
    AtMost(Value),
}

/// Where a task's outcome leaves the search.
pub enum Progress {
    SameIteration,
    /// With the best line so far.
    NextIteration(Arc<Line>),
    Over(StoppedBy),
}

/// A line, and the value by which it is compared.
#[derive(Clone)]
pub struct Ranked {
    value: Value,
    pub line: Arc<Line>,
}

/// The lines to report if the search ends now, best first.
pub struct Published {
    pub lines: Vec<Ranked>,
    pub depth: u32,
}

pub struct Split {
    state: Mutex<State>,
    published: Snapshot<Published>,
    /// The value that a move must beat to be among the lines.
    alpha: AtomicI32,
    /// By point: goes up each time that move is finished, which calls off its other threads.
    versions: [AtomicU32; Point::SLOTS],
}

struct State {
    goal: Goal,
    params: Params,
    /// They bound how much there is to see.
    empty_points: usize,
    depth: u32,
    moves: Vec<Slot>,
    /// The first move that nobody has claimed in this pass.
    cursor: usize,
    /// The lower edge of the aspiration window, and how far it will drop next.
    floor: Value,
    width: Value,
    /// This iteration's best moves so far, best first.
    found: Vec<Ranked>,
    /// The last lines with exact values. A fail high is shown in their place, and never put here.
    published: Arc<Published>,
    iterations_with_mate: u32,
    is_over: bool,
}

/// How far a root move's search has got.
struct Slot {
    root_move: RootMove,
    is_finished: bool,
    threads: u32,
    /// What its last search says that its value is at most.
    at_most: Value,
    /// What its null-window test gave, if that has beaten alpha in this pass.
    at_least: Option<Value>,
    /// Its line and lower bound, from when it has reached beta until it is finished.
    fail_high: Option<Ranked>,
    expected: Option<Value>,
}

impl Split {
    /// `moves` are in the order to try. `guess` is reported if no move is ever finished.
    pub fn new(
        moves: Vec<RootMove>,
        guess: Option<Line>,
        goal: Goal,
        params: Params,
        empty_points: usize,
    ) -> Split {
        let guess = guess.map(|line| Ranked { value: line.score.value(), line: Arc::new(line) });
        let published = Arc::new(Published { lines: Vec::from_iter(guess), depth: 0 });
        let slot = |root_move| Slot {
            root_move,
            is_finished: false,
            threads: 0,
            at_most: INFINITE,
            at_least: None,
            fail_high: None,
            expected: None,
        };
        let state = State {
            goal: Goal { lines: goal.lines.min(moves.len()), ..goal },
            depth: if params.uses(Technique::Deepening) { 1 } else { goal.depth },
            params,
            empty_points,
            is_over: moves.is_empty(),
            moves: moves.into_iter().map(slot).collect(),
            cursor: 0,
            floor: -INFINITE,
            width: 0,
            found: Vec::new(),
            published: Arc::clone(&published),
            iterations_with_mate: 0,
        };
        Split {
            state: Mutex::new(state),
            published: Snapshot::new(published),
            alpha: AtomicI32::new(-INFINITE),
            versions: [const { AtomicU32::new(0) }; _],
        }
    }

    pub fn alpha(&self) -> Value {
        self.alpha.load(Relaxed)
    }

    /// Whether this value would be the best of its iteration so far.
    pub fn would_lead(&self, value: Value) -> bool {
        self.lock().found.first().is_none_or(|best| value > best.value)
    }

    pub fn published(&self) -> Arc<Published> {
        self.published.get()
    }

    /// The next move to work on, if there is one.
    pub fn claim(&self) -> Option<Task> {
        let mut state = self.lock();
        let index = state.next_move()?;
        let Slot { root_move, at_least, expected, .. } = state.moves[index];
        let expected = at_least.or(expected);
        let lines = state.goal.lines;
        let is_pv = at_least.is_some() || index < lines || state.alpha() == -INFINITE;
        state.moves[index].threads += 1;
        let version = self.versions[root_move.point.index()].load(Relaxed);
        Some(Task { root_move, depth: state.depth, index, is_pv, lines, expected, version })
    }

    /// Whether no thread has finished this task yet.
    pub fn is_pending(&self, task: Task) -> bool {
        self.versions[task.root_move.point.index()].load(Relaxed) == task.version
    }

    /// Leaves a task to the other threads.
    pub fn abandon(&self, task: Task) {
        let mut state = self.lock();
        if self.is_pending(task) {
            state.moves[task.index].threads -= 1;
        }
    }

    /// Calls free threads to a move that has beaten alpha in its null-window test.
    pub fn call_for_help(&self, task: Task, at_least: Value) {
        let mut state = self.lock();
        if self.is_pending(task) {
            state.moves[task.index].at_least = Some(at_least);
        }
    }

    /// Publishes a move that is known to beat the best, in case its exact value comes too late.
    pub fn fail_high(&self, task: Task, at_least: Value, line: Line) {
        let mut state = self.lock();
        if state.goal.lines == 1 && self.is_pending(task) {
            state.moves[task.index].fail_high =
                Some(Ranked { value: at_least, line: Arc::new(line) });
            self.published.set(&state.to_report());
        }
    }

    /// Takes in a task's outcome.
    pub fn finish(&self, task: Task, outcome: Outcome) -> Progress {
        let mut state = self.lock();
        if !self.is_pending(task) {
            return Progress::SameIteration;
        }
        self.versions[task.root_move.point.index()].fetch_add(1, Relaxed);
        state.record(task.index, outcome);
        let progress = state.advance();
        state.is_over = matches!(progress, Progress::Over(_));
        self.alpha.store(state.alpha(), Relaxed);
        self.published.set(&state.to_report());
        progress
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn alpha(&self) -> Value {
        self.found.get(self.goal.lines - 1).map_or(self.floor, |last| last.value)
    }

    /// The published lines, unless an unfinished move is known to beat them.
    fn to_report(&self) -> Arc<Published> {
        let best = &self.published.lines[0];
        let fail_highs = self.moves.iter().filter_map(|slot| slot.fail_high.as_ref());
        let is_news = |it: &&Ranked| it.value > self.alpha() && it.line.point != best.line.point;
        match fail_highs.max_by_key(|it| it.value).filter(is_news) {
            Some(better) if is_open(best.value) => {
                Arc::new(Published { lines: vec![better.clone()], depth: self.depth })
            }
            _ => Arc::clone(&self.published),
        }
    }

    /// An unclaimed move if one is due, or else the unfinished move with the fewest threads.
    fn next_move(&mut self) -> Option<usize> {
        if self.is_over {
            return None;
        }
        let (lines, helps) = (self.goal.lines, self.params.uses(Technique::Helping));
        let has_alpha = self.moves[..lines].iter().all(|slot| slot.is_finished);
        // Its value will raise alpha, after which the other moves cost less.
        let has_failed_high = |&index: &usize| self.moves[index].at_least.is_some();
        if helps && let Some(index) = self.unfinished().find(has_failed_high) {
            return Some(index);
        }
        self.skip_needless_moves();
        if self.cursor < self.moves.len() && (self.cursor < lines || has_alpha || !helps) {
            self.cursor += 1;
            return Some(self.cursor - 1);
        }
        let least_helped = self.unfinished().min_by_key(|&index| self.moves[index].threads);
        least_helped.filter(|&index| helps || self.moves[index].threads == 0)
    }

    fn unfinished(&self) -> impl Iterator<Item = usize> {
        (0..self.cursor).filter(|&index| !self.moves[index].is_finished)
    }

    fn skip_needless_moves(&mut self) {
        let skips_far = !is_loss(self.alpha());
        while let Some(next) = self.moves.get_mut(self.cursor) {
            next.is_finished |=
                next.root_move.is_far && skips_far && self.cursor >= self.goal.lines;
            if !next.is_finished {
                break;
            }
            self.cursor += 1;
        }
    }

    fn record(&mut self, index: usize, outcome: Outcome) {
        let (Outcome::Exact(value, _) | Outcome::AtMost(value)) = outcome;
        let slot = &mut self.moves[index];
        (slot.is_finished, slot.at_most, slot.fail_high) = (true, value, None);
        let Outcome::Exact(_, line) = outcome else { return };
        let place = self.found.partition_point(|other| other.value >= value);
        self.found.insert(place, Ranked { value, line: Arc::new(line) });
        self.found.truncate(self.goal.lines);

        let is_complete = self.found.len() == self.goal.lines
            || self.published.depth <= 1 && self.found.len() >= self.published.lines.len();
        // No move replaces the first unless it has beaten it, and no loss shows until every move's.
        if is_complete && self.moves[0].is_finished && !is_loss(self.found[0].value) {
            self.publish();
        }
    }

    fn publish(&mut self) {
        // A proved win stays proved, even if a later iteration has lost track of it.
        let best = self.published.lines[0].value;
        if !is_win(best) || self.found[0].value >= best {
            self.published = Arc::new(Published { lines: self.found.clone(), depth: self.depth });
        }
    }

    /// Moves on once every move of this pass is finished.
    fn advance(&mut self) -> Progress {
        self.skip_needless_moves();
        if self.cursor < self.moves.len() || self.unfinished().next().is_some() {
            return Progress::SameIteration;
        }
        if self.found.len() < self.goal.lines {
            self.width *= 3;
            self.start_pass(self.floor);
            return Progress::SameIteration;
        }
        self.publish();
        if let Some(why) = self.end() {
            return Progress::Over(why);
        }
        self.start_iteration();
        Progress::NextIteration(Arc::clone(&self.published.lines[0].line))
    }

    fn end(&mut self) -> Option<StoppedBy> {
        let values = || self.published.lines.iter().map(|line| line.value);
        let are_mates = values().all(|value| is_win(value) || is_loss(value));
        let are_shortest = values().all(|value| (MATE - value.abs()) as u32 <= self.depth + 1);
        self.iterations_with_mate = if are_mates { self.iterations_with_mate + 1 } else { 0 };
        let is_playable = |slot: &&Slot| !slot.root_move.is_far && !is_loss(slot.at_most);
        let is_forced = self.goal.move_only && self.moves.iter().filter(is_playable).count() == 1;

        let is_decided = are_shortest
            || is_forced
            || self.iterations_with_mate > ITERATIONS_AFTER_MATE
            || self.depth as usize >= EXHAUSTIVE_DEPTH_PER_POINT * self.empty_points;
        let is_deep_enough = self.depth >= self.goal.depth;
        is_decided.then_some(StoppedBy::Decided).or(is_deep_enough.then_some(StoppedBy::Depth))
    }

    /// Puts the lines first. The other moves keep their order, earlier best moves and then the
    /// policy's: sorting them by their bounds or their subtrees' sizes plays no better.
    fn start_iteration(&mut self) {
        self.depth += 1;
        self.moves.iter_mut().for_each(|slot| slot.expected = None);
        for (place, Ranked { value, line }) in self.found.iter().enumerate() {
            let index = self.moves.iter().position(|slot| slot.root_move.point == line.point);
            self.moves[place..=index.unwrap_or(place)].rotate_right(1);
            self.moves[place].expected = Some(*value);
        }
        let last_value = self.alpha();
        self.found.clear();
        let has_window = self.params.uses(Technique::Aspiration);
        self.width = if has_window { self.params.aspiration_window.max(1) } else { INFINITE };
        self.start_pass(last_value);
    }

    /// Has every move that is not yet found searched, down to a floor somewhat below `value`.
    fn start_pass(&mut self, value: Value) {
        let floor = value - self.width;
        self.floor = if is_open(value) && is_open(floor) { floor } else { -INFINITE };
        self.cursor = 0;
        for slot in &mut self.moves {
            slot.is_finished = self.found.iter().any(|it| it.line.point == slot.root_move.point);
            (slot.at_least, slot.threads) = (None, 0);
        }
    }
}

#[cfg(test)]
mod tests;
