//! The search's techniques and margins, all in one place.

use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::score::PLY;

/// Something that the search does beyond plain alpha-beta, which tests and matches can switch off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Technique {
    /// Iterative deepening: search depth 1, then 2, and so on.
    Deepening,
    /// Principal variation search: test moves after the first with a null window.
    Pvs,
    /// Start each iteration with a narrow window around the last score.
    Aspiration,
    /// Look positions up in the transposition table.
    Table,
    /// Keep static values in the table, and cut a move off before it is made if the table can.
    EarlyCutoff,
    /// Order moves by the fitted policy.
    Policy,
    /// Ask the network only about the moves that the tables and the history like, until those run out.
    Shortlist,
    /// Try early the moves that refuted a sibling.
    Killers,
    /// Join another worker's root move. Without it, each thread has a move to itself or idles.
    Helping,
    /// Defer a move that another worker is searching, and take the value of one that it finished.
    Abdada,
    /// Leave a move that another worker has finished meanwhile, and take its value from the table.
    Reprobe,
    /// If time runs out, play a root move that has failed high before it has its exact value.
    FailHigh,
    /// Try early the moves that have often refuted after the same last move.
    ContinuationHistory,
    /// Try early the moves that have often refuted, on their point or with their patterns there.
    History,
    /// Score wins in 1, 3 and 5 plies without a search.
    StaticWins,
    /// Score a draw where neither side can ever make five.
    DeadPositions,
    /// Against a threat, try only what can answer it.
    ForcedDefence,
    /// At the leaves, look for a victory by continuous fours (VCF).
    Quiescence,
    /// Leave out points far from the stones until all others have lost.
    Neighborhood,
    /// Charge less depth for a forced reply, and search on at a leaf with much doubt.
    Extensions,
    /// Late move reductions, and the first move's small extension.
    Lmr,
    /// Trust the static value the more, the less the network expects a search to move it.
    Uncertainty,
    /// Stop where the static value is far above beta.
    ReverseFutility,
    /// Search a node less deeply, the further its static value is above beta.
    LeadReduction,
    /// Pull a value that is above beta towards it, since it comes from one lucky move or none.
    Damping,
    /// Take a cut-off from a table entry that is a fraction of a ply too shallow.
    TableSlack,
    /// Drop to quiescence where the static value is far below alpha.
    Razoring,
    /// Leave out the moves that the policy and the history put last.
    LateMovePruning,
    /// Look for a VCF before searching a new position's moves.
    InnerVcf,
    /// Internal iterative reduction: search less deeply where the table has no move.
    Iir,
    /// Extend the table's move when no other comes close, and multi-cut when one beats beta.
    Singular,
    /// Reduce and prune more where the static value has fallen since the side's last turn.
    Improving,
    /// Search a move again one ply deeper if its reduced search beat alpha by far.
    DeeperResearch,
    /// Shift the static value by how wrong it has been after the same last moves.
    CorrectionHistory,
    /// Search the best of many lines deeper, since the highest of many guesses runs high.
    BestLineExtension,
    /// Give the prover a share of the nodes, to look for a win at the root.
    Prover,
}

impl Technique {
    /// Whether it only saves work, and never changes the score at a given depth.
    pub fn is_exact(self) -> bool {
        self as u32 <= Technique::History as u32
    }
}

/// A name that [`Params::set`] does not know.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a technique or a margin of the search")]
pub struct UnknownParam(String);

