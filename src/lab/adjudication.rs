//! Ends games whose scores show how they would end, which saves their longest part.

use crate::game::Color;
use crate::score::Score;

/// A game is decided once this many plies in a row score one side at least [`DECIDED_SCORE`].
const DECIDED_PLIES: usize = 4;
/// A win rate of 0.97.
const DECIDED_SCORE: i32 = 900;
/// A game is dead once this many plies in a row score within [`DEAD_SCORE`] of 0...
const DEAD_PLIES: usize = 24;
const DEAD_SCORE: i32 = 20;
/// ...all played after this many stones, since a quiet opening is not a dead one.
const DEAD_AFTER_STONES: usize = 40;

/// Follows the scores of one game.
#[derive(Default)]
pub struct Adjudicator {
    /// By colour, the plies in a row that have called it the winner.
    winning_plies: [usize; 2],
    dead_plies: usize,
}

impl Adjudicator {
    /// Takes in a move's score, and the stones before it. A move with no score breaks every run.
    pub fn record(&mut self, mover: Color, score: Option<Score>, stones: usize) {
        let value = score.map(Score::value);
        let count =
            |plies: &mut usize, goes_on: bool| *plies = if goes_on { *plies + 1 } else { 0 };
        count(&mut self.winning_plies[mover], value.is_some_and(|it| it >= DECIDED_SCORE));
        count(&mut self.winning_plies[!mover], value.is_some_and(|it| it <= -DECIDED_SCORE));
        let is_level = value.is_some_and(|it| it.abs() <= DEAD_SCORE);
        count(&mut self.dead_plies, is_level && stones >= DEAD_AFTER_STONES);
    }

    /// The side that both players have long seen winning.
    pub fn winner(&self) -> Option<Color> {
        Color::BOTH.into_iter().find(|&color| self.winning_plies[color] >= DECIDED_PLIES)
    }

    pub fn is_dead(&self) -> bool {
        self.dead_plies >= DEAD_PLIES
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Black moves first. A value of 1 stands for no score.
    fn after(values: &[i32], stones: usize) -> (Option<Color>, bool) {
        let mut adjudicator = Adjudicator::default();
        for (&value, mover) in values.iter().zip(Color::BOTH.into_iter().cycle()) {
            adjudicator.record(mover, (value != 1).then_some(Score::new(value)), stones);
        }
        (adjudicator.winner(), adjudicator.is_dead())
    }

    #[test]
    fn a_win_needs_both_players_word_twice_running() {
        assert_eq!(after(&[-900, 950, -2000, 29_990], 9), (Some(Color::White), false));
        for values in [[900, -900, 900, -899], [900, 900, 900, 900], [900, 1, 900, 1]] {
            assert_eq!(after(&values, 9), (None, false), "{values:?}");
        }
    }

    #[test]
    fn a_long_level_run_is_dead_unless_it_is_the_opening() {
        assert_eq!(after(&[-20; 24], 40), (None, true));
        for (values, stones) in [(&[20; 24][..], 39), (&[20; 23], 40), (&[1; 24], 40)] {
            assert_eq!(after(values, stones), (None, false));
        }
    }
}
