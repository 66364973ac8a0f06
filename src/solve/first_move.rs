//! Wins that must begin with a given move, and the defence that refutes it if there is none.

use super::memo::{ProofNumber, Question, State};
use super::proof::{Proof, WinKind};
use super::prover::Prover;
use super::vcf::{ALL_BREADTHS, EVERY_SWITCH, QUICK_BREADTHS};
use crate::budget::Interrupt;
use crate::game::{Point, Threat};

/// A four, any reply, and the five.
pub(super) const LEAST_PLIES: usize = 3;

impl Prover<'_> {
    /// As [`next_win`](Prover::next_win), among the wins that begin on this legal point.
    pub fn next_win_by(&mut self, kind: WinKind, first: Point) -> Proof {
        self.conclude(|prover| prover.prove_by(kind, first))
    }

    /// The reply that holds against a first move that has no win. `None` if the move is no attack
    /// of this kind, and so needs none.
    pub fn refutation(&mut self, kind: WinKind, first: Point) -> Result<Option<Point>, Interrupt> {
        let is_forced = self.faces_a_four();
        self.place(first);
        let reply = self.holding_reply(kind, is_forced);
        self.reset();
        reply
    }

    fn prove_by(&mut self, kind: WinKind, first: Point) -> Result<Proof, Interrupt> {
        let (start, is_forced) = (self.path.len(), self.faces_a_four());
        if self.plies > 0 && self.board.threat(first, self.board.to_move()) == Threat::Five {
            return Ok(Proof::Win { plies: 1, line: vec![first] });
        }
        self.place(first);
        if self.plies < LEAST_PLIES || !self.may_lose() {
            return Ok(Proof::NoWin);
        }
        let breadths = if kind == WinKind::Vcf { ALL_BREADTHS } else { QUICK_BREADTHS };
        let mut plies = self.play_blocks(breadths)?;
        if plies.is_none() && kind == WinKind::Vct {
            plies = self.play_defences(is_forced, self.plies - 1)?;
        }
        Ok(self.played_out(start, plies.map(|plies| plies + 1)))
    }

    /// Finds a win by fours after each block of a four, and plays the slowest until the five is next.
    fn play_blocks(&mut self, breadths: &[u8]) -> Result<Option<usize>, Interrupt> {
        if !self.faces_a_four() {
            return Ok(None);
        }
        let mut slowest = (1, Vec::new());
        for block in self.legal(self.board.blocks()) {
            self.play(block)?;
            let chain = self.any_chain(breadths, self.plies - 2)?;
            self.undo();
            let Some(chain) = chain else { return Ok(None) };
            slowest =
                slowest.max((chain.plies(), [block].into_iter().chain(chain.moves()).collect()));
        }
        slowest.1.into_iter().for_each(|point| self.place(point));
        self.place(self.hopeless_defence());
        Ok(Some(slowest.0 + 1))
    }

    fn holding_reply(
        &mut self,
        kind: WinKind,
        after_forced_move: bool,
    ) -> Result<Option<Point>, Interrupt> {
        if !self.may_lose() {
            return Ok(self.board.points_of(Threat::Five, self.board.to_move()).first());
        }
        let plies = self.plies - 1;
        let replies = match kind {
            _ if self.plies < LEAST_PLIES => return Ok(None),
            WinKind::Vcf if self.faces_a_four() => self.board.blocks(),
            WinKind::Vcf => return Ok(None),
            WinKind::Vct => match self.threat(EVERY_SWITCH, plies)? {
                Some(defence) => defence.points,
                None if after_forced_move => self.board.empty_points(),
                None => return Ok(None),
            },
        };
        if let Some(chain) = self.counter_vcf(plies)? {
            return Ok(chain.moves().next());
        }
        // The one that the table already knows to hold saves proving the others.
        for bound in [ProofNumber::MIN, ProofNumber::MAX] {
            for reply in self.defences(replies, plies) {
                if self.holds(kind, reply.point, bound)? {
                    return Ok(Some(reply.point));
                }
            }
        }
        Ok(None)
    }

    fn holds(
        &mut self,
        kind: WinKind,
        reply: Point,
        bound: ProofNumber,
    ) -> Result<bool, Interrupt> {
        if kind == WinKind::Vct {
            return Ok(
                self.work_after(reply, Question::Attack, bound, self.plies - 2)? == State::Refuted
            );
        }
        self.play(reply)?;
        let chain = self.any_chain(ALL_BREADTHS, self.plies - 2)?;
        self.undo();
        Ok(chain.is_none())
    }
}
