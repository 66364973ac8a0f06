//! What reviews and puzzles make of games between levels.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use wuzi::unstable::http::Service;
use wuzi::{Engine, EngineOptions};

use crate::support::{Api, assert_puzzle_holds, games_between_levels, position_after};

const GAMES: usize = 100;
/// Accuracy varies so much from game to game that with fewer, chance can swap two levels.
const REVIEWED_GAMES: usize = 400;

fn fresh_api() -> Api {
    Api::of(Service::new(Engine::new(&EngineOptions::default()).unwrap()))
}

#[test]
#[ignore = "takes some minutes"]
fn nearly_every_game_has_a_turning_point_and_accuracy_rises_with_the_level() {
    let (api, mut turns) = (fresh_api(), 0);
    let mut accuracies = BTreeMap::<u8, Vec<f64>>::new();
    for (rule, levels, moves) in games_between_levels().take(REVIEWED_GAMES) {
        let search = json!({"nodes": 20_000, "deterministic": true, "time_ms": 60_000});
        let body = json!({"position": {"rule": rule.name(), "moves": moves}, "search": search});
        let review = api.post("/v1/review", body).ok();
        turns += usize::from(!review["turning_point"].is_null());
        for (level, side) in levels.into_iter().zip(["black", "white"]) {
            accuracies
                .entry(level)
                .or_default()
                .extend(review["summary"][side]["accuracy"].as_f64());
        }
    }
    let means =
        Vec::from_iter(accuracies.values().map(|it| it.iter().sum::<f64>() / it.len() as f64));
    println!(
        "{turns} of {REVIEWED_GAMES} games have a turning point. Accuracy by level: {means:.1?}"
    );
    assert!(100 * turns >= 95 * REVIEWED_GAMES && means.is_sorted());
}

#[test]
#[ignore = "takes a minute or two"]
fn two_reviews_agree_on_the_mistakes() {
    let (mut agreed, mut all) = (0, 0);
    for (rule, _, moves) in games_between_levels().take(30) {
        let search = json!({"time_ms": 2000, "threads": 1});
        let body = json!({"position": {"rule": rule.name(), "moves": moves}, "search": search});
        let [one, other] = [(); 2].map(|()| fresh_api().post("/v1/review", &body).ok());
        let is_mistake = |review: &Value, index: usize| {
            ["mistake", "blunder", "missed_win"]
                .iter()
                .any(|&it| review["moves"][index]["verdict"] == it)
        };
        agreed +=
            (0..moves.len()).filter(|&it| is_mistake(&one, it) == is_mistake(&other, it)).count();
        all += moves.len();
    }
    println!("two reviews agree on {agreed} of {all} moves");
    assert!(100 * agreed >= 95 * all);
}

#[test]
#[ignore = "takes some minutes"]
fn games_give_puzzles_that_hold() {
    let (api, mut puzzles, mut millis, mut nodes) = (fresh_api(), Vec::new(), 0, 0);
    for (rule, _, moves) in games_between_levels().take(GAMES) {
        let reply = api
            .post("/v1/puzzles", json!({"position": {"rule": rule.name(), "moves": moves}}))
            .ok();
        millis += reply["stats"]["time_ms"].as_u64().unwrap();
        nodes += reply["stats"]["nodes"].as_u64().unwrap();
        for puzzle in reply["puzzles"].as_array().unwrap() {
            let ply = puzzle["ply"].as_u64().unwrap() as usize;
            puzzles.push((position_after(rule, &moves[..ply]), puzzle.clone()));
        }
    }
    println!("{GAMES} games give {} puzzles in {millis} ms and {nodes} nodes", puzzles.len());
    puzzles.iter().for_each(|(start, puzzle)| assert_puzzle_holds(&api, start, puzzle, "vct"));
    assert!(puzzles.len() >= 50);
}
