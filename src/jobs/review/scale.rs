//! The scale on which moves are compared.
//!
//! Between win rates of 0.1 and 0.9 its steps are about those of the win rate. Beyond them it goes on
//! where the win rate is flat, and ends in the mates, of which a near one counts for more.

use crate::score::Score;

/// The log-odds at which an open score is half way to the end of the scale.
const HALF_WAY: f64 = 1.6;
/// The slope of the win rate against its log-odds in a level game.
const SLOPE: f64 = 0.25;
/// A mate in this many plies is distant, and counts for as much as the best open score.
const DISTANT: f64 = 30.0;
/// What it adds to a mate to be e times as near, with so many plies added to both.
const NEARNESS: f64 = 0.15;
const EXTRA_PLIES: f64 = 4.0;

/// How far ahead a score is. It is 0 in a level game.
pub fn standing(score: Score) -> f64 {
    let rate = score.win_rate();
    let open = SLOPE * HALF_WAY * ((rate / (1.0 - rate)).ln() / HALF_WAY).atan();
    let nearness = |plies: i32| {
        let times = (DISTANT + EXTRA_PLIES) / (f64::from(plies.abs()) + EXTRA_PLIES);
        NEARNESS * times.max(1.0).ln() * f64::from(plies.signum())
    };
    open + score.mate().map_or(0.0, nearness)
}
