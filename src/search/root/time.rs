//! Time management within a move: whether another iteration is worth its time.

use std::time::Duration;

use crate::game::Point;
use crate::score::{Score, Value};

/// No iteration starts after this share of the time is gone, because it would run well past it.
const LAST_START: f64 = 0.7;
/// The time is scaled by the iterations for which the best move has stayed the same...
const BY_STABILITY: [f64; 7] = [2.0, 1.5, 1.2, 1.0, 0.85, 0.75, 0.65];
/// ...and doubled by a fall in the score of this much.
const DOUBLING_FALL: Value = 80;

/// Follows one search, and gives it more time while its best move changes or its score falls.
pub struct TimeManager {
    optimum: Duration,
    /// The best move and its score after each iteration.
    iterations: Vec<(Point, Score)>,
}

impl TimeManager {
    pub fn new(optimum: Duration) -> TimeManager {
        TimeManager { optimum, iterations: Vec::new() }
    }

    /// Takes in the result of an iteration.
    pub fn record(&mut self, point: Point, score: Score) {
        self.iterations.push((point, score));
    }

    /// Whether another iteration is worth starting after so much time.
    pub fn goes_on(&self, elapsed: Duration) -> bool {
        elapsed.as_secs_f64() < self.optimum.as_secs_f64() * LAST_START * self.difficulty()
    }

    fn difficulty(&self) -> f64 {
        let Some((&(best, score), earlier)) = self.iterations.split_last() else { return 1.0 };
        let stable = earlier.iter().rev().take_while(|&&(point, _)| point == best).count();
        // Two iterations back, since scores swing between odd and even depths.
        let before = earlier.iter().nth_back(1).map_or(score, |&(_, score)| score);
        let fall = (before.value() - score.value()).clamp(0, DOUBLING_FALL);
        BY_STABILITY[stable.min(BY_STABILITY.len() - 1)]
            * (1.0 + f64::from(fall) / f64::from(DOUBLING_FALL))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_best_move_and_a_falling_score_get_more_time() {
        let ms = Duration::from_millis;
        let last_start = |iterations: &[(usize, Value)]| {
            let mut manager = TimeManager::new(ms(1000));
            for &(x, value) in iterations {
                manager.record(Point::new(x, 0).unwrap(), Score::new(value));
            }
            (1..).map(|it| it * 50).find(|&it| !manager.goes_on(ms(it + 1))).unwrap()
        };
        assert_eq!(last_start(&[(1, 0); 9]), 500);
        assert_eq!(last_start(&[(1, 0), (1, 0), (1, 0), (1, 300)]), 700);
        assert_eq!(last_start(&[(1, 0), (1, 0), (1, 0), (2, 0)]), 1400);
        assert_eq!(last_start(&[(1, 0), (1, 0), (1, 0), (1, -300)]), 1400);
    }
}
