//! The reply of `/v1/puzzles`.

use serde::Serialize;
use utoipa::ToSchema;

use super::analysis::StatsReply;
use super::game::{Game, names};
use super::result::{Reply, json};
use crate::api::names::{KindName, Side};
use crate::api::subject::Subject;
use crate::jobs::{Puzzle, Puzzles};
use crate::notation::Diagram;

/// The puzzles of a game.
#[derive(Serialize, ToSchema)]
#[schema(as = Puzzles)]
pub struct PuzzlesReply {
    #[serde(flatten)]
    #[schema(inline)]
    game: Game,
    /// In the order of play.
    puzzles: Vec<PuzzleReply>,
    /// The plies after which a limit came first: a win was found but not settled, or the time ran out.
    #[schema(examples(json!([]), json!([17])))]
    unsettled: Vec<usize>,
    /// What it cost. `depth` is the longest puzzle's plies.
    stats: StatsReply,
}

/// A position in which exactly one move starts the quickest forced win.
#[derive(Serialize, ToSchema)]
#[schema(as = Puzzle)]
struct PuzzleReply {
    /// It stands after so many moves of the game. Passes are counted.
    #[schema(examples(10))]
    ply: usize,
    /// Who is to move, and wins.
    side: Side,
    /// The kind of win.
    kind: KindName,
    /// The length of `line`.
    #[schema(minimum = 1, examples(5))]
    plies: usize,
    /// The quickest win against the longest defence, played out to the five.
    #[schema(examples(json!(["h8", "i8", "h11", "h7", "h12"])))]
    line: Vec<String>,
    /// For each of the winner's moves in `line`, the others that win as soon. The first has none.
    #[schema(examples(json!([[], ["h7"], []])))]
    alternatives: Vec<Vec<String>>,
    /// From 0 to 100: half for how unlikely the policy finds the first move, and half for how many of
    /// the levels miss it.
    #[schema(minimum = 0, maximum = 100, examples(17))]
    difficulty: u8,
    /// Whether the game went on with the first move.
    #[schema(examples(false))]
    found: bool,
    /// The game's move here. Null if the game ends here.
    #[schema(required, examples("o14"))]
    played: Option<String>,
    /// The stones as rows, as a request takes them.
    #[schema(examples(json!([".....", ".xo..", "..x..", ".....", "....."])))]
    board: Vec<String>,
}

impl Reply for Puzzles {
    fn to_json(&self, subject: &Subject) -> String {
        json(PuzzlesReply {
            game: subject.into(),
            puzzles: self.puzzles.iter().map(PuzzleReply::from).collect(),
            unsettled: self.unsettled.clone(),
            stats: self.stats.into(),
        })
    }
}

impl From<&Puzzle> for PuzzleReply {
    fn from(puzzle: &Puzzle) -> PuzzleReply {
        let Puzzle { position, solution, difficulty, played } = puzzle;
        let named = |points: &Vec<_>| names(points.clone(), position.size());
        PuzzleReply {
            ply: position.plies().len(),
            side: position.to_move().into(),
            kind: solution.kind.into(),
            plies: solution.line.len(),
            line: named(&solution.line),
            alternatives: solution.alternatives.iter().map(named).collect(),
            difficulty: *difficulty,
            found: puzzle.was_found(),
            played: played.map(|point| point.name(position.size())),
            board: Diagram::draw(position),
        }
    }
}
