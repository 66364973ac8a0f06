//! Moves by name, as they stand alone and within other formats.

use super::error::{Cause, RecordError};
use super::game::Record;
use super::numbering::Numbering;
use super::text::{is_blank, narrowed, quote, starts_with_tag, strip_word};
use super::tree::MOST_PARTS;
use super::warning::Warning;
use crate::game::{Color, Move, PointError, Size};
use crate::notation::moves::{is_separator, split_move, strip_move_number};
use crate::notation::{MovesError, excerpt, read_moves as read_names};

/// Each result, and how SGF writes it if the first player has Black.
const RESULTS: [(&str, Option<&str>); 8] = [
    ("1-0", Some("B+")),
    ("0-1", Some("W+")),
    ("1/2-1/2", Some("0")),
    ("0.5-0.5", Some("0")),
    ("½-½", Some("0")),
    ("0-0", None),
    ("*", None),
    ("resign", None),
];
const CHOICES: [(&str, Color); 2] = [("black", Color::Black), ("white", Color::White)];
/// PlayOK, which has no passes, fills an empty column with this. Elsewhere it is a pass.
const NO_MOVE: &str = "--";
/// The numbers of stones at which Swap2 has a choice of colour.
const SWAP_STONES: [usize; 2] = [3, 5];
/// What a line of a title may be underlined with.
const RULERS: [char; 4] = ['=', '-', '#', '~'];

/// Where `black`, `white` and `--` are taken as the choices of a swap.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Swaps {
    /// Anywhere among the opening's stones, as PlayOK writes them. A later `--` is nothing.
    InTheOpening,
    /// Only where Swap2 has a choice. A choice by name shows the text to be PlayOK's.
    AtTheChoices,
    /// The same for the words, but `--` is always a pass.
    InWords,
}

/// A list of moves that was read to its end.
pub struct Moves {
    pub record: Record,
    pub has_result: bool,
    pub is_numbered: bool,
    /// If a colour is chosen by name, the one that the first player ends up with.
    pub first_player: Option<Color>,
}

/// Whether a line starts with moves, and not with a title like `U18 final`.
pub fn starts(line: &str) -> bool {
    fn after_move(text: &str) -> Option<&str> {
        let text = skip_separators(strip_move_number(text).unwrap_or(text));
        split_move(text, 1, Size::MAX).ok().map(|(_, after)| skip_separators(after))
    }
    let start = excerpt(line);
    after_move(&start).is_some_and(|rest| rest.is_empty() || after_move(rest).is_some())
}

/// Whether a line is words or a year, with nothing in it that could be a move.
pub fn is_title(line: &str, size: Size) -> bool {
    let line = narrowed(line);
    let is_move = |word| read_names(word, size).next().is_some_and(|it| it.is_ok());
    let is_word = |letters: &str| letters.len() >= "Cup".len() && letters.chars().nth(1).is_some();
    let has_a_word = line.split(|c: char| !c.is_alphabetic()).any(is_word);
    let has_a_year = line.split(|c: char| !c.is_ascii_digit()).any(|it| it.len() >= "2024".len());
    let is_ruler = line.len() > NO_MOVE.len() && line.trim_start_matches(RULERS).is_empty();
    let is_of_a_game = line.starts_with('{')
        || CHOICES.iter().any(|(word, _)| line.eq_ignore_ascii_case(word))
        || starts(&line)
        || line.split(|c: char| !c.is_ascii_alphanumeric()).any(is_move);
    (has_a_word || has_a_year || is_ruler) && !is_of_a_game
}

pub fn read(text: &str, size: Size) -> Result<Record, RecordError> {
    let record = read_moves(text, size, Swaps::AtTheChoices).map_err(|error| match error.cause() {
        Cause::Move(MovesError { number: 1, cause: PointError::Malformed(_) }) => {
            Cause::UnknownFormat(quote(text)).at(text)
        }
        _ => error,
    });
    let Moves { mut record, first_player, .. } = record?;
    if record.moves.is_empty() {
        return Err(Cause::Empty.into());
    }
    let assumed = record.moves_before_swap.filter(|_| first_player.is_none());
    record.warnings.extend(assumed.map(|ply| Warning::SwapAssumed { ply }));
    Ok(record)
}

