//! How much of a game's clock one move gets.

use std::time::Duration;

use crate::game::Position;

/// Enough for the first few iterations: what a clock that has run out gets.
const SHORTEST: Duration = Duration::from_millis(1);
/// Time that is never planned with: this much, and some for every move that may yet come.
const RESERVE: Duration = Duration::from_millis(100);
const RESERVE_PER_MOVE: Duration = Duration::from_millis(3);
/// The time is shared out over this many moves, since most games are decided early...
const HORIZON: usize = 10;
/// ...and over one more for every so many stones, since a game that has lasted tends to last.
const STONES_PER_EXTRA_MOVE: usize = 6;
/// A move takes no more than this many times its optimum, nor one part in this many of the clock.
const MOST_OPTIMA: u32 = 4;
const MOST_OF_THE_CLOCK: u32 = 2;

/// The mover's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub remaining: Duration,
    /// Added after the move.
    pub increment: Duration,
}

/// A move's time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allotment {
    /// What it should take, if it is of the usual difficulty.
    pub optimum: Duration,
    /// What it may take.
    pub maximum: Duration,
}

impl Clock {
    /// The time for the next move of a game.
    pub fn allot(self, position: &Position) -> Allotment {
        let stones = position.stones().count();
        self.allot_after(stones, (position.size().get().pow(2) - stones).div_ceil(2))
    }

    fn allot_after(self, stones: usize, moves_left: usize) -> Allotment {
        let reserve = RESERVE + RESERVE_PER_MOVE.saturating_sub(self.increment) * moves_left as u32;
        let usable = self.remaining.saturating_sub(reserve);
        let horizon = moves_left.clamp(1, HORIZON + stones / STONES_PER_EXTRA_MOVE) as u32;
        let optimum = usable.saturating_add(self.increment.saturating_mul(horizon - 1)) / horizon;
        let maximum =
            optimum.saturating_mul(MOST_OPTIMA).min(usable / MOST_OF_THE_CLOCK).max(SHORTEST);
        Allotment { optimum: optimum.clamp(SHORTEST, maximum), maximum }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }

    #[test]
    fn a_clock_lasts_until_the_board_is_full_though_every_move_takes_its_maximum() {
        let overhead = ms(2);
        for (total, increment) in [(1000, 0), (10_000, 0), (180_000, 0), (10_000, 100), (5, 10)] {
            let mut clock = Clock { remaining: ms(total), increment: ms(increment) };
            for played in 0..200 {
                let spent = clock.allot_after(2 * played, 200 - played).maximum + overhead;
                assert!(spent < clock.remaining, "move {played} of {total} + {increment}");
                clock.remaining = clock.remaining - spent + clock.increment;
            }
        }
    }

    #[test]
    fn the_increment_is_spent_but_not_before_it_is_on_the_clock() {
        let allot = |remaining, increment| {
            Clock { remaining: ms(remaining), increment: ms(increment) }.allot_after(0, 100)
        };
        assert_eq!(allot(10_400, 0), Allotment { optimum: ms(1000), maximum: ms(4000) });
        assert_eq!(allot(10_100, 1000), Allotment { optimum: ms(1900), maximum: ms(5000) });
        assert_eq!(allot(300, 30_000), Allotment { optimum: ms(100), maximum: ms(100) });
        assert_eq!(allot(0, 0), Allotment { optimum: SHORTEST, maximum: SHORTEST });
        assert!(allot(u64::MAX, u64::MAX).maximum < ms(u64::MAX));
    }
}
