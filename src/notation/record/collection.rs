//! Where each game of a file of several begins and ends.

use std::ops::Range;

use quick_xml::Reader;
use quick_xml::events::Event;

use super::format::Format;
use super::text::{is_blank, lines, skip_blanks, starts_with_tag};
use super::{c5, link, sgf};

/// The bytes of each game, the first of which is at `start`. It does not check them.
pub fn games(text: &str, start: &str) -> Vec<Range<usize>> {
    let offset = |rest: &str| text.len() - rest.len();
    let (mut games, mut next) = (Vec::new(), Some(skip_blanks(start)));
    while let Some(game) = next {
        let format = Format::starting(game).unwrap_or(Format::Plain);
        if format == Format::RenjuNet {
            games.extend(elements(game).map(|(from, after)| offset(from)..offset(after)));
            break;
        }
        let after = after_the_start(format, game);
        next = next_game(format, after);
        // An SGF game ends with its tree, and may have no title after it.
        let end = if format == Format::Sgf { after } else { next.unwrap_or("") };
        games.push(offset(game)..offset(end));
    }
    games
}

/// What follows the part of a game that could be taken for the start of another.
fn after_the_start(format: Format, game: &str) -> &str {
    let rest_at = |line: Option<(&str, _)>| line.map_or("", |(_, rest)| rest);
    match format {
        Format::Sgf => sgf::after_tree(game),
        Format::PlayOk => {
            let last_tag = lines(game).take_while(|(line, _)| starts_with_tag(line)).last();
            rest_at(lines(rest_at(last_tag)).nth(1))
        }
        Format::C5 => &game[game.find(['c', 'C']).unwrap_or(game.len())..],
        Format::Link => &game[game.find(link::ends_a_link).unwrap_or(game.len())..],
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
            _ => {
                is_first
                    && Format::starting(rest)
                        .is_some_and(|it| it != Format::Link || link::holds_a_game(rest))
            }
        }
    };
    let found = text[..link.unwrap_or(text.len())].char_indices().find(begins);
    found.map(|(at, _)| at).or(link).map(|at| &text[at..])
}

fn is_first_move(text: &str) -> bool {
    text.strip_prefix("1.").is_some_and(|rest| !rest.starts_with('.'))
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
