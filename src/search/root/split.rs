//! The root split: how threads share a pass over the root moves, so that none waits for another.
//!
//! 1. All threads enter the first move together, and share what they find through the table.
//! 2. Once it has set alpha, they claim the other moves one each, but first help with any move
//!    that has failed high.
//! 3. A thread with nothing to claim joins an unfinished move. The first to finish it counts.
//! 4. Whoever finishes the last move starts the next pass.
//!
//! The lock is held only to hand out and take in root moves, never during a search.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicU32};
use std::time::Duration;

use arc_swap::ArcSwap;
use parking_lot::Mutex;

use super::deepening::{Deepening, Next, Published, Ranked};
use super::moves::RootMove;
use crate::budget::StoppedBy;
use crate::game::Point;
use crate::score::{INFINITE, Value, is_loss, is_open};
use crate::search::line::Line;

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

pub struct Split {
    state: Mutex<State>,
    /// Its reader is keeping a deadline, and must not wait for a thread that has lost its core.
    published: ArcSwap<Published>,
    /// The value that a move must beat to be among the lines.
    alpha: AtomicI32,
    /// By point: goes up each time that move is finished, which calls off its other threads.
    versions: [AtomicU32; Point::SLOTS],
}

struct State {
    deepening: Deepening,
    moves: Vec<Slot>,
    /// The first move that nobody has claimed in this pass.
    cursor: usize,
    /// Whether a thread may join another's move.
    helps: bool,
    /// The moves that have failed high in this pass, and are not finished.
    high: Vec<usize>,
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
    /// `moves` are in the order to try.
    pub fn new(moves: Vec<RootMove>, deepening: Deepening, helps: bool) -> Split {
        let slot = |root_move| Slot {
            root_move,
            is_finished: false,
            threads: 0,
            at_most: INFINITE,
            at_least: None,
            fail_high: None,
            expected: None,
        };
        let (is_over, moves) = (moves.is_empty(), moves.into_iter().map(slot).collect());
        Split {
            published: ArcSwap::new(Arc::clone(&deepening.published)),
            state: Mutex::new(State {
                deepening,
                moves,
                cursor: 0,
                helps,
                high: Vec::new(),
                is_over,
            }),
            alpha: AtomicI32::new(-INFINITE),
            versions: [const { AtomicU32::new(0) }; _],
        }
    }

    pub fn alpha(&self) -> Value {
        self.alpha.load(Relaxed)
    }

    /// Whether this value would be the best of its iteration so far.
    pub fn would_lead(&self, value: Value) -> bool {
        self.state.lock().deepening.found.first().is_none_or(|best| value > best.value)
    }

    pub fn published(&self) -> Arc<Published> {
        self.published.load_full()
    }

    /// The next move to work on, if there is one.
    pub fn claim(&self) -> Option<Task> {
        let mut state = self.state.lock();
        let index = state.next_move()?;
        let Slot { root_move, at_least, expected, .. } = state.moves[index];
        let expected = at_least.or(expected);
        let (lines, depth) = (state.deepening.goal.lines, state.deepening.depth);
        let is_pv = at_least.is_some() || index < lines || state.alpha() == -INFINITE;
        state.moves[index].threads += 1;
        let version = self.versions[root_move.point.index()].load(Relaxed);
        Some(Task { root_move, depth, index, is_pv, lines, expected, version })
    }

    /// Whether no thread has finished this task yet.
    pub fn is_pending(&self, task: Task) -> bool {
        self.versions[task.root_move.point.index()].load(Relaxed) == task.version
    }

    /// Leaves a task to the other threads.
    pub fn abandon(&self, task: Task) {
        let mut state = self.state.lock();
        if self.is_pending(task) {
            state.moves[task.index].threads -= 1;
        }
    }

    /// Calls free threads to a move that has beaten alpha in its null-window test.
    pub fn call_for_help(&self, task: Task, at_least: Value) {
        let mut state = self.state.lock();
        if self.is_pending(task) {
            state.moves[task.index].at_least = Some(at_least);
            state.high.push(task.index);
        }
    }

    /// Publishes a move that is known to beat the best, in case its exact value comes too late.
    pub fn fail_high(&self, task: Task, at_least: Value, line: Line) {
        let mut state = self.state.lock();
        if state.deepening.goal.lines == 1 && self.is_pending(task) {
            state.moves[task.index].fail_high =
                Some(Ranked { value: at_least, line: Arc::new(line) });
            state.high.push(task.index);
            self.publish(&state);
        }
    }

