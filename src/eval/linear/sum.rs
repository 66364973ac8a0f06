//! The tables' part of the static value, kept up to date from the board's changes.

use super::features::{Role, pattern_value, threat_value};
use super::tables::Tables;
use crate::eval::threats::threats_held;
use crate::game::{Board, Color, Patterns};

/// Follows one board. It catches up only when asked for a value, which many nodes never do.
pub struct TableSum<'a> {
    tables: &'a Tables,
    /// For either side as the one to move, the sum of all points' worth at each ply, as far as it
    /// has been worked out.
    sums: [Vec<i32>; 2],
}

impl<'a> TableSum<'a> {
    /// Starts from a board on which no move has been played.
    pub fn new(tables: &'a Tables, board: &Board) -> TableSum<'a> {
        debug_assert_eq!(board.ply(), 0);
        let sums = Color::BOTH.map(|mover| {
            let mut sums = Vec::with_capacity(board.empty_count() + 1);
            sums.push(all_points(tables, board, mover));
            sums
        });
        TableSum { tables, sums }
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
        let threats = self.tables[threat_value(board.to_move(), threats_held(board))];
        (patterns + i32::from(threats)) >> Tables::FRACTION_BITS
    }

    #[inline(always)]
    fn catch_up(&mut self, board: &Board, mover: Color) -> i32 {
        let (tables, sums) = (self.tables, &mut self.sums[mover]);
        let known = sums.len() - 1;
        let mut sum = sums[known];
        for ply in known..board.ply() {
            for change in board.changes(ply) {
                sum += worth(tables, change.after(), mover) - worth(tables, change.before(), mover);
            }
            sums.push(sum);
        }
        sum
    }
}

fn all_points(tables: &Tables, board: &Board, mover: Color) -> i32 {
    board.empty_points().into_iter().map(|point| worth(tables, board.patterns(point), mover)).sum()
}

/// What one point adds to the value when `mover` is to move.
#[inline(always)]
fn worth(tables: &Tables, patterns: Patterns, mover: Color) -> i32 {
    let weight =
        |color, role| i32::from(tables[pattern_value(color, patterns.of(color).index(), role)]);
    weight(mover, Role::Moving) + weight(!mover, Role::Waiting)
}
