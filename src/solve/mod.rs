//! Proofs of wins by continuous fours (VCF), and by threes and fours (VCT).
//!
//! Nothing is pruned here. The fitted weights only choose what to look at next, so a win has an
//! answer to every defence, and "no win" has tried every attack.

mod dfpn;
mod first_move;
mod memo;
mod proof;
mod proof_number;
mod prover;
mod replay;
mod sole_win;
mod tree;
mod vcf;

pub use proof::{Proof, WinKind};
pub use prover::Prover;
pub use sole_win::SoleWin;
pub use tree::{Attack, ProofTree, TreeError};
