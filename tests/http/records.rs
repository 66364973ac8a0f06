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
        (json!({"record": GAME, "encoding": "gbk"}), "encoding", "needs record_base64"),
        (json!({"record_base64": "aDg=", "encoding": "x"}), "encoding", "WHATWG label"),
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
    let record = "(;PB[A]RE[W+R];B[hh]C[one](;W[ig])(;W[hg]BM[1]))";
    let inspect = |position| {
        Api::new().post(INSPECT, json!({"position": position, "tree": true, "export": "SGF"})).ok()
    };
    let whole = inspect(json!({"record": record}));
    let header = json!({"FF": ["4"], "GM": ["4"], "CA": ["UTF-8"], "SZ": ["15"], "RU": ["Freestyle"], "PB": ["A"], "RE": ["W+R"]});
    let tree = json!([
        {"parent": null, "move": null, "properties": header},
        {"parent": 0, "move": "h8", "comment": "one", "properties": {"C": ["one"]}},
        {"parent": 1, "move": "i9"},
        {"parent": 1, "move": "h9", "mark": "bad", "properties": {"BM": ["1"]}}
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

#[test]
fn a_packed_tree_has_each_note_once_and_no_limit_on_its_moves() {
    let inspect = |record: &str, form: &str| {
        Api::new().post(INSPECT, json!({"position": {"record": record}, form: true}))
    };
    let reply = inspect("(;PB[A];B[hh](;W[ig]TE[1])(;W[hg]TE[1];B[]))", "packed_tree").ok();
    let (packed, good) =
        (&reply["packed_tree"], json!({"mark": "good", "properties": {"TE": ["1"]}}));
    assert_eq!(
        [&packed["moves"], &packed["notes"][1]],
        [&json!(":0 h8 i9:1 )h9:1 pass ))))"), &good]
    );
    assert_eq!([&packed["notes"][0]["properties"]["PB"][0], &reply["players"]["black"]], ["A"; 2]);

    let wide = format!("(;B[hh]{})", "(;W[aa])".repeat(100_000));
    let moves = format!(":0 h8 {}))", "a15 )".repeat(100_000));
    assert!(inspect(&wide, "packed_tree").ok()["packed_tree"]["moves"] == moves);
    inspect(&wide, "tree").assert_problem(422, "invalid_record", Some("/tree"), "packed_tree");
}

#[test]
fn bytes_are_read_in_the_encoding_that_is_given() {
    // (;PB[李娜]) in GBK.
    let position = json!({"record_base64": "KDtQQlvA7sTIXSk=", "encoding": "GB2312"});
    let reply = Api::new().post(INSPECT, json!({"position": position, "tree": true})).ok();
    assert_eq!([&reply["players"]["black"], &reply["warnings"]], [&json!("李娜"), &json!([])]);
}

#[test]
fn a_review_is_written_into_the_record_s_own_tree() {
    let record =
        "(;DT[2024];B[hh];W[aa];B[ih];W[ac];B[jh];W[gh];B[kh];W[ae];B[oo]C[Mine]TE[1](;)(;W[lh]))";
    let request = json!({"position": {"record": record}, "search": {"depth": 2}, "export": "sgf", "opening_plies": 8});
    let sgf = Api::new().post("/v1/review", request).ok()["sgf"].take();
    let again = Api::new().post(INSPECT, json!({"position": {"record": sgf}, "tree": true})).ok();
    let tree = &again["tree"];
    assert_eq!(
        [&again["opening_plies"], &tree[0]["properties"]["DT"][0]],
        [&json!(8), &json!("2024")]
    );
    assert!(tree[9]["comment"].as_str().unwrap().starts_with("Mine\n"), "{sgf}");
    assert!(tree[9]["properties"]["TE"].is_null() && again["moves"][9].is_null(), "{sgf}");
    let step = |index: usize| json!([tree[index]["parent"], tree[index]["move"]]);
    assert_eq!([step(10), step(11)], [json!([9, "l8"]), json!([8, "l8"])], "{sgf}");
}

#[test]
fn a_problem_and_a_warning_have_a_reason_and_its_params() {
    let api = Api::new();
    let foul = "f8 a1 g8 a3 h9 a5 h10 a7 h8 b1";
    for (position, reason, params) in [
        (json!({"moves": "h8 i9 h8"}), "occupied", json!({"ply": 3, "point": "h8"})),
        (json!({"record": "h8 i9 h8"}), "occupied", json!({"ply": 3, "point": "h8"})),
        (
            json!({"record": foul, "rule": "renju"}),
            "after_a_foul",
            json!({"ply": 10, "point": "b1", "foul_point": "h8", "foul": "double_three"}),
        ),
        (json!({"moves": ["z1"]}), "off_board", json!({"point": "z1", "size": 15})),
        (
            json!({"record": "h8\n i9 z1"}),
            "off_board",
            json!({"point": "z1", "size": 15, "line": 2, "column": 5}),
        ),
        (
            json!({"record": OUT_OF_TURN}),
            "out_of_turn",
            json!({"ply": 3, "side": "white", "line": 1, "column": 15}),
        ),
        (json!({"record": "(;)(;)"}), "several_games", json!({"count": 2, "line": 1, "column": 4})),
        (json!({"record": "(;)", "game": 3}), "no_such_game", json!({"game": 3, "count": 1})),
        (json!({"record": ""}), "empty_record", json!({})),
        (
            json!({"record": "h8", "white": []}),
            "conflicting_fields",
            json!({"field": "record", "other": "white"}),
        ),
        (json!({"size": "big"}), "wrong_type", json!({"field": "position.size"})),
        (json!({"rule": "go"}), "bad_value", json!({"field": "position.rule"})),
    ] {
        let reply = api.post(INSPECT, json!({"position": position}));
        let problem: Value = serde_json::from_str(reply.text()).unwrap();
        assert_eq!(
            [&problem["reason"], &problem["params"]],
            [&json!(reason), &params],
            "{position}"
        );
    }
    let reply = api.post(INSPECT, json!({"position": {"record": "(;RU[x])"}})).ok();
    let params = json!({"name": "x", "rule": "freestyle"});
    assert_eq!(reply["warning_reasons"], json!([{"reason": "rule_unknown", "params": params}]));
}
