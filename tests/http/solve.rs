//! `/v1/solve`.

use serde_json::{Value, json};

use crate::support::Api;

fn solve(position: &Value, kind: &str, search: Value) -> Value {
    Api::new().post("/v1/solve", json!({"position": position, "kind": kind, "search": search})).ok()
}

#[test]
fn two_open_twos_win_by_threats_and_not_by_fours() {
    let position = json!({"black": "f8 g8 h9 h10", "white": "a1", "to_move": "black"});
    let by_fours = solve(&position, "VCF", json!({"nodes": 100_000}));
    assert_eq!((&by_fours["result"], &by_fours["line"]), (&json!("no_win"), &json!([])));
    assert!(by_fours["plies"].is_null() && by_fours["stats"]["stopped_by"] == "decided");

    let by_threats = solve(&position, "vct", json!({"nodes": 100_000}));
    assert!(by_threats["result"] == "win" && by_threats["plies"] == 5, "{by_threats}");
    assert_eq!(by_threats["stats"]["stopped_by"], "decided");
    let mut played = position.clone();
    (played["moves"], played["to_move"]) = (by_threats["line"].clone(), json!("white"));
    assert_eq!(Api::new().post("/v1/inspect", json!({"position": played})).ok()["winner"], "black");
}

#[test]
fn a_limit_gives_unknown_and_a_finished_game_no_win() {
    let cut = solve(&json!({"moves": "h8 h9 i9 g7 i8 a1"}), "vct", json!({"nodes": 2}));
    assert!(cut["result"] == "unknown" && cut["stats"]["stopped_by"] == "nodes", "{cut}");
    let over = solve(&json!({"black": "a1 a2 a3 a4 a5", "to_move": "black"}), "vct", json!(null));
    assert!(over["result"] == "no_win" && over["status"] == "won", "{over}");
}

#[test]
fn a_bad_kind_or_limit_is_refused() {
    for (body, code, pointer, words) in [
        (json!({"position": {}, "kind": "vc2"}), "invalid_field", "/kind", "vcf or vct"),
        (
            json!({"position": {}, "search": {"depth": 3}}),
            "invalid_field",
            "/search/depth",
            "depth",
        ),
        (
            json!({"position": {}, "search": {"threads": 0}}),
            "invalid_field",
            "/search/threads",
            "1",
        ),
        (
            json!({"position": {}, "search": {"time_ms": 1e9}}),
            "over_limit",
            "/search/time_ms",
            "60000",
        ),
    ] {
        Api::new().post("/v1/solve", body).assert_problem(422, code, Some(pointer), words);
    }
}
