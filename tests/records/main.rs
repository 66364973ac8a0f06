//! The readers of saved games.

mod formats;
mod sgf;

use wuzi::unstable::notation::Record;
use wuzi::{Point, Size};

fn names(points: &[Point], size: Size) -> String {
    points.iter().map(|point| point.name(size)).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn read(text: &str) -> Record {
    Record::read(text, Size::default()).unwrap_or_else(|error| panic!("{text:?} gave {error}"))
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
