//! The readers of saved games.

mod encodings;
mod export;
mod files;
mod formats;
mod libraries;
mod linear;
mod links;
mod lists;
mod sgf;
mod trees;

use wuzi::unstable::game::Move;
use wuzi::unstable::notation::{Choices, Export, GameTree, Record};
use wuzi::{Position, Rule, Size};

fn names(moves: &[Move], size: Size) -> String {
    moves.iter().map(|played| played.name(size)).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn read(text: &str) -> Record {
    Record::read(text, Size::default()).unwrap_or_else(|error| panic!("{text:?} gave {error}"))
}

#[track_caller]
fn with_tree(bytes: impl AsRef<[u8]>) -> Record {
    let choices = Choices { with_tree: true, ..Choices::default() };
    Record::of_bytes(bytes.as_ref(), choices).unwrap_or_else(|error| {
        panic!("{:.500} gave {error}", String::from_utf8_lossy(bytes.as_ref()))
    })
}

/// Each node as its depth, its move and its properties.
fn outline(record: &Record) -> Vec<String> {
    let nodes = record.tree.iter().flat_map(GameTree::nodes).map(|node| {
        let played = node.played.map_or("root".to_owned(), |played| played.name(record.size));
        format!("{} {played} {}", node.depth, node.properties).trim_end().to_owned()
    });
    nodes.collect()
}

/// The whole of a record as SGF.
fn exported(record: &Record) -> String {
    let (game, line) = (record.position().unwrap(), GameTree::of(&record.moves, &record.details));
    let (players, tree) = (&record.players, record.tree.as_ref().unwrap_or(&line));
    Export { game: &game, players, opening_plies: record.opening_plies(), tree }
        .write(&Default::default())
}

/// The moves of one game of a file.
fn game(text: &str, number: usize) -> Result<String, String> {
    let record = Record::of_text(text, Choices { game: Some(number), ..Choices::default() });
    record.map(|it| names(&it.moves, it.size)).map_err(|error| error.to_string())
}

/// The moves of a record that has no obstacle.
#[track_caller]
fn moves(text: &str) -> String {
    let record = read(text);
    assert_eq!(record.obstacle, None, "{text:?}");
    names(&record.moves, record.size)
}

/// Checks that each text is refused, or ends at an obstacle, with these words.
#[track_caller]
fn assert_refused(cases: &[(&str, &str)]) {
    for (text, words) in cases {
        let error = Record::read(text, Size::default()).map_or_else(Some, |record| record.obstacle);
        let error = error.unwrap_or_else(|| panic!("{text:.200} was read")).to_string();
        assert!(error.contains(words) && error.len() < 400, "{text:.200} gave {error:.500}");
    }
}

#[test]
fn the_library_plays_a_record_under_its_own_rule_and_size_or_else_the_callers() {
    let read = |text| Position::from_record(text, Rule::Caro, Size::MAX);
    let variant =
        |text| read(text).map(|game| (game.rule(), game.size().get(), game.moves().len()));
    assert_eq!(variant("h8 v22"), Ok((Rule::Caro, 22, 2)));
    assert_eq!(variant("(;GM[4]SZ[9]RU[Renju];B[ee])"), Ok((Rule::Renju, 9, 1)));
    let refusal = |text| read(text).unwrap_err().to_string();
    assert_eq!(read("h8 pass i9").unwrap().to_move(), wuzi::Color::White);
    assert!(refusal("(;B[hh];B[ii])").starts_with("line 1, column 9: move 2 is black's"));
    assert_eq!(refusal("(;B[hh];W[hh];W[ii])"), "move 2, h15, is on an occupied point");
}
