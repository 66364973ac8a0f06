//! The `position` of a request.

use serde::Deserialize;
use utoipa::ToSchema;

use super::points::{self, Points, pointer_to};
use super::record::{self, ENCODING, GAME, Source};
use crate::api::error::{ApiError, Fault};
use crate::api::json::{Container, Form, TextOr, Whole};
use crate::api::names::{RuleName, Side};
use crate::api::reason::Reason;
use crate::api::subject::Subject;
use crate::game::{Color, Move, Position, PositionError, Rule, Setup, Size};
use crate::notation::{Choices, Diagram, DiagramError, GameTree, Record, Row};

const SIZE: &str = "/position/size";
const MOVES: &str = "/position/moves";
const STONES: [&str; 2] = ["/position/black", "/position/white"];
const BOARD: &str = "/position/board";
const TO_MOVE: &str = "/position/to_move";

/// So many moves cannot all be legal, even with a pass before each stone, so no more are read.
const TOO_MANY_MOVES: usize = 2 * Size::MAX.get() * Size::MAX.get() + 2;

/// A saved game in `record`, or setup stones in `board` or in `black` and `white`; then `moves`.
/// `{}` is the empty board.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Position, examples(
    json!({"rule": "renju", "moves": ["h8", "i9", "h10"]}),
    json!({"black": ["g8", "h8", "i8"], "white": ["h7", "h9"], "to_move": "white"}),
    json!({"board": [".....", ".xo..", "..x..", ".....", "....."]}),
    json!({"record": "(;GM[4]SZ[15]RU[Renju];B[hh];W[ig];B[hf])", "ply": 2})
))]
pub struct PositionInput {
    /// The rule in play. By default the one that `record` states, or else `freestyle`.
    rule: Option<RuleName>,
    /// The points along a side. By default 15, or what `board` or `record` shows.
    #[schema(value_type = Option<u32>, minimum = 5, maximum = 22, examples(15))]
    size: Option<Whole>,
    /// The moves in order, colours alternating, after any setup or record. `pass` is a move, and
    /// two in a row draw the game.
    moves: Option<Points>,
    /// Black's setup stones, in any order and number. They are never judged for fouls.
    black: Option<Points>,
    /// White's setup stones, in any order and number.
    white: Option<Points>,
    /// The setup as rows, in place of `black` and `white`.
    #[schema(value_type = Option<Board>)]
    #[serde(default, deserialize_with = "crate::api::json::list_or_null")]
    board: Option<Vec<BoardRow>>,
    /// Who is to move after `moves`. By default Black goes on from a setup with equal counts, and
    /// White if Black has one stone more; with other counts it must be given. With no setup Black
    /// moves first, and a `to_move` that disagrees is refused.
    to_move: Option<Side>,
    /// The text of a saved game, in place of setup stones: SGF, Piskvork's psq, PlayOK's text, a
    /// renju.net `<game>`, C5, Yixin's sav, a link of gomocalc, PlayOK, RenjuPortal, Renju Note or
    /// 587, or plain moves. The format is detected, and a link is never followed.
    #[schema(examples("https://www.gomocalc.com/#/h8i9h10"))]
    record: Option<String>,
    /// Stop after so many moves of `record`, from where `moves` go on. With no `record`, stop after
    /// so many of `moves`. By default, all are played.
    #[schema(value_type = Option<u32>, examples(2))]
    ply: Option<Whole>,
    /// A file's bytes in Base64, in place of `record`. It may also be a RenLib library.
    #[schema(examples("KDtCW2hoXTtXW2lnXSk="))]
    record_base64: Option<String>,
    /// Which game of a record of several, from 1. Without it such a record is refused, and the error
    /// says how many there are.
    #[schema(value_type = Option<u32>, minimum = 1, examples(1))]
    game: Option<Whole>,
    /// A WHATWG label, for a `record_base64` that states no encoding. By default UTF-8 if the text is
    /// that, and otherwise a guess, which `warnings` names.
    #[schema(examples("gbk"))]
    encoding: Option<String>,
}

/// 5 to 22 rows, top row first: strings of `x` for Black, `o` for White and `.` for empty. The server
/// also takes a row as an array of 0 for empty, 1 for Black and 2 for White.
#[derive(Deserialize, ToSchema)]
#[serde(untagged)]
#[schema(examples(json!([".....", ".xo..", "..x..", ".....", "....."])))]
#[expect(
    dead_code,
    reason = "it is a schema: a list needs a name, or Dart's clients send an empty one"
)]
enum Board {
    Rows(Vec<BoardRow>),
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

/// How a position is to be read.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    /// It holds if neither `rule` nor the record names one.
    pub default_rule: Rule,
    /// Whether a record's variations and properties are wanted.
    pub with_tree: bool,
}

