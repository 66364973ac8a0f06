//! A quickest win that only one move starts, as a puzzle needs it.

use super::first_move::LEAST_PLIES;
use super::memo::{ProofNumber, Question};
use super::proof::WinKind;
use super::prover::Prover;
use super::vcf::{ALL_BREADTHS, EVERY_SWITCH};
use crate::budget::Interrupt;
use crate::game::{Point, Threat};

/// The quickest win against the longest defence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SoleWin {
    /// The narrowest kind that wins as soon.
    pub kind: WinKind,
    /// Played out to the five.
    pub line: Vec<Point>,
    /// For each of the attacker's moves, the others that win as soon. The first has none.
    pub alternatives: Vec<Vec<Point>>,
}

impl Prover<'_> {
    /// The win that begins on `first`, unless another move wins as soon. No win may be shorter than
    /// its `plies`.
    pub fn sole_win(
        &mut self,
        kind: WinKind,
        first: Point,
        plies: usize,
    ) -> Result<Option<SoleWin>, Interrupt> {
        let win = self.play_sole_win(kind, first, plies);
        self.reset();
        win
    }

    fn play_sole_win(
        &mut self,
        kind: WinKind,
        first: Point,
        mut plies: usize,
    ) -> Result<Option<SoleWin>, Interrupt> {
        for rival in self.candidates(kind, plies) {
            if rival != first && self.wins_by(kind, rival, plies)? {
                return Ok(None);
            }
        }
        let is_by_fours = self.wins_by(WinKind::Vcf, first, plies)?;
        let (start, mut attack, mut alternatives) = (self.path.len(), first, vec![Vec::new()]);
        while plies > 1 {
            self.place(attack);
            plies -= 2;
            let Some(defence) = self.longest_defence(kind, plies)? else { return Ok(None) };
            self.place(defence);
            let mut winners = Vec::new();
            for point in self.candidates(kind, plies) {
                winners.extend(self.wins_by(kind, point, plies)?.then_some(point));
            }
            // The prover does not count a threat whose own win by fours would come too late.
            if winners.is_empty() {
                return Ok(None);
            }
            let mut chosen = 0;
            while is_by_fours && !self.wins_by(WinKind::Vcf, winners[chosen], plies)? {
                chosen += 1;
            }
            attack = winners.remove(chosen);
            alternatives.push(winners);
        }
        let kind = if is_by_fours { WinKind::Vcf } else { kind };
        Ok(Some(SoleWin { kind, line: [&self.path[start..], &[attack]].concat(), alternatives }))
    }

    /// The legal moves that may win within `plies`, the most natural first.
    fn candidates(&mut self, kind: WinKind, plies: usize) -> Vec<Point> {
        let us = self.board.to_move();
        let mut points = match kind {
            _ if plies < LEAST_PLIES => Vec::from_iter(self.board.points_of(Threat::Five, us)),
            WinKind::Vcf => Vec::from_iter(self.board.four_points(us)),
            WinKind::Vct => {
                let mut attacks = self.attacks();
                attacks.sort_by_key(|branch| branch.number);
                attacks.into_iter().map(|branch| branch.point).collect()
            }
        };
        points.retain(|&point| self.board.is_legal(point));
        points
    }

    /// Whether one of the [`candidates`](Prover::candidates) wins within `plies`.
    fn wins_by(&mut self, kind: WinKind, point: Point, plies: usize) -> Result<bool, Interrupt> {
        if plies < LEAST_PLIES {
            return Ok(true);
        }
        if kind == WinKind::Vct {
            let question = Question::Defence { after_forced_move: self.faces_a_four() };
            let state = self.work_after(point, question, ProofNumber::MAX, plies - 1)?;
            return Ok(state.plies().is_some());
        }
        self.play(point)?;
        let mut wins = self.may_lose() && self.faces_a_four();
        for block in self.legal(self.board.blocks()) {
            wins = wins && self.wins_after(kind, block, plies - 2)?;
        }
        self.undo();
        Ok(wins)
    }

    /// The most natural reply after which the attacker needs all of its `plies`.
    fn longest_defence(&mut self, kind: WinKind, plies: usize) -> Result<Option<Point>, Interrupt> {
        if plies < LEAST_PLIES {
            return Ok(Some(self.hopeless_defence()));
        }
        let threat = self.threat(EVERY_SWITCH, plies + 1)?;
        let replies = threat.map_or(self.board.empty_points(), |defence| defence.points);
        let ranked = self.defences(replies, plies + 1).into_iter().map(|branch| branch.point);
        for reply in ranked.chain([self.hopeless_defence()]) {
            if !self.wins_after(kind, reply, plies - 2)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// Whether the attacker wins within `plies` after this reply.
    fn wins_after(&mut self, kind: WinKind, reply: Point, plies: usize) -> Result<bool, Interrupt> {
        self.play(reply)?;
        let wins = match kind {
            _ if self.board.has(Threat::Five, self.board.to_move()) => true,
            WinKind::Vcf => self.any_chain(ALL_BREADTHS, plies)?.is_some(),
            WinKind::Vct => self.attack(ProofNumber::MAX, plies)?.plies().is_some(),
        };
        self.undo();
        Ok(wins)
    }
}
