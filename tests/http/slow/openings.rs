//! Whole games under each opening protocol.

use serde_json::{Value, json};

use crate::support::{ANALYZE, Api, play_opening, service};

const GAMES: u32 = 300;
const DRAW_AT: usize = 120;
/// For each search of a step of the opening, and for each later move.
const STEP_NODES: u64 = 10_000;
const MOVE_NODES: u64 = 5_000;

/// Black's points.
fn play_out(api: &Api, rule: &str, mut moves: Vec<String>) -> f64 {
    while moves.len() < DRAW_AT {
        let search = json!({"nodes": MOVE_NODES, "deterministic": true});
        let position = json!({"rule": rule, "moves": moves});
        let reply = api.post(ANALYZE, json!({"position": position, "search": search})).ok();
        if let Some(plies) = reply["score"]["mate"].as_i64() {
            return f64::from((plies > 0) == (reply["to_move"] == "black"));
        }
        moves.push(reply["best_move"]["point"].as_str().unwrap().to_owned());
    }
    0.5
}

/// `open` gives the first moves, and whether the first player then has White.
fn assert_is_fair(rule: &str, open: impl Fn(&Api, u32) -> (Vec<String>, bool)) {
    let mut service = service();
    service.caps.nodes = STEP_NODES;
    let (api, mut first, mut black) = (Api::of(service), 0.0, 0.0);
    for seed in 0..GAMES {
        let (moves, first_player_is_white) = open(&api, seed);
        let points = play_out(&api, rule, moves);
        first += if first_player_is_white { 1.0 - points } else { points };
        black += points;
    }
    println!("of {GAMES} games the first player took {first}, and Black {black}");
    assert!((0.35..=0.65).contains(&(first / f64::from(GAMES))));
    assert!((0.4..=0.6).contains(&(black / f64::from(GAMES))));
}

fn assert_renju_is_fair(protocol: &str) {
    assert_is_fair("renju", |api, seed| {
        let search = json!({"time_ms": 60_000, "threads": 1, "seed": seed});
        let start = play_opening(api, protocol, &search);
        (start.moves, start.first_player_is_white)
    });
}

#[test]
#[ignore = "takes some minutes"]
fn soosorv8_is_fair() {
    assert_renju_is_fair("soosorv8");
}

#[test]
#[ignore = "takes some minutes"]
fn taraguchi10_is_fair() {
    assert_renju_is_fair("taraguchi10");
}

#[test]
#[ignore = "takes some minutes"]
fn swap2_is_fair() {
    assert_is_fair("standard", |api, seed| {
        let mut moves = Vec::<String>::new();
        loop {
            // The time sets the number of offers.
            let search = json!({"time_ms": 200, "threads": 1, "seed": seed});
            let body = json!({"position": {"rule": "standard", "moves": moves}, "search": search});
            let reply = api.post("/v1/swap2", body).ok();
            if reply["action"] != "place" {
                let is_first_player_s = moves.len() == 5;
                return (moves, is_first_player_s == (reply["action"] == "take_white"));
            }
            let stones = reply["stones"].as_array().unwrap().iter();
            moves.extend(stones.filter_map(Value::as_str).map(str::to_owned));
        }
    });
}
