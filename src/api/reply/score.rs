//! A score, as every reply writes it.

use serde::Serialize;
use utoipa::ToSchema;

use crate::Score;

/// How good a move or a position is, for the side to move unless its field says otherwise.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[schema(as = Score)]
pub(super) struct ScoreReply {
    /// Orders all scores: within ±20000 when the game is open, and ±(30000 − plies) with a `mate`.
    #[schema(minimum = -30000, maximum = 30000, examples(-120))]
    value: i32,
    /// The expected result, from 0 for a loss to 1 for a win. What a `value` is worth goes by the
    /// rule, the colour, the size and the stage of the game.
    #[schema(minimum = 0, maximum = 1, examples(0.3543))]
    win_rate: f64,
    /// The plies until the five is on the board, or null if none is proved: 1 means that this move
    /// wins, -2 that the opponent wins with the next. A shorter win may exist.
    #[schema(required, examples(json!(null), 3))]
    mate: Option<i32>,
    /// The chances of each result.
    wdl: WdlReply,
}

/// The chances of each result between strong players. They add up to 1, and `win` plus half of
/// `draw` is the `win_rate`.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[schema(as = Wdl)]
struct WdlReply {
    /// The chance of a win.
    #[schema(minimum = 0, maximum = 1, examples(0.3343))]
    win: f64,
    /// The chance of a draw.
    #[schema(minimum = 0, maximum = 1, examples(0.04))]
    draw: f64,
    /// The chance of a loss.
    #[schema(minimum = 0, maximum = 1, examples(0.6257))]
    loss: f64,
}

impl ScoreReply {
    pub(super) fn new(score: Score) -> ScoreReply {
        // From the rounded parts, so that the sums hold as they are written.
        let wdl = score.wdl();
        let (win_rate, half_draw) = (rounded(wdl.win_rate()), rounded(wdl.draw / 2.0));
        let wdl = WdlReply {
            win: rounded((win_rate - half_draw).max(0.0)),
            draw: rounded(2.0 * half_draw),
            loss: rounded((1.0 - win_rate - half_draw).max(0.0)),
        };
        ScoreReply { value: score.value(), win_rate, mate: score.mate(), wdl }
    }
}

/// A chance to four decimal places: more would be noise.
pub(super) fn rounded(chance: f64) -> f64 {
    const STEPS: f64 = 10_000.0;
    (chance * STEPS).round() / STEPS
}