impl PositionInput {
    pub fn check(self) -> Result<Subject, ApiError> {
        self.read(Reading::default())
    }

    pub fn read(mut self, reading: Reading) -> Result<Subject, ApiError> {
        let given = self.rule.map(|name| name.0);
        let Some(record) = self.record(reading.with_tree)? else {
            let start = self.setup(given.unwrap_or(reading.default_rule))?;
            return self.play_from(start, &[]).map(Subject::from);
        };
        self.agree_on(record.size, format!("the record's is {}", record.size))?;
        let rule = given.or(record.rule).unwrap_or(reading.default_rule);
        let recorded = &record.moves[..self.ply.map_or(record.moves.len(), Whole::to_usize)];
        let position = self.play_from(Setup { rule, ..record.start() }, recorded)?;
        let opening_plies = record.opening_plies();
        let Record { doubt, warnings, players, details, moves, tree, .. } = record;
        let doubt = doubt.filter(|_| given.is_none()).map(|doubt| doubt.assuming(rule));
        let warnings = doubt.into_iter().chain(warnings).collect();
        let played =
            || GameTree::of(&moves, &details).with_main_line(position.plies()).into_owned();
        let tree = tree.or_else(|| reading.with_tree.then(played));
        Ok(Subject { warnings, opening_plies, players, tree, ..position.into() })
    }

    /// Plays a record's moves from a start, and then `moves`.
    fn play_from(&self, start: Setup, recorded: &[Move]) -> Result<Position, ApiError> {
        let source = self.source()?;
        let refuse = |error: PositionError| {
            let of_record = source.and_then(|it| it.blame(&error, recorded.len(), start.rule));
            of_record.unwrap_or_else(|| {
                let pointer = self.culprit(&start, recorded.len(), &error);
                ApiError::InvalidPosition(Fault::at(pointer, &error).because(&error))
            })
        };

        let ply = self.ply.filter(|_| source.is_none()).map(Whole::to_usize);
        let (mut unread, mut moves) =
            (points::moves(&self.moves, start.size, MOVES), recorded.to_vec());
        let mut wanted = unread.by_ref().take(ply.unwrap_or(usize::MAX).min(TOO_MANY_MOVES));
        let reading = wanted.try_for_each(|next| next.map(|next| moves.push(next)));
        let to_move = start.to_move.map(|color| color.across(moves.len()));
        let mut setup = Setup { to_move, ..start.clone() };
        if (reading.is_err() || moves.len() >= TOO_MANY_MOVES)
            && let Some(error) = self.error_before_the_end(&setup, &moves)
        {
            return Err(refuse(error));
        }
        reading.map_err(ApiError::InvalidPosition)?;
        if moves.len() < TOO_MANY_MOVES {
            record::check_ply(ply, moves.len())?;
            setup.to_move = self.to_move(setup.to_move)?;
        }
        let position = Position::continued(&setup, &moves).map_err(refuse)?;
        // What `ply` leaves out need not be legal, but must be moves.
        unread.find_map(Result::err).map_or(Ok(position), |it| Err(ApiError::InvalidPosition(it)))
    }

    /// What is wrong with the start of a game whose end, of which `to_move` speaks, is not known.
    fn error_before_the_end(&self, setup: &Setup, moves: &[Move]) -> Option<PositionError> {
        let has_stones = !(setup.black.is_empty() && setup.white.is_empty());
        let is_turn_unknown = has_stones && setup.to_move.is_none() && self.to_move.is_some();
        let turns = if is_turn_unknown { Color::BOTH.map(Some) } else { [setup.to_move; 2] };
        let error = |to_move| Position::continued(&Setup { to_move, ..setup.clone() }, moves).err();
        // The later one, which is at fault whoever has moved first.
        match turns.map(error) {
            [Some(PositionError::UnclearTurn { .. }), _] => None,
            [one, other] => Some(std::cmp::max_by_key(one?, other?, move_number)),
        }
    }

    /// Who is to move, unless that differs from what the record says.
    fn to_move(&self, recorded: Option<Color>) -> Result<Option<Color>, ApiError> {
        match (recorded, self.to_move.map(Color::from)) {
            (Some(stated), Some(given)) if stated != given => {
                let detail = format!("to_move disagrees with the record: it is {stated}'s turn");
                let reason = Reason::WrongTurn { side: stated.to_string() };
                Err(ApiError::InvalidPosition(Fault::at(TO_MOVE, detail).because(reason)))
            }
            (stated, given) => Ok(stated.or(given)),
        }
    }

