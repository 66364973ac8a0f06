//! The scale on which moves are compared.
//!
//! Between win rates of 0.1 and 0.9 its steps are about those of the win rate. Beyond them it goes on
//! where the win rate is flat, and ends in the mates, of which a near one counts for more.

use crate::play::Drawishness;
use crate::score::Score;

/// The least slope of the inverse hyperbolic sine of the log-odds, against the win rate.
const SLOPE: f64 = 3.6;
/// No open score counts for more than these log-odds, and a distant mate counts for as much.
const SURE: f64 = 6.0;
/// A mate in this many plies is distant.
const DISTANT: f64 = 30.0;
/// What it adds to a mate to be e times as near, with so many plies added to both.
const NEARNESS: f64 = 0.15;
const EXTRA_PLIES: f64 = 4.0;

/// How far ahead a score is. It is 0 in a level game.
pub fn standing(score: Score, drawishness: Drawishness) -> f64 {
    let rate = drawishness.wdl(score).win_rate();
    let open = (rate / (1.0 - rate)).ln().clamp(-SURE, SURE).asinh() / SLOPE;
    let nearness = |plies: i32| {
        let times = (DISTANT + EXTRA_PLIES) / (f64::from(plies.abs()) + EXTRA_PLIES);
        NEARNESS * times.max(1.0).ln() * f64::from(plies.signum())
    };
    open + score.mate().map_or(0.0, nearness)
}
