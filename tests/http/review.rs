//! `/v1/review`.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{Api, Server};

/// White ignores an open three at ply 6, Black does not make the open four at 7, White blocks at 8.
pub const GAME: &str = "h8 h9 i8 g10 g8 a1 o15 f8";

fn review(position: Value, search: Value) -> Value {
    Api::new().post("/v1/review", json!({"position": position, "search": search})).ok()
}

fn column(review: &Value, field: &str) -> Vec<Value> {
    review["moves"].as_array().unwrap().iter().map(|it| it[field].clone()).collect()
}

#[test]
fn every_move_is_judged_from_its_mover_s_view() {
    let review = review(json!({"moves": GAME}), json!({"depth": 3}));
    assert_eq!(column(&review, "ply"), Vec::from_iter(1..=8));
    assert_eq!(column(&review, "side"), ["black", "white"].repeat(4));
    for (reviewed, name) in review["moves"].as_array().unwrap().iter().zip(GAME.split(' ')) {
        let [played, best] = ["played", "best"].map(|it| &reviewed[it]);
        let rate = |line: &Value| line["score"]["win_rate"].as_f64().unwrap();
        assert_eq!(played["move"]["point"], name);
        assert!((rate(best) - rate(played) - reviewed["loss"].as_f64().unwrap()).abs() < 0.001);
        assert_eq!(reviewed["verdict"] == "best", played == best);
    }
    assert_eq!(review["moves"][5]["played"]["score"]["mate"], -4);
    assert_eq!(review["moves"][6]["verdict"], "missed_win");
    assert_eq!(review["moves"][6]["best"]["score"]["mate"], 3);
    let black = &review["summary"]["black"];
    assert!(black["moves"] == 4 && black["missed_win"] == 1, "{black}");
    assert_eq!(review["stats"]["stopped_by"], "depth");
}

