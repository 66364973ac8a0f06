//! Iterative deepening, split at the root so that no worker ever waits for another.
//!
//! 1. All workers enter the leading move together, and share what they find through the table.
//! 2. Once it has set alpha, they claim the other moves one each.
//! 3. A worker with nothing to claim joins an unfinished move. The first to finish it counts.
//! 4. Whoever finishes the last move starts the next iteration.
//!
//! The lock is held only to hand out and take in root moves, never during a search.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicI32, AtomicU32};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::bulletin::Bulletin;
use super::score::{INFINITE, MATE, Value, is_loss, is_open, is_win};
use super::{StoppedBy, Variation};
use crate::game::Point;

/// A mate is looked at for this many more iterations, in which a shorter one may turn up.
const ITERATIONS_AFTER_MATE: u32 = 4;

/// A root move to search.
#[derive(Clone, Copy)]
pub(super) struct Task {
    pub point: Point,
    pub depth: u32,
    /// Its place in the order, from 1.
    pub number: i32,
    /// How far its policy is below the best.
    pub deficit: i32,
    /// What is added to its value. Every value that the split sees has its move's whim in it.
    pub whim: Value,
    /// Whether it is expected among the lines, and so needs no null-window test first.
    pub is_leading: bool,
    /// Its value in the last iteration, if it was among the lines.
    pub expected: Option<Value>,
    ticket: u32,
}

/// What a task found.
#[expect(clippy::large_enum_variant, reason = "boxing would allocate inside the search")]
pub(super) enum Outcome {
    Exact(Value, Variation),
    AtMost(Value),
}

/// A root move with its exact value.
#[derive(Clone, PartialEq)]
pub(super) struct Found {
    pub value: Value,
    pub whim: Value,
    pub pv: Variation,
}

/// A move that the root may play.
pub(super) struct RootMove {
    point: Point,
    deficit: i32,
    whim: Value,
    /// Far from the stones: searched only if the others lose.
    is_far: bool,
    is_finished: bool,
    workers: u32,
    /// What its last search says that its value is at most.
    at_most: Value,
    expected: Option<Value>,
}

impl RootMove {
    pub fn new(point: Point, deficit: i32, whim: Value, is_far: bool) -> RootMove {
        RootMove {
            point,
            deficit,
            whim,
            is_far,
            is_finished: false,
            workers: 0,
            at_most: INFINITE,
            expected: None,
        }
    }
}

/// What the iterations are to achieve.
pub(super) struct Plan {
    pub lines: usize,
    pub first_depth: u32,
    pub last_depth: u32,
    /// The depth beyond which the board has nothing more to show.
    pub exhaustive_depth: u32,
    /// Half the width of the first aspiration window, if one is used.
    pub window: Option<Value>,
    /// Whether workers share a move.
    pub helping: bool,
    pub move_only: bool,
    /// Whether the first move is reported first, whatever the others' values.
    pub keeps_first: bool,
}

pub(super) struct Split {
    pub bulletin: Bulletin,
    state: Mutex<State>,
    /// The value that a move must beat to be among the lines.
    alpha: AtomicI32,
    /// By point: goes up each time that move is finished, which calls off its other workers.
    tickets: [AtomicU32; Point::SLOTS],
}

struct State {
    plan: Plan,
    depth: u32,
    moves: Vec<RootMove>,
    /// The first move that nobody has claimed in this pass.
    cursor: usize,
    /// The lower edge of the aspiration window, and how far it will drop next.
    floor: Value,
    width: Value,
    /// This iteration's best moves so far, best first.
    found: Vec<Found>,
    /// The lines to report if the search ends now, and their depth.
    published: Vec<Found>,
    published_depth: u32,
    /// Whether they have changed since they were put on the bulletin.
    has_news: bool,
    iterations_with_mate: u32,
    is_over: bool,
}

