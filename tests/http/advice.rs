//! The chances of each result, and whether to play on.

use serde_json::{Value, json};
use wuzi::unstable::engine::Inline;
use wuzi::{Limits, Rule};

use crate::support::{ANALYZE, Api, game_between, position_after};

fn analyze(position: Value, search: Value) -> Value {
    Api::new().post(ANALYZE, json!({"position": position, "search": search})).ok()
}

/// Full strength, a beginner, and one poor move alone.
fn searches(poor_move: &str) -> [Value; 3] {
    [json!({"depth": 6}), json!({"level": 1, "seed": 1}), json!({"depth": 2, "only": poor_move})]
}

#[test]
fn the_chances_add_up_in_every_score() {
    let api = Api::new();
    let position = json!({"size": 9, "moves": "e5 f6 e6 e7 d8 f5 f4"});
    let ask = |path, search| api.post(path, json!({"position": position, "search": search})).ok();
    let (analysis, review) =
        (ask(ANALYZE, json!({"depth": 2, "lines": 74})), ask("/v1/review", json!({"depth": 2})));
    let played = review["moves"].as_array().unwrap().iter().map(|reviewed| &reviewed["played"]);
    for line in analysis["lines"].as_array().unwrap().iter().chain(played) {
        let [win, draw, loss] =
            ["win", "draw", "loss"].map(|it| line["score"]["wdl"][it].as_f64().unwrap());
        assert!(win.min(draw).min(loss) >= 0.0 && (win + draw + loss - 1.0).abs() < 1e-9, "{line}");
        assert!((win + draw / 2.0 - line["score"]["win_rate"].as_f64().unwrap()).abs() < 1e-9);
    }
    assert!(analysis["score"]["wdl"]["draw"].as_f64() > Some(0.2));
}

#[test]
fn a_lost_game_is_resigned_whatever_the_level_and_the_moves_allowed() {
    // Black has two open threes, which a beginner's own search does not read to the five.
    for search in searches("o14") {
        let reply = analyze(json!({"moves": "f8 a1 g8 a15 h9 o1 h10 o15 h8"}), search);
        assert_eq!(reply["advice"], "resign", "{reply}");
    }
}

#[test]
fn a_game_that_holds_is_played_on_though_the_move_loses() {
    let position = json!({"moves": "h8 i9 i8 i10 j8"});
    for search in searches("o15") {
        assert_eq!(analyze(position.clone(), search)["advice"], "play");
    }
    let reply = analyze(position, json!({"depth": 2, "exclude": "g8 k8"}));
    assert_eq!((&reply["score"]["mate"], &reply["advice"]), (&json!(-4), &json!("play")));
}

#[test]
fn a_dead_game_is_a_sure_draw_and_a_finished_one_has_no_advice() {
    for search in searches("c3") {
        let reply = analyze(
            json!({"board": ["xxoox", "ooxxo", "xo..x", "ooxxo", "xxoox"], "to_move": "white"}),
            search,
        );
        assert_eq!(reply["advice"], "offer_draw");
        assert_eq!(reply["score"]["wdl"], json!({"win": 0.0, "draw": 1.0, "loss": 0.0}));
    }
    assert_eq!(
        analyze(json!({"moves": "h8 pass pass"}), json!({"level": 2}))["advice"],
        json!(null)
    );
}

#[test]
fn a_side_with_no_room_for_a_five_has_no_chance_to_win() {
    let position =
        json!({"board": ["o....", "..o..", "xxx.o", ".o...", "...o."], "to_move": "white"});
    for search in [json!({"nodes": 1}), json!({"depth": 1}), json!({"level": 3})] {
        assert_eq!(analyze(position.clone(), search)["score"]["wdl"]["loss"], 0.0);
    }
}

#[test]
fn the_look_for_advice_does_not_help_a_lower_level() {
    let (engine, size) = (wuzi::Engine::new(&Default::default()).unwrap(), wuzi::Size::default());
    let mut position = wuzi::Position::empty(wuzi::Rule::Freestyle, size);
    let mut limits = wuzi::Limits::nodes(1_000_000);
    (limits.level, limits.seed) = (5, Some(3));
    let mut moves = Vec::new();
    for _ in 0..10 {
        let own = engine.analyze(&position, &limits).unwrap();
        let reply = analyze(json!({"moves": moves}), json!({"level": 5, "seed": 3, "nodes": 1e6}));
        moves.push(own.lines[0].point.name(size));
        assert_eq!(reply["best_move"]["point"].as_str(), moves.last().map(String::as_str));
        assert_eq!(reply["score"]["value"], own.lines[0].score.value());
        position.play(own.lines[0].point).unwrap();
    }
}

#[test]
fn the_library_gives_the_service_s_win_rate() {
    let moves = game_between(Rule::Renju, [6, 6], 1);
    for moves in [3, 8, moves.len() / 2].map(|plies| &moves[..plies]) {
        let own = Inline::new(1).analyze(&position_after(Rule::Renju, moves), &Limits::depth(2));
        let reply =
            analyze(json!({"rule": "renju", "moves": moves}), json!({"depth": 2, "threads": 1}));
        let (own, served) = (own.unwrap().lines[0].score, &reply["score"]);
        assert_eq!(served["value"], own.value());
        assert!((served["win_rate"].as_f64().unwrap() - own.win_rate()).abs() < 1e-4);
    }
}

#[test]
fn a_lost_game_that_a_pass_would_draw_is_not_resigned() {
    for search in searches("o14") {
        let reply = analyze(json!({"moves": "h8 a1 i8 a3 j8 a5 k8 a7 pass"}), search);
        assert_eq!(reply["advice"], "offer_draw", "{reply}");
    }
}

#[test]
fn a_draw_is_offered_only_late_and_with_no_win_on_the_board() {
    for search in searches("a1") {
        let early = analyze(json!({"size": 7}), search);
        assert!(early["advice"] == "play" && early["score"]["wdl"]["draw"].as_f64() > Some(0.5));
    }
    let late = |rows: [&str; 3], search| {
        let board = [["xxooxxo", "ooxxoox", "xxooxxo", "ooxxoox"].as_slice(), &rows].concat();
        analyze(json!({"board": board, "to_move": "black"}), search)["advice"].clone()
    };
    for search in searches("a1") {
        assert_eq!(late(["xxoox.o", ".......", "......."], search.clone()), "offer_draw");
        assert_eq!(late(["xxoox.o", "..xxx..", "......."], search), "play");
    }
}

#[test]
fn the_look_that_is_mostly_skipped_advises_nearly_as_one_that_never_is() {
    let (api, mut counts) = (Api::new(), std::collections::HashMap::<_, usize>::new());
    for (&rule, seed) in Rule::ALL.iter().zip(1..) {
        let moves = game_between(rule, [seed as u8, 3], seed);
        for plies in 0..moves.len().min(40) {
            let resigns = |search| {
                let position = json!({"rule": rule.name(), "moves": moves[..plies]});
                api.post(ANALYZE, json!({"position": position, "search": search})).ok()["advice"]
                    == "resign"
            };
            let gated = resigns(json!({"level": 1, "seed": 1, "nodes": 5000}));
            let whole = resigns(json!({"nodes": 5000, "deterministic": true}));
            assert!(!gated || whole || resigns(json!({"nodes": 200_000, "deterministic": true})));
            *counts.entry((gated, whole)).or_default() += 1;
        }
    }
    let (missed, all) = (counts.get(&(false, true)).unwrap_or(&0), counts.values().sum::<usize>());
    assert!(20 * missed <= all && counts[&(true, true)] >= 2 * missed, "{counts:?}");
}
