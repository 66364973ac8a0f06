//! The prover's loop: find a win, then ever shorter ones, and play each out.

use super::memo::{ProofNumber, State};
use super::prover::Prover;
use super::vcf::{ALL_BREADTHS, QUICK_BREADTHS};
use crate::budget::Interrupt;
use crate::eval::linear::features::MoveFeatures;
use crate::game::{Point, Threat};

/// What the attacker may play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WinKind {
    /// Victory by continuous fours: every attacking move makes a four.
    Vcf,
    /// Victory by continuous threats: fours, forced blocks, and moves that threaten a VCF.
    #[default]
    Vct,
}

/// Whether the side to move has a forced win of some kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Proof {
    /// It wins.
    #[non_exhaustive]
    Win {
        /// The plies to the five against any defence, at most.
        plies: usize,
        /// One way that it goes, played out to the five.
        line: Vec<Point>,
    },
    /// It has no win of this kind, or the game is over.
    NoWin,
    /// A limit came first.
    Unknown,
}

impl Proof {
    /// A win's plies.
    pub fn plies(&self) -> Option<usize> {
        if let Proof::Win { plies, .. } = self { Some(*plies) } else { None }
    }
}

impl Prover<'_> {
    /// Looks for a win that is shorter than the last one found. `NoWin` says that there is none.
    pub fn next_win(&mut self, kind: WinKind) -> Proof {
        self.conclude(|prover| prover.prove(kind))
    }

    /// Runs a search, and makes ready for the next.
    pub(super) fn conclude(
        &mut self,
        search: impl FnOnce(&mut Self) -> Result<Proof, Interrupt>,
    ) -> Proof {
        let proof = search(self).unwrap_or(Proof::Unknown);
        self.plies = proof.plies().map_or(self.plies, |plies| plies.saturating_sub(2));
        self.reset();
        proof
    }

    fn prove(&mut self, kind: WinKind) -> Result<Proof, Interrupt> {
        let start = self.path.len();
        let plies = match kind {
            _ if self.plies == 0 => None,
            _ if self.board.has(Threat::Five, self.board.to_move()) => Some(1),
            WinKind::Vcf => self.play_fours(ALL_BREADTHS)?,
            // The search by threats is slow to see a very long run of fours.
            WinKind::Vct => match self.play_fours(QUICK_BREADTHS)? {
                None => self.play_threats(self.plies)?,
                plies => plies,
            },
        };
        Ok(self.played_out(start, plies))
    }

    /// The proof of a win, if there is one, whose line is the path from `start` and then a five.
    pub(super) fn played_out(&self, start: usize, plies: Option<usize>) -> Proof {
        let Some(plies) = plies else { return Proof::NoWin };
        self.counter.budget.spend(0, self.board.ply());
        let mut line = self.path[start..].to_vec();
        line.extend(self.board.points_of(Threat::Five, self.board.to_move()).first());
        Proof::Win { plies, line }
    }

    /// Finds a win by fours, ever more thoroughly, and plays it until the five is next.
    fn play_fours(&mut self, breadths: &[u8]) -> Result<Option<usize>, Interrupt> {
        let Some(chain) = self.any_chain(breadths, self.plies)? else { return Ok(None) };
        chain.moves().for_each(|point| self.place(point));
        self.place(self.hopeless_defence());
        Ok(Some(chain.plies()))
    }

    /// Finds a win by threats, and plays it until the five is next. Each step is proved again,
    /// which costs one look at the table unless that has forgotten it.
    fn play_threats(&mut self, most: usize) -> Result<Option<usize>, Interrupt> {
        let State::Won { plies, point } = self.attack(ProofNumber::MAX, most)? else {
            return Ok(None);
        };
        if plies > 1 {
            let is_forced = self.faces_a_four();
            self.place(point.expect("a win has a move"));
            self.play_defences(is_forced, plies - 1)?.expect("a proof's move wins");
        }
        Ok(Some(plies))
    }

    /// The same from the defender's turn, by its longest defence.
    pub(super) fn play_defences(
        &mut self,
        after_forced_move: bool,
        most: usize,
    ) -> Result<Option<usize>, Interrupt> {
        let State::Won { plies, point } = self.defend(ProofNumber::MAX, most, after_forced_move)?
        else {
            return Ok(None);
        };
        self.place(point.unwrap_or_else(|| self.hopeless_defence()));
        self.play_threats(plies - 1)?.expect("a proof has an answer to every defence");
        Ok(Some(plies))
    }

    /// What a player would try when no move holds: a block if there is one.
    pub(super) fn hopeless_defence(&self) -> Point {
        let features = MoveFeatures::new(&self.board, self.last_moves());
        let merit = |&point: &Point| {
            let blocks = self.board.threat(point, !self.board.to_move()) == Threat::Five;
            (blocks, self.weights.tables.policy(&features, point))
        };
        self.board.legal_points().max_by_key(merit).expect("no proof goes through a pass")
    }
}