impl Split {
    /// `moves` are in the order to try. `fallback` is reported if no move is ever finished.
    pub fn new(moves: Vec<RootMove>, mut plan: Plan, fallback: Found) -> Split {
        plan.lines = plan.lines.min(moves.len());
        let bulletin = Bulletin::new(&fallback, plan.lines);
        let mut published = Vec::with_capacity(plan.lines);
        published.push(fallback);
        let state = State {
            depth: plan.first_depth,
            moves,
            cursor: 0,
            floor: -INFINITE,
            width: 0,
            found: Vec::with_capacity(plan.lines + 1),
            published,
            published_depth: 0,
            has_news: false,
            iterations_with_mate: 0,
            is_over: false,
            plan,
        };
        Split {
            bulletin,
            state: Mutex::new(state),
            alpha: AtomicI32::new(-INFINITE),
            tickets: [const { AtomicU32::new(0) }; _],
        }
    }

    pub fn alpha(&self) -> Value {
        self.alpha.load(Relaxed)
    }

    /// The next move to work on, if there is one.
    pub fn claim(&self) -> Option<Task> {
        let mut state = self.lock();
        let index = state.next_move()?;
        let (depth, is_leading) =
            (state.depth, index < state.plan.lines || state.alpha() == -INFINITE);
        let root_move = &mut state.moves[index];
        root_move.workers += 1;
        let RootMove { point, deficit, whim, expected, .. } = *root_move;
        let ticket = self.tickets[point.index()].load(Relaxed);
        let number = index as i32 + 1;
        Some(Task { point, depth, number, deficit, whim, is_leading, expected, ticket })
    }

    /// Whether some worker has already finished this task.
    pub fn is_finished(&self, task: Task) -> bool {
        self.tickets[task.point.index()].load(Relaxed) != task.ticket
    }

    /// Leaves a task to the other workers.
    pub fn abandon(&self, task: Task) {
        let mut state = self.lock();
        if !self.is_finished(task) {
            state.moves[task.number as usize - 1].workers -= 1;
        }
    }

