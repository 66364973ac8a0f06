//! The static value, kept up to date from the board's changes.

use super::Weights;
use super::features::{Role, pattern_value, threats_held};
use crate::game::{Board, Color, Patterns};

/// No static value is further from 0.
pub const MAX_STATIC_VALUE: i32 = 6000;

/// By colour and role, the sum of the patterns' weights over all points.
type Sums = [[i32; 2]; 2];

/// Follows one board. It catches up only when asked for a value, which many nodes never do.
pub struct Evaluator<'a> {
    weights: &'a Weights,
    /// The sums at each ply, as far as they have been worked out.
    sums: Vec<Sums>,
}

impl<'a> Evaluator<'a> {
    /// Starts from a board on which no move has been played.
    pub fn new(weights: &'a Weights, board: &Board) -> Evaluator<'a> {
        debug_assert_eq!(board.ply(), 0);
        let mut first = Sums::default();
        for point in board.empty_points() {
            add(&mut first, weights, board.patterns(point), 1);
        }
        let mut sums = Vec::with_capacity(board.empty_count() + 1);
        sums.push(first);
        Evaluator { weights, sums }
    }

    /// Must follow every [`Board::undo`].
    #[inline]
    pub fn undone(&mut self, board: &Board) {
        self.sums.truncate(board.ply() + 1);
    }

    /// The position's worth to the side to move.
    pub fn value(&mut self, board: &Board) -> i32 {
        let mut sums = self.sums[self.sums.len() - 1];
        for ply in self.sums.len() - 1..board.ply() {
            for change in board.changes(ply) {
                add(&mut sums, self.weights, change.before(), -1);
                add(&mut sums, self.weights, change.after(), 1);
            }
            self.sums.push(sums);
        }
        let us = board.to_move();
        let patterns = sums[us][Role::Moving as usize] + sums[!us][Role::Waiting as usize];
        let sum = patterns + i32::from(self.weights[threats_held(board)]);
        (sum >> Weights::FRACTION_BITS).clamp(-MAX_STATIC_VALUE, MAX_STATIC_VALUE)
    }
}

#[inline]
fn add(sums: &mut Sums, weights: &Weights, patterns: Patterns, sign: i32) {
    for color in Color::BOTH {
        for role in [Role::Moving, Role::Waiting] {
            let weight = weights[pattern_value(color, patterns.of(color).index(), role)];
            sums[color][role as usize] += sign * i32::from(weight);
        }
    }
}
