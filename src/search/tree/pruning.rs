//! What the search leaves out, and how far it trusts a value that it has not searched for.

use super::node::{Node, Unwind};
use super::scale::times_power_of_2;
use super::worker::Worker;
use crate::eval::{Evaluation, Uncertainty};
use crate::score::{Depth, LIKELY_WIN, PLY, Value, is_open};
use crate::search::params::{Profile, Technique};
use crate::tt::Entry;

/// Shares, and late move pruning's counts of moves, are in this many parts.
const PARTS: i32 = 16;
/// A pruned node's excess over beta is damped up to this much.
const MAX_DAMPED: Value = 600;
/// A node's lead, or its lag, counts up to this much.
const MAX_LEAD: Value = 400;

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
        let margin = params.razor_base
            + params.razor_per_ply * node.depth / PLY
            + params.razor_upside * estimate.uncertainty.upside
            + threatened;
        let alpha = if node.beta >= LIKELY_WIN { params.mate_window } else { node.alpha };
        if self.uses(Technique::Razoring)
            && node.depth < params.razor_depth
            && estimate.value <= alpha
            && -self.sure_lead(estimate, alpha) >= margin
        {
            return self.quiescence(node.beta).map(Some);
        }
        Ok(None)
    }

    /// The value of a node whose estimate is too far above beta to be searched.
    #[inline]
    pub fn reverse_futility(
        &self,
        estimate: Evaluation,
        beta: Value,
        depth: Depth,
        is_threatened: bool,
    ) -> Option<Value> {
        let params = self.params();
        let threatened = if is_threatened { params.futility_threatened } else { 0 };
        let square = params.futility_per_square * depth * depth / (PARTS * PLY * PLY);
        let Uncertainty { upside, downside } = estimate.uncertainty;
        let unsure = params.futility_upside * upside + params.futility_downside * downside;
        let margin = params.futility_base
            + params.futility_per_ply * depth / PLY
            + square
            + unsure
            + threatened;
        let beta = if beta <= 1 - LIKELY_WIN { -params.mate_window } else { beta };
        let damping = if self.uses(Technique::Damping) { params.futility_damping } else { 0 };
        (self.uses(Technique::ReverseFutility)
            && estimate.value >= beta
            && self.sure_lead(estimate, beta) >= margin)
            .then(|| estimate.value - (estimate.value - beta).min(MAX_DAMPED) * damping / PARTS)
    }

    /// How far an estimate is above a bound, or below, in the values of an ordinary position. The
    /// less likely a search is to close the gap, the more it counts.
    #[inline]
    fn sure_lead(&self, estimate: Evaluation, bound: Value) -> Value {
        let exponent = -self.params().uncertainty_scale * estimate.doubt(bound);
        times_power_of_2(estimate.value - bound, exponent)
    }

    /// A node's [lead](Node::lead).
    #[inline]
    pub fn lead(&self, estimate: Option<Evaluation>, alpha: Value) -> Value {
        let estimate = estimate.filter(|_| is_open(alpha));
        estimate.map_or(0, |it| self.sure_lead(it, alpha).clamp(-MAX_LEAD, MAX_LEAD))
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
            + params.lmp_lead * node.lead / 200;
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

/// The evaluation, with the table's value where that is known to be nearer the truth.
#[inline]
pub fn estimate(evaluation: Evaluation, entry: Option<Entry>) -> Evaluation {
    let value = evaluation.value;
    let better = entry.filter(|entry| is_open(entry.value) && entry.settles(value, value));
    Evaluation { value: better.map_or(value, |entry| entry.value), ..evaluation }
}
