//! RenLib's `.lib`: a tree of moves on 15×15, two bytes a node, depth first.

use std::borrow::Cow;

use encoding_rs::Encoding;

use super::decode::Decoder;
use super::error::{Cause, RecordError};
use super::forks::Forks;
use super::game::{Choices, Record};
use super::properties::push_property;
use super::sgf::letters;
use super::tree::{MOST_PARTS, TreeBuilder};
use super::warning::{Doubt, Warning};
use crate::game::{Move, Point, Rule, Size};

const MAGIC: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
/// A node's place has the column from 1 in its low four bits, and the row from 0 in the high.
const NO_POINT: u8 = 0;
/// The oldest files have no header, and begin with h8.
const CENTER: u8 = 0x78;

/// A node's flags. Another branch from its parent comes after all that follows it.
const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
/// It only holds a label for an empty point of its parent's position.
const IS_NO_MOVE: u8 = 0x02;
const HAS_MORE_FLAGS: u8 = 0x01;
/// In the second byte of those.
const HAS_LABEL: u8 = 0x01;

/// Parts a comment's headline from its body.
const END_OF_HEADLINE: char = '\u{8}';
/// An old comment is in Swedish ASCII, and its last byte has this bit set.
const END_OF_OLD_COMMENT: u8 = 0x80;
const SWEDISH: [(char, char); 6] =
    [('}', 'å'), ('{', 'ä'), ('|', 'ö'), (']', 'Å'), ('[', 'Ä'), ('\\', 'Ö')];

#[derive(Clone, Copy)]
struct Entry<'a> {
    place: u8,
    flags: u8,
    comment: &'a [u8],
    label: &'a [u8],
}

/// No text has a zero byte so early, and a game's first nodes have no flags.
pub fn starts(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
        || bytes.first() == Some(&CENTER) && bytes.iter().take(HEADER_BYTES).any(|&byte| byte == 0)
}

pub fn read(bytes: &[u8], choices: Choices) -> Result<Record, RecordError> {
    let body = if bytes.starts_with(MAGIC) { bytes.get(HEADER_BYTES..) } else { Some(bytes) };
    let body = body.filter(|body| !body.is_empty());
    let body = body.ok_or(Cause::CutOff("the library ends before its first node"))?;
    let doubt = Some(Doubt::Unstated);
    let mut record = Record { rule: Some(Rule::Renju), doubt, ..Record::empty(Size::default()) };
    let mut tree = choices.with_tree.then(|| Reader::new(body, choices.encoding));
    // Files whose every line begins with h8 leave out the root.
    let mut forks = Forks::starting_at(usize::from(body[0] != NO_POINT));
    let (mut is_main_line, mut has_a_leaf) = (true, false);
    for entry in entries(body) {
        let entry = entry.ok_or(Cause::CutOff("the library ends within a node"))?;
        let depth = forks.step(!entry.has(IS_LEAF), entry.has(HAS_SIBLING));
        let depth = depth.ok_or(Cause::Damaged("the library goes on after its last variation"))?;
        if depth > MOST_PARTS {
            return Err(Cause::TooLong.into());
        }
        let played = entry.played()?;
        is_main_line &= depth == 0 || depth > record.moves.len();
        if is_main_line && depth == record.next_number() && !entry.has(IS_NO_MOVE) {
            record.moves.push(played);
        }
        has_a_leaf |= entry.has(IS_LEAF);
        if let Some(reader) = &mut tree {
            reader.add(entry, played, depth);
        }
    }
    // A saved position is one line that is never closed, and so cannot be told from a whole one.
    record.warnings.extend((has_a_leaf && !forks.has_ended()).then_some(Warning::LibraryOpenEnded));
    if let Some(Reader { builder, decoder, .. }) = tree {
        record.warnings.extend(decoder.warning());
        record.plant(builder);
    }
    Ok(record)
}

/// Makes a tree of the entries. A label on a move is that move's name, and any other its parent's.
struct Reader {
    builder: TreeBuilder,
    decoder: Decoder,
    properties: String,
}

