//! A whole file: its encoding, its format, and which of its games is wanted.

use encoding_rs::Encoding;

use super::decode::{Decoder, stated_encoding};
use super::error::{Cause, RecordError};
use super::format::Format;
use super::game::{Choices, Record};
use super::{collection, lists, renju_net, renlib};
use crate::game::Size;

/// Past any file that a front end takes. It lets a tree count its text in 32 bits.
const MOST_BYTES: usize = 256 << 20;

/// Where in a text the game that is wanted stands.
struct Found<'a> {
    format: Format,
    /// The text from its first game on, below any title.
    games: &'a str,
    /// The text up to the game's end.
    whole: &'a str,
    /// The same from the game's start.
    game: &'a str,
}

impl Record {
    /// Reads the main line of a record in any format. `size` serves if the record states none.
    pub fn read(text: &str, size: Size) -> Result<Record, RecordError> {
        Record::of_text(text, Choices { size, ..Choices::default() })
    }

    /// Reads a file in any format and any encoding.
    pub fn of_bytes(bytes: &[u8], choices: Choices) -> Result<Record, RecordError> {
        if bytes.len() > MOST_BYTES {
            return Err(Cause::TooLong.into());
        }
        if renlib::starts(bytes) {
            return match choices.game {
                None | Some(1) => renlib::read(bytes, choices),
                Some(asked) => Err(Cause::NoSuchGame { asked, count: 1 }.into()),
            };
        }
        let mut decoder = decoder_for(bytes, choices);
        let mut record = Record::of_text(&decoder.decode(bytes), choices)?;
        record.warnings.extend(decoder.warning());
        Ok(record)
    }

    /// The text of each game in a file, to be read in its turn. A library has none.
    pub fn split(bytes: &[u8], choices: Choices) -> Vec<String> {
        let mut games = Vec::new();
        if !renlib::starts(bytes) {
            let text = decoder_for(bytes, choices).decode(bytes);
            let (_, start) = Format::detect(&text, choices.size);
            collection::for_each_game(start, choices.size, |from, after| {
                games.push(from[..from.len() - after.len()].to_owned());
            });
        }
        games
    }

    /// Reads a text in any format.
    pub fn of_text(text: &str, choices: Choices) -> Result<Record, RecordError> {
        if text.len() > MOST_BYTES {
            return Err(Cause::TooLong.into());
        }
        let Found { format, games, whole, game } = find(text, choices)?;
        let mut record = format.read_from(whole, game, choices)?;
        match format {
            Format::RenjuNet => renju_net::add_details(&mut record, game, games),
            Format::Plain => record.warnings.extend(lists::warning(game, choices.size)),
            _ => {}
        }
        Ok(record)
    }
}

fn decoder_for(bytes: &[u8], choices: Choices) -> Decoder {
    let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
    let known = marked.or_else(|| stated_by_the_game(bytes, choices)).or(choices.encoding);
    Decoder::new(known, [bytes].into_iter())
}

/// Each game of a collection may state its own encoding. The first that is stated serves to find it.
fn stated_by_the_game(bytes: &[u8], choices: Choices) -> Option<&'static Encoding> {
    let first = stated_encoding(bytes)?;
    let own = || stated_encoding(find(&first.decode(bytes).0, choices).ok()?.game.as_bytes());
    choices.game.and_then(|_| own()).or(Some(first))
}

fn find(text: &str, choices: Choices) -> Result<Found<'_>, RecordError> {
    let (format, start) = Format::detect(text, choices.size);
    let (mut count, mut second, mut chosen) = (0, "", None);
    collection::for_each_game(start, choices.size, |from, after| {
        count += 1;
        second = if count == 2 { from } else { second };
        if count == choices.game.unwrap_or(1) {
            let game = &from[..from.len() - after.len()];
            let format = Format::starting(game).unwrap_or(Format::Plain);
            let whole = &text[..text.len() - after.len()];
            chosen = Some(Found { format, games: start, whole, game });
        }
    });
    match (choices.game, chosen) {
        (None | Some(1), _) if count <= 1 => {
            Ok(Found { format, games: start, whole: text, game: start })
        }
        (None, first) => {
            // Any text at all passes for plain moves until it is read.
            if let Some(Found { format: Format::Plain, whole, game, .. }) = first {
                Format::Plain.read_from(whole, game, choices)?;
            }
            Err(Cause::Games(count).at(second).located_in(text))
        }
        (Some(asked), None) => Err(Cause::NoSuchGame { asked, count: count.max(1) }.into()),
        (_, Some(found)) => Ok(found),
    }
}
