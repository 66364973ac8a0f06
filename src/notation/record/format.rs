//! The formats, and how a text shows which one it is in.

use super::error::{Cause, RecordError};
use super::game::{Choices, Record, map_errors};
use super::text::{lines, skip_blanks, starts_with_tag};
use super::tree::MOST_PARTS;
use super::{c5, link, plain, playok, psq, renju_net, sgf, yixin};
use crate::game::Size;

/// The most lines that may stand above a record, as a title or a message's header does.
const MOST_TITLE_LINES: usize = 40;

/// A way to save a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// The Smart Game Format.
    Sgf,
    /// Piskvork's and Gomocup's `.psq`.
    Psq,
    /// PlayOK's text, which is laid out like PGN.
    PlayOk,
    /// A `<game>` of the renju.net database.
    RenjuNet,
    /// A link of gomocalc's, PlayOK's, RenjuPortal's, Renju Note's or 587's.
    Link,
    /// The format of China's computer games contests.
    C5,
    /// Yixin-Board's `.sav`.
    Yixin,
    /// The names of the moves.
    Plain,
}

impl Format {
    /// Reads a text that starts in this format. `size` serves if it states none.
    pub fn read(self, text: &str, size: Size) -> Result<Record, RecordError> {
        self.read_from(text, text, Choices { size, ..Choices::default() })
    }

    /// The format of a text, and the text from where the record starts.
    pub(super) fn detect(text: &str, size: Size) -> (Format, &str) {
        let (mut otherwise, mut is_below_titles) = ((Format::Plain, text), true);
        for (line, rest) in lines(text).take(MOST_TITLE_LINES + 1) {
            match Format::starting(rest) {
                // It may only say where the game below it comes from.
                Some(Format::Link) if !link::holds_a_game(line) => {
                    otherwise = (Format::Link, rest);
                    // Plain moves below it could be the rest of it.
                    is_below_titles &= !line.contains(['?', '#']);
                }
                Some(format) => return (format, rest),
                // What is skipped as a title must be no part of a game.
                None if has_a_property(line) => break,
                None if plain::starts(line) && is_below_titles => return (Format::Plain, rest),
                None if plain::starts(line) => break,
                None => {
                    if let Some(at) = link::find(line) {
                        return (Format::Link, &rest[at..]);
                    }
                    is_below_titles &= plain::is_title(line, size);
                }
            }
        }
        otherwise
    }

    /// Where a game in another format follows. Each reader sees a second game of its own.
    fn other_game(self, text: &str) -> Option<&str> {
        // An SGF comment may quote anything.
        let text = if self == Format::Sgf { text.rsplit(']').next()? } else { text };
        let is_other = |&(line, rest): &(&str, &str)| match Format::starting(line) {
            Some(Format::Link) => self != Format::Link && link::holds_a_game(line),
            Some(Format::RenjuNet) => self != Format::RenjuNet && rest.starts_with("<game"),
            format => format.is_some_and(|format| format != self),
        };
        lines(text).skip(1).take(MOST_PARTS).find(is_other).map(|(_, rest)| rest)
    }

    pub(super) fn starting(text: &str) -> Option<Format> {
        let formats = [
            (Format::Sgf, sgf::starts as fn(&str) -> bool),
            (Format::Psq, psq::starts),
            (Format::PlayOk, starts_with_tag),
            (Format::Link, link::starts),
            (Format::RenjuNet, renju_net::starts),
            (Format::C5, c5::starts),
            (Format::Yixin, yixin::starts),
        ];
        formats.into_iter().find(|(_, starts)| starts(text)).map(|(format, _)| format)
    }

    /// Reads from `start` on, and counts lines from the top of the `whole` text.
    pub(super) fn read_from(
        self,
        whole: &str,
        start: &str,
        choices: Choices,
    ) -> Result<Record, RecordError> {
        let (text, size) = (skip_blanks(start), choices.size);
        if text.is_empty() {
            return Err(Cause::Empty.into());
        }
        let record = match self {
            Format::Sgf => sgf::read(text, choices),
            Format::Psq => psq::read(text),
            Format::PlayOk => playok::read(text, size),
            Format::RenjuNet => renju_net::read(text, size),
            Format::Link => link::read(text, choices),
            Format::C5 => c5::read(text),
            Format::Yixin => yixin::read(text),
            Format::Plain => plain::read(text, size),
        };
        let alone = |record| match self.other_game(text) {
            Some(rest) => Err(Cause::SeveralGames.at(rest)),
            None => Ok(record),
        };
        map_errors(record.and_then(alone), |error| error.located_in(whole))
    }
}

/// Whether a line has the likes of `B[hh]` or `"x"]`, where a title has `[Club] final`.
fn has_a_property(line: &str) -> bool {
    let Some((before, _)) = line.split_once(']') else { return false };
    let is_title = |(lead, tag): (&str, &str)| {
        !lead.ends_with(|c: char| c.is_ascii_alphabetic()) && !tag.contains('"')
    };
    let has_more = line.matches(']').nth(1).is_some();
    has_more || !before.split_once('[').is_some_and(is_title)
}
