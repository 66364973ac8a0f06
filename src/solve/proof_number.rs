//! Proof numbers, and the heuristics that initialise them. They order the work, and can never change its result.
//!
//! The numbers were tuned for the time to a proof, on positions from the engine's own games.

use std::cmp::Reverse;

// Each system's own differ in the last bit, and a deterministic proof must not.
use libm::{expf, logf};

use super::memo::{Key, ProofNumber, Question};
use super::prover::Prover;
use crate::eval::LastMoves;
use crate::game::{Point, PointSet, Shape};

/// This much more on a proof number is e times the work.
const STEP: f32 = 115.0;

/// How far an attack may fall behind the next best before it is left. Less would mean more hopping.
pub const ATTACK_SLACK: ProofNumber = 69;
const DEFENCE_SLACK: ProofNumber = 46;

/// An attack from a level position. Each 100 of static value takes some off, down to the least.
const INITIAL_LEVEL: ProofNumber = 397;
const INITIAL_PER_100: ProofNumber = 27;
const INITIAL_LEAST: ProofNumber = 79;
/// Added for each four that the defender can make: most of a proof is needed again after it.
const INITIAL_PER_COUNTER_FOUR: ProofNumber = 13;
/// The static value says nothing of a position with a four to block.
const INITIAL_BLOCK: ProofNumber = -113;

/// Each move of an attack adds this, so that short proofs are looked for first.
const ATTACK_COST: ProofNumber = 76;
const FOUR_DISCOUNT: ProofNumber = 24;
const BLOCK_COST: ProofNumber = 37;
/// A defender's four only puts the real defence off, and its proof mostly repeats a sibling's.
const COUNTER_FOUR_COST: ProofNumber = -42;

/// For each 100 that its policy is below the best: what an attack adds before it is tried, ...
const UNTRIED_PER_100: ProofNumber = 120;
/// ... what it still adds afterwards, ...
const TRIED_PER_100: ProofNumber = 75;
/// ... and what a defence takes off.
const DEFENCE_PER_100: ProofNumber = 10;

/// What it adds to a move's policy that it has won against the same defence, or at the same ply.
const COUNTER_MOVE_BONUS: i32 = 334;
const KILLER_BONUS: i32 = 63;

/// A move of an unsettled position.
pub struct Branch {
    pub point: Point,
    /// What it adds to the proof number of the position that it leads to.
    pub cost: ProofNumber,
    /// With the cost. A guess until the move has been played.
    pub number: ProofNumber,
}

