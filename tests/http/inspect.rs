//! `/v1/inspect`.

use serde_json::{Value, json};

use crate::support::{Api, INSPECT};

fn inspect(position: Value) -> Value {
    Api::new().post(INSPECT, json!({"position": position})).ok()
}

/// The lists of Black's threats that have this point.
fn black_makes(rule: &str, black: &str, point: &str) -> Vec<String> {
    let reply = inspect(json!({"rule": rule, "black": black, "to_move": "white"}));
    let lists = reply["threats"]["black"].as_object().unwrap().iter();
    let with_point = lists.filter(|(_, list)| list.as_array().unwrap().contains(&json!(point)));
    with_point.map(|(shape, _)| shape.clone()).collect()
}

#[test]
fn describes_a_position() {
    let reply = inspect(json!({"size": 7, "black": "c4 d4", "white": "a7 b7", "moves": "e4 c7"}));
    let expected = json!({
        "rule": "freestyle", "size": 7, "status": "ongoing", "winner": null, "to_move": "black",
        "moves": ["e4", "c7"], "black": ["c4", "d4", "e4"], "white": ["a7", "b7", "c7"],
        "winning_line": [], "warnings": [],
        "warning_reasons": [], "must_pass": false, "forbidden": [],
        "threats": {
            "black": {"five": [], "open_four": ["b4", "f4"], "four": ["a4", "g4"], "open_three": []},
            "white": {"five": [], "open_four": [], "four": ["d7", "e7"], "open_three": []}
        },
        "board": ["ooo....", ".......", ".......", "..xxx..", ".......", ".......", "......."],
        "can_win": {"black": true, "white": true}, "opening": null
    });
    assert_eq!(reply, expected);
}

#[test]
fn says_how_a_game_ended() {
    let end = |position| {
        let reply = inspect(position);
        json!([reply["status"], reply["winner"], reply["winning_line"]])
    };
    let five = json!({"moves": "h8 a1 i8 a3 l8 a5 k8 a7 j8"});
    assert_eq!(end(five), json!(["won", "black", ["h8", "i8", "j8", "k8", "l8"]]));
    let foul = json!({"rule": "renju", "moves": "f8 a1 g8 a3 h9 a5 h10 a7 h8"});
    assert_eq!(end(foul), json!(["won", "white", []]));
    let full = json!({"board": ["xxoox", "ooxxo", "xxoox", "ooxxo", "xxoox"]});
    assert_eq!(end(full), json!(["drawn", null, []]));
}

#[test]
fn gives_each_forbidden_point_its_reason() {
    for (black, reason) in [
        ("e8 f8 g8 i8 j8", "overline"),
        ("e8 f8 g8 h9 h10 h11", "double_four"),
        ("f8 g8 h9 h10", "double_three"),
    ] {
        let under = |rule| inspect(json!({"rule": rule, "black": black, "to_move": "white"}));
        let h8 = json!({"point": "h8", "x": 7, "y": 7, "reason": reason});
        assert_eq!(under("renju")["forbidden"], json!([h8]));
        assert_eq!(under("standard")["forbidden"], json!([]));
        assert!(black_makes("renju", black, "h8").is_empty());
    }
}

#[test]
fn a_point_is_listed_for_each_shape_unless_it_wins() {
    assert_eq!(black_makes("renju", "d8 f8 g8 h9 h10", "h8"), ["four", "open_three"]);
    assert_eq!(black_makes("renju", "d8 e8 f8 g8 h9 h10", "h8"), ["five"]);
}

#[test]
fn a_three_whose_open_four_is_forbidden_is_no_threat() {
    // With j8, the row f8 g8 h8 i8 j8 reads `.xx.x`, and i8 would be a four on its column too.
    let black = "g8 h8 i9 i10 i11";
    assert_eq!(black_makes("standard", black, "j8"), ["open_three"]);
    assert!(black_makes("renju", black, "j8").is_empty());
    assert_eq!(black_makes("renju", black, "e8"), ["open_three"]);
}

#[test]
fn says_who_has_room_for_a_five() {
    let can_win = |top| {
        let board = [top, "ooxxo", "xxoox", "ooxxo", "xxoox"];
        inspect(json!({"board": board, "to_move": "white"}))["can_win"].take()
    };
    assert_eq!(can_win("xx..x"), json!({"black": true, "white": false}));
    assert_eq!(can_win("xxo.x"), json!({"black": false, "white": false}));
}

#[test]
fn names_the_opening_that_a_game_begins_with() {
    let opening = |position| inspect(position)["opening"].take();
    let kagetsu = json!({"code": "D4", "name": "Kagetsu"});
    assert_eq!(opening(json!({"rule": "renju", "moves": "h8 h9 i9"})), kagetsu);
    assert_eq!(opening(json!({"moves": "h8 g8 g7 a1 pass"})), kagetsu);
    assert_eq!(opening(json!({"moves": "h8 g7 j10"})), json!({"code": "I13", "name": "Suisei"}));
    for position in [
        json!({"moves": "h8 h9"}),
        json!({"moves": "h9 h8 i9"}),
        json!({"moves": "h8 pass h9 i9"}),
        json!({"moves": "h8 h9 i9", "size": 16}),
        json!({"moves": "h8 h9 i9", "black": "a1", "white": "a2"}),
    ] {
        assert_eq!(opening(position), Value::Null);
    }
}
