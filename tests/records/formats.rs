//! What holds for every format, and each one but SGF.

use wuzi::unstable::notation::Record;
use wuzi::{Rule, Size};

use crate::{assert_refused, moves, names, read};

pub const GAME: &str = "h8 i9 j10 h6 f12";
const SGF: &str = include_str!("samples/game.sgf");
const PSQ: &str = include_str!("samples/game.psq");
const PLAYOK: &str = include_str!("samples/playok.txt");
const RENJU_NET: &str = include_str!("samples/renju-net.xml");
const C5: &str = include_str!("samples/game.c5");
const YIXIN: &str = include_str!("samples/game.sav");
pub const SAMPLES: [(&str, Option<Rule>); 12] = [
    (SGF, Some(Rule::Renju)),
    (PSQ, Some(Rule::Renju)),
    (PLAYOK, Some(Rule::Standard)),
    (RENJU_NET, Some(Rule::Renju)),
    (include_str!("samples/gomocalc-link.txt"), None),
    (include_str!("samples/playok-link.txt"), Some(Rule::Standard)),
    (include_str!("samples/moves.txt"), None),
    (C5, Some(Rule::Renju)),
    (YIXIN, None),
    (include_str!("samples/renjuportal-link.txt"), Some(Rule::Renju)),
    (include_str!("samples/renju-note-link.txt"), Some(Rule::Renju)),
    (include_str!("samples/587-link.txt"), Some(Rule::Renju)),
];

#[test]
fn every_format_gives_the_same_game_however_it_was_saved() {
    for (sample, rule) in SAMPLES {
        for text in [
            sample.to_owned(),
            sample.trim().to_owned(),
            sample.to_uppercase(),
            sample.to_lowercase(),
            sample.replace('\n', "\r"),
            format!("\u{feff}{}\u{1a}", sample.replace('\n', "\r\n")),
            format!("\n  {}", sample.replace('\n', " \t\n\n  ")),
        ] {
            assert_eq!((moves(&text).as_str(), read(&text).rule), (GAME, rule), "{text:?}");
        }
    }
}

#[test]
fn a_title_is_skipped_but_never_a_move() {
    let titles = [
        "决赛 (2024)",
        "[Club] final",
        "U18 final",
        "https://example.org/game/1",
        "2024-05-01",
        "Final\n=====",
    ];
    for sample in SAMPLES.map(|it| it.0).into_iter().chain([GAME, "h8\ni9\nj10\nh6\nf12"]) {
        for title in titles {
            assert_eq!(moves(&format!("{title}\n\n{sample}")), GAME, "{title} {sample}");
        }
    }
    for first in ["hh8", "8h", "z8", "н8", "Black: h8", "h8 and", "7,7"] {
        assert_refused(&[(&format!("{first}\ni9\nj10"), "line 1, ")]);
    }
    for sample in [SGF, PSQ, PLAYOK, RENJU_NET, C5, YIXIN, "gomocalc.com/#/h8i9j10h6f12"] {
        assert_refused(&[(&format!(";B[aa]\n{sample}"), "line 1, column 1: ")]);
        assert_refused(&[(&format!("1. a1 b2\n{sample}"), "several games")]);
    }
}

#[test]
fn a_record_that_marks_its_end_is_refused_wherever_it_is_cut() {
    let game = &RENJU_NET[RENJU_NET.find("<games>").unwrap()..];
    for sample in [SGF, PLAYOK, game].map(str::trim) {
        for (end, _) in sample.char_indices().skip(2) {
            assert_refused(&[(&sample[..end], "cut off")]);
        }
    }
    assert_refused(&[
        ("Piskvorky 15x15, 11", "cut off"),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n9,", "line 3, column 1: the record is cut off"),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n9,1", "line 3, column 1: the record is cut off"),
    ]);
}

#[test]
fn several_games_are_refused_at_the_second() {
    for sample in [SGF, PSQ, PLAYOK, "<game><move>h8</move></game>\n", SAMPLES[4].0] {
        let line = sample.lines().count() + 1;
        let words = format!("line {line}, column 1: the record holds several games");
        assert_refused(&[(&sample.repeat(2), &words)]);
        assert_refused(&[(&sample.repeat(2).replace('\n', "\r\n"), &words)]);
    }
    assert_refused(&[("1. h8 i9 1-0\n1. a1 0-1", "several games")]);
    for (first, second) in [(PSQ, SGF), (SGF, PSQ), (RENJU_NET, SGF), (SAMPLES[5].0, SGF)] {
        assert_refused(&[(&format!("{first}\n{second}"), "several games")]);
    }
    assert_eq!(moves(&format!("(;C[see\n{PSQ}];B[hh])\nhttps://example.org")), "h8");
}

