//! `/v1/puzzles`, and the prover's `max_plies` and `deterministic`.

use serde_json::{Value, json};
use wuzi::Rule;

use crate::support::{Api, assert_puzzle_holds, game_between, position_after};

const PUZZLES: &str = "/v1/puzzles";
/// Black's h8 would then make a four and an open three.
const GAME: &str = "e8 d8 f8 a1 g8 a3 h9 o1 h10 o15";

fn last_puzzle(moves: &str) -> Value {
    let body = json!({"position": {"moves": moves}, "max_plies": 5});
    Api::new().post(PUZZLES, body).ok()["puzzles"].as_array().unwrap().last().unwrap().clone()
}

#[test]
fn a_puzzle_has_its_solution_and_says_what_the_player_did() {
    let open = last_puzzle(GAME);
    assert_eq!(
        (&open["ply"], &open["side"], &open["kind"]),
        (&json!(10), &json!("black"), &json!("vcf"))
    );
    assert_eq!(open["line"].as_array().unwrap()[..2], ["h8", "i8"]);
    assert_eq!(open["alternatives"][1].as_array().unwrap().len(), 1);
    assert!(open["difficulty"].as_u64() < Some(40) && open["played"].is_null(), "{open}");
    for (played, found) in [("h8", true), ("h11", false)] {
        let puzzle = last_puzzle(&format!("{GAME} {played}"));
        assert!(puzzle["ply"] == 10 && puzzle["played"] == played && puzzle["found"] == found);
    }
}

#[test]
fn a_win_that_two_moves_start_is_no_puzzle() {
    let body =
        json!({"position": {"moves": "h8 a1 i8 a3 j8 a5 k8"}, "min_plies": 3, "max_plies": 3});
    let reply = Api::new().post(PUZZLES, body).ok();
    assert!(reply["puzzles"] == json!([]) && reply["unsettled"] == json!([]), "{reply}");
}

#[test]
fn the_puzzles_of_games_of_every_rule_hold() {
    let (api, mut count) = (Api::new(), 0);
    for (&rule, seed) in Rule::ALL.iter().cycle().zip(0..12) {
        let (moves, kind) = (game_between(rule, [1, 2], seed), ["vcf", "vct"][seed as usize / 6]);
        let position = json!({"rule": rule.name(), "moves": moves});
        let search = json!({"deterministic": true, "time_ms": 60_000});
        let body = json!({"position": position, "kind": kind, "max_plies": 7, "search": search});
        let reply = api.post(PUZZLES, &body).ok();
        assert_eq!(reply["puzzles"], api.post(PUZZLES, &body).ok()["puzzles"]);
        for puzzle in reply["puzzles"].as_array().unwrap().iter().take(2) {
            let start = position_after(rule, &moves[..puzzle["ply"].as_u64().unwrap() as usize]);
            assert_puzzle_holds(&api, &start, puzzle, kind);
            count += 1;
        }
    }
    assert!(count >= 5, "{count}");
}

#[test]
fn the_positions_that_the_time_did_not_reach_are_listed() {
    let moves = Vec::from_iter((0..200).map(|n| json!({"x": n % 20, "y": n / 20 * 2})));
    let body = json!({"position": {"size": 20, "moves": moves}, "search": {"time_ms": 1}});
    let reply = Api::new().post(PUZZLES, body).ok();
    assert!(reply["stats"]["stopped_by"] == "time" && reply["unsettled"] != json!([]), "{reply}");
}

#[test]
fn only_wins_within_max_plies_count() {
    let api = Api::new();
    let ask = |path, moves: &str, search| {
        api.post(path, json!({"position": {"moves": moves}, "search": search})).ok()
    };
    for (max_plies, result) in [(1, "no_win"), (4, "no_win"), (5, "win"), (1000, "win")] {
        for only in [None, Some("h8")] {
            let search = json!({"max_plies": max_plies, "only": only, "nodes": 100_000});
            assert_eq!(ask("/v1/solve", GAME, search)["result"], result, "{max_plies}");
        }
        let search = json!({"max_plies": max_plies, "only": "o15", "nodes": 100_000});
        let reply = ask("/v1/defences", GAME.trim_end_matches("o15"), search);
        assert_eq!(reply["defences"][0]["result"], if result == "win" { "loses" } else { "holds" });
    }
}

#[test]
fn a_deterministic_proof_repeats_whatever_else_was_proved() {
    let api = Api::new();
    let solve = |search| {
        let body = json!({"position": {"moves": "h8 a1 i8 o1 i9 a15"}, "search": search});
        let reply = api.post("/v1/solve", body).ok();
        (reply["line"].clone(), reply["stats"]["nodes"].clone())
    };
    let first = solve(json!({"nodes": 3000, "deterministic": true}));
    solve(json!({"nodes": 20_000}));
    assert_eq!(solve(json!({"nodes": 3000, "deterministic": true})), first);
    assert_ne!(first.0, json!([]));
}

#[test]
fn bad_plies_are_refused_by_name() {
    let api = Api::new();
    for bad in [json!(0), json!(-1), json!(1001), json!("9")] {
        for path in ["/v1/solve", "/v1/defences"] {
            let reply = api.post(path, json!({"position": {}, "search": {"max_plies": bad}}));
            reply.assert_problem(422, "invalid_field", Some("/search/max_plies"), "max_plies");
        }
        let reply = api.post(PUZZLES, json!({"position": {}, "max_plies": bad}));
        reply.assert_problem(422, "invalid_field", Some("/max_plies"), "max_plies");
    }
    let reply = api.post(PUZZLES, json!({"position": {}, "min_plies": 9, "max_plies": 7}));
    reply.assert_problem(422, "invalid_field", Some("/max_plies"), "from 9 to");
}
