//! Correction history: how wrong the static value has been, by the side to move and the point of
//! either side's last move. What the patterns overlook is mostly local, so it recurs there.
//!
//! The values that it learns from have its own corrections in them, so nothing holds it in place.
//! At a steady rate it would wander for as long as the search lasts, and the score with it.

use crate::eval::LastMoves;
use crate::game::{Color, PointMap};
use crate::score::{Depth, PLY, Value};
use crate::search::params::Params;

/// Errors are kept in this many parts of a value, since the late steps are tiny.
const FRACTION: i64 = 4096;
/// No one search counts as a larger error.
const MAX_ERROR: Value = 200;
/// No point's errors add up to more.
const LIMIT: i64 = 120 * FRACTION;
/// An error counts once more for each ply of its depth, up to this many times.
const MAX_WEIGHT: i32 = 8;

/// Each thread has its own: with one for all, they need more nodes to reach a depth.
pub struct CorrectionHistory {
    errors: [[PointMap<i32>; 2]; 2],
    recorded: i64,
}

impl CorrectionHistory {
    pub fn new() -> CorrectionHistory {
        let errors = Color::BOTH.map(|_| [PointMap::filled(0), PointMap::filled(0)]);
        CorrectionHistory { errors, recorded: 0 }
    }

    /// What to add to the static value.
    #[inline]
    pub fn of(&self, color: Color, last_moves: LastMoves, params: &Params) -> Value {
        let errors = self.errors[color].iter().zip(last_moves);
        let sum: i32 = errors.filter_map(|(errors, point)| Some(errors[point?])).sum();
        sum * params.correction_share / (100 * FRACTION as i32)
    }

    /// Takes in what a search found the corrected value to be short by.
    pub fn record(
        &mut self,
        color: Color,
        last_moves: LastMoves,
        error: Value,
        depth: Depth,
        params: &Params,
    ) {
        let parts = i64::from(params.correction_parts)
            + self.recorded * i64::from(params.correction_settling) / 256;
        let error = error.clamp(-MAX_ERROR, MAX_ERROR) * (depth / PLY + 1).min(MAX_WEIGHT);
        let step = (i64::from(error) * FRACTION / parts.max(1)).clamp(-LIMIT, LIMIT);
        self.recorded += 1;
        for (errors, point) in self.errors[color].iter_mut().zip(last_moves) {
            if let Some(point) = point {
                let known = i64::from(errors[point]);
                errors[point] = (known + step - known * step.abs() / LIMIT) as i32;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Point;

    const LAST_MOVES: LastMoves = [None, Some(Point::from_index(0))];

    /// The correction after each of these errors.
    fn corrections(errors: impl Iterator<Item = Value>) -> Vec<Value> {
        let (mut history, params) = (CorrectionHistory::new(), Params::default());
        let after = |error| {
            history.record(Color::Black, LAST_MOVES, error, 4 * PLY, &params);
            history.of(Color::Black, LAST_MOVES, &params)
        };
        errors.map(after).collect()
    }

    #[test]
    fn a_correction_grows_to_its_limit_and_no_further() {
        let all = corrections(std::iter::repeat_n(5000, 1000));
        let limit = (LIMIT / FRACTION) as Value * Params::default().correction_share / 100;
        assert!(all.is_sorted() && all[999] == limit, "{} for {limit}", all[999]);
    }

    #[test]
    fn the_same_noise_moves_it_less_and_less() {
        let mut rng = fastrand::Rng::with_seed(1);
        let all = corrections((0..200_000).map(|_| rng.i32(-200..=200)));
        let range = |part: &[Value]| part.iter().max().unwrap() - part.iter().min().unwrap();
        assert!(range(&all[..1000]) > 100 && range(&all[199_000..]) < 10);
    }
}