#[test]
fn move_numbers_show_a_gap_or_a_second_game() {
    for text in [
        "1. h8 2. i9 3. j10 4. h6 5. f12",
        "1. h8 1... i9 2. j10 2... h6 3. f12",
        "1. h8 i9 j10 h6\n5. f12",
        "2024.\n1. h8 i9 2. j10 h6 3. f12",
    ] {
        assert_eq!(moves(text), GAME);
    }
    assert_refused(&[
        ("1. h8 i9 2. j10 h6\n1. g7 g6", "line 2, column 1: the record holds several games"),
        ("1. h8 i9 1. g7 g6", "several games"),
        ("1. h8 i9 2. j10 h6 4. a1", "column 20: moves are missing between the numbers 2 and 4"),
        ("1. h8 2. i9 4. a1", "moves are missing"),
        ("5. e9 f8 6. d8 c5 0-1", "missing at the start, before the number 5"),
        ("Final\n2) e9\n3) f8", "missing at the start"),
        ("1... i9 2. j10 h6", "missing at the start"),
        ("[GameType \"61,15\"]\n3. e9 f8 1-0", "missing at the start"),
        ("f8 6. d8 c5", "between the numbers 1 and 6"),
    ]);
}

#[test]
fn the_size_given_serves_only_where_none_is_stated() {
    let size = Size::new(20).unwrap();
    for (text, side, last) in [
        ("https://gomocalc.com/#/t20", 20, "t20"),
        ("(;B[tt])", 20, "t1"),
        ("(;SZ[9];B[aa])", 9, "a9"),
        ("Piskvorky 22x22, 0:0, 1\n22,1,0\n0", 22, "v22"),
        ("[GameType \"61,19\"] 1. s19 *", 19, "s19"),
    ] {
        let record = Record::read(text, size).unwrap();
        assert_eq!((record.size.get(), names(&record.moves, record.size).as_str()), (side, last));
    }
}

#[test]
fn long_or_deep_text_is_refused_in_few_words() {
    let long = |start: &str, unit: &str| format!("{start}{}", unit.repeat(100_000));
    assert_refused(&[
        (&long("", "(;"), "cut off"),
        (&"<a>".repeat(50_000), "cut off"),
        (&long("", "<a/>"), "longer than any game"),
        (&(long("<a></", "é") + ">"), "tags match"),
        (&(long("(;B[", "é") + "])"), "two letters"),
        (&long("Piskvorky 1", "5"), "must be a square"),
        (&long("", "h8"), "longer than any game"),
        (&long("Piskvorky 15x15\n", "8,8\n"), "longer than any game"),
        (&(long("(;", "B[hh]W[hh]") + ")"), "longer than any game"),
        (&long("playok.com/p/?g=", "é"), "longer than any game"),
        (&format!("playok.com/p/?g={}", "é".repeat(1000)), "another game"),
        (&long("", "é"), "starts no record"),
    ]);
}