    /// Takes in a task's outcome, and says why the search is over if it is.
    pub fn finish(
        &self,
        task: Task,
        outcome: Outcome,
        elapsed: impl FnOnce() -> Duration,
    ) -> Option<StoppedBy> {
        let mut state = self.state.lock();
        if !self.is_pending(task) {
            return None;
        }
        self.versions[task.root_move.point.index()].fetch_add(1, Relaxed);
        state.record(task.index, outcome);
        let end = state.advance(elapsed);
        state.is_over = end.is_some();
        self.alpha.store(state.alpha(), Relaxed);
        self.publish(&state);
        end
    }

    /// Most moves change nothing, and a store looks at every thread that has ever read.
    fn publish(&self, state: &State) {
        let report = state.to_report();
        if !Arc::ptr_eq(&report, &self.published.load()) {
            self.published.store(report);
        }
    }
}

impl State {
    fn alpha(&self) -> Value {
        self.deepening.alpha()
    }

    /// The published lines, unless an unfinished move is known to beat them.
    fn to_report(&self) -> Arc<Published> {
        let Deepening { published, depth, .. } = &self.deepening;
        let best = &published.lines[0];
        let fail_highs = self.high.iter().filter_map(|&index| self.moves[index].fail_high.as_ref());
        let is_news = |it: &&Ranked| it.value > self.alpha() && it.line.point != best.line.point;
        match fail_highs.max_by_key(|it| it.value).filter(is_news) {
            Some(better) if is_open(best.value) => {
                Arc::new(Published { lines: vec![better.clone()], depth: *depth })
            }
            _ => Arc::clone(published),
        }
    }

    /// An unclaimed move if one is due, or else the unfinished move with the fewest threads.
    fn next_move(&mut self) -> Option<usize> {
        if self.is_over {
            return None;
        }
        let (lines, helps) = (self.deepening.goal.lines, self.helps);
        let has_alpha = self.moves[..lines].iter().all(|slot| slot.is_finished);
        // Its value will raise alpha, after which the other moves cost less.
        let has_failed_high = |&index: &usize| self.moves[index].at_least.is_some();
        if helps && let Some(index) = self.high.iter().copied().filter(has_failed_high).min() {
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
                next.root_move.is_far && skips_far && self.cursor >= self.deepening.goal.lines;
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
        self.high.retain(|&it| it != index);
        if let Outcome::Exact(_, line) = outcome {
            let ranked = Ranked { value, line: Arc::new(line) };
            self.deepening.record(ranked, self.moves[0].is_finished);
        }
    }

    /// Starts the next pass once every move of this one is finished.
    fn advance(&mut self, elapsed: impl FnOnce() -> Duration) -> Option<StoppedBy> {
        self.skip_needless_moves();
        if self.cursor < self.moves.len() || self.unfinished().next().is_some() {
            return None;
        }
        let near = || self.moves.iter().filter(|it| !it.root_move.is_far).map(|it| it.at_most);
        let playable = near().filter(|&value| !is_loss(value)).count();
        let at_most = near().filter(|&value| value <= self.alpha()).max().unwrap_or(INFINITE);
        match self.deepening.end_pass(playable, at_most, elapsed()) {
            Next::Over(why) => return Some(why),
            Next::Deeper(lines) => self.put_first(&lines),
            Next::Wider => {}
        }
        self.cursor = 0;
        for slot in &mut self.moves {
            let mut found = self.deepening.found.iter();
            slot.is_finished = found.any(|it| it.line.point == slot.root_move.point);
            (slot.at_least, slot.threads) = (None, 0);
        }
        None
    }

    /// The other moves keep their order, earlier best moves and then the policy's: sorting them by
    /// their bounds or their subtrees' sizes plays no better.
    fn put_first(&mut self, lines: &[Ranked]) {
        self.moves.iter_mut().for_each(|slot| slot.expected = None);
        for (place, Ranked { value, line }) in lines.iter().enumerate() {
            let index = self.moves.iter().position(|slot| slot.root_move.point == line.point);
            self.moves[place..=index.unwrap_or(place)].rotate_right(1);
            self.moves[place].expected = Some(*value);
        }
    }
}

#[cfg(test)]
mod tests;
