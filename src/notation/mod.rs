//! Positions as people write them: move strings, board diagrams and saved games.

mod diagram;
mod moves;
#[cfg(feature = "records")]
mod record;

pub use diagram::{Diagram, DiagramError, Row};
pub use moves::{MovesError, parse_moves, parse_point};
#[cfg(feature = "records")]
pub use record::{Format, Record, RecordError};

/// The most characters of a caller's text that an error repeats.
const EXCERPT_CHARS: usize = 40;

/// As much of a text as an error needs to quote.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(EXCERPT_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

/// The ASCII twin of a full-width character, as Chinese and Japanese keyboards type them.
fn narrow(c: char) -> char {
    match c {
        '！'..='～' => char::from((c as u32 - '！' as u32) as u8 + b'!'),
        '、' => ',',
        '。' => '.',
        // A byte-order mark and a zero-width space, which come along with pasted text.
        '\u{feff}' | '\u{200b}' => ' ',
        _ => c,
    }
}