    /// Takes in a task's outcome, and says why if that ends the search.
    pub fn finish(&self, task: Task, outcome: Outcome) -> Option<StoppedBy> {
        let mut state = self.lock();
        if self.is_finished(task) {
            return None;
        }
        self.tickets[task.point.index()].fetch_add(1, Relaxed);
        state.record(task.number as usize - 1, outcome);
        let end = state.advance();
        state.is_over = end.is_some();
        self.alpha.store(state.alpha(), Relaxed);
        if std::mem::take(&mut state.has_news) {
            self.bulletin.post(&state.published, state.published_depth);
        }
        end
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn alpha(&self) -> Value {
        self.found.get(self.plan.lines - 1).map_or(self.floor, |last| last.value)
    }

    /// An unclaimed move if one is due, or else the unfinished move with the fewest workers.
    fn next_move(&mut self) -> Option<usize> {
        if self.is_over {
            return None;
        }
        let lines = self.plan.lines;
        let has_alpha = self.moves[..lines].iter().all(|leading| leading.is_finished);
        self.skip_needless_moves();
        if self.cursor < self.moves.len()
            && (self.cursor < lines || has_alpha || !self.plan.helping)
        {
            self.cursor += 1;
            return Some(self.cursor - 1);
        }
        let least_helped = self.unfinished().min_by_key(|&index| self.moves[index].workers);
        least_helped.filter(|&index| self.plan.helping || self.moves[index].workers == 0)
    }

    fn unfinished(&self) -> impl Iterator<Item = usize> {
        (0..self.cursor).filter(|&index| !self.moves[index].is_finished)
    }

    fn skip_needless_moves(&mut self) {
        let skips_far_moves = !is_loss(self.alpha());
        while let Some(next) = self.moves.get_mut(self.cursor) {
            next.is_finished |= next.is_far && skips_far_moves && self.cursor >= self.plan.lines;
            if !next.is_finished {
                break;
            }
            self.cursor += 1;
        }
    }

    fn record(&mut self, index: usize, outcome: Outcome) {
        let root_move = &mut self.moves[index];
        root_move.is_finished = true;
        match outcome {
            Outcome::AtMost(value) => root_move.at_most = value,
            Outcome::Exact(value, pv) => {
                root_move.at_most = value;
                let whim = root_move.whim;
                self.insert(Found { value, whim, pv });
                // The position is not lost until every move is.
                let is_complete = self.found.len() == self.plan.lines
                    || self.published_depth <= 1 && self.found.len() >= self.published.len();
                let has_first = !self.plan.keeps_first || self.moves[0].is_finished;
                if is_complete && has_first && !is_loss(self.found[0].value) {
                    self.publish();
                }
            }
        }
    }

    fn insert(&mut self, line: Found) {
        let is_kept = |line: &Found| self.plan.keeps_first && line.pv[0] == self.moves[0].point;
        let is_ahead = |other: &Found| is_kept(other) || other.value >= line.value;
        let place = if is_kept(&line) { 0 } else { self.found.partition_point(is_ahead) };
        self.found.insert(place, line);
        self.found.truncate(self.plan.lines);
        // Keeps the lines in order behind a first move that was kept.
        let best = self.found[0].value;
        self.found.iter_mut().for_each(|line| line.value = line.value.min(best));
    }

    fn publish(&mut self) {
        // A proved win stays proved, even if a later iteration has lost track of it.
        let best = self.published[0].value;
        if !is_win(best) || self.found[0].value >= best {
            self.published.clone_from(&self.found);
            (self.published_depth, self.has_news) = (self.depth, true);
        }
    }

    /// Moves on once every move of this pass is finished.
    fn advance(&mut self) -> Option<StoppedBy> {
        self.skip_needless_moves();
        if self.cursor < self.moves.len() || self.unfinished().next().is_some() {
            return None;
        }
        if self.found.len() < self.plan.lines {
            self.width *= 3;
            self.start_pass(self.floor);
            return None;
        }
        self.publish();
        let end = self.end();
        if end.is_none() {
            self.start_iteration();
        }
        end
    }

    fn end(&mut self) -> Option<StoppedBy> {
        let plies = |line: &Found| (MATE - line.value.abs()) as u32;
        let are_mates = self.published.iter().all(|line| is_win(line.value) || is_loss(line.value));
        self.iterations_with_mate = if are_mates { self.iterations_with_mate + 1 } else { 0 };
        let are_shortest = self.published.iter().all(|line| plies(line) <= self.depth + 1);
        let is_playable = |root_move: &&RootMove| !root_move.is_far && !is_loss(root_move.at_most);
        let playable = self.moves.iter().filter(is_playable).count();
        let is_forced = self.plan.move_only && playable == 1;

        let is_decided = are_shortest
            || is_forced
            || self.iterations_with_mate > ITERATIONS_AFTER_MATE
            || self.depth >= self.plan.exhaustive_depth;
        let is_deep_enough = self.depth >= self.plan.last_depth;
        is_decided.then_some(StoppedBy::Decided).or(is_deep_enough.then_some(StoppedBy::Depth))
    }

    /// Puts the lines first, and keeps the order of the other moves.
    fn start_iteration(&mut self) {
        self.depth += 1;
        self.moves.iter_mut().for_each(|root_move| root_move.expected = None);
        for (place, line) in self.found.iter().enumerate() {
            let index = self.moves.iter().position(|root_move| root_move.point == line.pv[0]);
            self.moves[place..=index.unwrap_or(place)].rotate_right(1);
            self.moves[place].expected = Some(line.value);
        }
        let last_value = self.alpha();
        self.found.clear();
        self.width = self.plan.window.unwrap_or(INFINITE);
        self.start_pass(last_value);
    }

    /// Has every move that is not yet found searched, down to a floor somewhat below `value`.
    fn start_pass(&mut self, value: Value) {
        let floor = value - self.width;
        self.floor = if is_open(value) && is_open(floor) { floor } else { -INFINITE };
        self.cursor = 0;
        for root_move in &mut self.moves {
            root_move.is_finished = self.found.iter().any(|line| line.pv[0] == root_move.point);
            root_move.workers = 0;
        }
    }
}
