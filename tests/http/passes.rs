//! Passes, on every route that takes moves.

use serde_json::{Value, json};

use crate::support::{ANALYZE, Api, INSPECT, Reply};

fn post(route: &str, position: Value) -> Reply {
    Api::new().post(route, json!({"position": position}))
}

#[test]
fn a_pass_is_a_word_or_an_item_and_comes_back_as_one() {
    for moves in [json!("h8 pass i8"), json!(["h8", "PASS", {"x": 8, "y": 7}])] {
        let reply = post(INSPECT, json!({"moves": moves, "to_move": "white"})).ok();
        assert_eq!(reply["moves"], json!(["h8", "pass", "i8"]));
        assert_eq!([&reply["black"], &reply["white"]], [&json!(["h8", "i8"]), &json!([])]);
    }
}

#[test]
fn it_counts_as_a_move() {
    let to_move = |position| post(INSPECT, position).ok()["to_move"].take();
    assert_eq!(to_move(json!({"moves": "h8 pass i8", "ply": 2})), "black");
    assert_eq!(to_move(json!({"record": "h8 i9", "moves": "pass"})), "white");
    let set_up = json!({"black": "a1 a2 a3", "moves": "h8 pass", "to_move": "white"});
    assert_eq!(post(INSPECT, set_up).ok()["white"], json!(["h8"]));
    let twice = post(INSPECT, json!({"moves": ["pass", "h8", "pass", "h8"]}));
    twice.assert_problem(422, "invalid_position", Some("/position/moves/3"), "move 4, h8, is on");
}

#[test]
fn two_in_a_row_draw_and_nothing_follows_the_end() {
    for rule in wuzi::Rule::ALL.iter().map(|rule| rule.name()) {
        let reply = post(ANALYZE, json!({"rule": rule, "moves": "h8 pass pass"})).ok();
        assert!(reply["status"] == "drawn" && reply["best_move"].is_null(), "{reply}");
    }
    for (moves, words) in [
        ("pass pass h8", "move 3, h8, comes after the end"),
        ("h8 pass i8 pass j8 pass k8 pass l8 pass", "move 10, pass, comes after the end"),
    ] {
        let reply = post(INSPECT, json!({"moves": moves}));
        reply.assert_problem(422, "invalid_position", Some("/position/moves"), words);
    }
}

#[test]
fn a_game_may_have_more_moves_than_the_board_has_points() {
    // Runs of two, of which no line has three of a colour.
    let is_black = |n: &usize| (n % 22 / 2 + n / 22).is_multiple_of(2);
    let (black, white): (Vec<usize>, Vec<usize>) = (0..22 * 22).partition(is_black);
    let with_passes = |points: Vec<usize>| {
        points.into_iter().flat_map(|n| [json!({"x": n % 22, "y": n / 22}), json!("pass")])
    };
    let mut moves = Vec::from_iter(with_passes(black));
    moves.pop();
    moves.extend(with_passes(white));
    moves.pop();
    let reply = post(INSPECT, json!({"size": 22, "moves": moves})).ok();
    assert!(reply["status"] == "drawn" && reply["moves"].as_array().unwrap().len() == moves.len());
}

#[test]
fn a_pass_shows_what_is_threatened() {
    let position = json!({"moves": "h8 a1 i8 a3 j8 pass"});
    let analysis = json!({"position": position, "search": {"depth": 2}});
    assert_eq!(Api::new().post(ANALYZE, analysis).ok()["score"]["mate"], 3);
    assert_eq!(post("/v1/solve", position).ok()["plies"], 3);
}

#[test]
fn a_review_counts_a_pass_and_does_not_judge_it() {
    let game = json!({"position": {"moves": "h8 pass i8 a1 pass a2"}, "search": {"depth": 2}});
    let review = Api::new().post("/v1/review", game).ok();
    let moves = review["moves"].as_array().unwrap().iter();
    let moves = moves.map(|it| json!([it["ply"], it["side"], it["played"]["pv"][0]]));
    let expected =
        json!([[1, "black", "h8"], [3, "black", "i8"], [4, "white", "a1"], [6, "white", "a2"]]);
    assert_eq!(Value::from_iter(moves), expected);
}

#[test]
fn a_pass_is_no_stone_no_move_to_search_and_no_part_of_swap2() {
    let stone = post(INSPECT, json!({"black": ["pass"]}));
    stone.assert_problem(422, "invalid_position", Some("/position/black/0"), "is not a point");
    let only = Api::new().post(ANALYZE, json!({"position": {}, "search": {"only": "pass"}}));
    only.assert_problem(422, "invalid_field", Some("/search/only"), "is not a point");
    for moves in ["pass", "pass pass", "h8 h9 h10 pass pass"] {
        let reply = post("/v1/swap2", json!({"moves": moves}));
        reply.assert_problem(422, "invalid_position", Some("/position"), "Swap2 has no passes");
    }
}

#[test]
fn a_side_whose_only_points_are_fouls_must_pass_and_may_then_lose() {
    // Black's d6 would make six, and White's makes five.
    let board = ["xxx.xx", "ooxooo", "oxoooo", "xoooxo", "xxooxx", "oxoxxo"];
    let after = |moves, to_move| json!({"rule": "renju", "board": board, "moves": moves, "to_move": to_move});
    for route in ["inspect", "evaluate", "analyze", "solve", "defences", "review"] {
        let reply = post(&format!("/v1/{route}"), after("", "black")).ok();
        assert_eq!(
            json!([reply["status"], reply["must_pass"], reply["score"]]),
            json!(["ongoing", true, null])
        );
    }
    let reply = post(ANALYZE, after("pass", "white")).ok();
    assert_eq!(
        json!([reply["must_pass"], reply["pv"], reply["score"]["mate"]]),
        json!([false, ["d6"], 1])
    );
    let fouled = post("/v1/review", after("d6", "white")).ok();
    assert_eq!(json!([fouled["winner"], fouled["moves"]]), json!(["white", []]));
}

#[test]
fn a_search_sees_the_five_that_follows_a_forced_pass() {
    // White's d2 makes a four and takes Black's last legal point.
    let board = ["xxx.xx", "ooxoox", "xxooxo", "oxoooo", "xxo.xx", "oxoxxo"];
    let position = json!({"rule": "renju", "board": board, "to_move": "white"});
    let reply =
        Api::new().post(ANALYZE, json!({"position": position, "search": {"depth": 4}})).ok();
    assert_eq!(json!([reply["pv"][0], reply["score"]["value"]]), json!(["d2", 20000]));
}
