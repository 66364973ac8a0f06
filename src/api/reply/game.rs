//! The parts that several replies share: how a game stands, and its points.

use serde::Serialize;
use utoipa::ToSchema;
use utoipa::openapi::{Object, OneOfBuilder, Ref, Type};

use super::warnings::Warnings;
use crate::api::names::{RuleName, Side};
use crate::api::subject::Subject;
use crate::game::{Point, Size, Status};

/// How a game stands.
#[derive(Serialize, ToSchema)]
pub struct Game {
    /// The rule in play.
    rule: RuleName,
    /// The points along a side.
    #[schema(minimum = 5, maximum = 22, examples(15))]
    size: usize,
    /// Whether the game is over.
    status: GameStatus,
    #[schema(required, schema_with = winner_schema)]
    winner: Option<Side>,
    /// Whose turn it is, or would be if the game went on.
    to_move: Side,
    /// Whether every empty point is a foul of the side to move's. The game goes on, but there is no
    /// move or score to give.
    #[schema(examples(false))]
    must_pass: bool,
    #[serde(flatten)]
    #[schema(inline)]
    warnings: Warnings,
}

/// Written out because the derive would show a winner in the example of an ongoing game.
fn winner_schema() -> OneOfBuilder {
    OneOfBuilder::new()
        .item(Ref::from_schema_name(Side::name()))
        .item(Object::with_type(Type::Null))
        .description(Some("Who has won, or null."))
        .examples([serde_json::Value::Null])
}

/// `won` is by a five, or by the opponent's foul. It is `drawn` when neither side has a legal
/// point left, and after two passes in a row.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(examples("ongoing"))]
enum GameStatus {
    Ongoing,
    Won,
    Drawn,
}

impl From<&Subject> for Game {
    fn from(subject: &Subject) -> Game {
        let position = &subject.position;
        let (status, winner) = match position.status() {
            Status::Ongoing => (GameStatus::Ongoing, None),
            Status::Won(winner) => (GameStatus::Won, Some(winner.into())),
            Status::Drawn => (GameStatus::Drawn, None),
        };
        let (rule, size) = (RuleName(position.rule()), position.size().get());
        Game {
            rule,
            size,
            status,
            winner,
            to_move: position.to_move().into(),
            must_pass: position.must_pass(),
            warnings: subject.into(),
        }
    }
}

/// A point, by its name and its coordinates. A request takes it back as it is.
#[derive(Clone, Serialize, ToSchema)]
#[schema(as = Point)]
pub struct PointReply {
    /// The column letter, from a at the left, and the row, from 1 at the bottom.
    #[schema(examples("h9"))]
    point: String,
    /// The column, from 0 at the left.
    #[schema(maximum = 21, examples(7))]
    x: usize,
    /// The row, from 0 at the top.
    #[schema(maximum = 21, examples(6))]
    y: usize,
}

impl PointReply {
    pub fn new(point: Point, size: Size) -> PointReply {
        PointReply { point: point.name(size), x: point.x(), y: point.y() }
    }
}

pub fn names(points: impl IntoIterator<Item = Point>, size: Size) -> Vec<String> {
    points.into_iter().map(|point| point.name(size)).collect()
}
