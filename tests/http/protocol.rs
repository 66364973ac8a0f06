//! `/v1/protocol`, against the tables in docs/api.md.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::support::{Api, Reply};

fn ask(api: &Api, protocol: &str, moves: &str, mut rest: Value) -> Reply {
    rest["protocol"] = protocol.into();
    rest["position"]["moves"] = moves.into();
    api.post("/v1/protocol", rest)
}

/// The side, the actions and the numbers that the reply has, as one line.
fn in_brief(step: &Value) -> String {
    let actions = step["actions"].as_array().unwrap();
    let numbers = ["square", "max_offer_count", "offer_count", "opening_plies"].map(|it| &step[it]);
    let parts = [&step["side"]].into_iter().chain(actions).chain(numbers);
    let words = parts.filter(|it| !it.is_null()).map(|it| it.to_string().replace('"', ""));
    Vec::from_iter(words).join(" ")
}

#[test]
fn each_step_of_each_protocol_is_told() {
    let (api, none, swapped) = (Api::new(), json!({}), json!({"swapped": true}));
    let (four, five) = ("h8 h9 h10 g7", "h8 h9 h10 g7 g8");
    let ten = json!({"offers": "a1 b1 c1 d1 e1 f1 g1 h1 i1 g8"});
    for (protocol, moves, rest, expected) in [
        ("swap2", "h8", &none, "black place"),
        ("swap2", "h8 h9 h10", &none, "white take_color place"),
        ("swap2", "h8 h9 h10", &swapped, "3"),
        ("swap2", four, &none, "white place"),
        ("swap2", five, &none, "black take_color"),
        ("swap2", five, &swapped, "5"),
        ("soosorv8", "", &none, "black place 1"),
        ("soosorv8", "h8", &none, "black place 3"),
        ("soosorv8", "h8 h9", &none, "black place 5"),
        ("soosorv8", "h8 h9 h10", &none, "white declare swap 8"),
        ("soosorv8", "h8 h9 h10", &swapped, "white declare 8"),
        ("soosorv8", four, &json!({"offer_count": 3}), "black offer swap 3"),
        ("soosorv8", four, &json!({"offer_count": 1, "offers": "g8"}), "white choose"),
        ("soosorv8", five, &none, "5"),
        ("taraguchi10", "h8", &none, "white place swap 3"),
        ("taraguchi10", "h8 h9", &swapped, "black place 5"),
        ("taraguchi10", "h8 h9 h10", &none, "white place swap 7"),
        ("taraguchi10", four, &none, "black place offer swap 9 10"),
        ("taraguchi10", four, &swapped, "black place 9"),
        ("taraguchi10", four, &ten, "white choose"),
        ("taraguchi10", five, &none, "white place swap"),
        ("taraguchi10", five, &ten, "5"),
        ("taraguchi10", five, &swapped, "5"),
        ("taraguchi10", "h8 h9 h10 g7 g8 a1", &none, "5"),
    ] {
        let step = ask(&api, protocol, moves, rest.clone()).ok();
        assert_eq!(in_brief(&step), expected, "{protocol} {moves} {rest}");
    }
}

#[test]
fn offers_are_symmetrical_only_where_the_stones_are() {
    let api = Api::new();
    let groups = |moves| -> Vec<HashSet<String>> {
        let mut step = ask(&api, "soosorv8", moves, json!({"offer_count": 2})).ok();
        serde_json::from_value(step["symmetrical"].take()).unwrap()
    };
    let in_a_diagonal = groups("h8 i9 j10 g7");
    assert_eq!(in_a_diagonal.len(), (15 * 15 - 15) / 2);
    assert!(in_a_diagonal.contains(&HashSet::from(["h9", "i8"].map(String::from))));
    assert_eq!(groups("h8 i9 j10 g8"), []);
}

#[test]
fn what_no_step_leads_to_is_refused() {
    let api = Api::new();
    for (protocol, moves, rest, code, pointer, cause) in [
        ("soosorv8", "h8 a1", json!({}), "invalid_position", "/position", "central 3×3"),
        ("swap2", "h8 pass", json!({}), "invalid_position", "/position", "in turn"),
        ("swap2", "h8", json!({"swapped": true}), "invalid_position", "/position", "after 3 or 5"),
        ("swap2", "h8", json!({"offers": "a1"}), "invalid_field", "/offers", "no offers"),
    ] {
        ask(&api, protocol, moves, rest).assert_problem(422, code, Some(pointer), cause);
    }
}
