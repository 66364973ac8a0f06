//! PlayOK's text, which has tags like `[GameType "61,15"]` and then the moves, and its links.

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

use super::error::{Cause, RecordError};
use super::game::{Choices, Record};
use super::plain::{Moves, Swaps, read_moves};
use super::text::{
    is_blank, iso_date, lines, parse_size, query_field, skip_blanks, split_tag_name, strip_word,
    trim, unexpected, url_decode,
};
use crate::game::{Color, Point, PointError, Rule, Size};
use crate::notation::{MovesError, excerpt};

/// Gomoku, in `GameType` and in a link. The site plays it as exactly five.
const GAME_TYPES: [&str; 2] = ["60", "61"];
const GAME_CODE: &str = "gm";
const CHESS_SIDE: usize = 8;
/// The tags that SGF has a property for. `Black` is the first player, whatever the swap gives them.
const DETAILS: [(&str, &str); 5] =
    [("Event", "EV"), ("Site", "PC"), ("Date", "DT"), ("Round", "RO"), ("TimeControl", "TM")];
const NAMES: [&str; 2] = ["Black", "White"];
const RATINGS: [&str; 2] = ["BlackElo", "WhiteElo"];
/// What a tag has if its value is not known.
const UNKNOWN: [char; 3] = ['?', '-', '.'];

