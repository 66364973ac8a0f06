//! The prover's share of an analysis. It finds long wins in a fraction of the search's nodes.

use std::cmp::max_by_key;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use arc_swap::ArcSwapOption;

use super::limits::Limits;
use crate::budget::{Context, Stats, StoppedBy};
use crate::game::PointSet;
use crate::score::{Score, Value, win_in};
use crate::search::{Line, Search, Tagging};
use crate::solve::{Proof, Prover, WinKind};

/// A shorter search is left alone. From here on the prover has a turn whenever the nodes have doubled.
const FIRST_TURN: u64 = 16_000;
/// Below this value a win is too seldom there to pay for the nodes.
const PROMISING: Value = 400;
/// A turn gets one part in this many of the nodes so far.
const PARTS: u64 = 2;
/// The last look for a shorter win gets this many times the nodes so far, ...
const LAST_TURN_FACTOR: u64 = 16;
/// ... and at most these.
const LAST_TURN_NODES: u64 = 100_000;
/// No count of nodes gets there.
const NEVER: u64 = u64::MAX;

/// Takes turns with the search of one position, on whichever of its threads comes first.
pub struct WinFinder {
    allowed: PointSet,
    /// Whether a win is all that the caller asks for.
    ends_the_search: bool,
    /// The nodes at which the next turn is due. A thread that takes it puts it off meanwhile.
    next_turn: AtomicU64,
    win: ArcSwapOption<Line>,
}

impl WinFinder {
    pub fn new(allowed: PointSet, limits: &Limits) -> WinFinder {
        let (next_turn, win) = (AtomicU64::new(FIRST_TURN), ArcSwapOption::empty());
        WinFinder { allowed, ends_the_search: limits.lines == 1, next_turn, win }
    }

    /// Returns at once unless a turn is due. The table carries the proof from one turn to the next.
    pub fn take_turn(&self, search: &Search, context: Context, tag: Tagging) {
        let (budget, due) = (&search.budget, self.next_turn.load(Relaxed));
        let nodes = budget.nodes();
        if nodes < due || self.next_turn.compare_exchange(due, NEVER, Relaxed, Relaxed).is_err() {
            return;
        }
        // The search has had as long again to find a shorter win, such as one by a quiet move.
        if self.win.load().is_some() && self.ends_the_search {
            self.shorten(search, context, tag);
            budget.stop(StoppedBy::Decided);
        } else if self.prove(search, nodes / PARTS, context, tag) || self.win.load().is_some() {
            self.next_turn.store(2 * budget.nodes(), Relaxed);
        }
    }

    /// The turn before a search ends on a win. The search takes the first win by fours that it meets,
    /// which often has needless ones in it.
    pub fn shorten(&self, search: &Search, context: Context, tag: Tagging) {
        let Stats { nodes, depth, .. } = search.stats();
        let is_beyond_the_search = |plies| plies > depth as i32 + 1;
        if self.best(search).mate().is_some_and(is_beyond_the_search) {
            self.prove(search, (LAST_TURN_FACTOR * nodes).min(LAST_TURN_NODES), context, tag);
        }
    }

    /// Puts the prover's win first, unless the search has one as short.
    pub fn add_to(&self, lines: &mut [Line]) {
        if let Some(win) = self.win.load().as_deref().filter(|win| win.score > lines[0].score) {
            let replaced =
                lines.iter().position(|line| line.point == win.point).unwrap_or(lines.len() - 1);
            lines[replaced] = win.clone();
            lines[..=replaced].rotate_right(1);
        }
    }

    fn best(&self, search: &Search) -> Score {
        let mut lines = search.lines().0;
        self.add_to(&mut lines);
        lines[0].score
    }

    /// Looks for ever shorter wins within these nodes, and says whether more could find another.
    fn prove(&self, search: &Search, nodes: u64, context: Context, tag: Tagging) -> bool {
        let best = self.best(search);
        // The search may not see the win that the prover announced a move ago.
        if best.value() < PROMISING && !Prover::recalls_a_win(&search.position, context.table) {
            return true;
        }
        let budget = search.budget.child(None, Some(nodes));
        let shorter = best.mate().map(|plies| (plies as usize).saturating_sub(2));
        let mut prover =
            Prover::new(&search.position, &search.weights, &budget, context).within(shorter);
        loop {
            match prover.next_win(WinKind::Vct) {
                Proof::Win { plies, line } if self.allowed.contains(line[0]) => {
                    let Ok(tags) = tag(&mut search.position.board(), line[0]) else { return true };
                    let win = Line { tags, ..Line::new(best.with_value(win_in(plies)), line) };
                    // The last turn may run beside another.
                    let win = Some(Arc::new(win));
                    self.win.rcu(|old| {
                        max_by_key(old, &win, |it| it.as_ref().map(|it| it.score)).clone()
                    });
                }
                proof => return proof == Proof::Unknown,
            }
        }
    }
}
