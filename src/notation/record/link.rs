//! Links that hold a game. They are known by their shape, since sites move and have mirrors. They are
//! only taken apart: nothing here reaches the network.

use super::error::{Cause, RecordError};
use super::game::{Choices, Record, map_errors};
use super::text::{lines, narrowed, strip_word};
use super::warning::Warning;
use super::{gomocalc, plain, playok, renju_587, renju_note, renjuportal};
use crate::game::Move;
use crate::notation::chars::narrow;

/// A site's way to write a game in a link.
struct Shape {
    /// The part that holds the game, if what follows the host has this shape.
    game_in: fn(&str) -> Option<String>,
    read: fn(&str, Choices) -> Result<Record, RecordError>,
}

const SHAPES: [Shape; 5] = [
    Shape { game_in: gomocalc::game_in, read: gomocalc::read },
    Shape { game_in: playok::game_in, read: playok::read_link },
    Shape { game_in: renjuportal::game_in, read: renjuportal::read },
    Shape { game_in: renju_note::game_in, read: renju_note::read },
    Shape { game_in: renju_587::game_in, read: renju_587::read },
];
const SCHEMES: [&str; 2] = ["https://", "http://"];
/// Ten times what the longest game takes in Base64.
const MOST_BYTES: usize = 64 << 10;
/// What mail and chat put around a link.
const WRAPPING: [char; 6] = ['<', '>', '"', '`', '(', ')'];
/// What may follow a link in a sentence.
const PUNCTUATION: [char; 7] = ['.', ',', ';', ':', '!', '?', '\''];

pub fn starts(text: &str) -> bool {
    after_host(text.trim_start_matches(WRAPPING)).is_some()
}

/// Whether a text starts with a link whose shape is known.
pub fn holds_a_game(text: &str) -> bool {
    split_game(text.split(ends_a_link).next().unwrap_or(text)).is_some()
}

/// Where in a text the first link that holds a game begins. Only the first link in a word is looked
/// at, so that no byte is read again for each link that could start before it.
pub fn find(text: &str) -> Option<usize> {
    let mut end = 0;
    text.split_inclusive(ends_a_link).find_map(|word| {
        end += word.len();
        let begins = |&at: &usize| {
            !word[..at].ends_with(|c| is_of_host(c) || c == '/' || c == '=')
                && after_host(&word[at..]).is_some()
        };
        let at = word.char_indices().map(|(at, _)| at).find(begins)?;
        holds_a_game(&word[at..]).then_some(end - word.len() + at)
    })
}

fn is_of_host(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '.' || c == '-'
}

/// What follows the host, if a text starts with a scheme or with the likes of `example.org/`.
fn after_host(text: &str) -> Option<&str> {
    if let Some(rest) = SCHEMES.iter().find_map(|scheme| strip_word(text, scheme)) {
        return Some(rest.trim_start_matches(is_of_host));
    }
    let path = text.trim_start_matches(is_of_host);
    let (name, domain) = text[..text.len() - path.len()].rsplit_once('.')?;
    let is_domain = domain.len() > 1 && domain.bytes().all(|byte| byte.is_ascii_alphabetic());
    let is_link = path.starts_with(['/', '?', '#']) || strip_word(name, "www.").is_some();
    (is_domain && is_link).then_some(path)
}

/// A link's shape, and the part of it that holds the game.
fn split_game(link: &str) -> Option<(&'static Shape, String)> {
    let link = link
        .trim_start_matches(WRAPPING)
        .trim_end_matches(|c| WRAPPING.contains(&c) || PUNCTUATION.contains(&c));
    let path = after_host(link)?;
    SHAPES.iter().find_map(|shape| Some((shape, (shape.game_in)(path)?)))
}

pub fn read(text: &str, choices: Choices) -> Result<Record, RecordError> {
    if text.len() > MOST_BYTES {
        return Err(Cause::TooLong.into());
    }
    let (link, words) = text.split_at(text.find(ends_a_link).unwrap_or(text.len()));
    // A long link may have been wrapped anywhere, even within a move.
    let joined = || {
        let mut record = read_link(&String::from_iter(lines(text).map(|(line, _)| line)), choices)?;
        record.warnings.extend(lines(text).nth(1).map(|_| Warning::LinkJoined));
        Ok(record)
    };
    if may_go_on(words) {
        joined()
    } else {
        read_link(link, choices).or_else(|error| joined().map_err(|_| error))
    }
}

/// Chinese and Japanese have no space before the next word.
pub fn ends_a_link(c: char) -> bool {
    c.is_whitespace() || !c.is_ascii() && !narrow(c).is_ascii_alphanumeric()
}

/// Whether the words after a link could be more of its moves, and so may not be left out.
fn may_go_on(words: &str) -> bool {
    let words = narrowed(words);
    if lines(&words)
        .next()
        .is_some_and(|(line, _)| line.bytes().all(|byte| byte.is_ascii_hexdigit()))
    {
        return true;
    }
    let mut words = words
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .peekable();
    words.peek().is_some_and(|first| {
        first.contains(|c: char| c.is_ascii_digit()) || first.eq_ignore_ascii_case(Move::PASS)
    }) || words.any(plain::starts)
}

fn read_link(link: &str, choices: Choices) -> Result<Record, RecordError> {
    let (shape, game) = split_game(link).ok_or(Cause::BareLink)?;
    let record = map_errors((shape.read)(&game, choices), RecordError::without_place)?;
    if record.moves.is_empty() && record.stones.iter().all(Vec::is_empty) {
        return Err(Cause::BareLink.into());
    }
    Ok(record)
}
