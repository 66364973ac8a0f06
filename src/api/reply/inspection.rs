//! The reply of `/v1/inspect`.

use serde::Serialize;
use utoipa::ToSchema;

use super::game::{Game, PointReply, names};
use super::tree::{NodeReply, PackedTree};
use crate::api::error::ApiError;
use crate::api::names::same_variants;
use crate::api::subject::Subject;
use crate::game::{Board, Color, Foul, Made, Opening, PointSet, Rule, Status};
use crate::notation::Diagram;

/// What can be said of a position without a search.
#[derive(Serialize, ToSchema)]
pub struct Inspection {
    #[serde(flatten)]
    #[schema(inline)]
    game: Game,
    /// The moves played after the setup. A pass is `pass`.
    #[schema(examples(json!(["h8", "i9", "h10"])))]
    moves: Vec<String>,
    /// All of Black's stones: the setup's, then the moves'.
    #[schema(examples(json!(["h8", "h10"])))]
    black: Vec<String>,
    /// All of White's stones: the setup's, then the moves'.
    #[schema(examples(json!(["i9"])))]
    white: Vec<String>,
    /// The winning row from one end to the other. Empty unless a five ended the game.
    #[schema(examples(json!([]), json!(["h8", "i8", "j8", "k8", "l8"])))]
    winning_line: Vec<String>,
    /// Under Renju, the points on which Black may not play, whoever is to move. Under Omok, those on
    /// which the side to move may not.
    forbidden: Vec<ForbiddenPoint>,
    /// What each side could make with one more stone, whoever is to move.
    threats: Threats,
    /// The rows, top row first, as a request takes them: `x` Black, `o` White, `.` empty.
    #[schema(examples(json!([".....", ".xo..", "..x..", ".....", "....."])))]
    board: Vec<String>,
    /// Whether each side could still make five if the other passed for ever.
    can_win: CanWin,
    /// Which of Renju's 26 openings the game begins with, in any orientation and under any rule.
    /// Null if with none, or if it has setup stones or is not on 15×15.
    #[schema(required)]
    opening: Option<OpeningReply>,
    /// With `export`, the game as SGF.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(examples("(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[Renju];B[hh];W[ig])\n"))]
    sgf: Option<String>,
    /// With `tree`, the record's whole tree, whatever `ply` and `moves` say, or else the moves played.
    /// The first node is the root, each comes after its parent, and a node's first child is its main
    /// line. Colours alternate and no point is taken twice, but a line may go on past the game's end.
    #[serde(skip_serializing_if = "Option::is_none")]
    tree: Option<Vec<NodeReply>>,
    /// With either tree, how many of the record's first moves were placed under an opening rule. A review
    /// of the same moves without the record takes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(examples(5))]
    opening_plies: Option<usize>,
    /// With either tree, who played the record's game.
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<Players>,
    /// With `packed_tree`, the same tree as `tree`, of any size.
    #[serde(skip_serializing_if = "Option::is_none")]
    packed_tree: Option<PackedTree>,
}

/// The players' names, as plain text.
#[derive(Serialize, ToSchema)]
struct Players {
    /// Black's, if the record has it.
    #[schema(required, examples("Black player"))]
    black: Option<String>,
    /// White's, if the record has it.
    #[schema(required, examples("White player"))]
    white: Option<String>,
}

/// The forms of a game's tree that are wanted.
#[derive(Clone, Copy)]
pub struct Trees {
    pub rows: bool,
    pub packed: bool,
}

impl Trees {
    pub fn any(self) -> bool {
        self.rows || self.packed
    }
}

/// Whether each side has room for a five. False is never wrong, but true can overlook that every
/// way to the five is a foul.
#[derive(Serialize, ToSchema)]
struct CanWin {
    /// Whether Black has.
    #[schema(examples(true))]
    black: bool,
    /// Whether White has.
    #[schema(examples(true))]
    white: bool,
}

