//! Request ids, the log and the metrics.

use serde_json::{Value, json};

use crate::support::{ANALYZE, Server, wuzi};

#[test]
fn a_plain_request_id_is_kept_and_any_other_replaced() {
    let server = Server::with(&[]);
    let id = |id: &str| {
        server.get(&format!("/none\nX-Request-Id: {id}")).header("x-request-id").to_owned()
    };
    let uuid = "0b7f6c1e-52d4-4c1a-9d0e-3f6a8b2c7d51";
    assert_eq!(id(uuid), uuid);
    let mut made = ["", "a b", "\" forged=\"", "<b>", "五", &"a".repeat(129)].map(id);
    assert!(
        made.iter().all(|id| id.len() == 32 && u128::from_str_radix(id, 16).is_ok()),
        "{made:?}"
    );
    made.sort();
    assert!(made.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn each_request_is_one_line_of_the_log() {
    let server = Server::with(&[]);
    let reply = server.post(ANALYZE, json!({"forged\nline": 1})).reply();
    let line = server.log_line();
    assert!(line.contains(r#"client="127.0.0.1" method="POST" path="/v1/analyze""#), "{line}");
    assert!(line.contains("status=422") && line.contains(r"forged\nline"), "{line}");
    assert!(line.contains(&format!("id={:?}", reply.header("x-request-id"))), "{line}");

    let long = server.search(json!({"time_ms": 60_000}));
    server.get("/v1/info").ok();
    assert!(server.log_line().contains("status=200"));
    drop(long);
    assert!(server.log_line().contains("abandoned"));

    let half_sent = server.send("POST /v1/analyze\nContent-Length: 9", "{");
    server.get("/v1/info");
    assert!(server.log_line().contains("status=200"));
    drop(half_sent);
    assert!(server.log_line().contains("abandoned"));
}

#[test]
fn a_probe_that_succeeds_is_logged_only_at_the_level_debug() {
    for (level, first_path) in [("info", "/none"), ("debug", "/healthz")] {
        let server = Server::with(&["--log-level", level]);
        assert_eq!(server.get("/healthz").ok(), json!({"status": "ok"}));
        ["/readyz", "/metrics", "/none"].into_iter().for_each(|path| drop(server.get(path)));
        assert!(server.log_line().contains(first_path), "{level}");
    }
    let quiet = Server::spawn(wuzi(&["--host", "0.0.0.0"], &[("WUZI_LOG_LEVEL", "warn")]));
    assert!(quiet.log_line().contains("no API key"));
}

#[test]
fn a_valid_traceparent_is_in_the_log() {
    let server = Server::with(&[]);
    let (trace, parent) = ("4bf92f3577b34da6a3ce929d0e0e4736", "00f067aa0ba902b7");
    for (header, is_valid) in [
        (format!("00-{trace}-{parent}-01"), true),
        (format!("01-{trace}-{parent}-01-later"), true),
        (format!("00-{trace}-{parent}-01-more"), false),
        (format!("00-{trace}-{:016}-01", 0), false),
        (format!("00-{trace}-\"forged\" x=\"abcd-01"), false),
    ] {
        server.get(&format!("/v1/info\ntraceparent: {header}")).ok();
        let (line, ids) = (server.log_line(), format!("trace_id={trace:?} parent_id={parent:?}"));
        assert_eq!([line.contains(&ids), line.contains(trace)], [is_valid; 2], "{line}");
    }
}

#[test]
fn only_analyses_that_use_their_time_show_in_the_depths() {
    let server = Server::with(&[]);
    for search in [json!({"level": 1}), json!({"level": 9, "time_ms": 1}), json!({"depth": 2})] {
        server.search(search).reply().ok();
    }
    server.post("/v1/solve", json!({"position": {}, "search": {"time_ms": 1}})).reply().ok();
    assert_eq!(server.metric("search_depth_count"), 0.0);
}

#[test]
fn the_log_can_be_json() {
    let server = Server::with(&["--log-format", "json"]);
    server.post("/v1/inspect\nX-Request-Id: r1", json!({"a\"\nb": 1})).reply();
    let line: Value = serde_json::from_str(&server.log_line()).unwrap();
    let span = json!({"name": "request", "id": "r1", "client": "127.0.0.1", "method": "POST", "path": "/v1/inspect"});
    assert_eq!(line["span"], span);
    assert!(
        line["message"] == "answered" && line["status"] == 422 && line["ms"].is_f64(),
        "{line}"
    );
    assert!(line["error"].as_str().unwrap().starts_with("a\"\nb is not"), "{line}");
}

#[test]
fn the_metrics_count_what_happened() {
    let server = Server::with(&["--max-searches", "1"]);
    assert_eq!(server.metric("table_fill_ratio"), 0.0);
    server.search(json!({"nodes": 3000, "threads": 1})).reply().ok();
    assert_eq!(server.metric("nodes_total"), 3000.0);
    assert!((0.001..0.1).contains(&server.metric("table_fill_ratio")));

    let stats = &server.search(json!({"time_ms": 20})).reply().ok()["stats"];
    assert_eq!(Some(server.metric("search_depth_sum")), stats["depth"].as_f64());
    let long = server.search(json!({"time_ms": 60_000}));
    server.await_searches(1);
    assert_eq!(server.search(json!({})).reply().status, 503);
    drop(long);
    server.await_searches(0);
    for (series, expected) in [
        (r#"requests_total{route="/v1/analyze",status="200"}"#, 2),
        (r#"requests_total{route="/v1/analyze",status="503"}"#, 1),
        (r#"requests_total{route="/v1/analyze",status="499"}"#, 1),
        (r#"request_duration_seconds_count{route="/v1/analyze"}"#, 4),
        (r#"refusals_total{code="busy"}"#, 1),
        ("deadline_overrun_seconds_count", 1),
        ("search_depth_count", 1),
        ("cancellations_total", 1),
        ("searches_allowed", 1),
    ] {
        assert_eq!(server.metric(series), f64::from(expected), "{series}");
    }
}

#[test]
fn no_label_comes_from_a_caller() {
    let server = Server::with(&[]);
    for head in
        ["GET /mine", "GET /v1/mine", "GET /docs/mine", "MINE /healthz", "GET /healthz?mine"]
    {
        server.send(head, "").reply();
    }
    let metrics = server.get("/metrics");
    assert!(metrics.header("content-type").starts_with("text/plain; version=0.0.4"));
    assert!(!metrics.text().to_lowercase().contains("mine"), "{}", metrics.text());
    assert_eq!(server.metric(r#"requests_total{route="other",status="404"}"#), 2.0);
}
