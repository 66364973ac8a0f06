//! The search of one node: fail-soft negamax with alpha-beta cut-offs.
//!
//! A win above alpha, or a loss below beta, is always a proof. Whatever guesses must keep that so:
//! it may return an open value, or `-LIKELY_WIN`, but never a mate.

use arrayvec::ArrayVec;

use super::ordering::MovePicker;
use super::score::{DRAW, INFINITE, LIKELY_WIN, Value, is_loss, loss_in, win_in};
use super::selectivity::Singularity;
use super::settings::{Profile, Technique};
use super::table::{Bound, Entry};
use super::worker::{Interrupt, Worker};
use super::{Depth, MAX_PLY, PLY};
use crate::game::{Defence, Point, PointSet, Threat};

/// How many of the moves that failed before a cut-off are debited in the history.
const TRIED_KEPT: usize = 16;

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
        if depth <= 0 {
            return self.leaf(beta);
        }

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
        node.depth -= self.unknown_reduction(&node);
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
        self.store(Entry { point, value, bound, depth });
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

    /// The best value among a node's moves, and the move if it beat alpha.
    pub fn search_moves<const PV: bool>(
        &mut self,
        node: &Node,
    ) -> Result<(Value, Option<Point>), Interrupt> {
        let (points, mut far_points) = self.candidates(node);
        let mut picker = MovePicker::new(points, node.table_move);
        let mut tried = ArrayVec::<Point, TRIED_KEPT>::new();
        let mut number = 0;
        // Ignoring a threat loses in a known number of plies, which stands in for all such moves.
        let mut best =
            node.defence.map_or(-INFINITE, |defence| loss_in(self.ply() + defence.plies));
        let mut best_move = None;
        let depth = node.depth - PLY + self.extension(node);

        while best < node.beta {
            let Some(pick) = picker.next(self) else {
                if !is_loss(best) || far_points.is_empty() {
                    break;
                }
                // Far points hardly ever hold, so they are tried only when a proof is asked for.
                if !is_loss(node.alpha) && number > 0 {
                    best = -LIKELY_WIN;
                    break;
                }
                picker.add(std::mem::take(&mut far_points));
                continue;
            };
            if best > -LIKELY_WIN && self.has_tried_enough(node, number, pick.deficit) {
                break;
            }
            if Some(pick.point) == node.excluded || !self.board.is_legal(pick.point) {
                continue;
            }
            number += 1;

            let alpha = node.alpha.max(best);
            let depth = depth
                + if Some(pick.point) == node.table_move { node.table_move_extension } else { 0 };
            let is_tested = number > 1 && self.uses(Technique::NullWindows);
            let mut value = alpha;
            if is_tested {
                let reduction =
                    self.reduction::<PV>(node.depth, number, pick.deficit, self.outlook(node));
                value = self.test_move(pick.point, alpha, depth, reduction)?;
            }
            if !is_tested || PV && value > alpha {
                value = self.search_move::<PV>(pick.point, alpha, node.beta, depth)?;
            }

            best = best.max(value);
            if value > alpha {
                best_move = Some(pick.point);
                if PV {
                    self.adopt_variation(pick.point);
                }
            }
            if value >= node.beta {
                self.credit(pick.point, &tried, node);
            }
            let _ = tried.try_push(pick.point);
        }
        Ok((best, best_move))
    }

    /// The points to try, and those to try only if all of these lose.
    #[inline]
    fn candidates(&self, node: &Node) -> (PointSet, PointSet) {
        let empty = self.board.empty_points();
        match node.defence {
            Some(defence) => (defence.points, PointSet::EMPTY),
            None if self.uses(Technique::Neighborhood) => {
                let mut near = self.frame().near;
                near.extend(node.table_move);
                (empty & near, empty - near)
            }
            None => (empty, PointSet::EMPTY),
        }
    }

    /// Remembers a move that caused a cut-off. A forced one says nothing about other positions.
    fn credit(&mut self, point: Point, tried: &[Point], node: &Node) {
        if node.defence.is_some() {
            return;
        }
        self.history.record(self.board.to_move(), point, tried, node.depth);
        let killers = &mut self.frame_mut().killers;
        if killers[0] != Some(point) {
            *killers = [Some(point), killers[0]];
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
