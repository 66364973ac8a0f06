//! `/v1/analyze`: each search field reaches the engine, and the reply has the promised form.

use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{ANALYZE, Api, Server, service};

/// White must block at l8.
const FACING_A_FOUR: &str = "h8 g8 i8 a1 j8 a3 k8";
const OPEN: &str = "h8 i9 j8";

fn request(moves: &str, search: Value) -> Value {
    json!({"position": {"moves": moves}, "search": search})
}

fn analyze(moves: &str, search: Value) -> Value {
    Api::new().post(ANALYZE, request(moves, search)).ok()
}

#[test]
fn a_win_comes_with_its_score_and_its_line() {
    let mut reply = analyze("h8 g8 i8 a1 j8 a3 k8 a5", json!({"depth": 4}));
    assert_eq!(reply["stats"].take()["stopped_by"], "decided");
    let best = json!({"point": "l8", "x": 11, "y": 7});
    let wdl = json!({"win": 1.0, "draw": 0.0, "loss": 0.0});
    let score = json!({"value": 29999, "win_rate": 1.0, "mate": 1, "wdl": wdl});
    let expected = json!({
        "rule": "freestyle", "size": 15, "status": "ongoing", "winner": null, "to_move": "black",
        "best_move": best, "score": score, "pv": ["l8"], "advice": "play", "warnings": [],
        "warning_reasons": [], "must_pass": false,
        "lines": [{"move": best, "score": score, "pv": ["l8"], "tags": ["five"]}], "stats": null
    });
    assert_eq!(reply, expected);
}

#[test]
fn a_finished_game_has_no_move() {
    let mut reply = analyze("h8 a1 i8 a3 j8 a5 k8 a7 l8", Value::Null);
    assert_eq!(reply["stats"].take()["nodes"], 0);
    let expected = json!({
        "rule": "freestyle", "size": 15, "status": "won", "winner": "black", "to_move": "white",
        "best_move": null, "score": null, "pv": [], "lines": [], "advice": null, "warnings": [],
        "warning_reasons": [], "must_pass": false, "stats": null
    });
    assert_eq!(reply, expected);
}

#[test]
fn each_limit_ends_a_search() {
    for (search, reason) in [
        (json!({"time_ms": 1}), "time"),
        (json!({"depth": 2.0}), "depth"),
        (json!({"nodes": 1e3, "threads": 1000, "depth": null}), "nodes"),
    ] {
        let reply = analyze(OPEN, search);
        assert_eq!(reply["stats"]["stopped_by"], reason);
        assert_eq!(reply["pv"][0], reply["best_move"]["point"].as_str().unwrap());
    }
}

#[test]
fn the_servers_maximum_bounds_every_search() {
    let mut service = service();
    service.caps.time = Duration::from_millis(20);
    let api = Api::of(service);
    for search in [json!({}), json!({"depth": 100}), json!({"nodes": 1e12}), json!({"time_ms": 20})]
    {
        assert_eq!(api.post(ANALYZE, request(OPEN, search)).ok()["stats"]["stopped_by"], "time");
    }
    let over = api.post(ANALYZE, request(OPEN, json!({"time_ms": 21})));
    over.assert_problem(422, "over_limit", Some("/search/time_ms"), "limit of 20");
    let limits = &api.get("/v1/info").ok()["limits"];
    assert_eq!([&limits["default_time_ms"], &limits["max_time_ms"]], [20, 20]);
}

#[test]
fn the_other_caps_refuse_more_and_bound_a_search_that_names_none() {
    let (mut shallow, mut small) = (service(), service());
    (shallow.caps.depth, small.caps.nodes, small.caps.lines) = (2, 100, 3);
    let (shallow, small) = (Api::of(shallow), Api::of(small));
    for (api, field, cap) in [(&shallow, "depth", 2), (&small, "nodes", 100), (&small, "lines", 3)]
    {
        api.post(ANALYZE, request(OPEN, json!({field: cap}))).ok();
        let over = api.post(ANALYZE, request(OPEN, json!({field: cap + 1})));
        over.assert_problem(
            422,
            "over_limit",
            Some(&format!("/search/{field}")),
            &format!("of {cap}"),
        );
    }
    for (api, reason) in [(shallow, "depth"), (small, "nodes")] {
        let reply = api.post(ANALYZE, request(OPEN, json!({"time_ms": 60_000}))).ok();
        assert_eq!(reply["stats"]["stopped_by"], reason);
    }
}

#[test]
fn only_and_exclude_choose_the_lines() {
    let only = json!(["a15", "L8", {"x": 0, "y": 0}, "b15"]);
    let search = json!({"depth": 3, "lines": 5, "only": only, "exclude": "b15 h8"});
    let reply = analyze(FACING_A_FOUR, search);
    let lines = reply["lines"].as_array().unwrap();
    assert_eq!(lines.iter().map(|line| &line["move"]["point"]).collect::<Vec<_>>(), ["l8", "a15"]);
    let wdl = json!({"win": 0.0, "draw": 0.0, "loss": 1.0});
    assert_eq!(
        lines[1]["score"],
        json!({"value": -29998, "win_rate": 0.0, "mate": -2, "wdl": wdl})
    );
}

#[test]
fn every_move_can_be_a_line() {
    let reply = analyze(FACING_A_FOUR, json!({"depth": 1, "lines": 1000}));
    let lines = reply["lines"].as_array().unwrap();
    assert_eq!(lines.len(), 15 * 15 - 7);
    assert!(lines[1..].iter().all(|line| line["pv"][1] == "l8"));
}

