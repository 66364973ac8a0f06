//! Where the search looks less deeply, and where more: reductions and extensions.

use super::node::{Node, Unwind};
use super::worker::Worker;
use crate::eval::{Evaluation, Weights};
use crate::game::{Point, Threat};
use crate::score::{Depth, PLY, Value, is_open};
use crate::search::params::{Profile, Technique};
use crate::tt::{Bound, Entry};

/// A table entry this much shallower than the node still says enough to test its move.
const SINGULAR_SLACK: Depth = 3 * PLY;
/// A smaller reduction saves less than searching again costs.
const LEAST_REDUCTION: Depth = PLY / 2;

/// Under a ply, so that of such a leaf's free moves only the first can lead to another.
const MAX_LEAF_EXTENSION: Depth = PLY - 2;

/// The best line gains a ply for each time that the lines grow by this factor.
const LINES_PER_PLY: usize = 4;

/// How the table's move compares with the others at half the depth.
pub enum Singularity {
    Untested,
    /// No other comes close, so it gains this depth.
    Singular(Depth),
    /// Another move has at least this value.
    MultiCut(Value),
}

impl<P: Profile> Worker<'_, P> {
    /// Tests whether the table's move is the only good one.
    #[inline]
    pub fn singularity(
        &mut self,
        node: &Node,
        entry: Option<Entry>,
    ) -> Result<Singularity, Unwind> {
        let params = self.params();
        let is_worth_it = self.uses(Technique::Singular)
            && node.depth >= params.singular_depth
            && node.estimate.is_some();
        let is_promising = |entry: &Entry| {
            entry.point.is_some()
                && entry.bound != Bound::Upper
                && is_open(entry.value)
                && entry.depth + SINGULAR_SLACK >= node.depth
        };
        let Some(entry) = entry.filter(|entry| is_worth_it && is_promising(entry)) else {
            return Ok(Singularity::Untested);
        };
        let (beta, extension) =
            (entry.value - params.singular_per_ply * node.depth / PLY, params.singular_extension);
        let others = Node {
            alpha: beta - 1,
            beta,
            depth: node.depth / 2,
            excluded: entry.point,
            lead: self.lead(node.estimate, beta - 1),
            ..*node
        };
        let (value, _) = self.search_moves::<false>(&others)?;
        Ok(if value < beta {
            Singularity::Singular(extension)
        } else {
            Singularity::MultiCut(beta)
        })
    }

    /// How much less deeply a node is searched than it was asked to be.
    #[inline]
    pub fn node_reduction<const PV: bool>(&self, node: &Node) -> Depth {
        let params = self.params();
        // A node that was never worth a move in the table is probably not worth its depth either.
        let is_new =
            node.table_move.is_none() && node.estimate.is_some() && node.depth >= params.iir_depth;
        let mut reduction = 0;
        if is_new && self.uses(Technique::Iir) {
            reduction += params.iir_reduction + params.iir_per_four_plies * node.depth / (4 * PLY);
        }
        if !PV && self.uses(Technique::LeadReduction) {
            let share = if node.defence.is_some() {
                params.lead_share_threatened
            } else {
                params.lead_share
            };
            reduction += share * node.lead.max(0) * node.depth / (100 * 256);
        }
        reduction
    }

    /// What the node and the kind of move add to a late move's reduction.
    #[inline]
    pub fn extra_reduction(&self, node: &Node, point: Point) -> Depth {
        let params = self.params();
        let defence = if node.defence.is_some() { params.reduction_defence } else { 0 };
        let trend = match node.is_worsening {
            _ if !self.uses(Technique::Improving) => 0,
            true => params.reduction_worsening,
            false => -params.reduction_worsening,
        };
        let is_four = self.board.threat(point, self.board.to_move()) >= Threat::Four;
        let four = if is_four && node.defence.is_none() { params.reduction_four } else { 0 };
        params.reduction_ahead * node.lead / 100 + defence + trend + four
    }

    /// Whether quiescence is put off at a node with no depth left, since its value is too unsure.
    #[inline]
    pub fn extends_leaf(&mut self, beta: Value, depth: Depth) -> bool {
        !self.faces_a_four() && {
            let faces_a_three = self.board.has(Threat::OpenFour, !self.board.to_move());
            let evaluation = self.evaluation();
            self.is_unsure_leaf(evaluation, beta, depth, faces_a_three)
        }
    }

    /// The same, for a leaf that faces no four.
    #[inline]
    pub fn is_unsure_leaf(
        &self,
        evaluation: Evaluation,
        beta: Value,
        depth: Depth,
        faces_a_three: bool,
    ) -> bool {
        let params = self.params();
        let base = if faces_a_three { params.leaf_extension } else { params.leaf_extension_quiet };
        let extension = base + params.leaf_doubt * evaluation.doubt(beta) / 2;
        self.uses(Technique::Extensions) && depth + extension.min(MAX_LEAF_EXTENSION) > 0
    }

    /// The depth given back to a node whose moves are forced.
    #[inline]
    pub fn extension(&self, node: &Node) -> Depth {
        match node.defence {
            _ if !self.uses(Technique::Extensions) => 0,
            Some(_) if self.faces_a_four() => self.params().block_extension,
            Some(_) => self.params().defence_extension,
            None => 0,
        }
    }

    /// What a node's first move gains besides. Under a null window it decides most nodes alone,
    /// while a PV node's has often been searched once already.
    #[inline]
    pub fn first_move_extension<const PV: bool>(&self, node: &Node) -> Depth {
        match node.defence {
            _ if !self.uses(Technique::Lmr) => 0,
            _ if PV => -self.params().first_move_pv_reduction,
            None => self.params().first_move_extension,
            Some(_) => 0,
        }
    }

    /// The depth that a move gains when it is searched again, after this reduced value.
    #[inline]
    pub fn research_extension(&self, value: Value, alpha: Value) -> Depth {
        let is_far_above = is_open(value) && value > alpha + self.params().deeper_margin;
        if is_far_above && self.uses(Technique::DeeperResearch) { PLY } else { 0 }
    }

    /// The depth that the best of this many lines gains. Beside all the others it costs little.
    pub fn best_line_extension(&self, lines: usize) -> Depth {
        let plies = lines.ilog(LINES_PER_PLY) as i32;
        if self.uses(Technique::BestLineExtension) { plies * PLY } else { 0 }
    }

    /// Late move reduction: how much less deeply to test a node's `number`th move.
    #[inline]
    pub fn reduction(&self, depth: Depth, number: i32, deficit: i32, extra: Depth) -> Depth {
        if !self.uses(Technique::Lmr) {
            return 0;
        }
        let params = self.params();
        let lateness = log2_in_16ths(depth / PLY + 1) * log2_in_16ths(number);
        let halving = params.reduction_policy_halving.max(1);
        let for_policy = params.reduction_policy * deficit / Weights::POLICY_STEP;
        let reduction = params.reduction_base
            + params.reduction_late * lateness / (16 * 16)
            + for_policy * halving / (halving + depth.max(0))
            + extra;
        if reduction < LEAST_REDUCTION { 0 } else { reduction }
    }
}

/// Straight lines between the powers of two: near enough, and the same on every machine.
#[inline]
fn log2_in_16ths(n: i32) -> i32 {
    let whole = n.ilog2() as i32;
    16 * (whole - 1) + ((16 * n) >> whole)
}
