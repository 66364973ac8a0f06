//! RenLib's libraries.

use wuzi::Rule;
use wuzi::unstable::notation::{Choices, Record, Warning};

use crate::{exported, names, outline, with_tree};

const LIBRARY: &[u8] = include_bytes!("samples/game.lib");

fn library(nodes: &[u8]) -> Vec<u8> {
    [&LIBRARY[..20], nodes].concat()
}

/// Checks the main line, with and without the tree, and the tree.
#[track_caller]
fn assert_reads(bytes: &[u8], main_line: &str, tree: &[&str]) {
    let record = with_tree(bytes);
    for Record { moves, size, .. } in
        [&record, &Record::of_bytes(bytes, Choices::default()).unwrap()]
    {
        assert_eq!(names(moves, *size), main_line);
    }
    assert_eq!(outline(&record), tree);
    assert_eq!(outline(&with_tree(exported(&record)))[1..], tree[1..]);
}

#[test]
fn a_library_gives_its_main_line_and_its_tree() {
    let tree = [
        "0 root C[Root]",
        "1 h8",
        "2 i9 C[Best\nTwo\nlines]HO[1]",
        "3 j10",
        "2 h9 N[A]",
        "3 pass",
        "4 a14",
    ];
    assert_reads(LIBRARY, "h8 i9 j10", &tree);
    assert_reads(b"\x78\x00\x69\x40", "h8 i9", &["0 root", "1 h8", "2 i9"]);
    assert_reads(&[LIBRARY, b"\n"].concat(), "h8 i9 j10", &tree);
    assert_eq!(with_tree(LIBRARY).rule, Some(Rule::Renju));
}

#[test]
fn a_label_on_an_empty_point_is_no_move() {
    let around = library(b"\x78\0\x57\xc3\0\x01A\0\x69\x80\x5a\x43\0\x01B\0\x79\x43\0\x01C\0");
    assert_reads(&around, "h8 i9", &["0 root", "1 h8 LB[gf:A][ih:C]", "2 i9 LB[jf:B]"]);
    let ends_the_line = library(b"\x78\x80\x57\x43\0\x01A\0\x69\0\x5a\x40");
    assert_reads(&ends_the_line, "h8", &["0 root", "1 h8 LB[gf:A]", "1 i9", "2 j10"]);
}

#[test]
fn an_old_comment_ends_at_its_high_bit() {
    for (comment, text) in [(&b"Goo\xe4"[..], "Good"), (b"Sv}r\xf4\xff", "Svårt")] {
        let bytes = library(&[b"\x78\x20", comment, b"\x69\x40"].concat());
        assert_reads(&bytes, "h8 i9", &["0 root", &format!("1 h8 C[{text}]"), "2 i9"]);
    }
}

#[test]
fn a_saved_position_is_whole_and_a_tree_that_stays_open_has_a_warning() {
    let position = library(b"\0\0\x02\x80\x03\0");
    assert_reads(&position, "b15 c15", &["0 root", "1 b15", "2 c15"]);
    assert_eq!(with_tree(position).warnings, []);
    assert_eq!(with_tree(&LIBRARY[..LIBRARY.len() - 2]).warnings, [Warning::LibraryOpenEnded]);
}

#[test]
fn texts_are_decoded_as_given_or_as_guessed() {
    let (text, ..) = encoding_rs::GBK.encode("白必胜，黑方没有防点");
    let bytes = library(&[b"\x78\x48", &*text, b"\0\0"].concat());
    let guessed = with_tree(&bytes);
    assert_eq!(outline(&guessed)[1], "1 h8 C[白必胜，黑方没有防点]");
    assert_eq!(guessed.warnings, [Warning::EncodingGuessed { encoding: "GBK" }]);
    let encoding = Some(encoding_rs::WINDOWS_1251);
    let choices = Choices { with_tree: true, encoding, ..Choices::default() };
    let given = Record::of_bytes(&library(b"\x78\x48\xff\0"), choices).unwrap();
    assert_eq!((&*outline(&given)[1], &*given.warnings), ("1 h8 C[я]", &[][..]));
}

#[test]
fn damage_is_named() {
    for (bytes, words) in [
        (LIBRARY[..20].to_vec(), "cut off"),
        (LIBRARY[..LIBRARY.len() - 1].to_vec(), "cut off"),
        (library(b"\x78\x08no end"), "cut off"),
        (library(b"\x78\x20no end"), "cut off"),
        ([LIBRARY, b"\x78\x40"].concat(), "damaged"),
        (library(b"\x78\x00\xf1\x40"), "0xf1 is off"),
        (library(&[0; 10_000]), "longer than any game"),
    ] {
        let error = Record::of_bytes(&bytes, Choices::default()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
