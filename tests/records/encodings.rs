//! Files as bytes.

use encoding_rs::{BIG5, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8, WINDOWS_1251, WINDOWS_1252};
use wuzi::unstable::notation::{Choices, Record, Warning};

use crate::{names, outline, with_tree};

/// Each common encoding, and texts in it. The second byte of some characters is a `]` or a backslash.
pub fn texts() -> [(&'static Encoding, [&'static str; 3]); 7] {
    [
        (UTF_8, ["Zoë", "黑方 \u{1b}$B", "🙂"]),
        (GBK, ["李娜", "乗", "癩"]),
        (BIG5, ["許功蓋", "也", "黑方"]),
        (SHIFT_JIS, ["表", "能評", "ソ"]),
        (EUC_KR, ["홍길동", "흑", "백"]),
        (WINDOWS_1251, ["Иван", "я", "Анна"]),
        (WINDOWS_1252, ["André", "é", "Müller"]),
    ]
}

#[track_caller]
fn black(bytes: &[u8], encoding: Option<&'static Encoding>) -> (String, Vec<Warning>) {
    let record = Record::of_bytes(bytes, Choices { encoding, ..Choices::default() }).unwrap();
    assert_eq!(names(&record.moves, record.size), "h8 i9");
    (record.players[0].clone().unwrap(), record.warnings)
}

#[test]
fn the_encoding_that_is_stated_or_else_given_is_used() {
    for (encoding, names) in texts() {
        for (label, name) in names.map(|name| (encoding.name(), name)) {
            let expected = (name.to_owned(), vec![]);
            for stating in [
                format!("(;PB[{name}] ca [ {label} ];B[hh]C[{name}];W[ig])"),
                format!("{name} title\n(;C[not CA[Big5\\]]CA[{label}]PB[{name}];B[hh];W[ig])"),
                format!(
                    "<?xml version='1.0' encoding='{label}'?><game black='{name}'><move>h8 i9</move></game>"
                ),
            ] {
                assert_eq!(
                    black(&encoding.encode(&stating).0, Some(EUC_KR)),
                    expected,
                    "{stating}"
                );
            }
            for silent in
                [format!("(;PB[{name}];B[hh];W[ig])"), format!("{{[C5][{name}];B(H,8);W(I,9)}}")]
            {
                assert_eq!(
                    black(&encoding.encode(&silent).0, Some(encoding)),
                    expected,
                    "{silent}"
                );
            }
        }
    }
}

#[test]
fn a_byte_order_mark_outranks_what_is_stated() {
    let file = "\u{feff}(;CA[GBK]PB[李娜];B[hh];W[ig])";
    let utf_16 = Vec::from_iter(file.encode_utf16().flat_map(u16::to_le_bytes));
    for bytes in [file.as_bytes(), &utf_16, "(;CA[UTF-16]PB[李娜];B[hh];W[ig])".as_bytes()] {
        assert_eq!(black(bytes, None), ("李娜".to_owned(), vec![]));
    }
}

#[test]
fn a_guess_is_named_and_so_are_bytes_that_belie_the_statement() {
    let name = "中国五子棋代表队，这是一盘很精彩的对局";
    let late = format!("(;C[{}];B[hh]PB[{name}];W[ig])", "filler ".repeat(20_000));
    let guess = Warning::EncodingGuessed { encoding: "GBK" };
    assert_eq!(black(&GBK.encode(&late).0, None), (name.to_owned(), vec![guess]));
    assert_eq!(black(late.as_bytes(), None), (name.to_owned(), vec![]));
    let mismatch = Warning::EncodingMismatch { encoding: "UTF-8" };
    assert_eq!(black(b"(;CA[UTF-8]PB[\xe9];B[hh];W[ig])", None).1, [mismatch]);
}

#[test]
fn each_game_of_a_collection_has_its_own_encoding() {
    let games = [(GBK, "李娜"), (WINDOWS_1251, "Иван")];
    let file = games
        .map(|(it, name)| it.encode(&format!("(;CA[{}]PB[{name}])", it.name())).0.into_owned());
    for (game, (_, name)) in (1..).zip(games) {
        let record =
            Record::of_bytes(&file.concat(), Choices { game: Some(game), ..Choices::default() });
        assert_eq!(record.unwrap().players[0].as_deref(), Some(name));
    }
}

#[test]
fn a_move_that_a_comment_names_is_not_played() {
    assert_eq!(outline(&with_tree("(;B[hh]C[白应走 W[ii])")), ["0 root", r"1 h8 C[白应走 W\[ii]"]);
}