/// One of Renju's 26 openings.
#[derive(Serialize, ToSchema)]
#[schema(as = Opening)]
struct OpeningReply {
    /// `D1` to `D13` for the direct openings, and `I1` to `I13` for the indirect ones.
    #[schema(examples("D4"))]
    code: &'static str,
    /// The Japanese name, in Latin letters.
    #[schema(examples("Kagetsu"))]
    name: &'static str,
}

/// A point on which a stone would lose at once.
#[derive(Serialize, ToSchema)]
struct ForbiddenPoint {
    #[serde(flatten)]
    #[schema(inline)]
    point: PointReply,
    /// The foul that it would be.
    reason: FoulReason,
}

/// A foul. A stone that is several at once has the first of these that applies.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(examples("double_three"))]
enum FoulReason {
    Overline,
    DoubleFour,
    DoubleThree,
}

same_variants!(Foul => FoulReason: Overline, DoubleFour, DoubleThree);

/// Both sides' threats. For a side with fouls a forbidden point makes nothing, and a three must be a
/// real one.
#[derive(Serialize, ToSchema)]
struct Threats {
    /// Black's.
    black: SideThreats,
    /// White's.
    white: SideThreats,
}

/// The points at which one side would make each shape. A point that makes different shapes on
/// different lines is in each of their lists, unless it makes a five.
#[derive(Serialize, ToSchema)]
struct SideThreats {
    /// A stone here wins.
    #[schema(examples(json!([]), json!(["l8"])))]
    five: Vec<String>,
    /// A stone here leaves two ways to a five in one line.
    #[schema(examples(json!([]), json!(["f8", "j8"])))]
    open_four: Vec<String>,
    /// A stone here leaves one way to a five in a line.
    #[schema(examples(json!([]), json!(["e8", "k8"])))]
    four: Vec<String>,
    /// A stone here makes a three that one more turns into an open four.
    #[schema(examples(json!(["h11", "h9", "h7"])))]
    open_three: Vec<String>,
}

impl Inspection {
    pub fn new(subject: &Subject, trees: Trees) -> Result<Inspection, ApiError> {
        let position = &subject.position;
        let (board, size) = (Board::from(position), position.size());
        let stones = |color| position.stones().filter(move |s| s.1 == color).map(|stone| stone.0);
        let restricted =
            if position.rule() == Rule::Renju { Color::Black } else { position.to_move() };
        let forbidden = board.empty_points().into_iter().filter_map(|point| {
            let reason = board.foul(point, restricted)?.into();
            Some(ForbiddenPoint { point: PointReply::new(point, size), reason })
        });
        let [black, white] = Color::BOTH.map(|color| SideThreats::of(&board, color));
        let can_win = |color| position.status() == Status::Won(color) || board.can_win(color);
        let tree = trees.any().then(|| subject.tree());
        let export = |is_wanted| tree.as_ref().filter(|_| is_wanted).map(|it| subject.export(it));
        Ok(Inspection {
            game: subject.into(),
            moves: position.plies().iter().map(|ply| ply.name(size)).collect(),
            black: names(stones(Color::Black), size),
            white: names(stones(Color::White), size),
            winning_line: names(position.winning_line(), size),
            forbidden: forbidden.collect(),
            threats: Threats { black, white },
            board: Diagram::draw(position),
            can_win: CanWin { black: can_win(Color::Black), white: can_win(Color::White) },
            opening: Opening::of(position).map(|it| OpeningReply { code: it.code, name: it.name }),
            sgf: subject.sgf(|_| {}),
            tree: export(trees.rows).map(NodeReply::rows).transpose()?,
            packed_tree: export(trees.packed).map(PackedTree::new).transpose()?,
            opening_plies: trees.any().then_some(subject.opening_plies),
            players: trees.any().then(|| {
                let [black, white] = subject.players.clone();
                Players { black, white }
            }),
        })
    }
}

impl SideThreats {
    fn of(board: &Board, color: Color) -> SideThreats {
        let Made { five, open_four, four, open_three } = board.made_by(color);
        let names = |points: PointSet| names(points, board.size());
        SideThreats {
            five: names(five),
            open_four: names(open_four),
            four: names(four),
            open_three: names(open_three),
        }
    }
}
