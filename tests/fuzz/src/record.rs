//! Reads any text in the format that `FORMAT` names, and plays what it gives.

#![no_main]

use std::env;
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use wuzi::unstable::notation::{Format, Record};
use wuzi::{Position, PositionError, Size};

/// An excerpt of which every character is escaped still fits.
const MOST_ERROR_BYTES: usize = 1000;

/// `None` leaves the format to be detected.
static FORMAT: LazyLock<Option<Format>> =
    LazyLock::new(|| match env::var("FORMAT").as_deref().unwrap_or("any") {
        "sgf" => Some(Format::Sgf),
        "psq" => Some(Format::Psq),
        "playok" => Some(Format::PlayOk),
        "renju-net" => Some(Format::RenjuNet),
        "link" => Some(Format::Link),
        "plain" => Some(Format::Plain),
        "any" => None,
        other => panic!("{other} is not sgf, psq, playok, renju-net, link, plain or any"),
    });

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let size = [Size::default(), Size::MIN, Size::MAX][bytes.len() % 3];
    let read = match *FORMAT {
        Some(format) => format.read(&text, size),
        None => Record::read(&text, size),
    };
    let error = read.map_or_else(Some, |record| {
        // Only the rules of play may refuse what a reader has accepted.
        if let Err(error) = Position::new(&record.setup()) {
            use PositionError::{AfterTheEnd, Occupied, TwoWinners, UnclearTurn};
            let is_of_play = matches!(
                error,
                AfterTheEnd { .. } | Occupied { .. } | TwoWinners | UnclearTurn { .. }
            );
            assert!(is_of_play, "{error}");
        }
        record.obstacle
    });
    assert!(error.is_none_or(|error| error.to_string().len() < MOST_ERROR_BYTES));
});