#[test]
fn psq() {
    for body in ["8,8,0\n9,7,12\n0", "8, 8\n9, 7\n-1", "8,8,0\n9,7,-1", "8;8;0\n9;7;0\n-1;;"] {
        let text = format!("Piskvorky 15x15, 0:0, 1\n{body}");
        assert_eq!((moves(&text).as_str(), read(&text).rule), ("h8 i9", None));
    }
    let rule = |footer| read(&format!("Piskvorky 15x15, 0:0, 0\n8,8,0\n{footer}")).rule;
    assert_eq!(rule("renju.zip\n5star.zip\n0"), None);
    assert_eq!(rule("a.zip\nb.zip\n-1\n0,Standard1"), Some(Rule::Standard));
    for damaged in ["10", "1O,6,5", "a,6,5", "10,6,5 win"] {
        assert_refused(&[(&format!("Piskvorky 15x15, 0:0, 0\n8,8,0\n{damaged}"), "line 3, ")]);
    }
    assert_eq!(rule("-1\n1,non-renju"), None);
    assert_refused(&[
        ("Piskvorky 15x15, 0:0, 0 8,8,0 9,7,0", "line 1, column 1: expected a line like"),
        ("Piskvorky 15x15, 0:0, 0\nh8\ni9", "line 2, column 1: expected a move"),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n9 7 0\n0", "line 3, column 1: expected a move"),
        ("Piskvorky 20x15, 0:0, 0\n8,8,0", r#"not "20x15""#),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n0,7,0\n0", "line 3, column 1: move 2, 0,7,0, is off"),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\n9,x,0\n0", "line 3, column 1: expected a move"),
        ("Piskvorky 15x15, 0:0, 0\n8,8,0\noops\n9,9,0", "line 3, column 1: expected a move"),
    ]);
}

#[test]
fn playok_and_plain_moves() {
    assert_eq!(moves(&PLAYOK.replace('\n', " ")), GAME);
    assert_eq!(moves("1. h8 i9 2. j10 h6 3. f12 -- 4. white -- 1/2-1/2"), GAME);
    for late in [
        "[GameType \"60,15\"] h8 i9 j10 h6 g7 g6 -- a1 1-0",
        "1. h8 i9 2. j10 white 3. -- h6 4. g7 g6 5. -- a1",
        "playok.com/p/?g=gm+h8i9j10h6g7g6--a1",
    ] {
        assert_eq!(moves(late), "h8 i9 j10 h6 g7 g6 a1");
    }
    assert_eq!(moves("h8 -- i9_j10"), "h8 pass i9 j10");
    assert_eq!(moves("ｈ８，Ｉ９、j10-h6f12"), GAME);
    assert_refused(&[
        ("[Event \"?\"]\n1. d4 d5 2. Bf4 *", "line 2, column 13: the record is of another game"),
        ("[Event \"?\"]\n1. d4 d5 2. c4 1-0", "another game"),
        ("[GameType \"21\"]\n1. 32-28 1-0", "another game"),
        ("[GameType \"61,15\"]\n1. h8 p1 1-0", "line 2, column 7: move 2: p1 is off"),
        ("white h8 black i9", "starts no record"),
        ("h8 then i9", r#"move 2: "then" is not a point"#),
        ("\u{feff} \n", "no game"),
        ("2024.", "no game"),
    ]);
}

#[test]
fn renju_net() {
    assert_eq!(moves("<game><move><![CDATA[h8]]>&#32;i9</move></game>"), "h8 i9");
    assert_eq!(moves("<game><move/></game>"), "");
    assert_eq!(read("<game rule='11'><move/></game>").rule, Some(Rule::Standard));
    assert_eq!(moves("<game><move>h8 i9 j10 -- a1</move></game>"), "h8 i9 j10 pass a1");
    assert_refused(&[
        ("<html><move>h8</move></html>", "a <game> with a <move>"),
        ("<game><move>h8 &more;</move></game>", "column 16: expected moves"),
        ("<game><move>h8 <b>i9</b></move></game>", "column 16: expected moves"),
        ("<game><move>h8 i9 z1</move></game>", "move 3: z1 is off"),
    ]);
}

#[test]
fn c5_and_yixin() {
    for text in
        ["{{C5}[a][b];B(H,8)MARK[1];W(I,9);}", "{C5;B(H,8) ; W( I , 9 )}", "15\n15\n2\n7 7\n6  8"]
    {
        assert_eq!(moves(text), "h8 i9");
    }
    for (end, _) in C5.trim().char_indices().skip(5) {
        assert_refused(&[(&C5[..end], "cut off")]);
    }
    assert_refused(&[
        ("{[C5];B(H,8);B(I,9)}", "move 2 is black's"),
        ("{[C5];B(H,8);W(P,9)}", "move 2: p9 is off"),
        ("{[C5];B(H,8);X(I,9)}", "expected a move"),
        ("15\n15\n3\n7 7\n6 8", "cut off"),
        ("15\n15\n1\n7 7\n6 8", "line 5, column 1: expected the end"),
        ("15\n15\n1\n7 15", "move 1, 7 15, is off"),
        ("15\n20\n0", "must be a square"),
    ]);
}
