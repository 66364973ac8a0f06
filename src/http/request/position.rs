//! The `position` of a request.

use serde::Deserialize;
use utoipa::ToSchema;

use super::points::{Points, pointer_to, resolve};
use crate::game::{Color, Position, PositionError, Rule, Setup, Size};
use crate::http::error::{ApiError, Fault};
use crate::http::json::{Container, Form, TextOr, Whole};
use crate::http::names::{RuleName, Side};
use crate::notation::{Diagram, DiagramError, Row};

const SIZE: &str = "/position/size";
const MOVES: &str = "/position/moves";
const STONES: [&str; 2] = ["/position/black", "/position/white"];
const BOARD: &str = "/position/board";
const TO_MOVE: &str = "/position/to_move";

/// Setup stones, given as `board` or as `black` and `white`, then `moves`. `{}` is the empty board.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Position, examples(
    json!({"rule": "renju", "moves": "h8 i9 h10"}),
    json!({"black": ["g8", "h8", "i8"], "white": ["h7", "h9"], "to_move": "white"}),
    json!({"board": [".....", ".xo..", "..x..", ".....", "....."]})
))]
pub struct PositionInput {
    /// The rule in play. By default `freestyle`.
    rule: Option<RuleName>,
    /// The points along a side. By default 15, or what `board` shows.
    #[schema(value_type = Option<u32>, minimum = 5, maximum = 22, examples(15))]
    size: Option<Whole>,
    /// The moves in order, colours alternating, after any setup. There are no passes.
    moves: Option<Points>,
    /// Black's setup stones, in any order and number. They are never judged for fouls.
    black: Option<Points>,
    /// White's setup stones, in any order and number.
    white: Option<Points>,
    /// The setup as 5 to 22 rows, top row first.
    #[schema(min_items = 5, max_items = 22)]
    #[schema(examples(json!([".....", ".xo..", "..x..", ".....", "....."])))]
    #[serde(default, deserialize_with = "crate::http::json::list_or_null")]
    board: Option<Vec<BoardRow>>,
    /// Who is to move after `moves`. By default Black goes on from a setup with equal counts, and
    /// White if Black has one stone more; with other counts it must be given. With no setup Black
    /// moves first, and a `to_move` that disagrees is refused.
    to_move: Option<Side>,
}

/// One row of a board, from left to right.
#[derive(Deserialize, ToSchema)]
#[serde(untagged, from = "TextOr<Vec<Whole>>")]
#[schema(examples(".xo..", json!([0, 1, 2, 0, 0])))]
enum BoardRow {
    /// `x` for Black, `o` for White and `.` for empty, in either case. Spaces are ignored.
    Marks(String),
    /// 0 for empty, 1 for Black and 2 for White.
    Numbers(Vec<u64>),
}

impl PositionInput {
    pub fn check(mut self) -> Result<Position, ApiError> {
        let setup = self.setup()?;
        let refuse = |error| Fault::at(self.culprit(&setup, &error), error);
        Position::new(&setup).map_err(refuse).map_err(ApiError::InvalidPosition)
    }

    fn setup(&mut self) -> Result<Setup, ApiError> {
        let diagram = self.diagram()?;
        let size = self.size(diagram.as_ref())?;
        let points =
            |field, pointer| resolve(field, size, pointer).map_err(ApiError::InvalidPosition);
        let [black, white] = match diagram {
            Some(diagram) => diagram.stones,
            None => [
                points(&self.black, STONES[Color::Black])?,
                points(&self.white, STONES[Color::White])?,
            ],
        };
        Ok(Setup {
            rule: self.rule.map_or(Rule::default(), |name| name.0),
            size,
            black,
            white,
            moves: points(&self.moves, MOVES)?,
            to_move: self.to_move.map(Color::from),
        })
    }

    fn diagram(&mut self) -> Result<Option<Diagram>, ApiError> {
        let Some(rows) = self.board.take() else { return Ok(None) };
        if self.black.is_some() || self.white.is_some() {
            let detail = "give the setup as board, or as black and white, but not both ways";
            return Err(ApiError::InvalidField(Fault::at(BOARD, detail)));
        }
        let rows: Vec<Row> = rows.into_iter().map(Row::from).collect();
        Diagram::read(&rows).map(Some).map_err(|error| {
            let pointer = match error {
                DiagramError::Height { .. } => BOARD.to_owned(),
                DiagramError::Width { row, .. } | DiagramError::Mark { row, .. } => {
                    format!("{BOARD}/{row}")
                }
                DiagramError::Number { row, column, .. } => format!("{BOARD}/{row}/{column}"),
            };
            ApiError::InvalidPosition(Fault::at(pointer, error))
        })
    }

    fn size(&self, diagram: Option<&Diagram>) -> Result<Size, ApiError> {
        let shown = diagram.map(|diagram| diagram.size);
        let Some(side) = self.size else { return Ok(shown.unwrap_or_default()) };
        let detail = match (Size::new(side.to_usize()), shown) {
            (None, _) => format!("size must be from {} to {}", Size::MIN, Size::MAX),
            (Some(size), Some(shown)) if size != shown => {
                format!("size is {size}, but board has {shown} rows")
            }
            (Some(size), _) => return Ok(size),
        };
        Err(ApiError::InvalidField(Fault::at(SIZE, detail)))
    }

    /// The pointer to what the error is about.
    fn culprit(&self, setup: &Setup, error: &PositionError) -> String {
        match error {
            PositionError::MoveOffBoard { number, .. }
            | PositionError::Occupied { number, .. }
            | PositionError::AfterTheEnd { number, .. } => {
                pointer_to(&self.moves, number - 1, MOVES)
            }
            PositionError::StoneListedTwice { color, name } => {
                let stones = [&setup.black, &setup.white][*color];
                let last = stones.iter().rposition(|point| point.name(setup.size) == *name);
                pointer_to([&self.black, &self.white][*color], last.unwrap_or(0), STONES[*color])
            }
            PositionError::StoneOffBoard { color, .. } => STONES[*color].to_owned(),
            PositionError::UnclearTurn { .. } | PositionError::WrongTurn { .. } => {
                TO_MOVE.to_owned()
            }
            PositionError::TwoWinners => "/position".to_owned(),
        }
    }
}

impl Form for Vec<Whole> {
    const CONTAINER: Container = Container::Array;
    const EXPECTED: &str = r#"a row, like ".xo.." or [0, 1, 2, 0, 0]"#;
}

impl From<TextOr<Vec<Whole>>> for BoardRow {
    fn from(form: TextOr<Vec<Whole>>) -> BoardRow {
        match form {
            TextOr::Text(marks) => BoardRow::Marks(marks),
            TextOr::Parts(numbers) => BoardRow::Numbers(numbers.iter().map(|n| n.0).collect()),
        }
    }
}

impl From<BoardRow> for Row {
    fn from(row: BoardRow) -> Row {
        match row {
            BoardRow::Marks(marks) => Row::Marks(marks),
            BoardRow::Numbers(numbers) => Row::Numbers(numbers),
        }
    }
}
