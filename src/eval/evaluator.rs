//! The static value, kept up to date from the board's changes.

use super::Weights;
use super::features::{Role, pattern_value, threats_held};
use crate::game::{Board, Color, Patterns};

/// No static value is further from 0.
pub const MAX_STATIC_VALUE: i32 = 6000;

/// Follows one board. It catches up only when asked for a value, which many nodes never do.
pub struct Evaluator<'a> {
    weights: &'a Weights,
    /// For either side as the one to move, the sum of all points' worth at each ply, as far as it
    /// has been worked out.
    sums: [Vec<i32>; 2],
}

impl<'a> Evaluator<'a> {
    /// Starts from a board on which no move has been played.
    pub fn new(weights: &'a Weights, board: &Board) -> Evaluator<'a> {
        debug_assert_eq!(board.ply(), 0);
        let sums = Color::BOTH.map(|mover| {
            let points = board.empty_points().into_iter();
            let mut sums = Vec::with_capacity(board.empty_count() + 1);
            sums.push(points.map(|point| worth(weights, board.patterns(point), mover)).sum());
            sums
        });
        Evaluator { weights, sums }
    }

    /// Must follow every [`Board::undo`].
    #[inline]
    pub fn undone(&mut self, board: &Board) {
        self.sums.iter_mut().for_each(|sums| sums.truncate(board.ply() + 1));
    }

    /// The position's worth to the side to move.
    pub fn value(&mut self, board: &Board) -> i32 {
        // A copy for each colour, so that neither shifts by a variable.
        let patterns = match board.to_move() {
            Color::Black => self.catch_up(board, Color::Black),
            Color::White => self.catch_up(board, Color::White),
        };
        let sum = patterns + i32::from(self.weights[threats_held(board)]);
        (sum >> Weights::FRACTION_BITS).clamp(-MAX_STATIC_VALUE, MAX_STATIC_VALUE)
    }

    #[inline(always)]
    fn catch_up(&mut self, board: &Board, mover: Color) -> i32 {
        let (weights, sums) = (self.weights, &mut self.sums[mover]);
        let known = sums.len() - 1;
        let mut sum = sums[known];
        for ply in known..board.ply() {
            for change in board.changes(ply) {
                sum +=
                    worth(weights, change.after(), mover) - worth(weights, change.before(), mover);
            }
            sums.push(sum);
        }
        sum
    }
}

/// What one point adds to the value when `mover` is to move.
#[inline(always)]
fn worth(weights: &Weights, patterns: Patterns, mover: Color) -> i32 {
    let weight =
        |color, role| i32::from(weights[pattern_value(color, patterns.of(color).index(), role)]);
    weight(mover, Role::Moving) + weight(!mover, Role::Waiting)
}
