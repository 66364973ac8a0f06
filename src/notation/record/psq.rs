//! Piskvork's `.psq`: a header, a line of `x,y,time` for each move, from 1 at the top left, and a
//! footer. Gomocup's footer ends with the winner and the tournament, like `1,Renju`.

use super::error::{Cause, RecordError};
use super::game::Record;
use super::text::{lines, narrowed, parse_size, skip_blanks, strip_word, trim, unexpected};
use super::tree::MOST_PARTS;
use crate::game::{Move, Point, Size};
use crate::notation::excerpt;

const HEADER: &str = "a line like Piskvorky 15x15, 11:11, 0";
const MOVE: &str = "a move like 8,8,0";
/// A tab or a semicolon is left by a spreadsheet.
const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// Of the header and of a move. With more, lines have been run together.
const MOST_FIELDS: usize = 3;
/// Fewer letters among numbers are a slip of the hand.
const LEAST_NAME_LETTERS: usize = 3;
const MOST_WINNER: u8 = 2;

/// A line of two or three whole numbers.
struct Numbers {
    x: i64,
    y: i64,
    count: usize,
}

pub fn starts(text: &str) -> bool {
    strip_name(text).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

pub fn read(text: &str) -> Result<Record, RecordError> {
    let text = narrowed(text);
    let mut lines = lines(&text).peekable();
    let header = lines.next().and_then(|(line, _)| strip_name(line));
    let header = header.filter(|header| fields(header).nth(MOST_FIELDS).is_none());
    let header = header.ok_or_else(|| unexpected(HEADER, &text))?;
    let size = parse_size(fields(header).next().unwrap_or(header));
    let mut record = Record::empty(size.map_err(|cause| cause.at(&text))?);
    if lines.peek().is_none() {
        return Err(Cause::CutOff("it ends before its first move").at(""));
    }

    let (mut footer, mut tournament, mut width) = (None, None, 0);
    for _ in 0..MOST_PARTS {
        let Some((line, rest)) = lines.next() else {
            return Ok(record.under(tournament));
        };
        if starts(line) {
            return Err(Cause::SeveralGames.at(rest));
        }
        let numbers = Numbers::read(line);
        // Alone on a line, a smaller number is the footer's winner.
        let is_column = line.parse::<u8>().is_ok_and(|number| number > MOST_WINNER);
        let is_short =
            numbers.as_ref().map_or(is_column || line.ends_with(','), |n| n.count < width);
        let is_like_move = numbers.is_some() || is_column || is_like_move(line);
        if footer.is_none() && is_like_move && is_short && lines.peek().is_none() {
            return Err(Cause::CutOff("it ends within a move").at(rest));
        }
        match (numbers, footer) {
            (Some(numbers), None) => {
                let point = numbers.point(record.size).ok_or_else(|| {
                    let ply = Some(record.next_number());
                    Cause::OffBoard { ply, written: excerpt(line), size: record.size }.at(rest)
                })?;
                record.moves.push(Move::Stone(point));
                width = numbers.count;
            }
            // So the line that was taken for the footer's first is a damaged move.
            (Some(numbers), Some(first)) if numbers.count >= width => {
                return Err(unexpected(MOVE, first));
            }
            (None, None) if is_like_move || record.moves.is_empty() => {
                return Err(unexpected(MOVE, rest));
            }
            _ => {
                footer.get_or_insert(rest);
                tournament = tournament_in(line).or(tournament);
            }
        }
    }
    Err(Cause::TooLong.at(lines.next().map_or("", |(_, rest)| rest)))
}

fn fields(line: &str) -> impl Iterator<Item = &str> {
    line.trim_end_matches(SEPARATORS).split(SEPARATORS).map(trim)
}

/// What follows the program's name in a header.
fn strip_name(text: &str) -> Option<&str> {
    let rest = strip_word(text, "Piskvork")?;
    Some(skip_blanks(strip_word(rest, "y").unwrap_or(rest)))
}

/// Whether a line has two whole numbers among its fields, or starts with a column and has no name.
fn is_like_move(line: &str) -> bool {
    let numbers = fields(line).take(MOST_FIELDS).filter(|field| field.parse::<u32>().is_ok());
    numbers.count() > 1
        || line.split_once(|c: char| !c.is_alphanumeric()).is_some_and(|(column, rest)| {
            let has_name = rest.chars().filter(|c| c.is_alphabetic()).count() >= LEAST_NAME_LETTERS;
            column.parse::<u8>().is_ok_and(|column| column > 0) && !has_name
        })
}

fn tournament_in(line: &str) -> Option<&str> {
    let (winner, name) = line.split_once(SEPARATORS)?;
    trim(winner).parse::<i8>().is_ok().then_some(name)
}

impl Numbers {
    fn read(line: &str) -> Option<Numbers> {
        let mut numbers = fields(line).take(MOST_FIELDS + 1).map(|field| field.parse::<i64>().ok());
        let (x, y) = (numbers.next()??, numbers.next()??);
        let count = numbers.try_fold(2, |count, number| number.map(|_| count + 1))?;
        (count <= MOST_FIELDS).then_some(Numbers { x, y, count })
    }

    fn point(&self, size: Size) -> Option<Point> {
        let index = |number: i64| usize::try_from(number).ok()?.checked_sub(1);
        Point::new(index(self.x)?, index(self.y)?).filter(|&point| size.contains(point))
    }
}
