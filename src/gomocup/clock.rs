//! The time limits, and how much of them a move may use.

use std::time::Duration;

/// Enough for the first few iterations: what "as fast as possible" gets.
const SHORTEST: Duration = Duration::from_millis(1);
/// A turn's margin covers stopping the search and getting the reply to the manager. It grows by
/// one part in `MARGIN_DIVISOR` of the turn, as a long turn can afford to survive a longer stall.
const MIN_MARGIN: Duration = Duration::from_millis(2);
const MARGIN_DIVISOR: u32 = 25;
const MAX_MARGIN: Duration = Duration::from_millis(300);
/// A move gets one part in this many of the match time left. Most games are decided early.
const HORIZON: usize = 20;
/// Match time that is never planned with: this much, and some for every move that may yet come.
const RESERVE: Duration = Duration::from_millis(100);
const RESERVE_PER_MOVE: Duration = Duration::from_millis(3);
/// Gomocup's limit for a turn, assumed when only the match is limited.
const USUAL_TURN: Duration = Duration::from_secs(30);
/// The `time_left` that stands for no limit.
const UNLIMITED: Duration = Duration::from_millis(i32::MAX as u64);

/// What the manager has said about time, and what has been used since.
#[derive(Debug, Default)]
pub struct Clock {
    pub timeout_turn: Option<Duration>,
    /// Zero is no limit.
    pub timeout_match: Option<Duration>,
    time_left: Option<Duration>,
    /// Since `time_left` was told or else since the game began, if any move was made.
    spent: Option<Duration>,
}

impl Clock {
    pub fn set_time_left(&mut self, time_left: Duration) {
        (self.time_left, self.spent) = (Some(time_left), None);
    }

    pub fn spend(&mut self, time: Duration) {
        *self.spent.get_or_insert_default() += time;
    }

    /// A `time_left` told since the last move is kept: it may come before `START`.
    pub fn new_game(&mut self) {
        if self.spent.take().is_some() {
            self.time_left = None;
        }
    }

    /// The time to search for, or `None` if the manager has set no limit.
    pub fn budget(&self, moves_left: usize) -> Option<Duration> {
        budget(self.timeout_turn, self.match_left(), moves_left)
    }

    fn match_left(&self) -> Option<Duration> {
        if self.timeout_match == Some(Duration::ZERO) {
            return None;
        }
        let allowed = self.time_left.or(self.timeout_match).filter(|&time| time < UNLIMITED)?;
        Some(allowed.saturating_sub(self.spent.unwrap_or_default()))
    }
}

fn budget(turn: Option<Duration>, left: Option<Duration>, moves_left: usize) -> Option<Duration> {
    let turn = turn.or(left.map(|_| USUAL_TURN))?;
    let margin = (MIN_MARGIN + turn / MARGIN_DIVISOR).min(MAX_MARGIN);
    let share = left.map_or(Duration::MAX, |left| {
        let reserve = RESERVE + RESERVE_PER_MOVE * moves_left as u32;
        left.saturating_sub(reserve) / moves_left.clamp(1, HORIZON) as u32
    });
    Some(turn.saturating_sub(margin).min(share).max(SHORTEST))
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    #[test]
    fn a_turn_is_nearly_all_used_and_never_overrun() {
        for (turn, at_least) in [(10, 7), (20, 17), (100, 94), (200, 190), (30_000, 29_700)] {
            let budget = budget(Some(ms(turn)), Some(ms(100_000_000)), 100).unwrap();
            assert!((ms(at_least)..=ms(turn) - MIN_MARGIN).contains(&budget), "{turn}: {budget:?}");
        }
    }

    #[test]
    fn no_time_means_as_fast_as_possible_and_no_limit_means_none() {
        assert_eq!(budget(Some(ms(0)), None, 100), Some(SHORTEST));
        assert_eq!(budget(Some(ms(5000)), Some(ms(0)), 100), Some(SHORTEST));
        assert_eq!(budget(None, None, 100), None);
    }

    #[test]
    fn the_match_time_lasts_until_the_board_is_full() {
        let overhead = ms(2);
        for total in [1000, 10_000, 180_000].map(ms) {
            let mut clock = Clock { timeout_match: Some(total), ..Clock::default() };
            for moves_left in (1..=200).rev() {
                clock.spend(clock.budget(moves_left).unwrap() + overhead);
            }
            assert!((total / 2..total).contains(&clock.spent.unwrap()), "{clock:?}");
        }
    }

    #[test]
    fn the_managers_count_of_the_time_left_replaces_ours() {
        let mut clock = Clock { timeout_match: Some(ms(9000)), ..Clock::default() };
        clock.spend(ms(1000));
        assert_eq!(clock.match_left(), Some(ms(8000)));
        clock.set_time_left(ms(5000));
        clock.new_game();
        clock.spend(ms(1000));
        assert_eq!(clock.match_left(), Some(ms(4000)));
        clock.new_game();
        assert_eq!(clock.match_left(), Some(ms(9000)));
        clock.set_time_left(UNLIMITED);
        assert_eq!(clock.match_left(), None);
        clock.set_time_left(ms(0));
        clock.timeout_match = Some(ms(0));
        assert_eq!(clock.match_left(), None);
    }
}