#[derive(Default)]
struct Tags<'a> {
    /// Whether `GameType` says that the game is Gomoku.
    is_gomoku: bool,
    size: Option<Size>,
    is_finished: bool,
    /// The first player's, then the second's.
    names: [Option<&'a str>; 2],
    ratings: [Option<&'a str>; 2],
    details: [Option<&'a str>; DETAILS.len()],
}

pub fn read(text: &str, size: Size) -> Result<Record, RecordError> {
    let (tags, text) = Tags::read(text)?;
    let explain = |error: RecordError| match error.cause() {
        Cause::Move(MovesError { cause: PointError::Malformed(word), .. }) => {
            let cause = if tags.is_finished && is_cut_at(text, word) {
                Cause::CutOff("it ends before its result")
            } else if !tags.is_gomoku && is_chess_move(word) {
                Cause::OtherGame(format!("{word} is a move of chess"))
            } else {
                return error;
            };
            error.because(cause)
        }
        _ => error,
    };
    let Moves { mut record, has_result, first_player, .. } =
        read_moves(text, tags.size.unwrap_or(size), Swaps::InTheOpening).map_err(explain)?;
    if !has_result && (tags.is_finished || record.moves.is_empty()) {
        return Err(Cause::CutOff("it ends before its result").at(""));
    }
    if !tags.is_gomoku && are_pawn_moves(&record) {
        let sign = "it opens like chess, and no GameType tag says otherwise";
        return Err(Cause::OtherGame(sign.to_owned()).at(text));
    }
    tags.describe(&mut record, first_player.unwrap_or(Color::Black));
    Ok(record)
}

/// The `g` of `/p/?g=gm+h8i9#2`. The number after the `#` is only the move at which the page opens.
pub fn game_in(path: &str) -> Option<String> {
    let game = url_decode(query_field(path, "g=")?);
    (strip_word(path, "/p/").or(strip_word(&game, GAME_CODE)).is_some()).then_some(game)
}

/// Reads `gm+h8i9`, or `gm.` and a game's text in Base64.
pub fn read_link(game: &str, Choices { size, .. }: Choices) -> Result<Record, RecordError> {
    let Some(game) = strip_word(game, GAME_CODE) else {
        let sign = format!("the link has g={}, where Gomoku has g={GAME_CODE}", excerpt(game));
        return Err(Cause::OtherGame(sign).into());
    };
    if let Some(moves) = game.strip_prefix(['+', ' ']) {
        let record = read_moves(&moves.replace('+', " "), size, Swaps::InTheOpening)?.record;
        Ok(Record { rule: Some(Rule::Standard), ..record })
    } else if let Some(encoded) = game.strip_prefix('.') {
        read(&decode_base64(encoded)?, size)
    } else {
        Err(Cause::BareLink.into())
    }
}

/// In either alphabet, with or without padding.
fn decode_base64(text: &str) -> Result<String, Cause> {
    let standard = |byte| match byte {
        b'-' | b' ' => b'+',
        b'_' => b'/',
        _ => byte,
    };
    let digits: Vec<u8> = text.trim_end_matches('=').bytes().map(standard).collect();
    let bytes = STANDARD_NO_PAD.decode(digits);
    let bytes = bytes.map_err(|_| Cause::CutOff("the link's Base64 is not whole"))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

impl<'a> Tags<'a> {
    /// The tags at the start of a text, and what follows them.
    fn read(text: &'a str) -> Result<(Tags<'a>, &'a str), RecordError> {
        let (mut tags, mut rest) = (Tags::default(), skip_blanks(text));
        while rest.starts_with('[') {
            let (name, value, after) = split_tag(rest)?;
            if name.eq_ignore_ascii_case("GameType") {
                tags.read_game_type(value).map_err(|cause| cause.at(rest))?;
            } else if name.eq_ignore_ascii_case("Result") {
                tags.is_finished = value.contains(|c: char| c.is_ascii_digit());
            } else if !value.trim_matches(UNKNOWN).is_empty() {
                let names = NAMES.into_iter().chain(RATINGS).chain(DETAILS.map(|it| it.0));
                let slots = tags.names.iter_mut().chain(&mut tags.ratings).chain(&mut tags.details);
                if let Some((_, slot)) = names.zip(slots).find(|it| it.0.eq_ignore_ascii_case(name))
                {
                    *slot = Some(value);
                }
            }
            rest = skip_blanks(after);
        }
        Ok((tags, rest))
    }

    fn describe(&self, record: &mut Record, first_player: Color) {
        record.rule = self.is_gomoku.then_some(Rule::Standard);
        for (seat, color) in [first_player, !first_player].into_iter().enumerate() {
            record.players[color] = self.names[seat].map(str::to_owned);
            self.ratings[seat].inspect(|rating| record.details.add(["BR", "WR"][color], rating));
        }
        for ((_, name), value) in DETAILS.into_iter().zip(self.details) {
            match value {
                Some(date) if name == "DT" => record.details.add(name, &iso_date(date)),
                Some(value) => record.details.add(name, value),
                None => {}
            }
        }
    }

    fn read_game_type(&mut self, value: &str) -> Result<(), Cause> {
        let mut fields = value.split(',');
        if !fields.next().is_some_and(|number| GAME_TYPES.contains(&trim(number))) {
            let sign = format!("GameType is {:?}, where Gomoku is 60 or 61", excerpt(value));
            return Err(Cause::OtherGame(sign));
        }
        self.is_gomoku = true;
        self.size = fields.next().map(parse_size).transpose()?;
        Ok(())
    }
}

/// A tag's name and value, and what follows it. Players' names are not always escaped, so only a
/// quote with a bracket after it ends a value.
fn split_tag(text: &str) -> Result<(&str, &str, &str), RecordError> {
    let fault = || match text.contains("\"]") || lines(text).nth(1).is_some() {
        true => unexpected(r#"a tag like [Result "1-0"]"#, text),
        false => Cause::CutOff("this tag has no closing ]").at(text),
    };
    let (name, rest) = split_tag_name(text).ok_or_else(fault)?;
    let value = rest.strip_prefix('"').ok_or_else(fault)?;
    let mut marks = value.match_indices(['"', '\n', '\r']).take_while(|&(_, mark)| mark == "\"");
    let tag = marks.find_map(|(end, _)| {
        Some((name, &value[..end], skip_blanks(&value[end + 1..]).strip_prefix(']')?))
    });
    tag.ok_or_else(fault)
}

fn is_cut_at(text: &str, word: &str) -> bool {
    text.rsplit(is_blank).find(|last| !last.is_empty()) == Some(word)
}

/// Like `Nf3`, `exd5` or `O-O`.
fn is_chess_move(word: &str) -> bool {
    matches!(
        word.as_bytes(),
        [b'K' | b'Q' | b'R' | b'B' | b'N', b'a'..=b'h' | b'x', _, ..]
            | [b'a'..=b'h', b'x', _, ..]
            | [b'O', b'-', b'O', ..]
    )
}

/// Whether every move is on a chessboard, and each side's first is a pawn's first step.
fn are_pawn_moves(Record { moves, size, .. }: &Record) -> bool {
    let moves = Vec::from_iter(moves.iter().filter_map(|played| played.stone()));
    let rank = |point: &Point| size.get() - point.y();
    matches!(&moves[..], [first, second, ..] if matches!((rank(first), rank(second)), (3 | 4, 5 | 6)))
        && moves.iter().all(|point| point.x() < CHESS_SIDE && rank(point) <= CHESS_SIDE)
}
