//! The loop over a node's moves.

use arrayvec::ArrayVec;

use super::node::{Node, Unwind};
use super::ordering::{MovePicker, Pick};
use super::worker::Worker;
use crate::game::{Point, PointSet};
use crate::score::{INFINITE, LIKELY_WIN, PLY, Value, is_loss, loss_in};
use crate::search::params::{Profile, Technique};

/// How many of the moves that failed before a cut-off are debited in the history.
const MAX_TRIED: usize = 16;
/// How many moves a node defers for other workers.
const MAX_DEFERRED: usize = 8;

/// A legal move that is worth a search, and its place in the node's order, from 1.
#[derive(Clone, Copy)]
struct Move {
    pick: Pick,
    number: i32,
}

/// A node's moves in the order in which they are searched, less those that are pruned.
struct MoveQueue {
    picker: MovePicker,
    count: i32,
    /// The count at which late move pruning begins.
    most: i32,
    /// Whether other workers may be in its moves.
    is_shared: bool,
    deferred: ArrayVec<Move, MAX_DEFERRED>,
}

impl MoveQueue {
    #[inline]
    fn next<P: Profile>(
        &mut self,
        worker: &mut Worker<P>,
        node: &Node,
        best: Value,
    ) -> Option<Move> {
        // Only once a move is known not to lose.
        let may_prune = best > -LIKELY_WIN;
        while !(may_prune && self.count >= self.most)
            && let Some(pick) = self.picker.next(worker)
            && !(may_prune && worker.is_too_unlikely(pick.deficit, node.depth))
        {
            if Some(pick.point) == node.excluded || !worker.board.is_legal(pick.point) {
                continue;
            }
            self.count += 1;
            let next = Move { pick, number: self.count };
            // The first move sets the bound for the rest, so every worker helps with it.
            if self.count == 1
                || !self.is_shared
                || !worker.abdada.is_busy(worker.board.hash_after(pick.point))
                || self.deferred.try_push(next).is_err()
            {
                return Some(next);
            }
        }
        self.deferred.pop_at(0)
    }
}

impl<P: Profile> Worker<'_, P> {
    /// The best value among a node's moves, and the move if it beat alpha.
    pub fn search_moves<const PV: bool>(
        &mut self,
        node: &Node,
    ) -> Result<(Value, Option<Point>), Unwind> {
        let (points, mut far_points) = self.candidates(node);
        let is_shared = self.shares(node.depth);
        let picker = MovePicker::new(points, node.table_move, node.depth);
        let most = self.most_moves::<PV>(node);
        let mut queue = MoveQueue { picker, count: 0, most, is_shared, deferred: ArrayVec::new() };
        let mut tried = ArrayVec::<Point, MAX_TRIED>::new();
        // Ignoring a threat loses in a known number of plies, which stands in for all such moves.
        let mut best =
            node.defence.map_or(-INFINITE, |defence| loss_in(self.ply() + defence.plies));
        let mut best_move = None;

        while best < node.beta {
            let Some(next) = queue.next(self, node, best) else {
                if !is_loss(best) || far_points.is_empty() {
                    break;
                }
                // Far points hardly ever hold, so they are tried only when a proof is asked for.
                if !is_loss(node.alpha) && queue.count > 0 {
                    best = -LIKELY_WIN;
                    break;
                }
                queue.picker.add(std::mem::take(&mut far_points));
                continue;
            };

            let (point, alpha) = (next.pick.point, node.alpha.max(best));
            let value = self.search_child::<PV>(node, next, alpha)?;

            best = best.max(value);
            if value > alpha {
                best_move = Some(point);
                if PV {
                    self.update_pv(point);
                }
            }
            if value >= node.beta {
                self.update_history(point, &tried, node);
            }
            let _ = tried.try_push(point);
        }
        Ok((best, best_move))
    }

    /// Principal variation search: a move after the first gets the node's whole window only once a
    /// null window has shown that it beats alpha.
    #[inline]
    fn search_child<const PV: bool>(
        &mut self,
        node: &Node,
        Move { pick, number }: Move,
        alpha: Value,
    ) -> Result<Value, Unwind> {
        let singular =
            if Some(pick.point) == node.table_move { node.table_move_extension } else { 0 };
        let first = if number == 1 { self.first_move_extension::<PV>(node) } else { 0 };
        let depth = node.depth - PLY + self.extension(node) + singular + first;
        if number > 1 && self.uses(Technique::Pvs) {
            let reduction = self.reduction(
                node.depth,
                number,
                pick.deficit,
                self.extra_reduction(node, pick.point),
            );
            let value = self.test_move(pick.point, alpha, depth, reduction)?;
            if !PV || value <= alpha {
                return Ok(value);
            }
        }
        self.search_move::<PV>(pick.point, alpha, node.beta, depth)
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

    /// Remembers a move that caused a cut-off. One that came first says less, since the order was
    /// right already, and the table's move has had its credit before.
    fn update_history(&mut self, point: Point, tried: &[Point], node: &Node) {
        if !self.faces_a_four() {
            let params = self.params();
            let percent = match tried {
                [] if node.table_move == Some(point) => params.history_table_move,
                [] => params.history_first_move,
                _ => 100,
            };
            let step = params.history_step + params.history_per_ply * node.depth / PLY;
            let history = self.history.at(&self.board, self.frame().last_keys[1]);
            history.record(point, tried, step * percent / 100);
        }
        // A sibling's threat is seldom the same, so a defence is no killer.
        if node.defence.is_some() {
            return;
        }
        let killers = &mut self.frame_mut().killers;
        if killers[0] != Some(point) {
            *killers = [Some(point), killers[0]];
        }
    }
}
