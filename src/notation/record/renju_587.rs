//! A link of the site 587, like `https://587.renju.org.tw/5.php?move=1!1HH!1IG^12Best|JHa!4HF`.
//!
//! It lists a tree depth first. A node is a digit of flags, the letters of its column and of its row
//! from `A` at the bottom left, and after a `^` its labels. The root has a title in place of a point.

use super::error::{Cause, RecordError};
use super::forks::Forks;
use super::game::{Choices, Record};
use super::properties::Properties;
use super::sgf::letters;
use super::text::{parse_size, query_field, url_decode};
use super::tree::{MOST_PARTS, TreeBuilder};
use super::warning::Warning;
use crate::game::{Move, Point, Rule, Size};
use crate::notation::excerpt;

const HAS_CHILD: u32 = 1;
const HAS_SIBLING: u32 = 2;
/// The node at which the page opens.
const IS_SHOWN: u32 = 4;
const PASS: &str = "00";
/// What a comment has in place of a label's point.
const COMMENT: &str = "12";
/// How its short links write the marks that chats spoil, longest first.
const SPELLINGS: [(&str, &str); 3] = [("!!!!", "|"), ("!!!", "^"), ("!!", "%")];

pub fn game_in(path: &str) -> Option<String> {
    let nodes = url_decode(query_field(path, "move=")?);
    (split_flags(&nodes).is_some() && nodes.contains('!')).then(|| path.to_owned())
}

pub fn read(path: &str, choices: Choices) -> Result<Record, RecordError> {
    let size = query_field(path, "boardsize=").map(parse_size).transpose()?.unwrap_or_default();
    let nodes = url_decode(query_field(path, "move=").unwrap_or_default());
    let nodes =
        SPELLINGS.iter().fold(nodes, |nodes, (spelling, mark)| nodes.replace(spelling, mark));
    let mut record = Record { rule: Some(Rule::Renju), ..Record::empty(size) };
    let (mut forks, mut builder) = (Forks::starting_at(0), TreeBuilder::new([]));
    let mut is_main_line = true;
    for node in nodes.split('!') {
        let (flags, rest) = split_flags(node).ok_or_else(|| no_node(node))?;
        let (place, labels) = rest.split_once('^').unwrap_or((rest, ""));
        let depth = forks.step(flags & HAS_CHILD != 0, flags & HAS_SIBLING != 0);
        let depth = depth.ok_or(Cause::Damaged("the link goes on after its last variation"))?;
        let mut properties = read_labels(labels, size);
        match depth.checked_sub(1) {
            None if place.is_empty() => {}
            None => properties.add("GN", &unescaped(place)),
            Some(MOST_PARTS..) => return Err(Cause::TooLong.into()),
            Some(before) => {
                let played = read_move(place, size)?;
                record.moves.extend(is_main_line.then_some(played));
                builder.back_to(before);
                builder.play(Some(played));
            }
        }
        builder.note(&properties.to_string());
        if flags & IS_SHOWN != 0 && !is_main_line && record.warnings.is_empty() {
            record.warnings.push(Warning::LinkShowsVariation);
        }
        is_main_line &= flags & HAS_CHILD != 0;
    }
    if !forks.has_ended() {
        return Err(Cause::CutOff("the link ends within a variation").into());
    }
    if choices.with_tree {
        record.plant(builder);
    }
    Ok(record)
}

fn split_flags(node: &str) -> Option<(u32, &str)> {
    Some((node.chars().next()?.to_digit(8)?, &node[1..]))
}

fn no_node(text: &str) -> Cause {
    Cause::Unexpected { expected: "a node like 1HH", found: excerpt(text) }
}

fn read_move(place: &str, size: Size) -> Result<Move, Cause> {
    let index = |letter: &u8| usize::from(letter.to_ascii_uppercase() - b'A');
    match place.as_bytes() {
        _ if place == PASS => Ok(Move::Pass),
        [column, row] if column.is_ascii_alphabetic() && row.is_ascii_alphabetic() => {
            let y = size.get().checked_sub(index(row) + 1);
            let point =
                y.and_then(|y| Point::new(index(column), y)).filter(|&it| size.contains(it));
            let off_board = || Cause::OffBoard { ply: None, written: place.to_owned(), size };
            point.map(Move::Stone).ok_or_else(off_board)
        }
        _ => Err(no_node(place)),
    }
}

fn read_labels(labels: &str, size: Size) -> Properties {
    let mut properties = Properties::default();
    for (place, text) in labels.split('|').filter_map(|label| label.split_at_checked(2)) {
        match read_move(place, size) {
            Ok(Move::Stone(at)) => {
                properties.add("LB", &format!("{}:{}", letters(at), unescaped(text)))
            }
            _ if place == COMMENT => properties.add("C", &unescaped(text)),
            _ => {}
        }
    }
    properties
}

/// Undoes JavaScript's `escape`, which writes a UTF-16 unit as `%u4E94` or `%0A`.
fn unescaped(text: &str) -> String {
    let mut parts = text.split('%');
    let mut units = Vec::from_iter(parts.next().unwrap_or_default().encode_utf16());
    for part in parts {
        let split = part
            .strip_prefix(['u', 'U'])
            .map_or(part.split_at_checked(2), |it| it.split_at_checked(4));
        let unit =
            split.and_then(|(digits, rest)| Some((u16::from_str_radix(digits, 16).ok()?, rest)));
        let (unit, rest) = unit.unwrap_or((u16::from(b'%'), part));
        units.extend([unit].into_iter().chain(rest.encode_utf16()));
    }
    String::from_utf16_lossy(&units)
}
