//! Links that hold a game.

use wuzi::unstable::notation::Warning;
use wuzi::{Color, Point};

use crate::formats::GAME;
use crate::{assert_refused, moves, outline, read, with_tree};

#[test]
fn a_link_is_known_by_its_shape_on_any_host() {
    for link in [
        include_str!("samples/playok-base64-link.txt"),
        "<http://playok.com/p/?x=1&g=gm%2Bh8i9j10h6f12>",
        "www.playok.com/p/?g=gm h8i9j10h6f12",
        "https://gomocalc.com/?from=chat#/h8%20i9j1\n0h6f12/",
        "look at https://www.gomocalc.com/#/h8i9j10h6f12 and tell me by 5",
        "My game (gomocalc.com/#/h8i9j10h6f12).\nThanks",
        "请看https://www.gomocalc.com/#/h8i9j10h6f12，谢谢",
        "renjuportal.com/board/?mv=7786957953&x=1",
        "https://v1.renjuportal.example/board/?mv=7786957953",
        "gomocalc.github.io/#/h8i9j10h6f12",
        "http://localhost:8080/calc/#/h8i9j10h6f12",
    ] {
        assert_eq!(moves(link), GAME);
    }
    assert_refused(&[
        ("https://www.playok.com/p/?g=gm123456#9", "never followed"),
        ("https://www.gomocalc.com/#/", "holds no moves"),
        ("https://example.org/rules#h2", "holds no moves"),
        ("https://www.gomocalc.com/#/about", "holds no moves"),
        ("https://www.playok.com/p/?g=rv+f5d6", "another game"),
        ("https://www.playok.com/p/?g=gm.W1Jlc", "cut off"),
        ("https://example.org/#/v2/games?move=3", "holds no moves"),
        ("see https://gomocalc.com/#/h8i9 and then j10", "is not a point"),
        ("renjuportal.com/board?mvs=778", "cut off"),
        ("renjuportal.com/board?mvs=77f0", "move 2, f0, is off"),
    ]);
}

#[test]
fn renju_note_has_setup_stones_and_may_let_white_begin() {
    assert_eq!(moves("renju-note.com/#gid:7,g%3AH8I9%2Cc:1,p:A1"), "h8 i9");
    assert_eq!(moves("renju-note.com/#g:H8I9,o:i"), "pass h8 i9");
    for (options, last) in [("", Color::Black), (",o:i", Color::White)] {
        let game =
            read(&format!("renju-note.com/#g:H8{options},b:A15B15,w:C15")).position().unwrap();
        let at = |x, y| Point::new(x, y).unwrap();
        let setup = [(at(0, 0), Color::Black), (at(1, 0), Color::Black), (at(2, 0), Color::White)];
        assert!(game.stones().eq(setup.into_iter().chain([(at(7, 7), last)])));
    }
    assert_eq!(read("renju-note.com/#b:A15").position().unwrap().to_move(), Color::Black);
    assert_refused(&[
        ("renju-note.com/#gid:7", "holds no moves"),
        ("renju-note.com/#g:H8P9", "p9 is off"),
        ("renju-note.com/#b:A1,w:A1", "other colour"),
    ]);
}

#[test]
fn a_587_link_is_a_tree_whose_rows_count_from_the_bottom() {
    let link =
        "https://587.renju.org.tw/5.php?move=1%u4E94!1HH^12a%0Ab|IGA!3IG!0JJ!2AA!100!4BA&num=0";
    for link in [link.to_owned(), link.replace('|', "!!!!").replace('^', "!!!").replace('%', "!!")]
    {
        let record = with_tree(link);
        let tree =
            ["0 root GN[五]", "1 h8 C[a\nb]LB[ii:A]", "2 i7", "3 j10", "2 a1", "2 pass", "3 b1"];
        assert_eq!(outline(&record), tree);
        assert_eq!((record.moves.len(), record.warnings), (3, vec![Warning::LinkShowsVariation]));
    }
    assert_eq!(moves("5.php?move=1!4SS&boardsize=19"), "s19");
    assert_refused(&[
        ("5.php?move=1!1HH!1IG", "cut off"),
        ("5.php?move=1!0HH!0IG", "damaged"),
        ("5.php?move=1!1HH!0I", "expected a node"),
        ("5.php?move=1!0HP", "HP is off"),
    ]);
}
