//! What the search leaves out, and how far it trusts a value that it has not searched for.

use super::node::{Node, Unwind};
use super::worker::Worker;
use crate::score::{Depth, LIKELY_WIN, PLY, Value, is_open};
use crate::search::params::{Profile, Technique};
use crate::tt::Entry;

/// Shares, and late move pruning's counts of moves, are in this many parts.
const PARTS: i32 = 16;
/// A pruned node's excess over beta is damped up to this much.
const MAX_DAMPED: Value = 600;

impl<P: Profile> Worker<'_, P> {
    /// Reverse futility pruning and razoring, where the static value is far from a null window.
    ///
    /// A window among the mates asks one side for a proof, which these cannot give. They can deny
    /// it, and do so unless that side is far ahead.
    #[inline]
    pub fn prune(&mut self, node: &Node) -> Result<Option<Value>, Unwind> {
        let Some(estimate) = node.estimate else { return Ok(None) };
        let (params, is_threatened) = (self.params(), node.defence.is_some());
        if let Some(value) = self.reverse_futility(estimate, node.beta, node.depth, is_threatened) {
            return Ok(Some(value));
        }
        let threatened = if is_threatened { params.razor_threatened } else { 0 };
        let margin = params.razor_base + params.razor_per_ply * node.depth / PLY + threatened;
        let alpha = if node.beta >= LIKELY_WIN { params.mate_window } else { node.alpha };
        if self.uses(Technique::Razoring) && estimate + margin <= alpha {
            return self.quiescence(node.beta).map(Some);
        }
        Ok(None)
    }

    /// The value of a node whose estimate is too far above beta to be searched.
    #[inline]
    pub fn reverse_futility(
        &self,
        estimate: Value,
        beta: Value,
        depth: Depth,
        is_threatened: bool,
    ) -> Option<Value> {
        let params = self.params();
        let threatened = if is_threatened { params.futility_threatened } else { 0 };
        let square = params.futility_per_square * depth * depth / (PARTS * PLY * PLY);
        let margin =
            params.futility_base + params.futility_per_ply * depth / PLY + square + threatened;
        let beta = if beta <= 1 - LIKELY_WIN { -params.mate_window } else { beta };
        let damping = if self.uses(Technique::Damping) { params.futility_damping } else { 0 };
        (self.uses(Technique::ReverseFutility) && estimate - margin >= beta)
            .then(|| estimate - (estimate - beta).min(MAX_DAMPED) * damping / PARTS)
    }

    /// What a node with this depth returns for its moves' best value.
    #[inline]
    pub fn damped(&self, value: Value, beta: Value, depth: Depth) -> Value {
        if self.uses(Technique::Damping) && value > beta && is_open(value) && is_open(beta) {
            value - (value - beta) * self.params().search_damping * PLY / (PARTS * (PLY + depth))
        } else {
            value
        }
    }

    /// Late move pruning: how many moves a node tries, once one is known not to lose.
    #[inline]
    pub fn most_moves<const PV: bool>(&self, node: &Node) -> i32 {
        if !self.uses(Technique::LateMovePruning) {
            return i32::MAX;
        }
        let (params, depth) = (self.params(), node.depth);
        let for_depth = params.lmp_base
            + params.lmp_per_ply * depth / PLY
            + params.lmp_per_square * depth * depth / (4 * PLY * PLY);
        let more = if node.defence.is_some() { params.lmp_threatened } else { 0 }
            + if PV { params.lmp_pv } else { 0 }
            + params.lmp_lead * node.lead() / 200;
        let mut most = for_depth * (PARTS + more) / PARTS;
        if node.is_worsening && self.uses(Technique::Improving) {
            most = PARTS + (most - PARTS) * params.lmp_worsening / PARTS;
        }
        most / PARTS
    }

    /// Whether a move that is so far below the best one's policy is pruned, however early it comes.
    #[inline]
    pub fn is_too_unlikely(&self, deficit: i32, depth: Depth) -> bool {
        let params = self.params();
        self.uses(Technique::LateMovePruning)
            && deficit > params.lmp_deficit + params.lmp_deficit_per_ply * depth / PLY
    }
}

/// The static value, or the table's where that is known to be nearer the truth.
#[inline]
pub fn estimate(value: Value, entry: Option<Entry>) -> Value {
    let better = entry.filter(|entry| is_open(entry.value) && entry.settles(value, value));
    better.map_or(value, |entry| entry.value)
}