/// Reads names, with any move numbers, swap choices and `{comments}` among them, and a result.
pub fn read_moves(text: &str, size: Size, swaps: Swaps) -> Result<Moves, RecordError> {
    let text = narrowed(text);
    let mut reader = Reader {
        record: Record::empty(size),
        swaps,
        numbering: Numbering::default(),
        columns: 0,
        first_player: None,
    };
    let mut rest = skip_separators(&text);
    for _ in 0..MOST_PARTS {
        if let Some((result, after)) = strip_any(rest, &RESULTS) {
            check_after_result(after)?;
            return Ok(Moves { has_result: true, ..reader.finish(result) });
        } else if rest.is_empty() {
            return Ok(reader.finish(None));
        }
        rest = skip_separators(reader.read_part(rest).map_err(|cause| cause.at(rest))?);
    }
    Err(Cause::TooLong.at(rest))
}

/// A list of moves as far as it has been read.
struct Reader {
    record: Record,
    swaps: Swaps,
    numbering: Numbering,
    /// The turns so far, of which the first player has the even ones until the colours are chosen.
    columns: usize,
    first_player: Option<Color>,
}

impl Reader {
    /// Takes in the number, comment or turn that a text starts with, and gives what follows it.
    fn read_part<'a>(&mut self, text: &'a str) -> Result<&'a str, Cause> {
        if let Some(after) = strip_move_number(text) {
            self.numbering.check(text).map(|()| after)
        } else if let Some(comment) = text.strip_prefix('{') {
            Ok(comment.split_once('}').ok_or(Cause::CutOff("this comment has no closing }"))?.1)
        } else if !self.record.moves.is_empty() && starts_with_tag(text) {
            Err(Cause::SeveralGames)
        } else {
            let after = self.read_turn(text)?;
            self.columns += 1;
            self.numbering.count_turn().map(|()| after)
        }
    }

    fn read_turn<'a>(&mut self, text: &'a str) -> Result<&'a str, Cause> {
        let played = self.record.moves.len();
        let is_of_playok = self.swaps == Swaps::InTheOpening;
        let may_swap =
            if is_of_playok { played <= SWAP_STONES[1] } else { SWAP_STONES.contains(&played) };
        let dashes = text.strip_prefix(NO_MOVE);
        if let Some((chosen, after)) = strip_any(text, &CHOICES).filter(|_| may_swap) {
            self.record.moves_before_swap = Some(played);
            self.first_player = Some(chosen.across(self.columns));
            Ok(after)
        } else if let Some(after) = dashes.filter(|_| self.swaps != Swaps::InWords) {
            if may_swap {
                self.record.moves_before_swap = Some(played);
            } else if !is_of_playok && self.first_player.is_none() {
                self.record.moves.push(Move::Pass);
            }
            Ok(after)
        } else if let Some(after) = dashes.or_else(|| strip_word(text, Move::PASS)) {
            self.record.moves.push(Move::Pass);
            Ok(after)
        } else {
            let (point, after) = split_move(text, played + 1, self.record.size)?;
            self.record.moves.push(Move::Stone(point));
            Ok(after)
        }
    }

    fn finish(mut self, result: Option<&str>) -> Moves {
        match (result, self.first_player) {
            (None, _) => {}
            (Some("B+"), Some(Color::White)) => self.record.details.add("RE", "W+"),
            (Some("W+"), Some(Color::White)) => self.record.details.add("RE", "B+"),
            (Some(result), _) => self.record.details.add("RE", result),
        }
        let Reader { record, numbering, first_player, .. } = self;
        Moves { record, has_result: false, is_numbered: numbering.has_a_number(), first_player }
    }
}

fn skip_separators(text: &str) -> &str {
    text.trim_start_matches(|c| is_separator(c) || is_blank(c) || c == '_')
}

/// The meaning of the word that a text starts with, and what follows it.
fn strip_any<'a, T: Copy>(text: &'a str, words: &[(&str, T)]) -> Option<(T, &'a str)> {
    words.iter().find_map(|&(word, meaning)| Some((meaning, strip_word(text, word)?)))
}

/// Words may follow a result, but no tag and no move.
fn check_after_result(text: &str) -> Result<(), RecordError> {
    let mut rest = skip_separators(text);
    while !rest.is_empty() {
        let word = rest.split(is_separator).next().unwrap_or(rest);
        let is_name = matches!(word.as_bytes(), [column, row, ..]
            if column.is_ascii_alphabetic() && row.is_ascii_digit());
        if is_name || word.starts_with('[') {
            return Err(Cause::SeveralGames.at(rest));
        }
        rest = skip_separators(&rest[word.len()..]);
    }
    Ok(())
}