    /// The setup stones, before `moves`.
    fn setup(&mut self, rule: Rule) -> Result<Setup, ApiError> {
        let diagram = self.diagram()?;
        let size = match &diagram {
            Some(Diagram { size, .. }) => self.agree_on(*size, format!("board has {size} rows"))?,
            None => self.size()?.unwrap_or_default(),
        };
        let stones = |field, pointer| {
            points::stones(field, size, pointer).map_err(ApiError::InvalidPosition)
        };
        let [black, white] = match diagram {
            Some(diagram) => diagram.stones,
            None => [
                stones(&self.black, STONES[Color::Black])?,
                stones(&self.white, STONES[Color::White])?,
            ],
        };
        Ok(Setup { black, white, ..Setup::new(rule, size) })
    }

    fn source(&self) -> Result<Option<Source<'_>>, ApiError> {
        let needs = |pointer, field, other, detail| {
            let reason = Reason::NeedsField { field, other };
            Err(ApiError::InvalidField(Fault::at(pointer, detail).because(reason)))
        };
        match (
            self.record.as_deref().map(Source::Text),
            self.record_base64.as_deref().map(Source::Base64),
        ) {
            (Some(_), Some(other)) => Err(conflict(
                other.pointer(),
                ["record_base64", "record"],
                "give record or record_base64, but not both",
            )),
            (None, None) if self.game.is_some() => {
                needs(GAME, "game", "record", "game needs a record to choose from")
            }
            (_, None) if self.encoding.is_some() => needs(
                ENCODING,
                "encoding",
                "record_base64",
                "encoding needs record_base64: a record's text is already decoded",
            ),
            (text, bytes) => Ok(text.or(bytes)),
        }
    }

    fn record(&self, with_tree: bool) -> Result<Option<Record>, ApiError> {
        let Some(source) = self.source()? else { return Ok(None) };
        if let Some(other) = self.board.as_ref().map(|_| "board").or(self.listed_stones()) {
            let detail = "give a record, or setup stones in board or black and white, but not both";
            return Err(conflict(source.pointer(), ["record", other], detail));
        }
        let (size, game) = (self.size()?.unwrap_or_default(), self.game.map(Whole::to_usize));
        let encoding = self.encoding.as_deref().map(record::encoding).transpose()?;
        source
            .read(Choices { size, game, with_tree, encoding }, self.ply.map(Whole::to_usize))
            .map(Some)
    }

    /// The name of a field that lists setup stones, if one is given.
    fn listed_stones(&self) -> Option<&'static str> {
        self.black.as_ref().map(|_| "black").or(self.white.as_ref().map(|_| "white"))
    }

    fn diagram(&mut self) -> Result<Option<Diagram>, ApiError> {
        let Some(rows) = self.board.take() else { return Ok(None) };
        if let Some(other) = self.listed_stones() {
            let detail = "give the setup as board, or as black and white, but not both ways";
            return Err(conflict(BOARD, ["board", other], detail));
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
            ApiError::InvalidPosition(Fault::at(pointer, error).because(Reason::BadBoard))
        })
    }

    fn size(&self) -> Result<Option<Size>, ApiError> {
        let refuse = || {
            let detail = format!("size must be from {} to {}", Size::MIN, Size::MAX);
            ApiError::InvalidField(Fault::at(SIZE, detail).because(Reason::BAD_SIZE))
        };
        self.size.map(|side| Size::new(side.to_usize()).ok_or_else(refuse)).transpose()
    }

    /// The size that another field shows, unless `size` differs. `source` says how it shows it.
    fn agree_on(&self, shown: Size, source: String) -> Result<Size, ApiError> {
        match self.size()? {
            Some(size) if size != shown => {
                let detail = format!("size is {size}, but {source}");
                let reason = Reason::SizeMismatch { given: size.get(), size: shown.get() };
                Err(ApiError::InvalidField(Fault::at(SIZE, detail).because(reason)))
            }
            _ => Ok(shown),
        }
    }

    /// The pointer to what the error is about. `recorded` moves come before those of `moves`.
    fn culprit(&self, setup: &Setup, recorded: usize, error: &PositionError) -> String {
        match error {
            PositionError::MoveOffBoard { number, .. }
            | PositionError::Occupied { number, .. }
            | PositionError::AfterTheEnd { number, .. } => {
                pointer_to(&self.moves, number - recorded - 1, MOVES)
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

fn conflict(pointer: &str, [field, other]: [&'static str; 2], detail: &str) -> ApiError {
    ApiError::InvalidField(
        Fault::at(pointer, detail).because(Reason::ConflictingFields { field, other }),
    )
}

fn move_number(error: &PositionError) -> Option<usize> {
    match *error {
        PositionError::Occupied { number, .. } | PositionError::AfterTheEnd { number, .. } => {
            Some(number)
        }
        _ => None,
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
