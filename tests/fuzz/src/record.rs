//! Reads any text in the format that `FORMAT` names, plays what it gives, and writes that back.

#![no_main]

use std::env;
use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use wuzi::unstable::notation::{Choices, Export, Format, GameTree, Record};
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
        "c5" => Some(Format::C5),
        "yixin" => Some(Format::Yixin),
        "any" => None,
        other => {
            panic!("{other} is not sgf, psq, playok, renju-net, link, plain, c5, yixin or any")
        }
    });

fn export(record: &Record, game: &Position, tree: &GameTree) -> String {
    let (players, opening_plies) = (&record.players, record.opening_plies());
    Export { game, players, opening_plies, tree }.write(&Default::default())
}

fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    let size = [Size::default(), Size::MIN, Size::MAX][bytes.len() % 3];
    let read = match *FORMAT {
        Some(format) => format.read(&text, size),
        None => {
            let game = [None, None, Some(1), Some(2), Some(3)][bytes.len() % 5];
            Record::of_bytes(bytes, Choices { size, game, with_tree: true, encoding: None })
        }
    };
    let error = read.map_or_else(Some, |record| {
        // Only the rules of play may refuse what a reader has accepted.
        let position = record.position();
        if let (Ok(game), Some(tree)) = (&position, &record.tree) {
            let sgf = export(&record, game, tree);
            let again =
                Record::of_bytes(sgf.as_bytes(), Choices { with_tree: true, ..Choices::default() });
            let again = again.unwrap_or_else(|error| panic!("{sgf} gave {error}"));
            assert_eq!(again.position(), position, "{sgf}");
            assert_eq!(again.tree.as_ref().map(|tree| export(&again, game, tree)), Some(sgf));
        }
        if let Err(error) = position {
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
