//! `record` and `ply`, and how they go with the other fields of a position.

use serde_json::{Value, json};

use crate::support::{ANALYZE, Api, INSPECT};

const GAME: &str = "(;SZ[9]RU[Renju];B[ee];W[fd];B[gc])";
const PUZZLE: &str = "(;AB[hh][ih][jh]AW[gh];W[kh];B[ii])";
const OUT_OF_TURN: &str = "(;B[hh];W[ig];W[aa])";
/// Black's sixth move makes six in a row, and the game goes on.
const OVERLINE: &str = "a8 a1 b8 a3 c8 a5 e8 c1 f8 c3 d8 c5";

#[test]
fn a_record_gives_the_position() {
    let api = Api::new();
    for (position, expected) in [
        (json!({"record": GAME}), json!({"size": 9, "rule": "renju", "moves": ["e5", "f6", "g7"]})),
        (json!({"record": GAME, "rule": "standard", "size": 9}), json!({"rule": "standard"})),
        (json!({"record": GAME, "ply": 0}), json!({"moves": [], "to_move": "black"})),
        (json!({"record": GAME, "ply": 3, "to_move": "white"}), json!({"black": ["e5", "g7"]})),
        (json!({"record": GAME, "ply": 1, "moves": "a9"}), json!({"moves": ["e5", "a9"]})),
        (json!({"record": "t20", "size": 20}), json!({"size": 20, "rule": "freestyle"})),
        (json!({"record": PUZZLE, "ply": 0}), json!({"white": ["g8"], "to_move": "white"})),
        (json!({"record": PUZZLE, "moves": "a1"}), json!({"to_move": "black"})),
        (json!({"record": "(;AB[aa][cc])", "to_move": "black"}), json!({"to_move": "black"})),
        (json!({"record": OUT_OF_TURN, "ply": 2}), json!({"moves": ["h8", "i9"]})),
        (json!({"record": OVERLINE, "ply": 11}), json!({"winner": "black"})),
        (json!({"record": OVERLINE, "rule": "standard"}), json!({"status": "ongoing"})),
        (json!({"record": "(;B[hh];W[])", "moves": "pass"}), json!({"status": "drawn"})),
        (
            json!({"record": "(;B[hh])(;B[aa])", "game": 2}),
            json!({"moves": ["a15"], "warnings": []}),
        ),
        (json!({"record_base64": "aDgg\naTk"}), json!({"moves": ["h8", "i9"]})),
        (json!({"record": "(;RU[x])", "rule": "caro"}), json!({"warnings": []})),
        (json!({"moves": "h8 i9 j10", "ply": 2, "record": null}), json!({"moves": ["h8", "i9"]})),
    ] {
        let reply = api.post(INSPECT, json!({"position": position})).ok();
        for (field, value) in expected.as_object().unwrap() {
            assert_eq!(&reply[field], value, "{position}");
        }
    }
}

#[test]
fn a_record_is_analysed() {
    let position = json!({"record": "h8 a1 i8 g8 j8 a3 k8 a5 l8", "ply": 8});
    let reply = Api::new().post(ANALYZE, json!({"position": position, "search": {"depth": 1}}));
    assert_eq!(reply.ok()["best_move"]["point"], "l8");
}

#[track_caller]
fn assert_refused(code: &str, cases: &[(Value, &str, &str)]) {
    let api = Api::new();
    for (position, field, words) in cases {
        let reply = api.post(INSPECT, json!({"position": position}));
        reply.assert_problem(422, code, Some(&format!("/position/{field}")), words);
    }
}

#[test]
fn a_bad_record_is_blamed() {
    let cases = [
        (json!({"record": ""}), "record", "no game"),
        (json!({"record": "(;B[hh]\n;W[i", "ply": 1}), "record", "line 2, column 2"),
        (json!({"record": "h8 i9 h8", "moves": "a1"}), "record", "move 3, h8, is on an occupied"),
        (json!({"record": OVERLINE}), "record", "under the freestyle rule"),
        (json!({"record": OUT_OF_TURN}), "record", "ply 2 gives"),
        (json!({"record": OUT_OF_TURN, "ply": 3}), "record", "move 3 is white's"),
        (
            json!({"record": "f8 a1 g8 a3 h9 a5 h10 a7 h8 b1", "rule": "renju"}),
            "record",
            "move 9, h8, is a foul (a double three) under the renju rule. If nobody claimed it, ply 9",
        ),
        (json!({"record_base64": "KDtCW2ho"}), "record_base64", "cut off"),
        (json!({"record": GAME.repeat(2)}), "record", "2 in all"),
        (json!({"record": "(;AB[aa:ae]AW[ca:ce])"}), "record", "both sides have a five"),
    ];
    assert_refused("invalid_record", &cases);
}

