//! C5, of China's computer games contests: `{[C5][black][white][result][when][event];B(J,10);W(L,10)}`.
//! They play Renju.

use super::error::{Cause, RecordError};
use super::game::Record;
use super::text::{iso_date, narrowed, skip_blanks, strip_word, trim, unexpected};
use super::tree::MOST_PARTS;
use crate::game::{Color, Move, Rule, Size};
use crate::notation::{MovesError, parse_point};

const MOVE: &str = "a move like ;B(J,10)";
/// The results that are usual, and how SGF writes them.
const RESULTS: [(&str, &str); 3] = [("先手胜", "B+"), ("后手胜", "W+"), ("和棋", "0")];

pub fn starts(text: &str) -> bool {
    strip_name(text).is_some()
}

pub fn read(text: &str) -> Result<Record, RecordError> {
    let text = narrowed(text);
    let header = strip_name(&text).ok_or_else(|| unexpected("C5, like {[C5];B(H,8)}", &text))?;
    // The header is not read any further than it must be, since a name can hold anything.
    let first = header.match_indices(';').find(|&(at, _)| split_mover(&header[at + 1..]).is_some());
    let no_move = if header.contains('}') {
        Cause::Empty
    } else {
        Cause::CutOff("it ends before its first move")
    };
    let (header, mut rest) = header.split_at(first.ok_or(no_move)?.0);
    let mut record = Record {
        rule: Some(Rule::Renju),
        has_opening_rule: true,
        ..Record::empty(Size::default())
    };
    describe(&mut record, header);
    for _ in 0..MOST_PARTS {
        rest = skip_blanks(rest);
        rest = match rest.as_bytes().first() {
            None => return Err(Cause::CutOff("the game has no closing }").at(rest)),
            Some(b'}') => return Ok(record),
            Some(b';') => &rest[1..],
            Some(_) => match strip_word(rest, "MARK") {
                Some(mark) => mark.split_once(']').map_or("", |(_, after)| after),
                None => read_move(rest, &mut record)?,
            },
        };
    }
    Err(Cause::TooLong.at(rest))
}

fn describe(record: &mut Record, header: &str) {
    let mut fields = header.split('[').skip(1).map(|field| trim(trim(field).trim_end_matches(']')));
    let [black, white, result, occasion, event] =
        std::array::from_fn(|_| fields.next().filter(|field| !field.is_empty()));
    record.players = [black, white].map(|name| name.map(str::to_owned));
    let result = result.map(|text| RESULTS.iter().find(|it| it.0 == text).map_or(text, |it| it.1));
    // The date may have the hour and the place after it.
    let (date, place) = occasion.map(|it| it.split_once(' ').unwrap_or((it, ""))).unzip();
    let date = date.map(iso_date);
    for (name, value) in [("RE", result), ("DT", date.as_deref()), ("PC", place), ("EV", event)] {
        value.filter(|it| !it.is_empty()).inspect(|value| record.details.add(name, value));
    }
}

/// What follows `{[C5]`, `{{C5}` or `{C5`.
fn strip_name(text: &str) -> Option<&str> {
    let text = skip_blanks(text.strip_prefix('{')?);
    let bare = strip_word(text, "C5").filter(|rest| rest.starts_with(';'));
    bare.or_else(|| strip_word(text, "[C5]")).or_else(|| strip_word(text, "{C5}"))
}

/// The colour of a move, and what follows its opening parenthesis.
fn split_mover(text: &str) -> Option<(Color, &str)> {
    let after = |letter| skip_blanks(strip_word(skip_blanks(text), letter)?).strip_prefix('(');
    after("B").map(|rest| (Color::Black, rest)).or_else(|| Some((Color::White, after("W")?)))
}

/// Adds the move at the start of a text, and gives what follows it.
fn read_move<'a>(text: &'a str, record: &mut Record) -> Result<&'a str, RecordError> {
    let cut_off = || Cause::CutOff("this move has no closing )").at(text);
    let (color, inside) = split_mover(text)
        .ok_or_else(|| if text.contains('}') { unexpected(MOVE, text) } else { cut_off() })?;
    let (inside, after) = inside.split_once(')').ok_or_else(cut_off)?;
    let (column, row) = inside.split_once(',').ok_or_else(|| unexpected(MOVE, text))?;
    let number = record.next_number();
    let point = parse_point(&format!("{}{}", trim(column), trim(row)), record.size);
    let point = point.map_err(|cause| Cause::Move(MovesError { number, cause }).at(text))?;
    if color != Color::Black.across(record.moves.len()) {
        record.obstacle.get_or_insert_with(|| Cause::OutOfTurn { number, color }.at(text));
    }
    record.moves.extend(record.obstacle.is_none().then_some(Move::Stone(point)));
    Ok(after)
}
