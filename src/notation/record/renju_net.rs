//! A game of the renju.net database: `<game rule="1"><move>h8 i9</move></game>`, alone or within
//! the rest of that XML. No entity is ever expanded.

use quick_xml::Reader;
use quick_xml::errors::{Error, SyntaxError};
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

use super::error::{Cause, RecordError};
use super::game::{Record, map_errors};
use super::plain::{Swaps, read_moves};
use super::text::{trim, unexpected};
use super::warning::Doubt;
use crate::game::{Rule, Size};

/// The database numbers its opening rules. Those of Gomoku are played as exactly five.
const RULE_IDS: std::ops::RangeInclusive<u32> = 1..=29;
const GOMOKU_RULE_IDS: [u32; 4] = [7, 11, 15, 28];
/// A game's `bresult`, and how SGF writes it.
const RESULTS: [(&str, &str); 3] = [("1", "B+"), ("0", "W+"), ("0.5", "0")];
/// Tags and texts: room for the tables of players and tournaments that may come with a game.
const MOST_EVENTS: usize = 100_000;

/// The part of the document that the reader is in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    BeforeGame,
    Game,
    Move,
    AfterGame,
}

pub fn starts(text: &str) -> bool {
    text.starts_with('<')
}

pub fn read(text: &str, size: Size) -> Result<Record, RecordError> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().allow_dangling_amp = true;
    reader.config_mut().expand_empty_elements = true;
    let from = |offset: u64| text.get(offset as usize..).unwrap_or_default();
    let (mut part, mut depth) = (Part::BeforeGame, 0_usize);
    let (mut rule, mut moves) = (None, None::<String>);
    for count in 0.. {
        let rest = from(reader.buffer_position());
        let event = reader.read_event().map_err(|error| refusal(&error, rest))?;
        match (&event, part) {
            _ if count > MOST_EVENTS => return Err(Cause::TooLong.at(rest)),
            (Event::Eof, _) if depth == 0 => break,
            (Event::Eof, _) => return Err(Cause::CutOff("an element has no closing tag").at("")),
            (Event::Start(_), Part::Move) => return Err(unexpected("moves like h8 i9", rest)),
            (Event::Start(tag), _) => {
                depth += 1;
                if is(tag.name().0, "game") {
                    if part != Part::BeforeGame {
                        return Err(Cause::SeveralGames.at(rest));
                    }
                    (part, rule) = (Part::Game, rule_of(tag, rest)?);
                } else if part == Part::Game && is(tag.name().0, "move") {
                    part = Part::Move;
                    moves.get_or_insert_default().push(' ');
                }
            }
            (Event::End(tag), _) => {
                depth = depth.saturating_sub(1);
                if part == Part::Move {
                    part = Part::Game;
                } else if is(tag.name().0, "game") {
                    part = Part::AfterGame;
                }
            }
            (Event::Text(_) | Event::CData(_), Part::Move) => {
                moves.get_or_insert_default().push_str(&event);
            }
            (Event::GeneralRef(reference), Part::Move) => {
                let character = reference.resolve_char_ref().ok().flatten();
                let character = character.ok_or_else(|| unexpected("moves like h8 i9", rest))?;
                moves.get_or_insert_default().push(character);
            }
            _ => {}
        }
    }
    let moves = moves.ok_or_else(|| unexpected("a <game> with a <move> in it", text))?;
    let record = read_moves(&moves, size, Swaps::InWords).map(|moves| moves.record);
    let record = map_errors(record, RecordError::without_place)?;
    Ok(match rule.as_deref().map(|name| trim(name).parse()) {
        Some(Ok(id)) if RULE_IDS.contains(&id) => {
            let rule = if GOMOKU_RULE_IDS.contains(&id) { Rule::Standard } else { Rule::Renju };
            Record { rule: Some(rule), has_opening_rule: true, ..record }
        }
        Some(Ok(id)) => {
            let doubt = Some(Doubt::Unknown(id.to_string()));
            Record { rule: Some(Rule::Renju), doubt, has_opening_rule: true, ..record }
        }
        _ => record.under(rule.as_deref()),
    })
}

