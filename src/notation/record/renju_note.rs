//! A Renju Note link, like `https://renju-note.com/#g:H8I9,c:2,b:A1,w:B2`: the game, the move at
//! which the page opens, and setup stones. With `o:i` White begins.

use super::error::{Cause, RecordError};
use super::game::{Choices, Record};
use super::text::{strip_word, url_decode};
use super::tree::MOST_PARTS;
use crate::game::{Color, Move, Point, PointSet, Rule, Size};
use crate::notation::read_points;

const GAME: &str = "g:";
const STONES: [&str; 2] = ["b:", "w:"];
const OPTIONS: &str = "o:";

pub fn game_in(path: &str) -> Option<String> {
    let fields = url_decode(path.split_once('#')?.1);
    let has_points =
        |name| read_points(field(&fields, name), Size::MAX).next().is_some_and(|it| it.is_ok());
    [GAME, STONES[0], STONES[1]].into_iter().any(has_points).then_some(fields)
}

pub fn read(fields: &str, _: Choices) -> Result<Record, RecordError> {
    let size = Size::default();
    let points = |name| -> Result<Vec<Point>, Cause> {
        let points: Vec<Point> =
            read_points(field(fields, name), size).collect::<Result<_, _>>()?;
        if points.len() > MOST_PARTS { Err(Cause::TooLong) } else { Ok(points) }
    };
    let [black, white] = [points(STONES[0])?, points(STONES[1])?].map(PointSet::from_iter);
    if let Some(point) = (black & white).first() {
        return Err(Cause::BothColors(point.name(size)).into());
    }
    let is_inverted = field(fields, OPTIONS).contains(['i', 'I']);
    let first = if is_inverted { Color::White } else { Color::Black };
    let has_stones = !(black | white).is_empty();
    // On an empty board White can begin only after a pass.
    let pass = (is_inverted && !has_stones).then_some(Move::Pass);
    Ok(Record {
        rule: Some(Rule::Renju),
        stones: [black, white].map(Vec::from_iter),
        first: has_stones.then_some(first),
        moves: pass.into_iter().chain(points(GAME)?.into_iter().map(Move::Stone)).collect(),
        ..Record::empty(size)
    })
}

fn field<'a>(fields: &'a str, name: &str) -> &'a str {
    fields.split(',').find_map(|field| strip_word(field, name)).unwrap_or("")
}
