//! The syntax of SGF: a tree in parentheses, of nodes that have properties like `B[hh]`.

use arrayvec::ArrayString;

use super::super::error::{Cause, RecordError};
use super::super::properties::{split_value, unescaped};
use super::super::text::{skip_blanks, trim, unexpected};
use crate::notation::excerpt;

/// A property's name in capitals. It is cut short if it is far longer than any program's.
pub type Name = ArrayString<32>;

/// One value of a property. `AB[aa][bb]` has two.
#[derive(Clone, Copy)]
pub struct Property<'a> {
    pub name: Name,
    /// All that is between the brackets.
    pub written: &'a str,
    /// The same, trimmed.
    pub value: &'a str,
    /// The text from here to the record's end.
    pub rest: &'a str,
}

impl Property<'_> {
    pub fn quote(&self) -> String {
        format!("{}[{}]", self.name, excerpt(self.value))
    }

    pub fn is_setup(&self) -> bool {
        matches!(self.name.as_str(), "AB" | "AW" | "AE")
    }

    /// The value as plain text.
    pub fn text(&self) -> String {
        trim(&unescaped(self.written)).to_owned()
    }
}

/// A step through a tree.
pub enum Event<'a> {
    /// A variation begins.
    Open,
    /// A variation ends. The main line is all that precedes the first of these.
    Close,
    /// A node begins.
    Node,
    Property(Property<'a>),
}

pub fn starts(text: &str) -> bool {
    text.strip_prefix('(').map(skip_blanks).is_some_and(|rest| {
        let (name, after) = split_name(rest);
        rest.is_empty() || rest.starts_with(';') || (!name.is_empty() && after.starts_with('['))
    })
}

/// Checks the whole tree, and shows `visit` each step through it.
pub fn walk<'a>(
    text: &'a str,
    visit: impl FnMut(Event<'a>) -> Result<(), RecordError>,
) -> Result<(), RecordError> {
    check_after_game(walk_tree(text, visit)?)
}

/// What follows the tree that a text starts with, or nothing if that has no clear end.
pub fn after_tree(text: &str) -> &str {
    walk_tree(text, |_| Ok(())).unwrap_or("")
}

fn walk_tree<'a>(
    text: &'a str,
    mut visit: impl FnMut(Event<'a>) -> Result<(), RecordError>,
) -> Result<&'a str, RecordError> {
    let mut rest = text.strip_prefix('(').ok_or_else(|| unexpected("SGF, like (;B[hh])", text))?;
    let (mut depth, mut after_branch) = (1_usize, false);
    while depth > 0 {
        rest = skip_blanks(rest);
        match rest.as_bytes().first() {
            None => return Err(Cause::CutOff("the game has no closing )").at(rest)),
            Some(b'(') => {
                (depth, after_branch) = (depth + 1, false);
                visit(Event::Open)?;
            }
            Some(b')') => {
                (depth, after_branch) = (depth - 1, true);
                visit(Event::Close)?;
            }
            // Its writer may have meant the main line to go on here.
            Some(_) if after_branch => return Err(unexpected("( or ) after a variation", rest)),
            Some(b';') => visit(Event::Node)?,
            Some(_) => {
                rest = read_property(rest, |property| visit(Event::Property(property)))?;
                continue;
            }
        }
        rest = &rest[1..];
    }
    Ok(rest)
}

fn split_name(text: &str) -> (&str, &str) {
    let end = text.bytes().position(|byte| !byte.is_ascii_alphanumeric() && byte != b'_');
    let (name, rest) = text.split_at(end.unwrap_or(text.len()));
    (name, skip_blanks(rest))
}

/// Old files spell names out, with capitals for the letters that count: `AddBlack` is `AB`.
fn capitals(written: &str) -> Name {
    let is_spelt_out = written.len() > 2 && written.contains(|c: char| c.is_ascii_uppercase());
    let mut name = Name::new();
    let kept = written.chars().filter(|c| !(is_spelt_out && c.is_ascii_lowercase()));
    kept.take(name.capacity()).for_each(|c| name.push(c.to_ascii_uppercase()));
    name
}

/// Shows `visit` each value of the property at the start of a text, and gives what follows.
fn read_property<'a>(
    text: &'a str,
    mut visit: impl FnMut(Property<'a>) -> Result<(), RecordError>,
) -> Result<&'a str, RecordError> {
    let (written, mut rest) = split_name(text);
    if rest.is_empty() {
        return Err(Cause::CutOff("this property has no value").at(text));
    }
    if written.is_empty() || !rest.starts_with('[') {
        return Err(unexpected(r"a property like B[hh], with any ] in its value written \]", text));
    }
    let (name, mut place) = (capitals(written), text);
    while let Some(inside) = rest.strip_prefix('[') {
        let open = || Cause::CutOff("this value has no closing ]").at(place);
        let (written, after) = split_value(inside).ok_or_else(open)?;
        visit(Property { name, written, value: trim(written), rest: place })?;
        rest = skip_blanks(after);
        place = rest;
    }
    Ok(rest)
}

/// Words may follow a game, but no more SGF.
fn check_after_game(text: &str) -> Result<(), RecordError> {
    let value = text.find('[');
    let tree = text[..value.unwrap_or(text.len())].rfind('(').map(|start| &text[start..]);
    match (tree.filter(|tree| starts(tree)), value) {
        (Some(tree), _) => Err(Cause::SeveralGames.at(tree)),
        (None, Some(_)) => Err(unexpected("the end after the game's last )", skip_blanks(text))),
        (None, None) => Ok(()),
    }
}
