//! The `record`, `record_base64`, `encoding`, `game` and `ply` of a position.

use std::borrow::Cow;

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use encoding_rs::Encoding;

use crate::api::error::{ApiError, Fault};
use crate::api::reason::Reason;
use crate::game::{PositionError, Rule};
use crate::notation::{Cause, Choices, Record, excerpt};

pub const GAME: &str = "/position/game";
pub const ENCODING: &str = "/position/encoding";
const PLY: &str = "/position/ply";
const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// A saved game, as a request has it.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    Text(&'a str),
    Base64(&'a str),
}

impl Source<'_> {
    pub fn pointer(self) -> &'static str {
        match self {
            Source::Text(_) => "/position/record",
            Source::Base64(_) => "/position/record_base64",
        }
    }

    /// Reads the record, which must have moves as far as `ply`.
    pub fn read(self, choices: Choices, ply: Option<usize>) -> Result<Record, ApiError> {
        let record = match self {
            Source::Text(text) => Record::of_text(text, choices),
            Source::Base64(text) => {
                // The `base64` command breaks its lines.
                let digits: Cow<'_, str> = match text.contains(|c: char| c.is_ascii_whitespace()) {
                    true => text.split_ascii_whitespace().collect(),
                    false => text.into(),
                };
                let bytes = BASE64.decode(digits.as_bytes());
                drop(digits);
                let refuse = |error| {
                    Fault::at(self.pointer(), format!("record_base64 is not Base64: {error}"))
                };
                Record::of_bytes(&bytes.map_err(refuse).map_err(ApiError::InvalidField)?, choices)
            }
        };
        let mut record = record.map_err(|error| match error.cause() {
            Cause::NoSuchGame { .. } => {
                ApiError::InvalidField(Fault::at(GAME, &error).in_record(&error))
            }
            _ => ApiError::InvalidRecord(Fault::at(self.pointer(), &error).in_record(&error)),
        })?;
        let readable = record.moves.len();
        match record.obstacle.take() {
            Some(obstacle) if ply.is_none_or(|ply| ply > readable) => {
                let detail = match readable {
                    0 => obstacle.to_string(),
                    _ => format!("{obstacle}; ply {readable} gives the position before that"),
                };
                Err(ApiError::InvalidRecord(Fault::at(self.pointer(), detail).in_record(&obstacle)))
            }
            _ => check_ply(ply, readable).map(|()| record),
        }
    }

    /// The refusal for an error that is the fault of a record with so many moves, if this one is.
    pub fn blame(self, error: &PositionError, moves: usize, rule: Rule) -> Option<ApiError> {
        let refusal =
            |detail| ApiError::InvalidRecord(Fault::at(self.pointer(), detail).because(error));
        match *error {
            PositionError::AfterTheEnd { number, ref foul, .. } if number <= moves => {
                let last = number - 1;
                let advice = match foul {
                    Some(_) => {
                        format!(". If nobody claimed it, ply {last} opens the game as far as that")
                    }
                    None => format!(": give the rule that it was played under, or ply {last}"),
                };
                Some(refusal(format!("{error} under the {rule} rule{advice}")))
            }
            PositionError::MoveOffBoard { number, .. }
            | PositionError::Occupied { number, .. }
            | PositionError::AfterTheEnd { number, .. } => {
                (number <= moves).then(|| refusal(error.to_string()))
            }
            PositionError::UnclearTurn { .. } | PositionError::WrongTurn { .. } => None,
            PositionError::StoneOffBoard { .. }
            | PositionError::StoneListedTwice { .. }
            | PositionError::TwoWinners => Some(refusal(error.to_string())),
        }
    }
}

pub fn encoding(label: &str) -> Result<&'static Encoding, ApiError> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        let detail = format!(
            "encoding must be a WHATWG label, like gbk, big5, shift_jis, euc-kr or windows-1251, not {:?}",
            excerpt(label)
        );
        ApiError::InvalidField(Fault::at(ENCODING, detail).because(Reason::UnknownEncoding { encoding: excerpt(label) }))
    })
}

/// Refuses a `ply` past the `last` move.
pub fn check_ply(ply: Option<usize>, last: usize) -> Result<(), ApiError> {
    if ply > Some(last) {
        let detail = format!("ply is past the end of the game, which is at ply {last}");
        return Err(ApiError::InvalidField(
            Fault::at(PLY, detail).because(Reason::PlyPastTheEnd { last }),
        ));
    }
    Ok(())
}
