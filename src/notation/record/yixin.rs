//! Yixin-Board's `.sav`: the height, the width and the count of moves, then `row column` for each
//! move, from 0 at the top left. It states no rule.

use super::error::{Cause, RecordError};
use super::game::Record;
use super::text::{lines, parse_size, unexpected};
use super::tree::MOST_PARTS;
use crate::game::{Move, Point};
use crate::notation::excerpt;

/// A smaller number is a line of another format, and a larger one a title.
const SIDES: std::ops::Range<usize> = 5..100;

pub fn starts(text: &str) -> bool {
    header(text).is_some()
}

pub fn read(text: &str) -> Result<Record, RecordError> {
    let [height, width, count] =
        header(text).ok_or_else(|| unexpected("lines with a height, a width and a count", text))?;
    let size = parse_size(&format!("{width}x{height}")).map_err(|cause| cause.at(text))?;
    if count > MOST_PARTS {
        return Err(Cause::TooLong.at(text));
    }
    let (mut record, mut lines) = (Record::empty(size), lines(text).skip(3));
    for _ in 0..count {
        let (line, rest) =
            lines.next().ok_or_else(|| Cause::CutOff("it has fewer moves than it says").at(""))?;
        let numbers = line
            .split_once(char::is_whitespace)
            .map(|(row, column)| [row, column].map(|it| it.trim().parse()));
        let Some([Ok(y), Ok(x)]) = numbers else { return Err(unexpected("a move like 7 7", rest)) };
        let point = Point::new(x, y).filter(|&point| size.contains(point));
        let ply = Some(record.next_number());
        record.moves.push(Move::Stone(
            point.ok_or_else(|| Cause::OffBoard { ply, written: excerpt(line), size }.at(rest))?,
        ));
    }
    match lines.next() {
        Some((line, rest)) if line.starts_with(|c: char| c.is_ascii_digit()) => {
            Err(unexpected("the end, after as many moves as it says", rest))
        }
        _ => Ok(record),
    }
}

fn header(text: &str) -> Option<[usize; 3]> {
    // Before a line is looked for, which for most texts would be a waste.
    let mut numbers = lines(Some(text).filter(|it| it.starts_with(|c: char| c.is_ascii_digit()))?)
        .map(|(line, _)| line.parse().ok());
    let mut side = || numbers.next()?.filter(|side| SIDES.contains(side));
    Some([side()?, side()?, numbers.next()??])
}
