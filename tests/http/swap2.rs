//! `/v1/swap2`.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::{Api, Reply, service};

/// A low cap on the depth ends each search long before its time, on any machine.
fn swap2_on(threads: usize, position: Value, seed: u64) -> Reply {
    let mut service = service();
    service.caps.depth = 2;
    let search = json!({"time_ms": 60_000, "seed": seed, "threads": threads});
    Api::of(service).post("/v1/swap2", json!({"position": position, "search": search}))
}

/// On one thread, since with more the scores and the offer chosen depend on which is quicker.
fn swap2(position: Value, seed: u64) -> Reply {
    swap2_on(1, position, seed)
}

/// By the win rate, since the calibration may put a level position at another value than 0.
fn is_level(offer: &Value) -> bool {
    (offer["score"]["win_rate"].as_f64().unwrap() - 0.5).abs() < 0.03
}

#[test]
fn it_offers_three_level_stones_and_adds_two_to_such_an_offer() {
    let offers = [1, 2, 3].map(|seed| swap2(json!({"rule": "standard"}), seed).ok());
    assert_eq!(HashSet::<_>::from_iter(offers.iter().map(|offer| &offer["stones"])).len(), 3);
    for offer in &offers {
        let mut stones = offer["stones"].as_array().unwrap().clone();
        assert!(offer["action"] == "place" && stones.len() == 3, "{offer}");
        assert!(is_level(offer), "{offer}");

        let answer = swap2(json!({"rule": "standard", "moves": stones}), 1).ok();
        stones.extend(answer["stones"].as_array().unwrap().clone());
        assert!(answer["action"] == "place" && stones.len() == 5, "{answer}");
        let last = swap2(json!({"rule": "standard", "moves": stones}), 1).ok();
        assert!(last["action"] != "place" && last["stones"] == json!([]), "{last}");
    }
}

#[test]
fn two_threads_go_through_every_round_to_a_level_offer() {
    let offer = swap2_on(2, json!({"rule": "standard"}), 1).ok();
    assert!(
        offer["action"] == "place" && offer["stones"].as_array().unwrap().len() == 3,
        "{offer}"
    );
    assert!(is_level(&offer), "{offer}");
    assert_eq!(offer["stats"]["stopped_by"], "depth");
}

#[test]
fn it_takes_the_better_colour_and_scores_for_black() {
    for (moves, action) in [("h8 a1 h9", "take_black"), ("a1 h8 o15 h9 a15", "take_white")] {
        let reply = swap2(json!({"moves": moves}), 1).ok();
        assert_eq!(reply["action"], action);
        assert_eq!(reply["score"]["value"].as_i64() > Some(0), action == "take_black");
    }
}

#[test]
fn with_no_time_it_still_offers_and_other_stones_are_refused() {
    let hurried = json!({"position": {"size": 5}, "search": {"time_ms": 1}});
    assert_eq!(Api::new().post("/v1/swap2", hurried).ok()["stones"].as_array().unwrap().len(), 3);
    for position in [json!({"moves": "h8 h9"}), json!({"black": "a1 a2 a3", "to_move": "white"})] {
        swap2(position, 1).assert_problem(
            422,
            "invalid_position",
            Some("/position"),
            "Swap2 needs",
        );
    }
}

#[test]
fn a_beginner_often_takes_the_worse_colour_and_a_seed_repeats_its_step() {
    let api = Api::new();
    let ask = |moves: &str, level, seed| {
        let search = json!({"level": level, "seed": seed, "time_ms": 60_000});
        api.post("/v1/swap2", json!({"position": {"moves": moves}, "search": search})).ok()
    };
    assert_eq!(ask("", 3, 7)["stones"], ask("", 3, 7)["stones"]);
    let offer = ask("", 7, 1)["stones"].as_array().unwrap().clone();
    let offer = Vec::from_iter(offer.iter().filter_map(Value::as_str)).join(" ");
    let actions =
        HashSet::<_>::from_iter((0..20).map(|seed| ask(&offer, 1, seed)["action"].clone()));
    assert!(actions.contains(&json!("take_black")) && actions.contains(&json!("take_white")));
    assert_eq!(ask("h8 a1 i8", 9, 1)["action"], "take_black");
}
