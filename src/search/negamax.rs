//! The search of one node: fail-soft negamax with alpha-beta cut-offs.
//!
//! A win above alpha, or a loss below beta, is always a proof. Whatever guesses must keep that so:
//! it may return an open value, or `-LIKELY_WIN`, but never a mate.

use super::score::{DRAW, Value, is_open, loss_in, win_in};
use super::selectivity::Singularity;
use super::settings::{Profile, Technique};
use super::table::{Bound, Entry};
use super::worker::{Interrupt, Worker};
use super::{Depth, MAX_PLY, PLY};
use crate::game::{Defence, Point, Threat};

/// A node whose moves are about to be searched.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub alpha: Value,
    pub beta: Value,
    pub depth: Depth,
    /// The answers to the opponent's threat, if there is one.
    pub defence: Option<Defence>,
    pub table_move: Option<Point>,
    /// The depth that the table's move gains.
    pub table_move_extension: Depth,
    /// A move to leave out, to see how the others do without it.
    pub excluded: Option<Point>,
    /// The static value, as corrected by the table. There is none when facing a four.
    pub estimate: Option<Value>,
}

impl<P: Profile> Worker<'_, P> {
    /// The value of a move to the side that plays it, with `depth` left after it.
    #[inline]
    pub fn search_move<const PV: bool>(
        &mut self,
        point: Point,
        alpha: Value,
        beta: Value,
        depth: Depth,
    ) -> Result<Value, Interrupt> {
        let is_five = self.board.threat(point, self.board.to_move()) == Threat::Five;
        self.table.prefetch(self.board.hash_after(point));
        self.play(point)?;
        let value =
            if is_five { win_in(self.ply()) } else { -self.negamax::<PV>(-beta, -alpha, depth)? };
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
    ) -> Result<Value, Interrupt> {
        let value = self.search_move::<false>(point, alpha, alpha + 1, depth - reduction)?;
        if value > alpha && reduction > 0 && depth > 0 {
            return self.search_move::<false>(point, alpha, alpha + 1, depth);
        }
        Ok(value)
    }

    /// `PV` nodes have an open window and keep their variation.
    fn negamax<const PV: bool>(
        &mut self,
        alpha: Value,
        beta: Value,
        mut depth: Depth,
    ) -> Result<Value, Interrupt> {
        // Settle it without looking at its moves, if the board or the table can.
        if let Some(value) = self.verdict(alpha, beta) {
            return Ok(value);
        }

        let entry = self.probe();
        if let Some(entry) = entry {
            if !PV && (entry.depth >= depth || entry.is_proof()) && entry.settles(alpha, beta) {
                return Ok(entry.value);
            }
            // The variation must follow a proof to its end, or the mate would be lost at the leaf.
            if PV && entry.is_proof() {
                depth = depth.max(PLY);
            }
        }
        if depth <= 0 && !self.plays_overtime(depth) {
            return self.leaf(beta);
        }

        // Or if a guess, or a win by fours, will do.
        let depth = depth.max(1);
        let mut node = Node {
            alpha,
            beta,
            depth,
            defence: self.defence(),
            table_move: entry.and_then(|entry| entry.point),
            table_move_extension: 0,
            excluded: None,
            estimate: self.estimate(entry),
        };
        if !PV && let Some(value) = self.prune(&node)? {
            return Ok(value);
        }

        if entry.is_none()
            && let Some(win) = self.early_win_by_fours()?
        {
            return Ok(win);
        }

        // Choose how deep to go, and search the moves.
        node.depth = (depth - self.unknown_reduction(&node)).max(1);
        match self.singularity(&node, entry)? {
            Singularity::Alone(extension) => node.table_move_extension = extension,
            Singularity::Rivalled(value) if !PV && value >= beta => return Ok(value),
            Singularity::Rivalled(_) | Singularity::Untested => {}
        }

        let (value, point) = self.search_moves::<PV>(&node)?;
        let bound = match value {
            _ if value >= beta => Bound::Lower,
            _ if value > alpha => Bound::Exact,
            _ => Bound::Upper,
        };
        let entry = Entry { point, value, bound, depth };
        self.learn_from(entry);
        self.store(entry);
        Ok(value)
    }

    /// The value of a node that needs no search.
    #[inline]
    pub fn verdict(&mut self, alpha: Value, beta: Value) -> Option<Value> {
        let ply = self.ply();
        if !self.board.can_move() {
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

    /// Records the static value's error, if a search has shown one.
    #[inline]
    fn learn_from(&mut self, result: Entry) {
        if self.uses(Technique::Correction) && is_open(result.value) && !self.faces_a_four() {
            let value = self.static_value();
            if result.settles(value, value) {
                let (us, last_moves) = (self.board.to_move(), self.frame().last_moves);
                self.corrections.record(us, last_moves, result.value - value, result.depth);
            }
        }
    }

    #[inline]
    fn probe(&self) -> Option<Entry> {
        let entry =
            if self.uses(Technique::Table) { self.table.probe(self.board.hash()) } else { None };
        entry.map(|entry| entry.further_by(self.ply() as Value))
    }

    #[inline]
    fn store(&self, entry: Entry) {
        if self.uses(Technique::Table) {
            self.table.store(
                self.board.hash(),
                entry.further_by(-(self.ply() as Value)),
                self.generation,
            );
        }
    }
}
