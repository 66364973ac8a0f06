//! Where each game of a file of several begins and ends.

use quick_xml::Reader;
use quick_xml::events::Event;

use super::format::Format;
use super::lists::Layout;
use super::text::{is_blank, lines, skip_blanks, starts_with_tag};
use super::{c5, link, plain, sgf};
use crate::game::Size;
use crate::notation::read_moves;

/// Shows `visit` the text from each game's start, and from its end. It does not check them.
pub fn for_each_game<'a>(text: &'a str, size: Size, mut visit: impl FnMut(&'a str, &'a str)) {
    let is_plain = !lines(text).any(|(_, rest)| begins_a_game(rest));
    if let Some(layout) = is_plain.then(|| Layout::of(text, size)).flatten() {
        return layout.games(text, size).for_each(|(from, after)| visit(from, after));
    }
    let mut next = Some(skip_blanks(text));
    while let Some(game) = next {
        let format = Format::starting(game).unwrap_or(Format::Plain);
        if format == Format::RenjuNet {
            return elements(game).for_each(|(from, after)| visit(from, after));
        }
        let after = after_the_start(format, game);
        next = next_game(format, after);
        // Other readers pass over the next game's title.
        let end = match (format, next) {
            (Format::Sgf, _) => after,
            (Format::Plain, Some(next)) => {
                let own = &game[..game.len() - next.len()];
                let last = lines(own).filter(|(line, _)| !plain::is_title(line, size)).last();
                last.map_or(next, |(line, rest)| &game[own.len() - rest.len() + line.len()..])
            }
            _ => next.unwrap_or(""),
        };
        visit(game, end);
    }
}

/// Whether a text starts with a game in any format but plain moves.
fn begins_a_game(text: &str) -> bool {
    Format::starting(text).is_some_and(|it| it != Format::Link || link::holds_a_game(text))
}

/// What follows the part of a game that could be taken for the start of another.
fn after_the_start(format: Format, game: &str) -> &str {
    let rest_at = |line: Option<(&str, _)>| line.map_or("", |(_, rest)| rest);
    let has_one_move = |(line, _)| read_moves(line, Size::MAX).nth(1).is_none();
    match format {
        Format::Sgf => sgf::after_tree(game),
        Format::PlayOk => {
            let last_tag = lines(game).take_while(|(line, _)| starts_with_tag(line)).last();
            rest_at(lines(rest_at(last_tag)).nth(1))
        }
        Format::C5 => &game[game.find(['c', 'C']).unwrap_or(game.len())..],
        Format::Link => &game[game.find(link::ends_a_link).unwrap_or(game.len())..],
        // White's first move may have the number 1 too.
        Format::Plain if lines(game).next().is_some_and(has_one_move) => {
            rest_at(lines(game).nth(2))
        }
        _ => rest_at(lines(game).nth(1)),
    }
}

/// The text from where the next game begins: on a line of its own or, if it has the same `format` and
/// that is plain to see, after a title.
fn next_game(format: Format, text: &str) -> Option<&str> {
    let link = if format == Format::Link { link::find(text) } else { None };
    let mut is_line_start = true;
    let begins = |&(at, c): &(usize, char)| {
        let rest = &text[at..];
        let is_first = !is_blank(c) && std::mem::take(&mut is_line_start);
        is_line_start |= matches!(c, '\n' | '\r');
        match format {
            Format::Sgf if c == '(' && sgf::starts(rest) => true,
            Format::C5 if c == '{' && c5::starts(rest) => true,
            Format::Plain if is_first && is_first_move(rest) => true,
            _ => is_first && begins_a_game(rest),
        }
    };
    let found = text[..link.unwrap_or(text.len())].char_indices().find(begins);
    found.map(|(at, _)| at).or(link).map(|at| &text[at..])
}

fn is_first_move(text: &str) -> bool {
    let rest = text.strip_prefix('1').and_then(|rest| rest.strip_prefix(['.', ')', ':']));
    rest.is_some_and(|rest| !rest.starts_with(['.', '…']))
}

/// The text from each `<game>`, and from its end.
fn elements(text: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().allow_dangling_amp = true;
    reader.config_mut().check_end_names = false;
    let mut from = None;
    std::iter::from_fn(move || {
        loop {
            let before = text.get(reader.buffer_position() as usize..)?;
            match reader.read_event() {
                Ok(Event::Start(tag)) if is_game(tag.name().0) => from = from.or(Some(before)),
                Ok(Event::End(tag)) if is_game(tag.name().0) && from.is_some() => {
                    return from.take().zip(text.get(reader.buffer_position() as usize..));
                }
                // A game that is cut off counts too, and is refused when it is read.
                Ok(Event::Eof) | Err(_) => return from.take().map(|from| (from, "")),
                Ok(_) => {}
            }
        }
    })
}

fn is_game(name: &str) -> bool {
    name.eq_ignore_ascii_case("game")
}
