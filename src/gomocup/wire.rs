//! What both ends of the protocol share: lines, coordinates and the numbers of the rules.

use std::io::{self, BufReader, Read, Write};
use std::iter;

use crate::game::{Point, Rule};
use crate::score::{MATE, Score};

/// The longest comment that Yixin-Board sends has 64 KiB. This bounds the memory that a runaway line
/// can take.
pub const MAX_LINE_BYTES: usize = 65 << 10;

/// The bits of `INFO rule`.
pub const EXACT_FIVE: u64 = 1;
pub const CONTINUOUS: u64 = 2;
pub const RENJU: u64 = 4;
const CARO: u64 = 8;

/// The rule's number, if the protocol has one.
pub fn rule_mask(rule: Rule) -> Option<u64> {
    match rule {
        Rule::Freestyle => Some(0),
        Rule::Standard => Some(EXACT_FIVE),
        Rule::Renju => Some(RENJU),
        Rule::Caro => Some(CARO | EXACT_FIVE),
        Rule::CaroOverline => Some(CARO),
        Rule::Omok => None,
    }
}

pub fn coordinates(point: Point) -> String {
    format!("{},{}", point.x(), point.y())
}

/// Writes lines to the manager.
pub fn send(text: &str) -> io::Result<()> {
    let mut output = io::stdout().lock();
    output.write_all(text.as_bytes()).and_then(|()| output.flush())
}

/// Exactly `N` numbers with commas between them.
pub fn numbers<const N: usize>(text: &str) -> Option<[usize; N]> {
    let numbers = text.split(',').map(|number| number.trim().parse().ok());
    numbers.collect::<Option<Vec<usize>>>()?.try_into().ok()
}

/// The score in the `MESSAGE` that `pbrain-wuzi` writes before a move. Other engines have other
/// scales, so no other form is read.
#[cfg_attr(not(feature = "lab"), allow(dead_code))]
pub fn score(line: &str) -> Option<Score> {
    let words = Vec::from_iter(line.split(' '));
    let ["MESSAGE", "depth", _, "seldepth", _, "score", score @ ..] = &words[..] else {
        return None;
    };
    let number = |word: &str| word.parse::<i16>().ok().map(i32::from);
    match score {
        ["mate", plies, "nodes", ..] => number(plies).map(|it| Score::new(it.signum() * MATE - it)),
        [value, "nodes", ..] => number(value).map(Score::new),
        _ => None,
    }
}

/// A line's first word in upper case, and the rest.
pub fn keyword(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim())
}

/// The trimmed lines that are not blank, whether CR, LF or both end them, until the input ends or
/// fails. An over-long line is cut and ends in `…`, so that its start never reads as the whole.
pub fn lines(input: impl Read) -> impl Iterator<Item = String> {
    let mut bytes = BufReader::new(input).bytes().map_while(Result::ok).fuse().peekable();
    let lines = iter::from_fn(move || {
        bytes.peek()?;
        let mut line = bytes.by_ref().take_while(|byte| !matches!(byte, b'\r' | b'\n')).fuse();
        let mut kept: Vec<u8> = line.by_ref().take(MAX_LINE_BYTES).collect();
        if line.filter(|byte| !byte.is_ascii_whitespace()).count() > 0 {
            kept.extend("…".bytes());
        }
        Some(String::from_utf8_lossy(&kept).trim_start_matches('\u{feff}').trim().to_owned())
    });
    lines.filter(|line| !line.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_end_in_any_way_and_hold_any_bytes() {
        let input = b"\xef\xbb\xbfa\r\n\r\n  b \rc\xff\n \nd";
        assert_eq!(Vec::from_iter(lines(&input[..])), ["a", "b", "c\u{fffd}", "d"]);
    }

    #[test]
    fn only_our_own_message_gives_a_score() {
        let read = |it| score(&format!("MESSAGE depth 9 seldepth 20 score {it} nodes 5 pv 7,7"));
        assert_eq!(read("-35").map(Score::value), Some(-35));
        assert_eq!(["mate 7", "mate -4"].map(|it| read(it)?.mate()), [Some(7), Some(-4)]);
        assert_eq!((read("M7"), score("MESSAGE depth 9 score 35 nodes 5")), (None, None));
    }

    #[test]
    fn a_cut_line_is_not_taken_for_its_start() {
        let input = format!("7,1{}4\n7 , 1{0}\n", " ".repeat(2 * MAX_LINE_BYTES));
        let read = lines(input.as_bytes()).map(|line| numbers(&line));
        assert_eq!(Vec::from_iter(read), [None, Some([7, 1])]);
    }
}