/// Declares each margin once: as a field, as a default and as a name.
macro_rules! margins {
    ($($(#[$doc:meta])* $name:ident = $default:expr;)*) => {
        /// The techniques in use, and their margins.
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub struct Params {
            /// A bit for each technique that is off.
            off: u64,
            $($(#[$doc])* pub(super) $name: i32,)*
        }

        impl Params {
            const DEFAULT: Params = Params { off: 0, $($name: $default,)* };

            /// The margin of this name.
            pub fn margin(&mut self, name: &str) -> Option<&mut i32> {
                match name {
                    $(stringify!($name) => Some(&mut self.$name),)*
                    _ => None,
                }
            }
        }
    };
}

// Depths are in 32nds of a ply. 200 of value is one step of log-odds, as is 64 of policy.
margins! {
    /// Half the width of the first aspiration window.
    aspiration_window = 33;

    /// The 64ths of a halving by which each step of doubt scales a lead or a lag.
    uncertainty_scale = 29;

    /// Reverse futility's margin: this much, ...
    futility_base = -55;
    /// ... this much for each ply of depth, ...
    futility_per_ply = 45;
    /// ... this many sixteenths for each ply squared, ...
    futility_per_square = 14;
    /// ... this much for each step of upside, ...
    futility_upside = 5;
    /// ... this much for each of downside, ...
    futility_downside = 9;
    /// ... and this much when there is a threat to answer.
    futility_threatened = 225;

    /// Razoring's margin: this much, ...
    razor_base = 0;
    /// ... this much for each ply of depth, ...
    razor_per_ply = 192;
    /// ... this much for each step of upside, ...
    razor_upside = 14;
    /// ... and this much when there is a threat to answer.
    razor_threatened = 35;
    /// From this depth on no node is razored, or no search would find a win where the network is
    /// sure of none.
    razor_depth = 6 * PLY;

    /// What a window among the mates counts as, to those two margins.
    mate_window = 800;

    /// The sixteenths of its excess over beta that a pruned node gives up.
    futility_damping = 4;
    /// Those that a searched node gives up, divided by one more than its plies.
    search_damping = 7;

    /// The sixteenths of a move that are tried before late move pruning: this many, ...
    lmp_base = 17;
    /// ... this many for each ply of depth, ...
    lmp_per_ply = 27;
    /// ... and this many for each two plies squared.
    lmp_per_square = 3;
    /// The sixteenths of those that are added when there is a threat to answer, ...
    lmp_threatened = 5;
    /// ... in a PV node, ...
    lmp_pv = 9;
    /// ... and for each 200 of the node's lead.
    lmp_lead = 4;
    /// The sixteenths of the moves after the first that a worsening node keeps.
    lmp_worsening = 10;
    /// A move is pruned too if its policy is below the best move's by this much, ...
    lmp_deficit = 600;
    /// ... and this much for each ply of depth.
    lmp_deficit_per_ply = 45;

    /// The depth from which the table's move may be singular.
    singular_depth = 235;
    /// For each ply of depth, how far below the table's value all other moves must stay.
    singular_per_ply = 23;
    /// The depth that a singular move gains.
    singular_extension = 33;

    /// The depth given back for blocking a four.
    block_extension = 27;
    /// The depth given back for answering an open three or a four-three.
    defence_extension = 24;
    /// How far past the last ply a leaf is still searched if it faces an open three, ...
    leaf_extension = 6;
    /// ... or if it faces none, ...
    leaf_extension_quiet = -20;
    /// ... and what two steps of doubt add to that.
    leaf_doubt = 7;
    /// The depth that the first free move gains under a null window.
    first_move_extension = 3;
    /// The depth that the first move of a PV node loses.
    first_move_pv_reduction = 2;

    /// The reduction for each unit of log2(depth) × log2(move number).
    reduction_late = 9;
    /// The reduction for each 64 of policy below the best move's, ...
    reduction_policy = 24;
    /// ... which has halved at this depth, so that a long search outgrows the policy's blind spots.
    reduction_policy_halving = 22 * PLY;
    /// The reduction of every move but the first.
    reduction_base = -79;
    /// How much more an answer to a threat is reduced.
    reduction_defence = 47;
    /// The reduction for each 100 of the node's lead.
    reduction_ahead = -7;
    /// How much more a worsening node reduces, and any other less.
    reduction_worsening = 10;
    /// How much more a four is reduced, unless it answers a threat.
    reduction_four = 30;
    /// How much more a root move is reduced.
    reduction_root = -28;
    /// How far a reduced search must beat alpha for the next to go deeper.
    deeper_margin = 52;

    /// The depth from which a node whose table entry has no move is reduced: ...
    iir_depth = 112;
    /// ... by this much, ...
    iir_reduction = 20;
    /// ... and by this much for each four plies.
    iir_per_four_plies = 2;

    /// The 256ths of its depth that a node loses for each 100 of its lead, ...
    lead_share = 14;
    /// ... or this many if it has a threat to answer.
    lead_share_threatened = 10;
    /// How much too shallow an entry may be that shows a cut-off.
    slack_depth = 12;

    /// A correction takes in this percent of its nth error, divided by the square root of n + 1.
    correction_rate = 14;
    /// It also loses a share of itself: the size of the error over this, which is at least 200.
    correction_pull = 5000;
    /// The 64ths of a doubling by which each step of upside or downside scales the corrections.
    correction_uncertainty = 9;

    /// The depth from which workers tell each other of the moves that they search.
    abdada_depth = 2 * PLY;
    /// Another worker's result is taken if it is no more than this too shallow. Under a ply.
    abdada_slack = 24;

    /// A shortlist has the moves that are below its best by no more than this, ...
    shortlist_base = 216;
    /// ... and this much for each ply of depth.
    shortlist_per_ply = 32;

    /// What a killer adds to a move's policy.
    killer_bonus = 11;
    /// What a full history adds to a move's policy: that of its point, ...
    history_bonus = 60;
    /// ... that of its patterns there, ...
    patterns_bonus = 160;
    /// ... and that after the same last move.
    continuation_bonus = 190;

    /// What a cut-off adds to a history, which is full at 8,192: this much, ...
    history_step = 1150;
    /// ... and this much for each ply of depth.
    history_per_ply = 200;
    /// The percent of that for a move that came first, ...
    history_first_move = 50;
    /// ... and for the table's move.
    history_table_move = 25;
}

impl Params {
    /// Plain alpha-beta with these techniques alone.
    pub fn only(techniques: impl IntoIterator<Item = Technique>) -> Params {
        let off = techniques.into_iter().fold(u64::MAX, |off, on| off & !(1 << on as u32));
        Params { off, ..Params::DEFAULT }
    }

    /// The same, with these techniques off too.
    pub fn without(self, techniques: impl IntoIterator<Item = Technique>) -> Params {
        let off = techniques.into_iter().fold(self.off, |off, more| off | 1 << more as u32);
        Params { off, ..self }
    }

    /// Switches a technique off (0) or on, or sets a margin.
    pub fn set(&mut self, name: &str, value: i32) -> Result<(), UnknownParam> {
        if let Ok(technique) = name.parse::<Technique>() {
            let bit = 1 << technique as u32;
            self.off = if value == 0 { self.off | bit } else { self.off & !bit };
        } else {
            *self.margin(name).ok_or_else(|| UnknownParam(name.to_owned()))? = value;
        }
        Ok(())
    }

    #[inline]
    pub(crate) fn uses(&self, technique: Technique) -> bool {
        self.off & 1 << technique as u32 == 0
    }
}

impl Default for Params {
    fn default() -> Params {
        Params::DEFAULT
    }
}

/// Where a worker gets its parameters. As a type parameter, it makes the standard ones constants.
pub trait Profile: Copy {
    fn params(&self) -> &Params;
}

/// The parameters of normal play.
#[derive(Clone, Copy)]
pub struct DefaultProfile;

impl Profile for DefaultProfile {
    #[inline]
    fn params(&self) -> &Params {
        &Params::DEFAULT
    }
}

impl Profile for &Params {
    #[inline]
    fn params(&self) -> &Params {
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_technique_hides_a_margin_of_its_name() {
        for technique in Technique::VARIANTS {
            assert_eq!(Params::default().margin(technique.into()), None, "{technique:?}");
        }
    }
}
