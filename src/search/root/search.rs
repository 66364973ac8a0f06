//! One search, as its threads and its caller share it, and a thread's loop at its root.

use std::cell::Cell;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use super::deepening::{Deepening, Goal, WIDENING};
use super::moves::{Root, RootMove};
use super::play_out::play_out;
use super::split::{Outcome, Split, Task};
use crate::budget::{Budget, Context, Interrupt, Stats, StoppedBy};
use crate::eval::{Curve, Weights};
use crate::game::{Board, Point, Position, Tags};
use crate::score::{INFINITE, LIKELY_WIN, PLY, Score, Value, is_open, shifted};
use crate::search::leaves::Leaves;
use crate::search::line::Line;
use crate::search::params::{DefaultProfile, Params, Profile, Technique};
use crate::search::tree::{Frame, Frames, Shared, Unwind, Worker};

/// Says what a move does, before its line is published. It leaves the root's board as it was.
pub type Tagging<'a> = &'a dyn Fn(&mut Board, Point) -> Result<Tags, Interrupt>;

/// The search of one position. Any number of threads may [`work`](Search::work) on it, and may
/// join and leave at any time.
pub struct Search {
    pub budget: Arc<Budget>,
    pub position: Position,
    pub weights: Arc<Weights>,
    /// Where its leaves are kept, if anywhere.
    pub leaves: Option<Arc<Leaves>>,
    /// Other parameters than those of normal play.
    params: Option<Params>,
    curve: Curve,
    split: Split,
    /// It lives only while threads are at work, so a search that waits for its turn or its reply is small.
    shared: Mutex<Weak<Shared>>,
}

impl Search {
    /// `choose` gives the moves to search, in order. With none, the search is decided at once.
    pub fn new(
        position: Position,
        weights: Arc<Weights>,
        params: Option<Params>,
        goal: Goal,
        budget: Arc<Budget>,
        choose: impl FnOnce(&mut Root) -> Vec<RootMove>,
    ) -> Search {
        let mut root = Root::new(&position, &weights, params.as_ref());
        let moves = choose(&mut root);
        let guess = moves.first().map(|first| root.guess(first.point));
        if guess.is_none() {
            budget.stop(StoppedBy::Decided);
        }
        let goal = Goal { lines: goal.lines.min(moves.len()), ..goal };
        let points_to_see = if root.is_dead() { 0 } else { root.board.empty_count() };
        let deepening = Deepening::new(goal, guess, &root.params, points_to_see);
        let split = Split::new(moves, deepening, root.params.uses(Technique::Helping));
        let curve = root.curve();
        drop(root);
        let (leaves, shared) = Default::default();
        Search { budget, position, weights, leaves, params, curve, split, shared }
    }

    /// Searches on this thread until the search is over or the thread may not stay. The thread that
    /// reaches the goal calls `on_goal`, while the budget still runs.
    pub fn work(&self, context: Context, tag: Tagging, on_goal: impl FnOnce(StoppedBy)) {
        self.budget.count_thread(|| {
            let end = match &self.params {
                None => self.take_root_moves(DefaultProfile, context, tag),
                Some(params) => self.take_root_moves(params, context, tag),
            };
            if let Some(why) = end {
                on_goal(why);
                self.budget.stop(why);
            }
        });
    }

    /// The lines so far, in the order of their values with the offsets added, and their cost.
    pub fn lines(&self) -> (Vec<Line>, Stats) {
        let published = self.split.published();
        let calibrated = |line: &Line| Line { score: line.score.on(self.curve), ..line.clone() };
        let lines = published.lines.iter().map(|ranked| calibrated(&ranked.line)).collect();
        (lines, self.budget.stats(published.depth))
    }

    /// The cost so far.
    pub fn stats(&self) -> Stats {
        self.budget.stats(self.split.published().depth)
    }

    fn join(&self) -> Arc<Shared> {
        let mut known = self.shared.lock();
        let shared = known.upgrade().unwrap_or_else(|| Arc::new(Shared::new(&self.budget)));
        *known = Arc::downgrade(&shared);
        shared
    }

