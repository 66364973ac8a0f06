//! `api` with the inline runner, as a program with no threads would use it.

use std::time::Instant;

use serde_json::{Value, json};
use wuzi::unstable::api::{Answer, Caps, ROUTES};
use wuzi::unstable::engine::Inline;

use crate::support::Api;

#[test]
fn the_routes_give_the_same_replies_inline_as_over_http() {
    let (api, inline) = (Api::new(), Inline::new(1));
    let position = json!({"moves": "h8 i9 i8 i10 j8"});
    for (name, search) in [
        ("analyze", json!({"nodes": 3000, "deterministic": true, "lines": 2})),
        ("analyze", json!({"level": 6, "seed": 1, "time_ms": 60_000})),
        ("analyze", json!({"level": 6, "seed": 1, "time_ms": 60_000})),
        ("review", json!({"depth": 3, "deterministic": true, "time_ms": 60_000})),
        ("evaluate", Value::Null),
    ] {
        let mut body = json!({"position": position, "search": search});
        body.as_object_mut().unwrap().retain(|_, value| !value.is_null());
        let route = ROUTES.iter().find(|route| route.name() == name).unwrap();
        let json = match route
            .answer(body.to_string().as_bytes(), &Caps::DEFAULT, Instant::now())
            .unwrap()
        {
            Answer::Reply(json) => json,
            Answer::Job(plan, subject) => inline.run(plan).to_json(&subject),
        };
        let mut replies =
            [serde_json::from_str(&json).unwrap(), api.post(&format!("/v1/{name}"), body).ok()];
        replies.iter_mut().for_each(|reply: &mut Value| reply["stats"]["time_ms"] = Value::Null);
        assert_eq!(replies[0], replies[1], "{name}");
    }
}
