//! What is wrong with a record, and where.

use std::fmt;

use crate::game::{Color, PositionError, Size};
use crate::notation::MovesError;

/// Why a text is no game, with the line and column at fault where there is one.
///
/// Its message is for people, and the wording may change.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}{cause}")]
pub struct RecordError {
    place: Place,
    cause: Cause,
}

/// Any text in a cause is an [`excerpt`](crate::notation::excerpt). Moves are numbered from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("the record has no game in it")]
    Empty,
    #[error(
        "{0:?} starts no record: expected SGF, Piskvork's psq, PlayOK's text, a renju.net <game>, \
        C5, Yixin's sav, a link that holds moves, or moves like h8 i9"
    )]
    UnknownFormat(String),
    #[error("the record is cut off: {0}")]
    CutOff(&'static str),
    #[error("the record holds several games: send one at a time")]
    SeveralGames,
    #[error("the record holds several games, {0} in all: choose one with game")]
    Games(usize),
    #[error("game must be from 1 to {count}, the games in the record, not {asked}")]
    NoSuchGame { asked: usize, count: usize },
    #[error("the record is damaged: {0}")]
    Damaged(&'static str),
    #[error("moves are missing {}", gap(*after, *before))]
    MovesMissing { after: usize, before: usize },
    #[error("the record is of another game: {0}")]
    OtherGame(String),
    #[error("expected {expected}, not {found:?}")]
    Unexpected { expected: &'static str, found: String },
    #[error("the board must be a square of {} to {} points a side, not {:?}", Size::MIN, Size::MAX, .0)]
    Size(String),
    #[error(transparent)]
    Move(#[from] MovesError),
    #[error(transparent)]
    Position(PositionError),
    #[error("{} is off the {size}×{size} board", numbered(*ply, written))]
    OffBoard { ply: Option<usize>, written: String, size: Size },
    #[error("{0} puts a setup stone on one of the other colour")]
    BothColors(String),
    #[error("move {number} is {color}'s, but it is {}'s turn", !*color)]
    OutOfTurn { number: usize, color: Color },
    #[error("stones are set up or removed after move {0}")]
    LateSetup(usize),
    #[error("the record goes on for longer than any game can")]
    TooLong,
    #[error(
        "the link holds no moves in a form that is known, and links are never followed: send the game's own text"
    )]
    BareLink,
}

fn gap(after: usize, before: usize) -> String {
    match after {
        0 => format!("at the start, before the number {before}"),
        _ => format!("between the numbers {after} and {before}"),
    }
}

fn numbered(ply: Option<usize>, written: &str) -> String {
    ply.map_or(written.to_owned(), |ply| format!("move {ply}, {written},"))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Place {
    Nowhere,
    /// So many characters before the end. A reader needs only the rest of its text to know this,
    /// and it is the same in a copy with full-width characters narrowed.
    FromEnd(usize),
    At {
        line: usize,
        column: usize,
    },
}

impl Cause {
    /// This cause, at the start of `rest`, which runs to the record's end.
    pub fn at(self, rest: &str) -> RecordError {
        RecordError { place: Place::FromEnd(rest.chars().count()), cause: self }
    }
}

impl RecordError {
    /// The line and the column at fault, from 1.
    pub(crate) fn line_and_column(&self) -> Option<[usize; 2]> {
        if let Place::At { line, column } = self.place { Some([line, column]) } else { None }
    }

    pub(crate) fn cause(&self) -> &Cause {
        &self.cause
    }

    /// Another cause, at the same place.
    pub(super) fn because(self, cause: Cause) -> RecordError {
        RecordError { cause, ..self }
    }

    /// With its place as a line and a column of the text that was read.
    pub(super) fn located_in(self, text: &str) -> RecordError {
        let Place::FromEnd(left) = self.place else { return self };
        let text = text.trim_start_matches('\u{feff}');
        let (mut line, mut column, mut previous) = (1, 1, ' ');
        for c in text.chars().take(text.chars().count().saturating_sub(left)) {
            match (previous, c) {
                ('\r', '\n') => {}
                (_, '\r' | '\n') => (line, column) = (line + 1, 1),
                _ => column += 1,
            }
            previous = c;
        }
        RecordError { place: Place::At { line, column }, ..self }
    }

    /// For an error in a decoded text, which the caller has never seen.
    pub(super) fn without_place(self) -> RecordError {
        self.cause.into()
    }
}

impl From<Cause> for RecordError {
    fn from(cause: Cause) -> RecordError {
        RecordError { place: Place::Nowhere, cause }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Place::At { line, column } => write!(f, "line {line}, column {column}: "),
            Place::Nowhere | Place::FromEnd(_) => Ok(()),
        }
    }
}
