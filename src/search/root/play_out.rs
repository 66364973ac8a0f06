//! Plays a mate out to the five. The search itself stops as soon as the threats show a win.

use crate::game::{Board, Color, Point, PointSet, Threat};
use crate::score::{LIKELY_WIN, Score, Value};
use crate::search::line::Line;

/// The most moves that one line may try, since no stop flag is polled here.
const MOST_MOVES: usize = 2000;

/// The line to report for a variation of this value. A mate is announced only with a line that
/// shows it. The board is left as it was.
pub fn play_out(board: &mut Board, value: Value, pv: &[Point]) -> Line {
    let mut line = Line::new(Score::new(value), pv.to_vec());
    let Some(plies) = line.score.mate() else { return line };
    let winner = if plies > 0 { board.to_move() } else { !board.to_move() };
    let mut ends_in_five = false;
    for &point in pv {
        ends_in_five = board.threat(point, board.to_move()) == Threat::Five;
        board.play(point);
    }
    if !ends_in_five {
        let plies_left = (plies.unsigned_abs() as usize).saturating_sub(pv.len());
        match (PlayOut { board, winner, moves_left: MOST_MOVES }).finish(plies_left) {
            Some(rest) => line.pv.extend(rest.into_iter().rev()),
            None => line.score = Score::new(plies.signum() * LIKELY_WIN),
        }
    }
    pv.iter().for_each(|_| board.undo());
    line
}

struct PlayOut<'a> {
    board: &'a mut Board,
    winner: Color,
    moves_left: usize,
}

impl PlayOut<'_> {
    /// The moves to the winner's five within `plies`, the last first. Of the loser's blocks it takes
    /// the one that lasts longest.
    fn finish(&mut self, plies: usize) -> Option<Vec<Point>> {
        let (mover, plies_after) = (self.board.to_move(), plies.checked_sub(1)?);
        if let Some(five) = self.board.points_of(Threat::Five, mover).first() {
            return (mover == self.winner).then(|| vec![five]);
        }
        for points in self.choices() {
            let mut longest: Option<Vec<Point>> = None;
            for point in points {
                if !self.board.is_legal(point) {
                    continue;
                }
                let Some(moves_left) = self.moves_left.checked_sub(1) else { return longest };
                self.moves_left = moves_left;
                self.board.play(point);
                let rest = self.finish(plies_after);
                self.board.undo();
                let Some(mut line) = rest else { continue };
                line.push(point);
                if mover == self.winner || line.len() == plies {
                    return Some(line);
                }
                longest = longest.filter(|longest| longest.len() >= line.len()).or(Some(line));
            }
            if longest.is_some() {
                return longest;
            }
        }
        None
    }

    /// The natural moves, and those to try if none of them leads to the five.
    fn choices(&self) -> [PointSet; 2] {
        let PlayOut { board, winner, .. } = self;
        let fives = board.points_of(Threat::Five, !board.to_move());
        let (first, rest) = if fives.into_iter().any(|five| board.is_legal(five)) {
            (fives | board.blocks(), PointSet::EMPTY)
        } else if board.to_move() == *winner {
            (
                board.static_win().map(|win| win.point).into_iter().collect(),
                board.four_points(*winner),
            )
        } else {
            (board.four_points(*winner), board.empty_points())
        };
        [first, rest - first]
    }
}
