//! Bodies that are not the JSON expected, and requests that reach no handler.

use actix_web::test::TestRequest;

use crate::support::{ANALYZE, Api, INSPECT, post};

const MIB: usize = 1 << 20;

#[test]
fn what_is_not_json_is_a_400() {
    let api = Api::new();
    let unclosed = "[".repeat(MIB);
    for (body, words) in [
        (&b""[..], "is empty"),
        (b" \r\n", "is empty"),
        (b"position=h8", "line 1 column 1"),
        (br#"{"position": {}} {}"#, "trailing characters"),
        (br#"{"misspelt": 1, "position": "#, "EOF"),
        (b"{\"position\": {\"moves\": \"\xe9\"}}", "not UTF-8"),
        (b"\xff\xfe{\0}\0", "UTF-16"),
        (unclosed.as_bytes(), "EOF"),
    ] {
        api.send(post(ANALYZE, body.to_vec())).assert_problem(400, "malformed_json", None, words);
    }
}

#[test]
fn an_encoded_body_is_a_415() {
    let api = Api::new();
    let send = |body: &'static [u8], coding: &str| {
        api.send(post(INSPECT, body).insert_header(("Content-Encoding", coding)))
    };
    let (plain, gzip) = (br#"{"position": {}}"#, b"\x1f\x8b\x08\0\0\0\0\0");
    for (reply, coding) in [(send(gzip, "gzip"), "gzip"), (send(plain, "identity, br"), "br")] {
        reply.assert_problem(415, "malformed_json", None, &format!("encoded as {coding:?}"));
        assert_eq!(reply.header("accept-encoding"), "identity");
    }
    api.send(post(INSPECT, &gzip[..])).assert_problem(400, "malformed_json", None, "not UTF-8");
    for coding in ["", "Identity", "UTF-8"] {
        send(plain, coding).ok();
    }
}

#[test]
fn a_byte_order_mark_is_ignored() {
    let reply = Api::new().post(INSPECT, "\u{feff}{\"position\": {\"moves\": \"h8\"}}\r\n").ok();
    assert_eq!(reply["moves"][0], "h8");
}

#[test]
fn json_of_the_wrong_form_is_refused_at_its_field() {
    let api = Api::new();
    let search = |fields: &str| format!(r#"{{"position": {{}}, "search": {{{fields}}}}}"#);
    let nested =
        format!(r#"{{"position": {{"moves": {}{}}}}}"#, "[".repeat(99_999), "]".repeat(99_999));
    for (body, pointer, words) in [
        ("[{}]".into(), "", "the body must be an object, not an array"),
        ("{}".into(), "/position", "position is missing"),
        (r#"{"position": []}"#.into(), "/position", "must be an object, not an array"),
        (r#"{"position": null}"#.into(), "/position", "must be an object, not null"),
        (r#"{"position": {}, "search": [5]}"#.into(), "/search", "must be an object"),
        (
            r#"{"moves": "h8"}"#.into(),
            "/moves",
            "moves is not a field: expected position or search",
        ),
        (search(r#""timems": 5"#), "/search/timems", "search.timems is not a field"),
        (search(r#""a/b~": 5"#), "/search/a~1b~0", "time_ms, depth"),
        (search(r#""depth": 1, "depth": 2"#), "/search/depth", "is given twice"),
        (search(r#""depth": 1.5"#), "/search/depth", "a whole number with no sign, not 1.5"),
        (search(r#""depth": "5""#), "/search/depth", r#"not string "5""#),
        (search(r#""nodes": 1e999"#), "/search/nodes", "out of range"),
        (search(r#""deterministic": 1"#), "/search/deterministic", "true or false, not 1"),
        (nested, "/position/moves/0", "must be a point"),
    ] {
        api.post(ANALYZE, body).assert_problem(422, "invalid_field", Some(pointer), words);
    }
}

#[test]
fn a_field_of_another_route_is_unknown_like_any_other() {
    let api = Api::new();
    for (route, field) in
        [("review", "level"), ("review", "seed"), ("solve", "level"), ("swap2", "lines")]
    {
        let body = serde_json::json!({"position": {}, "search": {field: 3}});
        let (reply, pointer) =
            (api.post(&format!("/v1/{route}"), body), format!("/search/{field}"));
        reply.assert_problem(422, "invalid_field", Some(&pointer), "not a field: expected");
    }
}

#[test]
fn long_text_is_not_sent_back() {
    let api = Api::new();
    let long = "五".repeat(MIB / 4);
    for (position, code, pointer) in [
        (r#"{"rule": "@"}"#, "invalid_field", "/position/rule"),
        (r#"{"size": "@"}"#, "invalid_field", "/position/size"),
        (r#"{"to_move": "@"}"#, "invalid_field", "/position/to_move"),
        (r#"{"@": 1}"#, "invalid_field", &format!("/position/{}…", "五".repeat(40))),
        (r#"{"moves": "@"}"#, "invalid_position", "/position/moves"),
        (r#"{"moves": ["@"]}"#, "invalid_position", "/position/moves/0"),
    ] {
        let body = format!(r#"{{"position": {}}}"#, position.replace('@', &long));
        api.post(INSPECT, body).assert_problem(422, code, Some(pointer), "五…");
    }
}

#[test]
fn a_body_may_have_one_mebibyte() {
    let api = Api::new();
    let json = r#"{"position": {}}"#;
    let padded = |size: usize| json.to_owned() + &" ".repeat(size - json.len());
    assert_eq!(api.post(INSPECT, padded(MIB)).ok()["status"], "ongoing");
    api.post(INSPECT, padded(MIB + 1)).assert_problem(413, "body_too_large", None, "1048576");
}

#[test]
fn an_unknown_path_is_a_404() {
    let api = Api::new();
    for path in ["/v1/analyse", "/docs/nothing.js", "/docs/../Cargo.toml"] {
        api.get(path).assert_problem(404, "not_found", None, path);
    }
}

#[test]
fn a_wrong_method_is_a_405_that_names_the_right_one() {
    let api = Api::new();
    for (reply, allow) in [(api.get(ANALYZE), "POST"), (api.post("/healthz", ""), "GET, HEAD")] {
        reply.assert_problem(405, "method_not_allowed", None, allow);
        assert_eq!(reply.header("allow"), allow);
    }
    let head = TestRequest::default().method("HEAD".parse().unwrap()).uri("/healthz");
    assert_eq!(api.send(head).status, 200);
}

#[test]
fn an_endless_array_is_refused_before_it_is_read() {
    for field in ["moves", "board"] {
        let body = serde_json::json!({"position": {field: vec!["a1"; 2001]}});
        let reply = Api::new().post("/v1/inspect", body);
        reply.assert_problem(
            422,
            "invalid_field",
            Some(&format!("/position/{field}")),
            "more than 2000",
        );
    }
}
