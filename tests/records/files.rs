//! Files of several games, and what is assumed of them.

use wuzi::Rule;
use wuzi::unstable::notation::Record;

use crate::formats::{GAME, SAMPLES};
use crate::{assert_refused, game, moves, read};

#[test]
fn each_game_of_a_file_can_be_chosen_and_they_are_counted() {
    let numbered = "1. h8 i9 2. j10 h6\n3. f12 1-0\n";
    let samples = SAMPLES.iter().map(|it| it.0);
    for sample in samples.chain([numbered]) {
        let file = sample.repeat(3);
        assert_refused(&[(&file, "several games, 3 in all")]);
        assert_eq!(
            [1, 2, 3].map(|number| game(&file, number)),
            [GAME; 3].map(|it| Ok(it.to_owned())),
            "{file}"
        );
        let texts = Record::split(file.as_bytes(), Default::default());
        assert_eq!(Vec::from_iter(texts.iter().map(|text| moves(text))), [GAME; 3]);
        assert_eq!(game(sample, 1).as_deref(), Ok(GAME));
        assert!(game(&file, 4).unwrap_err().contains("from 1 to 3"));
        assert!(game(sample, 0).unwrap_err().contains("from 1 to 1"));
    }
    let mixed = "Round 1\n(;C[(;B[aa\\])];B[hh])(;B[ii])\nRound 2\n{[C5];B(A,1)}\n(;B[h8])";
    assert_eq!([1, 2, 3].map(|number| game(mixed, number).unwrap()), ["h8", "i7", "a1"]);
    assert!(game(mixed, 4).unwrap_err().starts_with("line 5, column 3: "));
}

#[test]
fn titles_between_games_hide_none_of_them() {
    for games in [
        ["(;B[hh])", "(;B[ig])", "(;B[jf])"],
        ["{[C5];B(H,8)MARK[1]}", "{C5;B(I,9);}", "{[C5];B(J,10)}"],
        ["gomocalc.com/#/h8", "https://renjuportal.com/board?mvs=86", "gomocalc.com/#/j10"],
        ["\n15\n15\n1\n7 7", "\n15\n15\n1\n6 8", "\n15\n15\n1\n5 9"],
    ] {
        for title in ["\nGame 2: ", "\n第二局：", "\n[Round 2]\n", " , "] {
            let file = games.join(title);
            if title == " , " && file.starts_with('\n') {
                continue;
            }
            assert_refused(&[(&file, "3 in all")]);
            assert_eq!(
                [1, 2, 3].map(|number| game(&file, number).unwrap()),
                ["h8", "i9", "j10"],
                "{file}"
            );
        }
    }
}

#[test]
fn what_is_assumed_is_said() {
    for (text, rule, words) in [
        ("(;RU[House rules];B[hh])", None, r#""House rules""#),
        ("(;GN[A-B : new rule];B[hh])", None, r#""new rule""#),
        ("<game rule='30'><move>h8</move></game>", Some(Rule::Renju), r#""30""#),
        ("renjuportal.com/board?mvs=7786\nabcd", Some(Rule::Renju), "several lines"),
        ("h8 i9 j10 -- h6 1-0 black wins", None, "after move 3 is read as a swap"),
    ] {
        let Record { rule: read_as, doubt, warnings, .. } = read(text);
        let warnings = doubt.map(|it| it.assuming(Rule::Renju)).into_iter().chain(warnings);
        let said = String::from_iter(warnings.map(|it| it.to_string()));
        assert!(read_as == rule && said.contains(words), "{text}: {said}");
    }
    for (sample, _) in SAMPLES {
        assert_eq!((read(sample).doubt, read(sample).warnings), (None, vec![]), "{sample}");
    }
}