    /// Says why the search is over, if this thread has finished it.
    fn take_root_moves(
        &self,
        profile: impl Profile,
        context: Context,
        tag: Tagging,
    ) -> Option<StoppedBy> {
        let Search { budget, position, weights, split, .. } = self;
        let shared = &self.join();
        // A thread also leaves a move that another has finished.
        let current = Cell::new(None);
        let poll = &|| (context.poll)() && current.get().is_none_or(|it| split.is_pending(it));
        let frames: &mut Frames = &mut [const { Frame::BLANK }; _];
        let in_move = Context { poll, ..context };
        let mut worker = Worker::new(position, weights, profile, shared, budget, in_move, frames);
        worker.leaves = self.leaves.as_deref();

        while !budget.is_over() && (context.poll)() {
            let Some(task) = split.claim() else {
                std::thread::yield_now();
                continue;
            };
            current.set(Some(task));
            let outcome = self.search_root_move(&mut worker, task, tag);
            worker.undo_to(0);
            // Before the outcome, which may end the search and have its nodes read.
            worker.counter.flush();
            match outcome.map(|outcome| split.finish(task, outcome, || budget.elapsed())) {
                Ok(Some(why)) => return Some(why),
                Ok(None) => {}
                Err(_) => split.abandon(task),
            }
        }
        None
    }

    /// Finds a root move's exact value, or that it is not among the best.
    fn search_root_move<P: Profile>(
        &self,
        worker: &mut Worker<P>,
        task: Task,
        tag: Tagging,
    ) -> Result<Outcome, Unwind> {
        let RootMove { point, offset, deficit, .. } = task.root_move;
        let mut depth = (task.depth as i32 - 1) * PLY;
        // Hopeless lines all err one way, and what they taught would spoil the good lines' values.
        worker.learns_corrections = task.index == 0 || task.lines == 1;
        // Every value that the split sees has its move's offset in it.
        let alpha = || shifted(self.split.alpha(), -offset);
        let mut expected = task.expected.map(|value| shifted(value, -offset));
        if !task.is_pv && worker.uses(Technique::Pvs) {
            let alpha = alpha();
            let (number, extra) = (task.index as i32 + 1, worker.params().reduction_root);
            let reduction = worker.reduction(depth + PLY, number, deficit, extra);
            let value = worker.test_move(point, alpha, depth, reduction)?;
            if value <= alpha {
                return Ok(Outcome::AtMost(shifted(value, offset)));
            }
            self.split.call_for_help(task, shifted(value, offset));
            expected = Some(value);
        }

        let mut extension = worker.best_line_extension(task.lines);
        let mut width = worker.params().aspiration_window.max(1);
        loop {
            // Other threads may have raised it meanwhile.
            let alpha = alpha();
            let center = expected.filter(|_| worker.uses(Technique::Aspiration));
            let beta = aspiration_beta(center.map(|value| value.max(alpha)), width);
            let value = worker.search_move::<true>(point, alpha, beta, depth)?;
            if value <= alpha {
                return Ok(Outcome::AtMost(shifted(value, offset)));
            }
            if value < beta {
                if extension > 0 && is_open(value) && self.split.would_lead(shifted(value, offset))
                {
                    depth += std::mem::take(&mut extension);
                    expected = Some(value);
                    continue;
                }
                worker.update_pv(point);
                let pv = worker.frame().pv.clone();
                let tags = tag(&mut worker.board, point)?;
                let line = Line { tags, ..play_out(&mut worker.board, value, &pv) };
                return Ok(Outcome::Exact(shifted(value, offset), line));
            }
            if worker.uses(Technique::FailHigh) {
                // Even a win is no mate until its line is known.
                let value = value.min(LIKELY_WIN - 1);
                let tags = tag(&mut worker.board, point)?;
                let line =
                    Line { tags, ..Line::new(Score::new(value), worker.pv_from_table(point)) };
                self.split.fail_high(task, shifted(value, offset), line);
            }
            (expected, width) = (Some(value), WIDENING * width);
        }
    }
}

/// The upper edge of the aspiration window. The split keeps the lower one, which all moves share.
fn aspiration_beta(expected: Option<Value>, width: Value) -> Value {
    let beta = expected.filter(|&value| is_open(value)).map(|value| value + width);
    beta.filter(|&beta| is_open(beta)).unwrap_or(INFINITE)
}
