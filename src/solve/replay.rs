//! Carries a proof over to a position that has one more stone of the defender's.
//!
//! Most such stones change nothing, and the same attack wins again with no search. Every defence is
//! found and answered afresh, so the other proof is only ever a source of moves.

use super::memo::{Key, ProofNumber, Question, State};
use super::prover::{ANY_LENGTH, Prover};
use super::vcf::ALL_BREADTHS;
use crate::budget::Interrupt;
use crate::game::{Defence, Point, Position};

/// How far a position is searched if the other proof has no move for it, or its move fails.
const REPAIR_BOUND: ProofNumber = 520;

impl Prover<'_> {
    /// The plies of a win by threats that follows the one which the table has for `twin`.
    pub fn replay(&mut self, twin: &Position) -> Option<usize> {
        let difference = self.board.hash() ^ twin.board().hash();
        let plies = if self.plies == 0 { Ok(None) } else { self.replay_attack(difference) };
        self.reset();
        plies.unwrap_or(None).filter(|&plies| plies <= self.plies)
    }

    fn replay_attack(&mut self, difference: u64) -> Result<Option<usize>, Interrupt> {
        if let State::Open(_) = self.attack(ProofNumber::MIN, ANY_LENGTH)?
            && let Some(point) = self.move_of_twin(difference)
        {
            let is_forced = self.faces_a_four();
            self.play(point)?;
            let plies = self.replay_defences(difference, is_forced)?;
            self.undo();
            if let Some(plies) = plies {
                let key = Key::new(self.board.hash(), Question::Attack, ANY_LENGTH);
                self.remember(key, State::Won { plies: plies + 1, point: Some(point) });
                return Ok(Some(plies + 1));
            }
        }
        Ok(self.attack(REPAIR_BOUND, ANY_LENGTH)?.plies())
    }

    fn move_of_twin(&self, difference: u64) -> Option<Point> {
        match self.recall(Key::new(self.board.hash() ^ difference, Question::Attack, ANY_LENGTH))? {
            State::Won { point, .. } => point.filter(|&point| self.board.is_legal(point)),
            State::Refuted | State::Open(_) => None,
        }
    }

    fn replay_defences(
        &mut self,
        difference: u64,
        after_forced_move: bool,
    ) -> Result<Option<usize>, Interrupt> {
        if !self.may_lose() {
            return Ok(None);
        }
        let mut defence = None;
        for &switches in ALL_BREADTHS {
            defence = self.threat(switches, ANY_LENGTH)?;
            if defence.is_some() {
                break;
            }
        }
        let every_move = Defence { points: self.board.empty_points(), plies: 0 };
        let Some(Defence { points, mut plies }) =
            defence.or(after_forced_move.then_some(every_move))
        else {
            return Ok(None);
        };
        for reply in self.legal(points) {
            self.play(reply)?;
            let after = self.replay_attack(difference)?;
            self.undo();
            let Some(after) = after else { return Ok(None) };
            plies = plies.max(after + 1);
        }
        Ok(Some(plies))
    }
}