#[test]
fn a_field_that_disagrees_with_the_record_is_blamed() {
    let board = ["....."; 5];
    let cases = [
        (json!({"record": GAME, "board": board}), "record", "not both"),
        (json!({"record": GAME, "white": []}), "record", "not both"),
        (json!({"record": GAME, "record_base64": "aDg="}), "record_base64", "not both"),
        (json!({"record_base64": "(;B[hh])"}), "record_base64", "not Base64"),
        (json!({"record": GAME, "game": 2}), "game", "from 1 to 1"),
        (json!({"moves": "h8", "game": 1}), "game", "needs a record"),
        (json!({"record": ["h8"]}), "record", "must be a string"),
        (json!({"record": GAME, "size": 15}), "size", "the record's is 9"),
        (json!({"record": GAME, "ply": 4, "moves": "a1"}), "ply", "at ply 3"),
        (json!({"moves": "h8", "ply": 1e30}), "ply", "at ply 1"),
        (json!({"record": GAME, "ply": -1}), "ply", "not -1"),
    ];
    assert_refused("invalid_field", &cases);
    let cases = [
        (json!({"record": GAME, "moves": ["a1", "e5"]}), "moves/1", "move 5, e5, is on an"),
        (json!({"record": GAME, "moves": "j1"}), "moves", "off the 9×9 board"),
        (json!({"record": GAME, "to_move": "black"}), "to_move", "white's turn"),
        (json!({"record": PUZZLE, "to_move": "black"}), "to_move", "white's turn"),
        (json!({"record": "(;AB[aa][cc])"}), "to_move", "must be given"),
    ];
    assert_refused("invalid_position", &cases);
}

#[test]
fn every_reply_has_the_warnings() {
    let warnings =
        json!([r#"The record's rule, "x", is not one that is known, so freestyle is assumed."#]);
    for route in ["inspect", "evaluate", "analyze", "solve", "defences", "review", "swap2"] {
        let mut request = json!({"position": {"record": "(;RU[x];B[hh];W[ig];B[aa])"}});
        if !["inspect", "evaluate"].contains(&route) {
            request["search"] = json!({"time_ms": 1});
        }
        assert_eq!(
            Api::new().post(&format!("/v1/{route}"), request).ok()["warnings"],
            warnings,
            "{route}"
        );
    }
}

#[test]
fn a_tree_and_an_export_keep_the_variations_of_a_whole_record() {
    let record = "(;PB[A];B[hh]C[one](;W[ig])(;W[hg]BM[1]))";
    let inspect = |position| {
        Api::new().post(INSPECT, json!({"position": position, "tree": true, "export": "SGF"})).ok()
    };
    let whole = inspect(json!({"record": record}));
    let tree = json!([
        {"parent": null, "move": null}, {"parent": 0, "move": "h8", "comment": "one"},
        {"parent": 1, "move": "i9"}, {"parent": 1, "move": "h9", "mark": "bad"}
    ]);
    assert_eq!([&whole["tree"], &inspect(json!({"record": whole["sgf"]}))["tree"]], [&tree; 2]);
    let other = inspect(json!({"record": record, "ply": 1, "moves": "a1"}));
    assert_eq!(other["sgf"], "(;FF[4]GM[4]CA[UTF-8]SZ[15]RU[Freestyle]PB[A];B[hh]C[one];W[ao])\n");
    assert_eq!(inspect(json!({"moves": "pass"}))["tree"][1], json!({"parent": 0, "move": "pass"}));
}

#[test]
fn a_tree_comes_with_the_players_and_the_opening_plies() {
    let inspect = |record| {
        let reply = Api::new().post(INSPECT, json!({"position": {"record": record}, "tree": true}));
        let reply = reply.ok();
        json!([reply["players"], reply["opening_plies"]])
    };
    let named = json!([{"black": "A", "white": null}, 5]);
    assert_eq!(inspect("(;PB[A]RU[Soosyrv-8];B[hh])"), named);
    assert_eq!(inspect("h8 i9"), json!([{"black": null, "white": null}, 0]));
}
