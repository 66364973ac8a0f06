//! What a search has found at some moment, and how that becomes an analysis.

use super::play_out::play_out;
use super::score::LIKELY_WIN;
use super::split::Found;
use super::{Analysis, Line, Score, Stats};
use crate::game::Position;

/// The best lines, quick to take from a running search because their mates are not played out yet.
#[derive(Clone)]
pub struct Findings {
    pub(super) found: Vec<Found>,
    pub(super) stats: Stats,
}

impl Findings {
    /// Whether a search has found these since it found those. Its first guess does not count.
    pub fn are_news_after(&self, earlier: Option<&Findings>) -> bool {
        let same = |earlier: &Findings| {
            earlier.stats.depth == self.stats.depth && earlier.found == self.found
        };
        self.stats.depth > 0 && !earlier.is_some_and(same)
    }

    /// The lines as they are reported, given the position that was searched.
    pub fn analysis(&self, position: &Position) -> Analysis {
        let mut board = None;
        let line = |found: &Found| {
            let (point, score) = (found.pv[0], Score(found.value));
            let Some(plies) = score.mate() else {
                return Line { point, score, pv: found.pv.to_vec() };
            };
            // A mate is announced only with a line that shows it.
            let board = board.get_or_insert_with(|| position.board());
            let winner = if plies > 0 { board.to_move() } else { !board.to_move() };
            match play_out(board, &found.pv, winner, plies.unsigned_abs() as usize) {
                Some(pv) => Line { point, score, pv },
                None => {
                    Line { point, score: Score(plies.signum() * LIKELY_WIN), pv: found.pv.to_vec() }
                }
            }
        };
        let mut lines: Vec<Line> = self.found.iter().map(line).collect();
        lines.sort_by_key(|line| std::cmp::Reverse(line.score));
        Analysis { lines, stats: self.stats }
    }
}
