//! The reply of `/v1/review`.

use serde::Serialize;
use utoipa::ToSchema;

use super::analysis::{LineReply, StatsReply};
use super::annotation::annotate;
use super::game::Game;
use super::result::{Reply, json};
use super::score::rounded;
use crate::api::names::{Side, same_variants};
use crate::api::subject::Subject;
use crate::jobs::{Review, ReviewedMove, Verdict, accuracy, turning_point};
use crate::{Color, Size};

/// A game, move by move.
#[derive(Serialize, ToSchema)]
#[schema(as = Review)]
pub struct ReviewReply {
    #[serde(flatten)]
    #[schema(inline)]
    game: Game,
    /// Every move but the passes, in the order of play.
    moves: Vec<MoveReply>,
    /// The `ply` of the worst move of the side that ends behind or, if that side made no
    /// mistake, of the other. Null only if no move is a `mistake` or worse.
    #[schema(required, examples(6))]
    turning_point: Option<usize>,
    /// How each side played.
    summary: Summaries,
    /// What all the searches cost. `depth` is the deepest one's, and `stopped_by` is `time` if that
    /// ended any.
    stats: StatsReply,
    /// With `export`, the game as SGF.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(examples("(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[Renju];B[hh];W[ig])\n"))]
    sgf: Option<String>,
}

/// One move of a game, against the best. Both scores are the mover's.
#[derive(Serialize, ToSchema)]
#[schema(as = ReviewedMove)]
struct MoveReply {
    /// Its number, from 1. Passes are counted.
    #[schema(minimum = 1, examples(6))]
    ply: usize,
    /// Who played it.
    side: Side,
    /// The move played. A foul has a `win_rate` of 0 and no `mate`.
    played: LineReply,
    /// The best move, which never scores less.
    best: LineReply,
    /// The win rate that the move gave away.
    #[schema(minimum = 0, maximum = 1, examples(0.3543))]
    loss: f64,
    /// How much worse than the best it is. That is about its `loss` in an open game, but goes on where
    /// a side is far ahead or behind, and counts how soon the five comes.
    #[schema(minimum = 0, examples(0.3871))]
    cost: f64,
    /// The cost in a word.
    verdict: VerdictName,
    /// Whether the side faced a four, had no five of its own, and blocked.
    #[schema(examples(false))]
    forced: bool,
    /// The depth at which the best move was found. At 0 the time ran out first, and the move was
    /// judged by the threats on the board alone.
    #[schema(examples(14))]
    depth: u32,
    /// Whether it is one of the `opening_plies`. It is then not judged: `best` repeats `played`, and
    /// the verdict is `good`.
    #[schema(examples(false))]
    in_opening: bool,
}

/// `best`: none is better. `good`: it costs under 0.05. `inaccuracy`: under 0.1. `mistake`: under
/// 0.2. `blunder`: more. `missed_win`: there was a proved win, and it costs 0.1 or more. To ignore an
/// open three that could be answered is at least a `mistake`, and a four a `blunder`.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = Verdict, examples("blunder"))]
enum VerdictName {
    Best,
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
    MissedWin,
}

same_variants!(Verdict => VerdictName: Best, Good, Inaccuracy, Mistake, Blunder, MissedWin);

/// How each side played.
#[derive(Serialize, ToSchema)]
struct Summaries {
    /// Black's moves.
    black: Summary,
    /// White's moves.
    white: Summary,
}

/// One side's moves, and how many have each verdict.
#[derive(Serialize, ToSchema)]
struct Summary {
    /// All its moves.
    #[schema(examples(20))]
    moves: usize,
    /// From 0 to 100, by the mean `cost` of those that are judged and not `forced`. Null if there are
    /// none.
    #[schema(required, minimum = 0, maximum = 100, examples(71.5))]
    accuracy: Option<f64>,
    /// Their mean `loss`, or 0 if there are none.
    #[schema(minimum = 0, maximum = 1, examples(0.0412))]
    mean_loss: f64,
    /// Those that are `best`.
    #[schema(examples(11))]
    best: usize,
    /// Those that are `good`.
    #[schema(examples(5))]
    good: usize,
    /// Those that are an `inaccuracy`.
    #[schema(examples(2))]
    inaccuracy: usize,
    /// Those that are a `mistake`.
    #[schema(examples(1))]
    mistake: usize,
    /// Those that are a `blunder`.
    #[schema(examples(1))]
    blunder: usize,
    /// Those that are a `missed_win`.
    #[schema(examples(0))]
    missed_win: usize,
}

impl Reply for Review {
    fn to_json(&self, subject: &Subject) -> String {
        let game = &subject.position;
        let [black, white] = Color::BOTH.map(|side| Summary::new(side, &self.moves));
        json(ReviewReply {
            game: subject.into(),
            moves: self.moves.iter().map(|it| MoveReply::new(it, game.size())).collect(),
            turning_point: turning_point(game, &self.moves).map(|reviewed| reviewed.ply),
            summary: Summaries { black, white },
            stats: self.stats.into(),
            sgf: subject.sgf(|tree| annotate(tree, &self.moves, game.size())),
        })
    }

    fn events(&self, last: Option<&dyn Reply>, is_final: bool, subject: &Subject) -> Vec<String> {
        let (game, last) = (&subject.position, last.and_then(<dyn Reply>::as_result::<Review>));
        let new = &self.settled[last.map_or(0, |last| last.settled.len())..];
        let unsettled = (0..self.moves.len()).filter(|it| is_final && !self.settled.contains(it));
        let event = |index: usize| json(MoveReply::new(&self.moves[index], game.size()));
        new.iter().copied().chain(unsettled).map(event).collect()
    }
}

impl MoveReply {
    fn new(reviewed: &ReviewedMove, size: Size) -> MoveReply {
        MoveReply {
            ply: reviewed.ply,
            side: reviewed.side.into(),
            played: LineReply::new(&reviewed.played, size),
            best: LineReply::new(&reviewed.best, size),
            loss: rounded(reviewed.loss()),
            cost: rounded(reviewed.cost()),
            forced: reviewed.is_forced(),
            verdict: reviewed.verdict().into(),
            depth: reviewed.depth,
            in_opening: reviewed.is_in_opening,
        }
    }
}

impl Summary {
    fn new(side: Color, moves: &[ReviewedMove]) -> Summary {
        let accuracy = accuracy(side, moves).map(|it| (10.0 * it).round() / 10.0);
        let moves = Vec::from_iter(moves.iter().filter(|reviewed| reviewed.side == side));
        let count = |verdict| moves.iter().filter(|reviewed| reviewed.verdict() == verdict).count();
        let loss = moves.iter().fold(0.0, |sum, reviewed| sum + reviewed.loss());
        Summary {
            moves: moves.len(),
            accuracy,
            mean_loss: rounded(loss / moves.len().max(1) as f64),
            best: count(Verdict::Best),
            good: count(Verdict::Good),
            inaccuracy: count(Verdict::Inaccuracy),
            mistake: count(Verdict::Mistake),
            blunder: count(Verdict::Blunder),
            missed_win: count(Verdict::MissedWin),
        }
    }
}
