//! `/v1/analyze/stream` and `/v1/review/stream`.

use std::io::{BufRead, BufReader};

use serde_json::{Value, json};

use crate::review::GAME;
use crate::support::{Api, Call, Reply, Server};

const ANALYSIS: &str = "/v1/analyze/stream";
const REVIEW: &str = "/v1/review/stream";

/// The progress, and the result that must come last.
fn events(reply: &Reply) -> (Vec<Value>, Value) {
    assert_eq!((reply.status, reply.header("content-type")), (200, "text/event-stream"));
    let mut events =
        Vec::from_iter(reply.text().split_terminator("\n\n").filter(|it| !it.starts_with(':')));
    let data = |event: &str, name| {
        serde_json::from_str(event.strip_prefix(&format!("event: {name}\ndata: ")).unwrap())
            .unwrap()
    };
    let result = data(events.pop().unwrap(), "result");
    (events.into_iter().map(|event| data(event, "progress")).collect(), result)
}

#[test]
fn an_analysis_ends_in_the_plain_reply() {
    let search = json!({"nodes": 50_000, "deterministic": true, "lines": 2});
    let (api, body) = (Api::new(), json!({"position": {"moves": "h8 h9"}, "search": search}));
    let (progress, result) = events(&api.post(ANALYSIS, &body));
    assert_eq!(result["lines"], api.post("/v1/analyze", &body).ok()["lines"]);
    assert!(!progress.is_empty() && progress.iter().all(|it| it["best_move"].is_object()));
    assert!(progress.is_sorted_by_key(|it| it["stats"]["depth"].as_u64()));

    let (progress, result) =
        events(&api.post(ANALYSIS, json!({"position": {"black": "a1a2a3a4a5"}})));
    assert!(progress.is_empty() && result["status"] == "won");
}

#[test]
fn a_review_tells_each_move_once_however_little_time_it_has() {
    for search in [json!({"depth": 5}), json!({"time_ms": 1})] {
        let body = json!({"position": {"moves": GAME}, "search": search});
        let (mut progress, result) = events(&Api::new().post(REVIEW, body));
        progress.sort_by_key(|reviewed| reviewed["ply"].as_u64());
        assert_eq!((progress.len(), &json!(progress)), (8, &result["moves"]));
    }
}

#[test]
fn a_bad_request_and_a_full_server_are_refused_before_the_stream_opens() {
    let server = Server::with(&["--max-searches", "1"]);
    let _long = server.search(json!({"time_ms": 60_000}));
    server.await_searches(1);
    for path in [ANALYSIS, REVIEW, "/v1/review", "/v1/solve", "/v1/defences", "/v1/swap2"] {
        let bad = server.post(path, json!({"position": {"moves": "h8 h8"}})).reply();
        bad.assert_problem(422, "invalid_position", Some("/position/moves"), "occupied");
        let good = server.post(path, json!({"position": {"moves": "h8 h9 h10"}})).reply();
        good.assert_problem(503, "busy", None, "");
    }
    let finished = server.post("/v1/analyze", json!({"position": {"black": "a1a2a3a4a5"}}));
    assert_eq!(finished.reply().ok()["status"], "won");
}

#[test]
fn a_quiet_stream_has_heartbeats_and_closing_it_stops_its_work() {
    let server = Server::with(&[]);
    let body = json!({"position": {"moves": "h8 h9"}, "search": {"time_ms": 60_000}});
    for (cancelled, (path, awaited)) in
        [(ANALYSIS, "event: progress"), (REVIEW, ": heartbeat")].into_iter().enumerate()
    {
        let mut lines = BufReader::new(server.post(path, &body).0).lines();
        assert!(lines.any(|line| line.unwrap() == awaited));
        drop(lines);
        server.await_searches(0);
        assert_eq!(server.metric("cancellations_total"), 1.0 + cancelled as f64);
    }
}

#[cfg(unix)]
#[test]
fn a_stream_gets_its_result_when_the_server_stops() {
    let server = Server::with(&["--drain-ms", "0"]);
    let body = json!({"position": {"moves": "h8 h9"}, "search": {"time_ms": 60_000}});
    let calls = [ANALYSIS, REVIEW].map(|path| server.post(path, &body));
    server.await_searches(2);
    server.signal("TERM");
    for call in calls {
        let reply = call.reply();
        let result = reply.text().split_once("event: result\n").unwrap().1;
        assert!(result.contains(r#""stopped_by":"shutdown""#), "{result}");
    }
}

#[test]
fn a_stream_to_an_old_caller_has_no_chunks() {
    use std::io::Write;

    let server = Server::with(&[]);
    let body = r#"{"position": {"moves": "h8"}, "search": {"depth": 1}}"#;
    let mut call = Call(std::net::TcpStream::connect(("127.0.0.1", server.port.0)).unwrap());
    let head = format!("Connection: keep-alive\r\nContent-Length: {}", body.len());
    write!(call.0, "POST {ANALYSIS} HTTP/1.0\r\n{head}\r\n\r\n{body}").unwrap();
    let reply = call.reply();
    assert_eq!(reply.header("transfer-encoding"), "");
    assert!(reply.text().starts_with("event: progress\n") && reply.text().ends_with("}\n\n"));
}
