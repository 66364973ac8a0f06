//! The properties of SGF that are moves, and their points.

use super::super::error::Cause;
use super::super::text::trim;
use super::syntax::Property;
use crate::game::{Color, Move, Point, Size};

/// A pass, as older files write it on the boards that have no such point.
pub const OLD_PASS: &str = "tt";
const OLD_PASS_MAX_SIDE: usize = 19;

pub fn is_move(property: &Property<'_>) -> bool {
    matches!(property.name.as_str(), "B" | "W" | "QPR" | "QSLW")
}

/// Each move in a property, as its colour and its letters. Gomoku Quest has the first three in
/// `QPR`, and the fourth in `QSLW`.
pub fn moves_of<'a>(property: &Property<'a>) -> impl Iterator<Item = (Color, &'a str)> + use<'a> {
    let (first, most) = match property.name.as_str() {
        _ if property.value.eq_ignore_ascii_case("resign") => (Color::Black, 0),
        "B" => (Color::Black, 1),
        "W" | "QSLW" => (Color::White, 1),
        "QPR" => (Color::Black, 3),
        _ => (Color::Black, 0),
    };
    let values = property.value.splitn(most, ',').enumerate();
    values.map(move |(index, value)| (first.across(index), trim(value)))
}

pub fn read_move(value: &str, property: &Property<'_>, size: Size) -> Result<Move, Cause> {
    let is_old_pass = value.eq_ignore_ascii_case(OLD_PASS) && size.get() <= OLD_PASS_MAX_SIDE;
    if value.is_empty() || is_old_pass || value.eq_ignore_ascii_case(Move::PASS) {
        return Ok(Move::Pass);
    }
    read_point(value, property, size).map(Move::Stone)
}

/// A point as SGF writes it.
pub fn letters(point: Point) -> String {
    [point.x(), point.y()].map(|index| char::from(b'a' + index as u8)).iter().collect()
}

/// Reads a column and a row as letters, from `aa` at the top left.
pub fn read_point(letters: &str, property: &Property<'_>, size: Size) -> Result<Point, Cause> {
    let index = |letter: &u8| usize::from(letter.to_ascii_lowercase() - b'a');
    match letters.as_bytes() {
        [x, y] if x.is_ascii_alphabetic() && y.is_ascii_alphabetic() => {
            let point = Point::new(index(x), index(y)).filter(|&point| size.contains(point));
            point.ok_or_else(|| Cause::OffBoard { ply: None, written: property.quote(), size })
        }
        _ => Err(Cause::Unexpected {
            expected: "a point of two letters, like [hh]",
            found: property.quote(),
        }),
    }
}
