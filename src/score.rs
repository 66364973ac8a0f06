//! The search's units: depths, and scores from the side to move's point of view.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use crate::eval::{Curve, Wdl};

/// Remaining depth, in fractions of a ply so that reductions and extensions can be fine.
pub type Depth = i32;
/// One ply of [`Depth`].
pub const PLY: Depth = 32;

/// A score inside the search, where it is added to and compared all the time.
pub type Value = i32;

/// A five on the board. A win in n plies is worth `MATE - n`.
pub const MATE: Value = 30_000;
/// Beyond every score.
pub const INFINITE: Value = MATE + 1;
/// The best open score. The search gives it to a win that it believes but has not proved.
pub const LIKELY_WIN: Value = 20_000;
/// A game that nobody can win any more.
pub const DRAW: Value = 0;

/// The value of a win this many plies from the root.
pub const fn win_in(plies: usize) -> Value {
    MATE - plies as Value
}

pub const fn loss_in(plies: usize) -> Value {
    -win_in(plies)
}

pub const fn is_win(value: Value) -> bool {
    value > LIKELY_WIN
}

pub const fn is_loss(value: Value) -> bool {
    value < -LIKELY_WIN
}

/// Whether the value is neither a proved nor a likely result.
pub const fn is_open(value: Value) -> bool {
    value.abs() < LIKELY_WIN
}

/// An open value with this much added. A result stays as it is.
pub fn shifted(value: Value, by: Value) -> Value {
    if is_open(value) { (value + by).clamp(1 - LIKELY_WIN, LIKELY_WIN - 1) } else { value }
}

/// How good a move is for the side that plays it. Higher is better, and scores compare by their
/// [`value`](Score::value) alone.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    value: Value,
    /// What a value is worth in its position.
    curve: Curve,
}

impl Score {
    /// A loss with no five to count the plies to.
    pub(crate) const LOST: Score = Score::new(-LIKELY_WIN);

    /// A value that belongs to no position yet. The search's root gives it [one](Score::on).
    pub(crate) const fn new(value: Value) -> Score {
        Score { value, curve: Curve::PLAIN }
    }

    /// The score at which neither side is ahead.
    pub(crate) fn level(curve: Curve) -> Score {
        Score { value: -Value::from(curve.shift), curve }
    }

    pub(crate) fn on(self, curve: Curve) -> Score {
        Score { curve, ..self }
    }

    /// Another value in the same position.
    pub(crate) fn with_value(self, value: Value) -> Score {
        Score { value, ..self }
    }

    /// The same position's worth to the side that is not to move.
    pub(crate) fn for_the_opponent(self) -> Score {
        Score { value: -self.value, curve: self.curve.for_the_opponent() }
    }

    /// Within ±20000 when the game is open, and ±(30000 − plies) with a [`mate`](Score::mate).
    pub fn value(self) -> i32 {
        self.value
    }

    /// How far its value is above that at which neither side is ahead.
    pub(crate) fn lead(self) -> Value {
        shifted(self.value, self.curve.shift.into())
    }

    /// The plies until the five is on the board, if that is proved: 1 means that this move wins,
    /// -2 that the opponent wins with the next. A shorter win may exist.
    pub fn mate(self) -> Option<i32> {
        (is_win(self.value) || is_loss(self.value)).then(|| self.value.signum() * MATE - self.value)
    }

    /// The expected result, from 0 for a loss to 1 for a win: the service's `win_rate`. It goes by the
    /// value, and by the rule, the colour, the board's size and the stage of the game.
    pub fn win_rate(self) -> f64 {
        self.wdl().win_rate()
    }

    pub(crate) fn wdl(self) -> Wdl {
        match self.mate() {
            Some(1..) => Wdl::WON,
            Some(_) => Wdl::LOST,
            None => self.curve.wdl(self.value),
        }
    }

    /// The nearest open score that gives neither side more than this win rate.
    pub(crate) fn no_surer_than(self, rate: f64) -> Score {
        let most = |curve: Curve| {
            let (mut fits, mut too_sure) = (-LIKELY_WIN, LIKELY_WIN);
            while too_sure - fits > 1 {
                let middle = fits.midpoint(too_sure);
                *if curve.wdl(middle).win_rate() < rate { &mut fits } else { &mut too_sure } =
                    middle;
            }
            fits
        };
        self.with_value(self.value.min(most(self.curve)).max(-most(self.curve.for_the_opponent())))
    }
}

impl PartialEq for Score {
    fn eq(&self, other: &Score) -> bool {
        self.value == other.value
    }
}

impl Eq for Score {}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Score) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Score) -> Ordering {
        self.value.cmp(&other.value)
    }
}

impl Hash for Score {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_surest_score_within_a_win_rate_is_that_which_a_scan_finds() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20 {
            let (shift, scale, margin) = (rng.i16(-200..200), rng.u16(30..400), rng.u16(..900));
            let curve =
                Curve { shift, scale, margin, bend: rng.u16(..=margin), can_win: [true; 2] };
            let score = Score::new(0).on(curve);
            let is_unsure =
                |&value: &Value| (0.05..0.95).contains(&score.with_value(value).win_rate());
            let unsure = Vec::from_iter((-4000..4000).filter(is_unsure));
            let ends =
                [loss_in(2), win_in(1)].map(|it| score.with_value(it).no_surer_than(0.95).value);
            assert_eq!(ends, [unsure[0], unsure[unsure.len() - 1]]);
        }
    }
}