impl Reader {
    fn new(body: &[u8], encoding: Option<&'static Encoding>) -> Reader {
        let texts = entries(body).flatten().flat_map(|entry| {
            [if entry.has(HAS_OLD_COMMENT) { &[] } else { entry.comment }, entry.label]
        });
        let decoder = Decoder::new(encoding, texts.filter(|text| !text.is_ascii()));
        Reader { builder: TreeBuilder::new([]), decoder, properties: String::new() }
    }

    fn add(&mut self, entry: Entry<'_>, played: Move, depth: usize) {
        let is_label = entry.has(IS_NO_MOVE) && depth > 0;
        self.builder.back_to(depth.saturating_sub(1));
        if depth > 0 && !is_label {
            self.builder.play(Some(played));
        }
        self.properties.clear();
        if !entry.comment.is_empty() {
            let comment = self.comment(entry).replace(END_OF_HEADLINE, "\n");
            self.push("C", comment.trim());
        }
        if entry.has(IS_MARKED) && !is_label {
            self.push("HO", "1");
        }
        if !entry.label.is_empty() {
            let label = self.decoder.decode(entry.label);
            match played.stone().filter(|_| is_label) {
                Some(point) => self.push("LB", &format!("{}:{label}", letters(point))),
                None => self.push("N", &label),
            }
        }
        self.builder.note(&self.properties);
        if is_label && !entry.has(IS_LEAF) {
            self.builder.play(None);
        }
    }

    fn push(&mut self, name: &str, value: &str) {
        if !value.is_empty() {
            push_property(&mut self.properties, name, value);
        }
    }

    fn comment<'a>(&mut self, entry: Entry<'a>) -> Cow<'a, str> {
        if !entry.has(HAS_OLD_COMMENT) {
            return self.decoder.decode(entry.comment);
        }
        let letter = |c| SWEDISH.iter().find(|it| it.0 == c).map_or(c, |it| it.1);
        entry.comment.iter().map(|byte| letter(char::from(byte & !END_OF_OLD_COMMENT))).collect()
    }
}

impl Entry<'_> {
    fn has(self, flag: u8) -> bool {
        self.flags & flag != 0
    }

    fn played(self) -> Result<Move, Cause> {
        let (column, row) = (usize::from(self.place % 16), usize::from(self.place / 16));
        let size = Size::default();
        match column.checked_sub(1).and_then(|x| Point::new(x, row)) {
            Some(point) if size.contains(point) => Ok(Move::Stone(point)),
            _ if self.place == NO_POINT => Ok(Move::Pass),
            _ => Err(Cause::OffBoard { ply: None, written: format!("{:#04x}", self.place), size }),
        }
    }
}

/// The last is `None` if it is not whole.
fn entries(body: &[u8]) -> impl Iterator<Item = Option<Entry<'_>>> + Clone {
    let mut rest = body;
    std::iter::from_fn(move || {
        // A text editor may have added a line end, which is no whole node.
        if matches!(rest, b"" | b"\n" | b"\r\n") {
            return None;
        }
        let (entry, after) = split_entry(rest).unzip();
        rest = after.unwrap_or_default();
        Some(entry)
    })
}

fn split_entry(bytes: &[u8]) -> Option<(Entry<'_>, &[u8])> {
    let (&[place, flags], rest) = bytes.split_first_chunk()?;
    let (&[_, more], rest) =
        if flags & HAS_MORE_FLAGS != 0 { rest.split_first_chunk()? } else { (&[0; 2], rest) };
    let (comment, rest) = match flags {
        _ if flags & HAS_OLD_COMMENT != 0 => split_old_text(rest)?,
        _ if flags & HAS_COMMENT != 0 => split_text(rest)?,
        _ => (&[][..], rest),
    };
    let (label, rest) = if more & HAS_LABEL != 0 { split_text(rest)? } else { (&[][..], rest) };
    Some((Entry { place, flags, comment, label }, rest))
}

/// A text ends with a zero byte, and is padded to an even length.
fn split_text(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let length = bytes.iter().position(|&byte| byte == 0)?;
    Some((&bytes[..length], bytes.get((length + 1).next_multiple_of(2)..)?))
}

fn split_old_text(bytes: &[u8]) -> Option<(&[u8], &[u8])> {
    let length = bytes.iter().position(|byte| byte & END_OF_OLD_COMMENT != 0)? + 1;
    Some((&bytes[..length], bytes.get(length.next_multiple_of(2)..)?))
}
