//! Where the search looks less deeply, more deeply, or not at all.

use super::negamax::Node;
use super::score::{Value, is_open};
use super::settings::{Profile, Technique};
use super::worker::{Interrupt, Worker};
use super::{Depth, PLY};
use crate::eval::Weights;
use crate::game::Threat;

impl<P: Profile> Worker<'_, P> {
    /// A guess at a null-window node whose static value is far from the window.
    #[inline]
    pub fn prune(&mut self, node: &Node) -> Result<Option<Value>, Interrupt> {
        // A window among the mates asks for a proof, and facing a four there is no static value.
        if !is_open(node.alpha) || !is_open(node.beta) || self.faces_a_four() {
            return Ok(None);
        }
        let value = self.static_value();
        let settings = self.settings();

        let threatened = if node.defence.is_some() { settings.cutoff_threatened } else { 0 };
        let margin = settings.cutoff_base + settings.cutoff_per_ply * node.depth / PLY + threatened;
        if self.uses(Technique::StaticCutoff) && value - margin >= node.beta {
            return Ok(Some(value));
        }

        let margin = settings.razor_base + settings.razor_per_ply * node.depth / PLY;
        if self.uses(Technique::Razoring) && value + margin <= node.alpha {
            return self.leaf(node.beta).map(Some);
        }
        Ok(None)
    }

    /// The depth given back to a node whose moves are forced.
    #[inline]
    pub fn extension(&self, node: &Node) -> Depth {
        match node.defence {
            _ if !self.uses(Technique::Extensions) => 0,
            Some(_) if self.faces_a_four() => self.settings().block_extension,
            Some(_) => self.settings().defence_extension,
            None => 0,
        }
    }

    /// Whether to leave out the moves after the first `tried`.
    #[inline]
    pub fn has_tried_enough(&self, node: &Node, tried: i32) -> bool {
        let settings = self.settings();
        self.uses(Technique::MoveCount)
            && tried >= settings.moves_base + settings.moves_per_ply * node.depth / (16 * PLY)
    }

    /// How much less deeply to test a node's `number`th move.
    #[inline]
    pub fn reduction<const PV: bool>(&self, depth: Depth, number: i32, deficit: i32) -> Depth {
        if !self.uses(Technique::Reductions) {
            return 0;
        }
        let settings = self.settings();
        let lateness = log2_in_16ths(depth / PLY + 1) * log2_in_16ths(number);
        let reduction = settings.reduction_late * lateness / (16 * 16)
            + settings.reduction_policy * deficit / Weights::POLICY_STEP
            - if PV { settings.reduction_pv } else { 0 };
        if reduction < PLY / 2 { 0 } else { reduction }
    }

    #[inline]
    pub fn faces_a_four(&self) -> bool {
        self.board.has(Threat::Five, !self.board.to_move())
    }
}

/// Straight lines between the powers of two: near enough, and the same on every machine.
#[inline]
fn log2_in_16ths(n: i32) -> i32 {
    let whole = n.ilog2() as i32;
    16 * (whole - 1) + ((16 * n) >> whole)
}