impl Prover<'_> {
    /// Remembers an attack that has won, to try it early elsewhere.
    pub(super) fn credit(&mut self, point: Point) {
        if let [_, Some(defence)] = self.last_moves() {
            self.counter_moves[defence] = Some(point);
        }
        self.killers[self.board.ply()] = Some(point);
    }

    fn bonus(&self, point: Point, [_, defence]: LastMoves) -> i32 {
        match Some(point) {
            point if point == defence.and_then(|it| self.counter_moves[it]) => COUNTER_MOVE_BONUS,
            point if point == self.killers[self.board.ply()] => KILLER_BONUS,
            _ => 0,
        }
    }

    /// The proof number of an attack that has not been looked into.
    pub(super) fn initial_number(&mut self) -> ProofNumber {
        if self.faces_a_four() {
            return INITIAL_BLOCK;
        }
        let value = self.evaluator.value(&self.board);
        let counter_fours = self.board.four_points(!self.board.to_move()).len() as ProofNumber;
        (INITIAL_LEVEL - value * INITIAL_PER_100 / 100).max(INITIAL_LEAST)
            + counter_fours * INITIAL_PER_COUNTER_FOUR
    }

    /// Every move that may be an attack and does not lose at once. Some can be forbidden.
    pub(super) fn attacks(&mut self) -> Vec<Branch> {
        let untried = self.initial_number();
        let (board, us) = (&self.board, self.board.to_move());
        if self.faces_a_four() {
            let branch = |point| Branch { point, cost: BLOCK_COST, number: untried };
            return board.blocks().into_iter().map(branch).collect();
        }
        let shape = |point| board.shapes(point, us).all().into_iter().fold(Shape::Dead, Shape::max);
        let mut points = board.defence().map_or(board.empty_points(), |defence| defence.points);
        // There is no win by fours without a first four.
        if !board.may_have_a_four(us) {
            points = points.into_iter().filter(|&point| shape(point) >= Shape::Three).collect();
        }
        let (last_moves, mut ranked) = (self.last_moves(), Vec::with_capacity(points.len()));
        self.evaluator.policies(board, last_moves, points, |point, policy| {
            let shape = shape(point);
            ranked.push((point, policy - quietness(shape), shape >= Shape::Four));
        });
        let top = ranked.iter().map(|&(_, rank, _)| rank).max().unwrap_or(0);
        let branch = |(point, rank, is_four): (Point, i32, bool)| {
            let deficit = top - rank - self.bonus(point, last_moves);
            let discount = if is_four { FOUR_DISCOUNT } else { 0 };
            let cost = ATTACK_COST + deficit.max(0) * TRIED_PER_100 / 100 - discount;
            Branch { point, cost, number: untried + deficit * UNTRIED_PER_100 / 100 - discount }
        };
        ranked.into_iter().map(branch).collect()
    }

    /// The legal ones of these replies, most promising first. Their proof numbers are not yet known.
    pub(super) fn defences(&mut self, points: PointSet, plies: usize) -> Vec<Branch> {
        let (board, last_moves) = (&self.board, self.last_moves());
        let legal = self.legal(points);
        for point in legal {
            self.prefetch(Key::new(board.hash_after(point), Question::Attack, plies - 1));
        }
        let mut ranked = Vec::with_capacity(legal.len());
        if legal.len() > 1 {
            self.evaluator.policies(board, last_moves, legal, |it, rank| ranked.push((it, rank)));
        } else {
            ranked.extend(legal.first().map(|only| (only, 0)));
        }
        ranked.sort_unstable_by_key(|&(_, rank)| Reverse(rank));
        let top = ranked.first().map_or(0, |&(_, rank)| rank);
        let branch = |(point, rank): (Point, i32)| {
            let delays = !self.faces_a_four() && board.makes_four(point, board.to_move());
            let cost = if delays { COUNTER_FOUR_COST } else { 0 };
            Branch { point, cost: cost - (top - rank) * DEFENCE_PER_100 / 100, number: 0 }
        };
        ranked.into_iter().map(branch).collect()
    }
}

/// What is taken off the policy of a move with this best shape. The policy is fitted on all play,
/// and so thinks too well of moves that threaten nothing.
fn quietness(shape: Shape) -> i32 {
    match shape {
        _ if shape >= Shape::Four => 26,
        _ if shape.is_open_three() => 0,
        Shape::Three => 60,
        _ if shape >= Shape::NarrowTwo => 74,
        _ => 361,
    }
}

/// The index of the least proof number, and the next least number.
pub fn easiest(branches: &[Branch]) -> Option<(usize, ProofNumber)> {
    let (mut index, mut least, mut second) = (None, ProofNumber::MAX, ProofNumber::MAX);
    for (i, branch) in branches.iter().enumerate() {
        if branch.number < least {
            (index, least, second) = (Some(i), branch.number, least);
        } else {
            second = second.min(branch.number);
        }
    }
    index.map(|index| (index, second))
}

/// The index of the greatest proof number.
pub fn hardest(branches: &[Branch]) -> usize {
    (0..branches.len()).min_by_key(|&index| Reverse(branches[index].number)).unwrap_or(0)
}

/// The proof number of all of these together.
pub fn total(branches: &[Branch]) -> ProofNumber {
    let numbers = branches.iter().map(|branch| branch.number);
    let Some(most) = numbers.clone().max() else { return ProofNumber::MIN };
    let times: f32 = numbers.map(|number| expf((number - most) as f32 / STEP)).sum();
    most + (logf(times) * STEP) as ProofNumber
}

/// How far `part` of a `total` may grow before that reaches `bound`.
pub fn room(part: ProofNumber, total: ProofNumber, bound: ProofNumber) -> ProofNumber {
    let share = |number: ProofNumber| expf((number as f32 - bound as f32) / STEP);
    let left = 1.0 - share(total) + share(part);
    bound.saturating_add((logf(left) * STEP) as ProofNumber).max(part + DEFENCE_SLACK)
}
