//! The reply of `/v1/analyze`.

use serde::Serialize;
use utoipa::ToSchema;

use super::game::{Game, PointReply, names};
use super::result::{Reply, json};
use super::score::ScoreReply;
use crate::api::caps::millis;
use crate::api::names::same_variants;
use crate::api::subject::Subject;
use crate::{Analysis, Line, Size, Stats, StoppedBy};

/// The best moves of a position. A finished game has none.
#[derive(Serialize, ToSchema)]
#[schema(as = Analysis)]
pub struct AnalysisReply {
    #[serde(flatten)]
    #[schema(inline)]
    game: Game,
    /// The move to play. Null only if the game is over, or with `must_pass`.
    #[schema(required)]
    best_move: Option<PointReply>,
    /// The best move's score. Null only if the game is over, or with `must_pass`.
    #[schema(required)]
    score: Option<ScoreReply>,
    /// The play that is expected, starting with the best move.
    #[schema(examples(json!(["h9", "g9", "i7"])))]
    pv: Vec<String>,
    /// The moves asked for, best first. The first repeats `best_move`, `score` and `pv`.
    lines: Vec<LineReply>,
    /// `play`, `offer_draw` or `resign`, for the side to move. It comes from a look at full strength,
    /// whatever the `level`, `only` and `exclude`. It is `resign` only if the loss is proved, and
    /// `offer_draw` only where a draw is proved, or late in a game where its chance is 0.95 or more.
    /// Null only if the game is over, or with `must_pass`.
    #[schema(required, examples("play"))]
    advice: Option<&'static str>,
    /// What the search cost, and why it ended.
    stats: StatsReply,
}

/// One move, with its score and the play that is expected to follow.
#[derive(Serialize, ToSchema)]
#[schema(as = Line)]
pub(super) struct LineReply {
    /// The move.
    #[serde(rename = "move")]
    point: PointReply,
    /// Its worth to the side that plays it.
    score: ScoreReply,
    /// Legal moves, starting with this one. With a `mate` they are played out to the five.
    #[schema(examples(json!(["h9", "g9", "i7"])))]
    pv: Vec<String>,
    /// What the move does. It makes a `five`, an `open_four`, a `four` or an `open_three`, or two of
    /// those as a `four_three`, a `double_four` or a `double_three`. `blocks_four` and
    /// `blocks_three`: it stops a four or an open three. `forces_foul`: its four's only block is
    /// forbidden. `threatens_win`: a win by fours would follow if the opponent passed, as far as a
    /// short search shows. Later releases may add more.
    #[schema(examples(json!(["open_three", "blocks_three", "threatens_win"])))]
    tags: Vec<&'static str>,
}

/// The cost of a search.
#[derive(Serialize, ToSchema)]
#[schema(as = Stats)]
pub(super) struct StatsReply {
    /// The depth at which the lines were found. The best of four or more is searched deeper.
    #[schema(examples(17))]
    depth: u32,
    /// The plies of the longest variation looked at.
    #[schema(examples(30))]
    seldepth: u32,
    /// The moves tried, over all threads.
    #[schema(examples(412345))]
    nodes: u64,
    /// The wall time in milliseconds from the request's arrival.
    #[schema(examples(498))]
    time_ms: u64,
    /// The most threads that worked on it at once.
    #[schema(examples(2))]
    threads: usize,
    /// Why it ended.
    stopped_by: StopReason,
}

/// The limit that ended a search. `decided` means that there was nothing left to learn, and
/// `shutdown` that it was cancelled, or that the server is stopping.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(examples("time"))]
enum StopReason {
    Time,
    Depth,
    Nodes,
    Decided,
    Shutdown,
}

same_variants!(StoppedBy => StopReason: Time, Depth, Nodes, Decided, Shutdown);

impl Reply for Analysis {
    fn to_json(&self, subject: &Subject) -> String {
        let position = &subject.position;
        let Analysis { lines, stats, advice } = self;
        let lines = Vec::from_iter(lines.iter().map(|line| LineReply::new(line, position.size())));
        json(AnalysisReply {
            game: subject.into(),
            best_move: lines.first().map(|best| best.point.clone()),
            score: lines.first().map(|best| best.score),
            pv: lines.first().map(|best| best.pv.clone()).unwrap_or_default(),
            lines,
            advice: advice.map(Into::into),
            stats: (*stats).into(),
        })
    }

    fn events(&self, last: Option<&dyn Reply>, is_final: bool, subject: &Subject) -> Vec<String> {
        let Analysis { lines, stats, .. } = self;
        let is_news = match last.and_then(<dyn Reply>::as_result::<Analysis>) {
            // So that a caller who shows the progress has something to show, however quick the search.
            None if is_final => !lines.is_empty(),
            None => stats.depth > 0,
            Some(last) => !is_final && (last.stats.depth, &last.lines) != (stats.depth, lines),
        };
        Vec::from_iter(is_news.then(|| self.to_json(subject)))
    }
}

impl LineReply {
    pub(super) fn new(line: &Line, size: Size) -> LineReply {
        LineReply {
            point: PointReply::new(line.point, size),
            score: ScoreReply::new(line.score),
            pv: names(line.pv.iter().copied(), size),
            tags: line.tags.iter().map(Into::into).collect(),
        }
    }
}

impl From<Stats> for StatsReply {
    fn from(Stats { depth, seldepth, nodes, time, threads, stopped_by }: Stats) -> StatsReply {
        let stopped_by = stopped_by.into();
        StatsReply { depth, seldepth, nodes, time_ms: millis(time), threads, stopped_by }
    }
}
