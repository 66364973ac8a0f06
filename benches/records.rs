//! The time to read or refuse 1 MiB of each format, filled with what its reader is slowest at.

use std::time::{Duration, Instant};

use wuzi::Size;
use wuzi::unstable::notation::Record;

const BYTES: usize = 1 << 20;
const RUNS: usize = 5;
const PSQ: &str = "Piskvorky 15x15, 0:0, 0\n";

/// A format, and a text's start, what fills it, and its end.
const CASES: &[(&str, &str, &str, &str)] = &[
    ("sgf", "(;", "(", ""),
    ("sgf", "(;", "B[aa]W[aa]", ")"),
    ("sgf", "(;SZ[22]AB", "[aa:vv]", ")"),
    ("sgf", "(;C", "[]", ")"),
    ("sgf", "(;", "C[]", ")"),
    ("sgf", "(;)", "(", ""),
    ("psq", PSQ, "1,1\n", ""),
    ("psq", "Piskvorky 15x15\n1,1\n", "a\n", ""),
    ("psq", PSQ, "1,", "1"),
    ("playok", "", "[a\"\"]", ""),
    ("playok", "[a\"\"]", "a1", "*"),
    ("playok", "[a\"\"]*", " a", ""),
    ("renju-net", "", "<a>", ""),
    ("renju-net", "", "<a/>", ""),
    ("renju-net", "<game", " a", "/>"),
    ("renju-net", "<game><move>", "a1", "</move></game>"),
    ("link", "gomocalc.com/#/", "a1", ""),
    ("link", "playok.com/p/?g=gm.", "YTFhMWEx", ""),
    ("link", "see ", "www ", ""),
    ("link", "gomocalc.com/#/h8 ", "www.@", ""),
    ("link", "see ", "a.bc/ ", ""),
    ("c5", "{[C5]", "; ", ""),
    ("c5", "{[C5]", ";B(A,1);W(A,1)", "}"),
    ("yixin", "15\n15\n4000\n", "1 1\n", ""),
    ("several", "", "(;)", ""),
    ("several", "", "<game></game>", ""),
    ("several", "", "{C5;B(A,1)}", ""),
    ("several", "", "[a\"\"]\n*\n", ""),
    ("several", "", "1. a1\n", ""),
    ("several", "", "a1 b2 c3\n", ""),
    ("plain", "", "a1", ""),
    ("plain", "", "1.", ""),
    ("plain", "", "--", ""),
    ("plain", "", "五", ""),
];

fn main() {
    for (format, start, filling, end) in CASES {
        let count = (BYTES - start.len() - end.len()) / filling.len();
        let text = [*start, &filling.repeat(count), end].concat();
        let mut runs: Vec<(Duration, bool)> = (0..RUNS).map(|_| read(&text)).collect();
        runs.sort();
        let (median, is_position) = runs[RUNS / 2];
        let outcome = if is_position { "read" } else { "refused" };
        println!("{format:10} {median:>8.1?} {outcome:8} {start:?} {filling:?}… {end:?}");
    }
}

fn read(text: &str) -> (Duration, bool) {
    let began = Instant::now();
    let record = Record::read(text, Size::default());
    let is_position = record.is_ok_and(|record| record.position().is_ok());
    (began.elapsed(), is_position)
}
