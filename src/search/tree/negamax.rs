//! The search of one node: fail-soft negamax with alpha-beta cut-offs.
//!
//! A win above alpha, or a loss below beta, is always a proof. Whatever guesses must keep that so:
//! it may return an open value, or `-LIKELY_WIN`, but never a mate.

use super::depth::Singularity;
use super::node::{Node, Unwind};
use super::pruning::estimate;
use super::worker::{MAX_PLY, Worker};
use crate::game::{Defence, Point, Threat};
use crate::score::{DRAW, Depth, LIKELY_WIN, PLY, Value, is_open, loss_in, win_in};
use crate::search::params::{Profile, Technique};
use crate::tt::{Bound, Data, Entry};

impl<P: Profile> Worker<'_, P> {
    /// The value of a move to the side that plays it, with `depth` left after it.
    #[inline]
    pub fn search_move<const PV: bool>(
        &mut self,
        point: Point,
        alpha: Value,
        beta: Value,
        depth: Depth,
    ) -> Result<Value, Unwind> {
        if self.shares(depth) {
            self.search_shared_move::<PV>(point, alpha, beta, depth)
        } else {
            self.make_and_search::<PV>(point, alpha, beta, depth)
        }
    }

    /// The same, with no regard to other workers.
    #[inline]
    pub fn make_and_search<const PV: bool>(
        &mut self,
        point: Point,
        alpha: Value,
        beta: Value,
        depth: Depth,
    ) -> Result<Value, Unwind> {
        // Early cut-off, before the move is made.
        let known = self.probe(self.board.hash_after(point));
        if !PV && let Some(value) = self.early_cutoff(point, known, -beta, -alpha, depth) {
            self.counter.count(self.ply() + 1)?;
            return Ok(-value);
        }
        let is_five = self.board.threat(point, self.board.to_move()) == Threat::Five;
        self.play(point)?;
        let value = if is_five {
            win_in(self.ply())
        } else {
            -self.negamax::<PV>(known, -beta, -alpha, depth)?
        };
        self.undo();
        Ok(value)
    }

    /// Whether a move beats alpha, by a null window: at the reduced depth, then at the full one.
    #[inline]
    pub fn test_move(
        &mut self,
        point: Point,
        alpha: Value,
        depth: Depth,
        reduction: Depth,
    ) -> Result<Value, Unwind> {
        let value = self.search_move::<false>(point, alpha, alpha + 1, depth - reduction)?;
        if value > alpha && reduction > 0 && depth > 0 {
            let depth = depth + self.research_extension(value, alpha);
            return self.search_move::<false>(point, alpha, alpha + 1, depth);
        }
        Ok(value)
    }

    /// `PV` nodes have an open window and keep their variation.
    fn negamax<const PV: bool>(
        &mut self,
        known: Data,
        alpha: Value,
        beta: Value,
        mut depth: Depth,
    ) -> Result<Value, Unwind> {
        debug_assert!(alpha < beta && (PV || beta == alpha + 1), "window {alpha} to {beta}");

        // Terminal nodes, static wins and mate distance pruning.
        if let Some(value) = self.terminal_value(alpha, beta) {
            return Ok(value);
        }

        // Transposition table cut-off.
        let entry = known.entry().map(|entry| entry.further_by(self.ply() as Value));
        if let Some(entry) = entry {
            if !PV && self.cuts_off(entry, alpha, beta, depth) {
                return Ok(entry.value);
            }
            // The variation must follow a proof to its end, or the mate would be lost at the leaf.
            if PV && entry.is_proof() {
                depth = depth.max(PLY);
            }
        }
        if let Some(point) = entry.and_then(|entry| entry.point).filter(|_| depth > 0) {
            self.table.prefetch(self.board.hash_after(point));
        }
        self.share_static_value(known);
        self.offer_leaf(known, alpha, depth);
        if depth <= 0 && !self.extends_leaf(beta, depth) {
            return self.quiescence(beta);
        }

        let depth = depth.max(1);
        let estimate = (!self.faces_a_four()).then(|| estimate(self.evaluation(), entry));
        let mut node = Node {
            alpha,
            beta,
            depth,
            defence: self.defence(),
            table_move: entry.and_then(|entry| entry.point),
            table_move_extension: 0,
            excluded: None,
            estimate,
            lead: self.lead(estimate, alpha),
            is_worsening: self.is_worsening(),
        };
        // Reverse futility pruning and razoring.
        if !PV && let Some(value) = self.prune(&node)? {
            return Ok(value);
        }

        if entry.is_none()
            && let Some(win) = self.inner_vcf()?
        {
            return Ok(win);
        }

        // Internal iterative reduction (IIR), and less depth for a side that is ahead.
        node.depth = (depth - self.node_reduction::<PV>(&node)).max(1);

        // Singular extension and multi-cut.
        match self.singularity(&node, entry)? {
            Singularity::Singular(extension) => node.table_move_extension = extension,
            Singularity::MultiCut(value) if !PV && value >= beta => return Ok(value),
            Singularity::MultiCut(_) | Singularity::Untested => {}
        }

        // The move loop, with PVS, late move pruning and late move reductions (LMR).
        let (value, point) = self.search_moves::<PV>(&node)?;
        let value = self.damped(value, beta, depth);
        let bound = match value {
            _ if value >= beta => Bound::Lower,
            _ if value > alpha => Bound::Exact,
            _ => Bound::Upper,
        };
        let entry = Entry { point, value, bound, depth };
        self.update_correction(entry);
        self.store(entry);
        Ok(value)
    }

    /// The value of a node that needs no search.
    #[inline]
    pub fn terminal_value(&mut self, alpha: Value, beta: Value) -> Option<Value> {
        let ply = self.ply();
        if !self.board.can_move() {
            // It must pass. That is no mate, since a mate comes with a line, and a line has no passes.
            return Some(if self.faces_a_four() { -LIKELY_WIN } else { DRAW });
        }
        if self.uses(Technique::DeadPositions) && self.board.is_dead() {
            return Some(DRAW);
        }
        if self.uses(Technique::StaticWins)
            && let Some(win) = self.board.static_win()
        {
            return Some(win_in(ply + win.plies));
        }
        // Not even the quickest win, or the quickest loss, would fall inside the window.
        if win_in(ply + 1) <= alpha {
            return Some(win_in(ply + 1));
        }
        if loss_in(ply + 2) >= beta {
            return Some(loss_in(ply + 2));
        }
        (ply >= MAX_PLY).then(|| self.static_value())
    }

    #[inline]
    fn defence(&self) -> Option<Defence> {
        let may_need_one = self.uses(Technique::ForcedDefence)
            && !self.board.has(Threat::Five, self.board.to_move());
        if may_need_one { self.board.defence() } else { None }
    }

    /// Shows a new node to whoever keeps the leaves.
    #[inline]
    fn offer_leaf(&mut self, known: Data, alpha: Value, depth: Depth) {
        if let Some(leaves) = self.leaves
            && known.static_value().is_none()
            && is_open(alpha)
            && !self.faces_a_four()
        {
            let evaluation = self.evaluation();
            leaves.offer(&self.board, depth, self.lead(Some(evaluation), alpha));
        }
    }

    /// Records the static value's error, if a search has shown one.
    #[inline]
    fn update_correction(&mut self, result: Entry) {
        let learns = self.learns_corrections && self.uses(Technique::CorrectionHistory);
        if learns && !self.faces_a_four() {
            let value = self.static_value();
            if result.settles(value, value) {
                let (last_moves, params) = (self.frame().last_keys, self.profile.params());
                self.corrections.record(last_moves, result.value - value, params);
            }
        }
    }
}