/// Adds what the game's tag says, and what the document's tables say of its players and tournament.
pub fn add_details(record: &mut Record, game: &str, document: &str) {
    let mut own = tags(game).skip_while(|(tag, _)| !is(tag.name().0, "game"));
    let Some((game, _)) = own.next() else { return };
    let players = ["black", "white"].map(|color| attribute(&game, color));
    let tournament = attribute(&game, "tournament");
    let result =
        attribute(&game, "bresult").and_then(|it| RESULTS.into_iter().find(|row| row.0 == it));
    let info = own
        .find(|(tag, _)| is(tag.name().0, "info"))
        .and_then(|(_, rest)| plain(rest.split('<').next()?));
    let (mut event, mut date) = (None, None);
    // Outside the database a game may have names in place of numbers.
    record.players = players.clone().map(|name| name.filter(|it| it.parse::<u64>().is_err()));
    for (tag, _) in tags(document) {
        let is_row = |table, id: &Option<_>| {
            is(tag.name().0, table) && id.is_some() && attribute(&tag, "id") == *id
        };
        for (name, _) in record.players.iter_mut().zip(&players).filter(|it| is_row("player", it.1))
        {
            let parts =
                Vec::from_iter(["name", "surname"].iter().filter_map(|it| attribute(&tag, it)));
            *name = (!parts.is_empty()).then(|| parts.join(" "));
        }
        if is_row("tournament", &tournament) {
            (event, date) = (attribute(&tag, "name"), attribute(&tag, "start"));
        }
    }
    let (result, round) = (result.map(|it| it.1.to_owned()), attribute(&game, "round"));
    for (name, value) in [("RE", result), ("RO", round), ("EV", event), ("DT", date), ("GC", info)]
    {
        value.inspect(|value| record.details.set(name, value));
    }
}

/// Each opening tag up to the first fault, and the text that follows it.
fn tags(text: &str) -> impl Iterator<Item = (BytesStart<'_>, &str)> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().allow_dangling_amp = true;
    reader.config_mut().check_end_names = false;
    std::iter::from_fn(move || {
        loop {
            match reader.read_event().ok()? {
                Event::Start(tag) | Event::Empty(tag) => {
                    return Some((tag, text.get(reader.buffer_position() as usize..)?));
                }
                Event::Eof => return None,
                _ => {}
            }
        }
    })
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    let mut attributes = tag.html_attributes();
    let mut attributes = attributes.with_checks(false).map_while(Result::ok);
    plain(&attributes.find(|it| is(it.key.0, name))?.value)
}

/// With the likes of `&amp;` resolved, unless it is blank.
fn plain(text: &str) -> Option<String> {
    let text = Some(trim(text)).filter(|text| !text.is_empty())?;
    Some(unescape(text).unwrap_or(text.into()).into_owned())
}

fn is(name: &str, wanted: &str) -> bool {
    name.eq_ignore_ascii_case(wanted)
}

/// In our own words, since the parser's quote the text at any length.
fn refusal(error: &Error, rest: &str) -> RecordError {
    match error {
        Error::Syntax(SyntaxError::InvalidBangMarkup) => unexpected("XML", rest),
        Error::Syntax(_) => Cause::CutOff("this tag has no end").at(rest),
        _ => unexpected("XML whose tags match", rest),
    }
}

fn rule_of(game: &BytesStart<'_>, rest: &str) -> Result<Option<String>, RecordError> {
    // The check for repeated names would compare every pair.
    for attribute in game.html_attributes().with_checks(false) {
        let attribute = attribute.map_err(|_| unexpected(r#"attributes like rule="1""#, rest))?;
        if is(attribute.key.0, "rule") {
            return Ok(Some(attribute.value.into_owned()));
        }
    }
    Ok(None)
}
