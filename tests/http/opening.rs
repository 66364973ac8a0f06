//! `/v1/opening`.

use std::time::Instant;

use serde_json::{Value, json};
use wuzi::unstable::api::{Answer, Caps, Route};

use crate::support::{Api, OPENING, PROTOCOLS, play_opening, service};

/// A low cap on the depth ends each search long before its time, on any machine.
fn api() -> Api {
    let mut service = service();
    service.caps.depth = 4;
    Api::of(service)
}

/// On one thread, since with more the scores depend on which is quicker.
fn step(api: &Api, protocol: &str, moves: &str, mut rest: Value) -> crate::support::Reply {
    rest["protocol"] = protocol.into();
    rest["position"]["moves"] = moves.into();
    rest["search"] = json!({"time_ms": 60_000, "threads": 1});
    api.post(OPENING, rest)
}

#[test]
fn against_itself_it_makes_only_legal_steps_in_any_time() {
    let api = Api::new();
    for (protocol, seed) in PROTOCOLS.into_iter().cycle().zip(0..24) {
        let search = json!({"time_ms": ([1, 3, 30][seed % 3]), "seed": seed});
        let start = play_opening(&api, protocol, &search);
        assert_eq!(start.moves[0], "h8");
    }
}

#[test]
fn no_two_offers_have_the_same_shape_even_off_the_centre() {
    // These stones are symmetrical about the point between them too, as well as in a diagonal.
    let rest = json!({"swapped": true, "offer_count": 8});
    let reply = step(&api(), "soosorv8", "h8 h9 i9 i8", rest).ok();
    let offers = reply["offers"].as_array().unwrap();
    assert_eq!(offers.len(), 8);
    for same in [["g7", "j10", "", ""], ["g8", "h7", "i10", "j9"], ["g9", "i7", "h10", "j8"]] {
        assert!(same.iter().filter(|&&it| offers.contains(&it.into())).count() <= 1, "{reply}");
    }
}

#[test]
fn the_worst_offer_is_chosen_and_a_lost_colour_is_swapped() {
    let api = api();
    let rest = json!({"offer_count": 2, "offers": ["j10", "a1"]});
    let reply = step(&api, "soosorv8", "h8 h9 i9 i8", rest).ok();
    assert_eq!((&reply["action"], &reply["stones"][0]), (&json!("choose"), &json!("a1")));
    assert!(reply["score"]["value"].as_i64() < Some(0));
    // White's stones are far from the play.
    assert_eq!(
        step(&api, "taraguchi10", "h8 g9 i8 e5 i7", json!({"offers": []})).ok()["action"],
        "swap"
    );
    let reply = step(&api, "taraguchi10", "h8 g9 i8 e5 i7", json!({"swapped": true})).ok();
    assert!(reply["action"] == "place" && reply["score"]["value"].as_i64() > Some(0), "{reply}");
}

#[test]
fn with_no_search_the_worst_offer_is_still_chosen() {
    let body = json!({
        "protocol": "soosorv8", "position": {"moves": "h8 h9 h10 i9"},
        "offer_count": 3, "offers": "g9 i10 a1"
    });
    let (route, body) = (Route::named("opening").unwrap(), body.to_string());
    let Ok(Answer::Job(plan, subject)) =
        route.answer(body.as_bytes(), &Caps::DEFAULT, Instant::now())
    else {
        panic!("it is a turn");
    };
    let reply: Value = serde_json::from_str(&(plan.result)().to_json(&subject)).unwrap();
    assert_eq!((&reply["stones"][0], &reply["stats"]["nodes"]), (&json!("a1"), &json!(0)));
}

#[test]
fn stones_that_are_no_turn_are_refused_with_the_cause() {
    let (api, plain) = (Api::new(), json!({}));
    for (protocol, moves, rest, words) in [
        ("soosorv8", "g8 h8 h9", &plain, "move 1, g8, is outside the central 1×1"),
        ("soosorv8", "h8 h9 k8", &plain, "move 3, k8, is outside the central 5×5"),
        ("taraguchi10", "h8 h10", &plain, "move 2, h10, is outside the central 3×3"),
        ("taraguchi10", "h8 h9 h10 l8", &plain, "move 4, l8, is outside the central 7×7"),
        ("taraguchi10", "h8 h9 h10 k8 m8", &plain, "move 5, m8, is outside the central 9×9"),
        ("soosorv8", "h8 h9", &plain, "first three stones"),
        ("soosorv8", "h8 h9 h10 a1 a2", &plain, "the opening is over"),
        ("taraguchi10", "h8 h9 h10 i8 i9 i10", &plain, "the opening is over"),
        ("taraguchi10", "h8 pass", &plain, "no pass"),
        ("taraguchi10", "", &json!({"position": {"black": "h8"}}), "no setup"),
        ("taraguchi10", "", &json!({"position": {"size": 19}}), "15×15"),
    ] {
        let reply = step(&api, protocol, moves, rest.clone());
        reply.assert_problem(422, "invalid_position", Some("/position"), words);
    }
}

#[test]
fn a_step_out_of_order_is_refused_at_its_field() {
    let (api, four) = (Api::new(), "h8 h9 h10 h11");
    let offering = |offers| json!({"offer_count": 2, "offers": offers});
    for (protocol, moves, rest, pointer, words) in [
        ("yamaguchi", "", json!({}), "/protocol", "soosorv8 or taraguchi10"),
        ("soosorv8", "", json!({"swapped": true}), "/swapped", "empty"),
        ("soosorv8", four, json!({}), "/offer_count", "1 to 8"),
        ("soosorv8", four, json!({"offer_count": 9}), "/offer_count", "1 to 8"),
        ("soosorv8", "h8 h9 h10", json!({"offer_count": 2}), "/offer_count", "fourth move"),
        ("taraguchi10", four, json!({"offer_count": 2}), "/offer_count", "Soosõrv-8"),
        ("taraguchi10", "h8", json!({"offers": "g9"}), "/offers", "after 4 stones"),
        (
            "taraguchi10",
            four,
            json!({"offers": "g9"}),
            "/offers",
            "10 fifth moves must be offered, not 1",
        ),
        ("taraguchi10", four, json!({"offers": "g9", "swapped": true}), "/swapped", "offers"),
        ("soosorv8", four, offering(["g9", "i9"]), "/offers/1", "i9 is symmetrical"),
        ("soosorv8", four, offering(["g9", "g9"]), "/offers/1", "twice"),
        ("soosorv8", four, offering(["h9", "g9"]), "/offers/0", "occupied"),
        ("soosorv8", four, offering(["g9", "z9"]), "/offers/1", "z9"),
    ] {
        step(&api, protocol, moves, rest).assert_problem(
            422,
            "invalid_field",
            Some(pointer),
            words,
        );
    }
}

#[test]
fn a_level_makes_legal_steps_that_repeat_and_cost_little() {
    let api = Api::new();
    for (protocol, level) in PROTOCOLS.into_iter().cycle().zip(1..=5) {
        let search = json!({"level": level, "seed": level, "time_ms": 60_000});
        let [one, other] = [(); 2].map(|()| play_opening(&api, protocol, &search).moves);
        assert_eq!(one, other);
    }
    let ask = |level| {
        let position = json!({"moves": "h8 h9 h10"});
        api.post(
            OPENING,
            json!({"protocol": "soosorv8", "position": position, "search": {"level": level}}),
        )
    };
    assert!(ask(1).ok()["stats"]["nodes"].as_u64() < Some(5000));
    ask(11).assert_problem(422, "invalid_field", Some("/search/level"), "from 1 to 10");
}