#[test]
fn a_deterministic_search_repeats_itself() {
    let api = Api::new();
    let body = request(OPEN, json!({"nodes": 5000, "deterministic": true}));
    let [first, second] = [(); 2].map(|()| api.post(ANALYZE, &body).ok());
    assert_eq!(first["lines"], second["lines"]);
    assert_eq!(first["stats"]["nodes"], second["stats"]["nodes"]);
    assert_eq!(first["stats"]["threads"], 1);
}

#[test]
fn a_deterministic_search_is_the_same_under_load_as_alone() {
    let server = Server::with(&[]);
    let ask =
        |nodes: u64| server.search(json!({"nodes": nodes, "lines": 2, "deterministic": true}));
    let answer = |mut reply: Value| {
        reply["stats"]["time_ms"].take();
        reply
    };
    let sizes = [20_000, 300, 9_000, 5_000, 14_000, 1];
    let alone = sizes.map(|nodes| answer(ask(nodes).reply().ok()));
    let _load = [(); 4].map(|()| server.search(json!({"time_ms": 60_000})));
    server.await_searches(4);
    assert_eq!(sizes.map(ask).map(|call| answer(call.reply().ok())), alone);
}

#[test]
fn deterministic_searches_have_a_limit_of_their_own() {
    let server = Server::with(&["--max-searches", "20"]);
    let endless = || server.search(json!({"depth": 100, "deterministic": true}));
    let _running = [(); 16].map(|()| endless());
    server.await_searches(16);
    endless().reply().assert_problem(503, "busy", None, "try again");
    server.search(json!({"time_ms": 1})).reply().ok();
}

#[test]
fn a_level_repeats_with_its_seed_and_varies_with_another() {
    let api = Api::new();
    let play = |seed: u64| {
        let search = json!({"level": 3, "seed": seed, "time_ms": 60_000});
        api.post(ANALYZE, request(OPEN, search)).ok()["pv"].to_string()
    };
    let moves = Vec::from_iter((0..12).map(play));
    assert_eq!(moves, Vec::from_iter((0..12).map(play)));
    assert!(moves.iter().any(|pv| *pv != moves[0]));
}

#[test]
fn a_bad_search_is_refused_at_its_field() {
    let api = Api::new();
    for (search, code, field, words) in [
        (json!({"time_ms": 0}), "invalid_field", "time_ms", "at least 1"),
        (json!({"time_ms": 1e30}), "over_limit", "time_ms", "60000"),
        (json!({"depth": 0}), "invalid_field", "depth", "depth"),
        (json!({"depth": (1u64 << 32) + 1}), "over_limit", "depth", "100"),
        (json!({"nodes": 0}), "invalid_field", "nodes", "nodes"),
        (json!({"threads": 0}), "invalid_field", "threads", "threads"),
        (json!({"lines": 0}), "invalid_field", "lines", "lines"),
        (json!({"deterministic": true}), "invalid_field", "deterministic", "depth or nodes"),
        (json!({"only": ["a1", "h8"]}), "invalid_field", "only/1", "h8"),
        (json!({"only": "a1 h8"}), "invalid_field", "only", "h8"),
        (json!({"only": []}), "invalid_field", "only", "no move"),
        (json!({"only": ["a1"], "exclude": ["a1"]}), "invalid_field", "exclude", "no move"),
        (json!({"exclude": ["z1"]}), "invalid_field", "exclude/0", "z1 is off"),
        (json!({"level": 0}), "invalid_field", "level", "1 to 10"),
        (json!({"level": 257}), "invalid_field", "level", "1 to 10"),
        (json!({"level": 9, "lines": 2}), "invalid_field", "lines", "level"),
    ] {
        let reply = api.post(ANALYZE, request(OPEN, search));
        reply.assert_problem(422, code, Some(&format!("/search/{field}")), words);
    }
}

#[test]
fn searches_run_side_by_side_up_to_a_limit_and_stop_when_abandoned() {
    let server = Server::with(&["--max-searches", "16"]);
    let long = || server.search(json!({"time_ms": 60_000}));
    let quick = || server.search(json!({"depth": 1})).reply();
    let mut running = Vec::from_iter((0..15).map(|_| long()));
    server.await_searches(15);
    assert_eq!(quick().ok()["stats"]["stopped_by"], "depth");

    running.push(long());
    server.await_searches(16);
    let refused = quick();
    refused.assert_problem(503, "busy", None, "try again");
    assert_eq!(refused.header("retry-after"), "1");

    drop(running);
    server.await_searches(0);
    quick().ok();
}

#[test]
fn distinct_keeps_one_of_each_move_s_images() {
    let moves = |moves, only| {
        let reply = analyze(moves, json!({"depth": 1, "lines": 9, "distinct": true, "only": only}));
        let lines = reply["lines"].as_array().unwrap().iter();
        let mut names = Vec::from_iter(lines.map(|line| line["pv"][0].as_str().unwrap()));
        names.sort();
        names.join(" ")
    };
    assert_eq!(moves("h8", "g7 g8 g9 h7 h9 i7 i8 i9"), "h9 i9");
    assert_eq!(moves("h8 h9 h10 h11", "g9 i9 f8 h7"), "f8 h7 i9");
    // A mirror that would swap the colours is no symmetry.
    assert_eq!(moves("g8 i8", "g9 i9 g7"), "g9 i9");
}
