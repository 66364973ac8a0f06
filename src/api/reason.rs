//! A refusal's cause apart from its wording, so that a client can put it in another language.

use serde::Serialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::game::{PointError, PositionError, Size};
use crate::notation::{Cause, MovesError};

/// The strings and numbers in a reason's sentence, by their names.
#[derive(Serialize, ToSchema)]
#[schema(value_type = std::collections::BTreeMap<String, Value>, examples(json!({"ply": 3, "point": "h8"})))]
pub struct Params(pub Map<String, Value>);

impl Params {
    /// The fields of a value, if it has any.
    pub fn of(value: impl Serialize) -> Params {
        match serde_json::to_value(value) {
            Ok(Value::Object(fields)) => Params(fields),
            _ => Params(Map::new()),
        }
    }
}

/// Its name is a problem's `reason`, and its fields are the `params`. Neither may ever change.
#[derive(Clone, Debug, Serialize, strum::IntoStaticStr, strum::VariantNames)]
#[serde(untagged)]
#[strum(serialize_all = "snake_case")]
pub enum Reason {
    NotJson,
    BodyEncoded {
        encoding: String,
    },
    BodyCutOff,
    BodyTimeout {
        ms: u128,
    },
    BodyTooLarge {
        max_bytes: usize,
        max_file_bytes: usize,
    },
    NoKey,
    WrongKey,
    TooManyWrongKeys,
    CorsRefused,
    RateLimited {
        per_minute: u32,
    },
    NotFound {
        path: String,
    },
    MethodNotAllowed {
        method: String,
        allow: &'static str,
    },
    Internal,
    Busy,
    Stopping,

    /// Its name is the caller's text, which `pointer` and `detail` repeat already.
    UnknownField,
    MissingField {
        field: String,
    },
    RepeatedField {
        field: String,
    },
    WrongType {
        field: String,
    },
    /// For a field's value that no other reason fits.
    BadValue {
        field: String,
    },
    ConflictingFields {
        field: &'static str,
        other: &'static str,
    },
    NeedsField {
        field: &'static str,
        other: &'static str,
    },
    OverLimit {
        field: String,
        max: u64,
    },
    BadSize {
        min: usize,
        max: usize,
    },
    SizeMismatch {
        given: usize,
        size: usize,
    },
    PlyPastTheEnd {
        last: usize,
    },
    UnknownEncoding {
        encoding: String,
    },
    IllegalMove {
        point: String,
    },
    NoMoveLeft,

    NotAPoint {
        text: String,
    },
    OffBoard {
        point: String,
        size: usize,
    },
    Occupied {
        ply: usize,
        point: String,
    },
    AfterTheEnd {
        ply: usize,
        point: String,
    },
    AfterAFoul {
        ply: usize,
        point: String,
        foul_point: String,
        foul: &'static str,
    },
    ListedTwice {
        point: String,
    },
    TwoFives,
    UnclearTurn {
        black: usize,
        white: usize,
    },
    WrongTurn {
        side: String,
    },
    BadBoard,
    NotInProtocol,

    EmptyRecord,
    UnknownFormat {
        text: String,
    },
    UnexpectedText {
        text: String,
    },
    CutOff,
    Damaged,
    SeveralGames {
        #[serde(skip_serializing_if = "Option::is_none")]
        count: Option<usize>,
    },
    NoSuchGame {
        game: usize,
        count: usize,
    },
    MovesMissing {
        after: usize,
        before: usize,
    },
    OtherGame,
    OutOfTurn {
        ply: usize,
        side: String,
    },
    LateSetup {
        ply: usize,
    },
    TooLong,
    BareLink,
    TreeTooLarge {
        max: usize,
    },
}

impl Reason {
    pub const BAD_SIZE: Reason = Reason::BadSize { min: Size::MIN.get(), max: Size::MAX.get() };

    /// For a point that has no name on this board.
    pub fn off_board<N: std::fmt::Display>(x: N, y: N, size: Size) -> Reason {
        Reason::OffBoard { point: format!("{x},{y}"), size: size.get() }
    }
}

impl From<&PointError> for Reason {
    fn from(error: &PointError) -> Reason {
        match error.clone() {
            PointError::Malformed(text) => Reason::NotAPoint { text },
            PointError::OffBoard(point, size) => Reason::OffBoard { point, size: size.get() },
        }
    }
}

impl From<&PositionError> for Reason {
    fn from(error: &PositionError) -> Reason {
        use PositionError as Error;
        match error.clone() {
            Error::StoneOffBoard { point, size, .. } | Error::MoveOffBoard { point, size, .. } => {
                Reason::off_board(point.x(), point.y(), size)
            }
            Error::StoneListedTwice { name, .. } => Reason::ListedTwice { point: name },
            Error::TwoWinners => Reason::TwoFives,
            Error::UnclearTurn { black, white } => Reason::UnclearTurn { black, white },
            Error::WrongTurn { actual } => Reason::WrongTurn { side: actual.to_string() },
            Error::Occupied { number, name } => Reason::Occupied { ply: number, point: name },
            Error::AfterTheEnd { number: ply, name: point, fouled, .. } => match fouled {
                None => Reason::AfterTheEnd { ply, point },
                Some((foul_point, foul)) => {
                    Reason::AfterAFoul { ply, point, foul_point, foul: foul.into() }
                }
            },
        }
    }
}

impl From<&Cause> for Reason {
    fn from(cause: &Cause) -> Reason {
        match cause.clone() {
            Cause::Empty => Reason::EmptyRecord,
            Cause::UnknownFormat(text) => Reason::UnknownFormat { text },
            Cause::CutOff(_) => Reason::CutOff,
            Cause::SeveralGames => Reason::SeveralGames { count: None },
            Cause::Games(count) => Reason::SeveralGames { count: Some(count) },
            Cause::NoSuchGame { asked, count } => Reason::NoSuchGame { game: asked, count },
            Cause::Damaged(_) => Reason::Damaged,
            Cause::MovesMissing { after, before } => Reason::MovesMissing { after, before },
            Cause::OtherGame(_) => Reason::OtherGame,
            Cause::Unexpected { found, .. } => Reason::UnexpectedText { text: found },
            Cause::Size(_) => Reason::BAD_SIZE,
            Cause::Move(MovesError { cause, .. }) => (&cause).into(),
            Cause::Position(error) => (&error).into(),
            Cause::OffBoard { written, size, .. } => {
                Reason::OffBoard { point: written, size: size.get() }
            }
            Cause::BothColors(point) => Reason::ListedTwice { point },
            Cause::OutOfTurn { number, color } => {
                Reason::OutOfTurn { ply: number, side: color.to_string() }
            }
            Cause::LateSetup(ply) => Reason::LateSetup { ply },
            Cause::TooLong => Reason::TooLong,
            Cause::BareLink => Reason::BareLink,
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantNames;

    use super::Reason;
    use crate::notation::Warning;

    #[test]
    fn the_docs_list_every_reason() {
        let docs =
            [include_str!("../../docs/api.md"), include_str!("../../docs/records.md")].concat();
        for name in Reason::VARIANTS.iter().chain(Warning::VARIANTS) {
            assert!(docs.contains(&format!("`{name}`")), "{name}");
        }
    }
}
