//! A RenjuPortal link, like `https://renjuportal.com/board?mvs=7786`: two hexadecimal digits a
//! move, the column and then the row, from 0 at the top left.

use super::error::{Cause, RecordError};
use super::game::{Choices, Record};
use super::text::query_field;
use crate::game::{Move, Point, Rule, Size};
use crate::notation::excerpt;

pub fn game_in(path: &str) -> Option<String> {
    let digits = query_field(path, "mvs=").or_else(|| query_field(path, "mv="))?;
    digits.starts_with(|c: char| c.is_ascii_hexdigit()).then(|| digits.to_owned())
}

pub fn read(digits: &str, _: Choices) -> Result<Record, RecordError> {
    let numbers: Option<Vec<u32>> = digits.chars().map(|digit| digit.to_digit(16)).collect();
    let expected = "two hexadecimal digits for each move";
    let numbers = numbers.ok_or_else(|| Cause::Unexpected { expected, found: excerpt(digits) })?;
    let (pairs, []) = numbers.as_chunks() else {
        return Err(Cause::CutOff("the link ends within a move").into());
    };
    let mut record = Record { rule: Some(Rule::Renju), ..Record::empty(Size::default()) };
    for &[x, y] in pairs {
        let (point, size) = (Point::new(x as usize, y as usize), record.size);
        let ply = Some(record.next_number());
        let point = point.filter(|&it| size.contains(it)).ok_or_else(|| Cause::OffBoard {
            ply,
            written: format!("{x:x}{y:x}"),
            size,
        })?;
        record.moves.push(Move::Stone(point));
    }
    Ok(record)
}
