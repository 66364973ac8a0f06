//! Proofs of wins by fours, and by threes and fours.
//!
//! Nothing is pruned here. The fitted weights only choose what to look at next, so a win has an
//! answer to every defence, and "no win" has tried every attack.

mod effort;
mod fours;
mod memo;
mod prover;
mod threats;

pub use prover::{Finding, Prover};

/// What the attacker may play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Fours alone.
    Vcf,
    /// Fours, forced blocks, and moves that threaten a win by fours.
    #[default]
    Vct,
}

/// More plies than any game has, and still more at the end of one.
const ANY_LENGTH: usize = 2 * crate::game::Point::SLOTS;

/// A limit was reached. It unwinds through `?`, so nothing half done is stored.
struct Interrupt;
