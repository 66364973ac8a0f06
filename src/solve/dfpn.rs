//! VCT by depth-first proof-number search (df-pn), with no disproof numbers.
//!
//! The attacker works on the move that looks easiest to prove, and the defender on the reply that
//! looks hardest. Each stays in a position until its proof number reaches the bound that it was
//! given, which is when something else has come to look better.

use super::memo::{Key, ProofNumber, Question, State};
use super::proof_number::{self, ATTACK_SLACK, Branch};
use super::prover::Prover;
use super::vcf::{Chain, EVERY_SWITCH, Wants};
use crate::budget::Interrupt;
use crate::game::{Defence, Point};

/// The ever wider searches that tell whether a move is a threat: the switches that each allows,
/// and the proof number until which it is put off. Few threats need more than the first.
const THREAT_TESTS: [(u8, ProofNumber); 3] = [(0, ProofNumber::MIN), (1, 484), (EVERY_SWITCH, 919)];
/// The least that a win takes from the attacker's turn with no five to play, ...
const FOUR_PLIES: usize = 3;
/// ... and from the defender's with no four to block.
const THREE_PLIES: usize = 4;

impl Prover<'_> {
    /// Works on the attacker's position until it is settled, or its proof number reaches `bound`.
    pub(super) fn attack(&mut self, bound: ProofNumber, plies: usize) -> Result<State, Interrupt> {
        if let Some(win) = self.board.static_win().filter(|win| win.plies <= plies) {
            return Ok(State::Won { plies: win.plies, point: Some(win.point) });
        }
        if plies < FOUR_PLIES {
            return Ok(State::Refuted);
        }
        let key = Key::new(self.board.hash(), Question::Attack, plies);
        let state = match self.recall(key) {
            Some(state) => state,
            None => self.first_look(plies).map(|state| self.remember(key, state))?,
        };
        if !state.is_open_below(bound) {
            return Ok(state);
        }
        self.try_attacks(bound, plies).map(|state| self.remember(key, state))
    }

    /// The same for the defender's. The attacker needs no threat if its last move was forced.
    pub(super) fn defend(
        &mut self,
        bound: ProofNumber,
        plies: usize,
        after_forced_move: bool,
    ) -> Result<State, Interrupt> {
        if !self.may_lose() || plies < THREE_PLIES && !self.faces_a_four() {
            return Ok(State::Refuted);
        }
        let key = Key::new(self.board.hash(), Question::Defence { after_forced_move }, plies);
        let known = self.recall(key);
        if let Some(state) = known.filter(|state| !state.is_open_below(bound)) {
            return Ok(state);
        }

        let mut defence = None;
        for (switches, number) in THREAT_TESTS {
            if number >= bound {
                return Ok(self.remember(key, State::Open(number)));
            }
            defence = self.threat(switches, plies)?;
            if defence.is_some() {
                break;
            }
        }
        let every_move = Defence { points: self.board.empty_points(), plies: 0 };
        let state = match defence.or(after_forced_move.then_some(every_move)) {
            None => State::Refuted,
            Some(_) if known.is_none() && self.counter_vcf(plies)?.is_some() => State::Refuted,
            Some(defence) => self.try_defences(defence, bound, plies)?,
        };
        Ok(self.remember(key, state))
    }

    fn first_look(&mut self, plies: usize) -> Result<State, Interrupt> {
        Ok(match self.vcf(0, plies, Wants::Chain)? {
            Some(chain) => State::Won { plies: chain.plies(), point: chain.moves().next() },
            None => State::Open(self.initial_number()),
        })
    }

    /// The defender's own win by fours, if it has a quick one.
    pub(super) fn counter_vcf(&mut self, plies: usize) -> Result<Option<Chain>, Interrupt> {
        if self.faces_a_four() { Ok(None) } else { self.vcf(0, plies, Wants::Chain) }
    }

    /// The answers to the attacker's four, or to the win by fours that would follow a pass.
    pub(super) fn threat(
        &mut self,
        switches: u8,
        plies: usize,
    ) -> Result<Option<Defence>, Interrupt> {
        if let Some(defence) = self.board.defence().filter(|defence| defence.plies <= plies) {
            return Ok(Some(defence));
        }
        self.board.pass();
        let chain = self.vcf(switches, plies - 1, Wants::Spoilers)?;
        self.board.pass();
        Ok(chain.map(|chain| {
            let points = self.spoilers | self.board.four_points(self.board.to_move());
            Defence { points: points & self.board.empty_points(), plies: chain.plies() + 1 }
        }))
    }

    fn try_attacks(&mut self, bound: ProofNumber, plies: usize) -> Result<State, Interrupt> {
        let question = Question::Defence { after_forced_move: self.faces_a_four() };
        let mut branches = self.attacks();
        while let Some((index, second)) = proof_number::easiest(&branches) {
            let Branch { point, cost, number } = branches[index];
            if number >= bound {
                return Ok(State::Open(number));
            }
            let bound = bound.min(second.saturating_add(ATTACK_SLACK)).saturating_sub(cost);
            match self.work_after(point, question, bound, plies - 1)? {
                State::Open(number) => branches[index].number = number + cost,
                State::Refuted => drop(branches.swap_remove(index)),
                State::Won { plies, .. } => {
                    self.credit(point);
                    return Ok(State::Won { plies: plies + 1, point: Some(point) });
                }
            }
        }
        Ok(State::Refuted)
    }

    fn try_defences(
        &mut self,
        defence: Defence,
        bound: ProofNumber,
        plies: usize,
    ) -> Result<State, Interrupt> {
        let mut branches = self.defences(defence.points, plies);
        let mut longest = None;
        // Each reply gets a first look before any gets more, since most lose to fours.
        let mut visited = 0;
        while !branches.is_empty() {
            let total = proof_number::total(&branches[..visited]);
            if total >= bound {
                return Ok(State::Open(total));
            }
            let (index, bound) = if visited < branches.len() {
                visited += 1;
                (visited - 1, ProofNumber::MIN)
            } else {
                let index = proof_number::hardest(&branches);
                let Branch { cost, number, .. } = branches[index];
                (index, proof_number::room(number, total, bound).saturating_sub(cost))
            };
            let Branch { point, cost, .. } = branches[index];
            match self.work_after(point, Question::Attack, bound, plies - 1)? {
                State::Open(number) => branches[index].number = number + cost,
                State::Refuted => return Ok(State::Refuted),
                State::Won { plies, .. } => {
                    longest = longest.max(Some((plies + 1, point)));
                    branches.remove(index);
                    visited -= 1;
                }
            }
        }
        let plies = longest.map_or(0, |(plies, _)| plies).max(defence.plies);
        Ok(State::Won { plies, point: longest.map(|(_, point)| point) })
    }

    /// Works on the position after a move, which is not even played if the table knows enough.
    pub(super) fn work_after(
        &mut self,
        point: Point,
        question: Question,
        bound: ProofNumber,
        plies: usize,
    ) -> Result<State, Interrupt> {
        if !self.board.is_legal(point) {
            return Ok(State::Refuted);
        }
        let known = self.recall(Key::new(self.board.hash_after(point), question, plies));
        if let Some(state) = known.filter(|state| !state.is_open_below(bound)) {
            return Ok(state);
        }
        self.play(point)?;
        let state = match question {
            Question::Defence { after_forced_move } => self.defend(bound, plies, after_forced_move),
            _ => self.attack(bound, plies),
        }?;
        self.undo();
        Ok(state)
    }
}
