//! Plain moves on several lines: one game, or a game on each.

use wuzi::unstable::notation::Warning;

use crate::{assert_refused, game, moves, read};

#[test]
fn a_list_of_games_is_counted_and_each_can_be_chosen() {
    for games in [
        ["h8 i9 j8 i8 i7 h6", "h8 h9 i9 g7 j10", "h8 h9"],
        ["h8 i9 j8", "g7 j8 i9", "h7 j9 i8"],
        ["h8 i9 j8", "b2 c3 b4", "m13 n12 l12"],
    ] {
        let [one, two, three] = games;
        for file in [
            games.join("\n"),
            games.join("\r\n\r\n").replace(' ', ""),
            games.join(" 1-0\n").to_uppercase(),
            format!("Openings\n{one}\n{two}\n\nRound two\n{three}\n"),
            games.map(|it| it.replacen(' ', "\n", 1)).join("\n\n"),
            format!("Game one\n1. {one}\nGame two\n1. {two}\nGame three\n1) {three}"),
        ] {
            assert_refused(&[(&file, "several games, 3 in all")]);
            assert_eq!([1, 2, 3].map(|number| game(&file, number).unwrap()), games, "{file}");
        }
    }
    assert_eq!(game("1. h8 i9 j8\n2. h8 h9 i9\n", 2).unwrap(), "h8 h9 i9");
    assert_eq!(game("h8 i9 *\nj8 i8 *", 2).unwrap(), "j8 i8");
    assert!(game("h8 i9\nh8 h9\nh8 z9", 3).unwrap_err().starts_with("line 3, column 4: "));
}

#[test]
fn one_game_stays_one_however_it_is_wrapped() {
    let whole = "h8 i9 j8 i8 i7 h6 g9 j6 k7 j7 l6 k8";
    let names = Vec::from_iter(whole.split(' '));
    for width in 1..names.len() {
        for line_end in ["\n", "\r\n", "\n\n"] {
            let lines = Vec::from_iter(names.chunks(width).map(|line| line.join(" ")));
            assert_eq!(moves(&lines.join(line_end)), whole, "{lines:?}");
        }
    }
    assert_eq!(read("h8 i9 j8\ni8 i7 h6").warnings, [Warning::LinesJoined { count: 2 }]);
    for text in ["h8 i9\nj8 i8", "1. h8\n1. i9\n2. j8\n2. i8", "1. h8 i9 2. j8\ni8"] {
        assert_eq!((moves(text).as_str(), read(text).warnings), ("h8 i9 j8 i8", vec![]));
    }
    let slip = read("h8 i9\nj8 i8\ni9 h6").position().unwrap_err();
    assert_eq!(slip.to_string(), "move 5, i9, is on an occupied point");
}
