//! Scanning that the readers share.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;

use super::error::{Cause, RecordError};
use crate::game::Size;
use crate::notation::chars::{excerpt, narrow};

/// White space, and what files and pasted text carry unseen: a byte-order mark, a zero-width
/// space, padding NULs and the end-of-file mark of DOS.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\0' | '\u{1a}')
}

pub fn skip_blanks(text: &str) -> &str {
    text.trim_start_matches(is_blank)
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_blank)
}

/// As many characters, with ASCII in place of the full-width ones.
pub fn narrowed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.chars().map(narrow).collect() }
}

/// As [`str::strip_prefix`], in either case.
pub fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    start.eq_ignore_ascii_case(word).then_some(rest)
}

/// Each line that is not blank, trimmed, and the text from its start to the record's end.
pub fn lines(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let rest = skip_blanks(text);
        let end = rest.bytes().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (line, after) = rest.split_at(end.unwrap_or(rest.len()));
        text = after;
        (!rest.is_empty()).then(|| (trim(line), rest))
    })
}

/// The start of a text's first line, for an error to quote.
pub fn quote(text: &str) -> String {
    excerpt(lines(text).next().map_or("", |(line, _)| line))
}

pub fn unexpected(expected: &'static str, rest: &str) -> RecordError {
    Cause::Unexpected { expected, found: quote(rest) }.at(rest)
}

/// Reads `15`, or a width and a height that are equal, like `15x15` or `15:15`.
pub fn parse_size(text: &str) -> Result<Size, Cause> {
    let (width, height) = text.split_once([':', 'x', 'X', '×']).unwrap_or((text, text));
    let side = |text| trim(text).parse().ok().and_then(Size::new);
    let size = side(width).filter(|&size| Some(size) == side(height));
    size.ok_or_else(|| Cause::Size(excerpt(trim(text))))
}

/// `2020.10.03` as SGF has it, `2020-10-03`.
pub fn iso_date(date: &str) -> String {
    date.replace(['.', '/'], "-")
}

pub fn url_decode(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// The value of a field in a link's query, as it is written. `name` ends with its `=`.
pub fn query_field<'a>(path: &'a str, name: &str) -> Option<&'a str> {
    path.split(['?', '&', '#']).skip(1).find_map(|field| strip_word(field, name))
}

/// Whether a text starts with the likes of `[Result "`.
pub fn starts_with_tag(text: &str) -> bool {
    split_tag_name(text).is_some_and(|(_, rest)| rest.is_empty() || rest.starts_with('"'))
}

pub fn split_tag_name(text: &str) -> Option<(&str, &str)> {
    let text = skip_blanks(text.strip_prefix('[')?);
    let rest = text.trim_start_matches(|c: char| c.is_alphanumeric() || c == '_');
    (rest.len() < text.len()).then(|| (&text[..text.len() - rest.len()], skip_blanks(rest)))
}
