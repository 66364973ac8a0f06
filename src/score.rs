//! The search's units: depths, and scores from the side to move's point of view.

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

/// The score at which the expected result is e to 1, as `wuzi-lab fit` finds it in held-out games.
pub const WIN_RATE_SCALE: f64 = 210.0;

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

/// How good a move is for the side that plays it. Higher is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) Value);

impl Score {
    /// A loss with no five to count the plies to.
    pub(crate) const LOST: Score = Score(-LIKELY_WIN);

    /// The same position's worth to the side that is not to move.
    pub(crate) fn for_the_opponent(self) -> Score {
        Score(-self.0)
    }

    /// Within ±20000 when the game is open, and ±(30000 − plies) with a [`mate`](Score::mate).
    pub fn value(self) -> i32 {
        self.0
    }

    /// The plies until the five is on the board, if that is proved: 1 means that this move wins,
    /// -2 that the opponent wins with the next. A shorter win may exist.
    pub fn mate(self) -> Option<i32> {
        (is_win(self.0) || is_loss(self.0)).then(|| self.0.signum() * MATE - self.0)
    }

    /// The expected result, from 0 for a loss to 1 for a win, over all stages of a game. The service's
    /// `win_rate` also goes by how full the board is.
    pub fn win_rate(self) -> f64 {
        match self.mate() {
            Some(plies) => f64::from(plies > 0),
            None => 1.0 / (1.0 + (-f64::from(self.0) / WIN_RATE_SCALE).exp()),
        }
    }
}