#[test]
fn the_stones_of_an_opening_rule_are_scored_but_not_judged() {
    let (moves, sgf) = ("h8 h9 j6 a1 o15 a3", ";B[hh];W[hg];B[jj];W[ao];B[oa];W[am])");
    let xml = format!(r#"<game rule="25"><move>{moves}</move></game>"#);
    for (position, asked, plies) in [
        (json!({"moves": moves}), None, 0),
        (json!({"moves": moves}), Some(5), 5),
        (json!({"record": format!("(;RU[Renju]{sgf}")}), None, 0),
        (json!({"record": format!("(;RU[Soosyrv-8]{sgf}")}), None, 5),
        (json!({"record": format!("(;RU[Gomoku - Swap 2]{sgf}")}), None, 5),
        (json!({"record": format!("(;RU[Taraguchi-10]{sgf}")}), Some(0), 0),
        (json!({"record": xml}), None, 5),
        (json!({"record": "h8 h9 j6 black a1 o15 a3"}), None, 3),
    ] {
        let request = json!({"position": position, "opening_plies": asked, "search": {"depth": 2}});
        let review = Api::new().post("/v1/review", &request).ok();
        let expected = Vec::from_iter((0..6).map(|index| index < plies));
        assert_eq!(column(&review, "in_opening"), expected, "{request}");
        assert_eq!(column(&review, "verdict")[..plies], vec!["good"; plies]);
        assert_eq!(column(&review, "loss")[..plies], vec![0.0; plies]);
        assert_eq!(review["moves"][3]["verdict"] != "good", plies < 4, "{request}");
        assert!(review["turning_point"].as_u64().is_none_or(|ply| ply as usize > plies));
    }
}

#[test]
fn an_export_has_each_error_marked_and_the_better_line_beside_it() {
    let request = json!({"position": {"moves": GAME}, "search": {"depth": 3}, "export": "sgf"});
    let review = Api::new().post("/v1/review", request).ok();
    let read = Api::new()
        .post("/v1/inspect", json!({"position": {"record": review["sgf"]}, "tree": true}))
        .ok();
    assert_eq!(read["moves"], json!(Vec::from_iter(GAME.split(' '))));
    let nodes = read["tree"].as_array().unwrap();
    let missed = nodes.iter().find(|node| node["move"] == "o15").unwrap();
    let best = &review["moves"][6]["best"]["pv"];
    assert!(
        missed["mark"] == "very_bad"
            && missed["comment"].as_str().unwrap().ends_with("wins in 3 plies.")
    );
    let beside = nodes.iter().rposition(|node| node["parent"] == missed["parent"]).unwrap();
    assert_eq!(
        &Value::from_iter(nodes[beside..][..3].iter().map(|node| node["move"].clone())),
        best
    );
}

#[test]
fn a_five_left_on_the_board_is_a_missed_win_however_good_the_rest() {
    let review = review(json!({"moves": "h8 a1 h9 a3 h10 a5 h11 h12 o15"}), json!({"depth": 4}));
    assert_eq!(review["moves"][8]["verdict"], "missed_win");
}

#[test]
fn a_foul_is_a_blunder_and_the_turning_point_and_setup_stones_are_not_reviewed() {
    let position =
        json!({"rule": "renju", "black": "f8 g8 h9 h10", "white": "a1 a3 a5", "moves": "o1 h8"});
    let review = review(position, json!({"depth": 2}));
    assert_eq!(column(&review, "side"), ["white", "black"]);
    let foul = &review["moves"][1];
    assert!(foul["played"]["score"]["win_rate"] == 0.0 && foul["verdict"] != "best", "{foul}");
    assert!(review["winner"] == "white" && review["turning_point"] == 2, "{review}");
}

#[test]
fn a_game_with_no_moves_has_an_empty_review() {
    let review = review(json!({}), json!(null));
    assert!(review["moves"] == json!([]) && review["turning_point"].is_null());
    assert_eq!(review["summary"]["white"]["mean_loss"], 0.0);
}

#[test]
fn with_no_time_every_move_still_has_a_verdict() {
    let moves = Vec::from_iter((0..200).map(|n| json!({"x": n % 20, "y": n / 20 * 2})));
    let review = review(json!({"size": 20, "moves": moves}), json!({"time_ms": 1}));
    assert_eq!(column(&review, "ply"), Vec::from_iter(1..=200));
    assert_eq!(review["stats"]["stopped_by"], "time");
}

#[test]
fn a_deterministic_review_repeats() {
    let api = Api::new();
    let ask =
        |search| api.post("/v1/review", json!({"position": {"moves": GAME}, "search": search}));
    let search = json!({"nodes": 500, "deterministic": true, "time_ms": 60_000});
    let first = ask(search.clone()).ok();
    ask(json!({"depth": 4})).ok();
    let again = ask(search).ok();
    assert!(first["moves"] == again["moves"] && first["stats"]["nodes"] == again["stats"]["nodes"]);
    let pointer = Some("/search/deterministic");
    ask(json!({"deterministic": true})).assert_problem(
        422,
        "invalid_field",
        pointer,
        "depth or nodes",
    );
}

#[test]
fn a_crowded_game_is_reviewed_whole_with_no_time_and_reports_the_time_that_it_took() {
    let row = |y| if matches!(y % 6, 4 | 5) { "x" } else { "." }.repeat(22);
    let moves = ["22", "1"].map(|row| Vec::from_iter(('a'..='t').map(|x| format!("{x}{row}"))));
    let position = json!({"rule": "renju", "board": Vec::from_iter((0..22).map(row)), "to_move": "black", "moves": moves.concat()});
    let server = Server::with(&[]);
    let body = json!({"position": position, "search": {"time_ms": 1}}).to_string();
    // The body comes late, so the time is up before the job is planned.
    let head = format!(
        "POST /v1/review HTTP/1.1\r\nHost: wuzi\r\nConnection: close\r\nExpect: 100-continue\r\nContent-Length: {}\r\n\r\n",
        body.len()
    );
    let mut stream = TcpStream::connect(("127.0.0.1", server.port.0)).unwrap();
    stream.write_all(head.as_bytes()).unwrap();
    stream.read_exact(&mut [0; "HTTP/1.1 100 Continue\r\n\r\n".len()]).unwrap();
    server.get("/healthz").ok();
    std::thread::sleep(Duration::from_millis(30));
    stream.write_all(body.as_bytes()).unwrap();

    let reply = io::read_to_string(stream).unwrap();
    let review: Value = serde_json::from_str(reply.split_once("\r\n\r\n").unwrap().1).unwrap();
    assert_eq!(column(&review, "depth"), [0; 40]);
    assert_eq!((&review["stats"]["nodes"], &review["stats"]["threads"]), (&json!(0), &json!(0)));
    assert!(review["stats"]["time_ms"].as_u64() >= Some(30), "{}", review["stats"]);
}

fn verdicts(moves: &str) -> (Vec<Value>, Value) {
    let review = review(json!({"moves": moves}), json!({"nodes": 5000, "deterministic": true}));
    (column(&review, "verdict"), review)
}

#[test]
fn a_side_that_is_far_behind_still_makes_errors() {
    let (verdicts, review) = verdicts("h8 a1 i8 a3 j8 a5 k8 a7 l8");
    assert!(verdicts[1] != "best" && verdicts[1] != "good", "{verdicts:?}");
    assert!(verdicts[5] == "mistake" || verdicts[5] == "blunder", "{verdicts:?}");
    // Nothing stops an open four.
    assert_eq!(verdicts[7], "best");
    assert!(review["turning_point"].as_u64().is_some_and(|ply| ply % 2 == 0));
    let accuracy = |side: &str| review["summary"][side]["accuracy"].as_f64().unwrap();
    assert!(accuracy("white") + 20.0 < accuracy("black"), "{}", review["summary"]);
}

#[test]
fn a_four_is_blocked_by_force_or_ignored_by_a_blunder_even_in_a_lost_game() {
    // The four on k8 comes with an open three.
    let start = "h8 g8 i8 a1 j8 a3 k9 a5 k10 a7 k8";
    let (_, blocked) = verdicts(&format!("{start} l8"));
    assert_eq!(column(&blocked, "forced"), Vec::from_iter((1..=12).map(|ply| ply == 12)));
    let (verdicts, ignored) = verdicts(&format!("{start} o1"));
    assert!(verdicts[11] == "blunder" && ignored["moves"][11]["loss"] == 0.0, "{ignored}");
    assert_eq!(ignored["moves"][11]["forced"], false);
}

#[test]
fn to_ignore_threes_that_cannot_be_answered_is_no_error() {
    let (verdicts, _) = verdicts("f8 a1 g8 a15 h9 o1 h10 o15 h8 c3");
    assert_eq!(verdicts[9], "best");
}

#[test]
fn a_five_left_unplayed_is_a_missed_win_though_the_move_wins_too() {
    let (verdicts, review) = verdicts("h8 a1 i8 a3 j8 a5 k8 a7 h9");
    assert!(verdicts[8] == "missed_win" && review["moves"][8]["loss"] == 0.0, "{review}");
}

#[test]
fn a_side_whose_only_move_was_forced_has_no_accuracy() {
    let position = json!({"black": "h8 i8 j8 k8", "white": "g8 a1 a3", "moves": "l8 h9"});
    let summary = &review(position, json!({"depth": 2}))["summary"];
    assert!(summary["white"]["accuracy"].is_null() && summary["black"]["accuracy"].is_number());
}
