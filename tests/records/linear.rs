//! No reader's work grows faster than its input.
//!
//! One long input is timed against many short ones of as many bytes in all, so the machine's speed
//! cancels out. Linear work takes as long for both, and quadratic work `PARTS` times as long.

use std::hint::black_box;
use std::time::Instant;

use fastrand::Rng;
use wuzi::unstable::notation::{Choices, Record};

const LONG_BYTES: usize = 48 << 10;
const PARTS: usize = 32;
const MOST_RATIO: f64 = 5.0;
/// A busy machine can spoil a timing, but not so many in a row.
const TRIES: usize = 8;

/// How each format begins, and the words that its reader looks for.
const FORMATS: [(&[&str], &str); 9] = [
    (&["(;", "(;C[", "(;B[hh])", "(;LB"], r"(|)|;|[|]|[]|\|B[aa]|W[]|C[é]|AB[aa:oo]|CA[|é|Name"),
    (&["Piskvorky 15x15, 0:0, 0\n"], "1,1|,|Piskvorky 1|a|-1"),
    (&["[a \"", "[GameType \"61,15\"]\n"], "[a \"\"]|\"|[|]|1.|a1|--|*|{|}|white"),
    (&["<", "<game>", "<game><move>"], "<a>|</a>|<a/>|<game>|</game>|<player id='1'/>|&|<!--|a=1"),
    (&["{[C5]", "{C5;B(A,1)}"], "{|}|{C5;|;|B(|A,1)|[|]|MARK"),
    (&["15\n15\n1\n"], "15|1 1|0"),
    (&["h8 ", "1. ", "Final\n"], "a1|h8 i9 j10|1.|--|pass|{|}|1-0|五|word|_"),
    (&["www.gomocalc.com/#/h8 ", "see "], "www.|@|a.bc/|http://|#/|a1|?|g=gm|&mv=|(|%|é"),
    (&["a.bc/?move=1!", "a.bc/#g:"], "1HH|!|2AA|3AA|^|%u|H8|,|b:|a.bc/#/h8"),
];
const IN_ANY_FORMAT: [&str; 3] = [" ", "\n", "\n\n"];

#[track_caller]
fn assert_linear(start: &[u8], filling: &[u8], end: &[u8]) {
    let seconds = |parts: usize| {
        let file = [start, &filling.repeat(LONG_BYTES / parts / filling.len()), end].concat();
        let choices = Choices { with_tree: true, ..Choices::default() };
        let began = Instant::now();
        for _ in 0..parts {
            black_box(match str::from_utf8(&file) {
                Ok(text) => Record::of_text(text, choices).is_ok(),
                Err(_) => Record::of_bytes(&file, choices).is_ok(),
            });
        }
        began.elapsed().as_secs_f64()
    };
    assert!(
        (0..TRIES).any(|_| seconds(1) < MOST_RATIO * seconds(PARTS)),
        "{:?}",
        [start, filling, end].map(String::from_utf8_lossy)
    );
}

#[test]
fn a_word_in_which_many_links_could_begin() {
    for filling in ["www.@", "a.bc/@", "(", "http://,"] {
        for start in ["www.gomocalc.com/#/h8 ", "see "] {
            assert_linear(start.as_bytes(), filling.as_bytes(), b"");
        }
    }
}

#[test]
fn texts_filled_with_random_words_of_their_format() {
    let mut rng = Rng::with_seed(1);
    for (starts, words) in FORMATS {
        let words = Vec::from_iter(words.split('|').chain(IN_ANY_FORMAT));
        for _ in 0..60 {
            let [filling, end] = [rng.usize(1..=4), rng.usize(..=2)].map(|count| {
                String::from_iter((0..count).map(|_| words[rng.usize(..words.len())]))
            });
            let start = starts[rng.usize(..starts.len())];
            assert_linear(start.as_bytes(), filling.as_bytes(), end.as_bytes());
        }
    }
}

#[test]
fn libraries_filled_with_random_nodes() {
    let mut rng = Rng::with_seed(2);
    let nodes: [&[u8]; 6] =
        [b"\x11\xc0", b"\0\0", b"\x12\x80", b"\x13\x40", b"\x14\xc3\0\x01A\0", b"\x15\xc8ab\0\0"];
    for _ in 0..40 {
        let filling =
            Vec::from_iter((0..rng.usize(1..=3)).map(|_| nodes[rng.usize(..nodes.len())]));
        assert_linear(b"\xffRenLib\xff\x03\x04..........\x78\0", &filling.concat(), b"\x21\x40");
    }
}
