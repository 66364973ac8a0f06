//! Bodies that are too slow, too large or too many, over real sockets.

use std::io::Write;

use crate::support::{INSPECT, Server, eventually};

const POSITION: &str = r#"{"position": {}}"#;

#[test]
fn a_body_that_stalls_is_a_408() {
    let server = Server::with(&["--body-timeout-ms", "10"]);
    let reply = server.send("POST /v1/inspect\nContent-Length: 9", "{").reply();
    reply.assert_problem(408, "body_timeout", None, "10 ms");
}

#[test]
fn a_body_of_unstated_length_is_bounded_too() {
    let server = Server::with(&[]);
    let chunk = " ".repeat((1 << 20) + 1);
    let body = format!("{:x}\r\n{chunk}\r\n0\r\n\r\n", chunk.len());
    let reply = server.send("POST /v1/inspect\nTransfer-Encoding: chunked", &body).reply();
    reply.assert_problem(413, "body_too_large", None, "1048576");
}

#[test]
fn the_time_that_a_body_takes_counts_against_its_search() {
    let server = Server::with(&[]);
    let body = r#"{"position": {"moves": "h8 h9"}, "search": {"time_ms": 1}}"#;
    let head = format!("POST /v1/analyze\nContent-Length: {}", body.len());
    let mut call = server.send(&head, "");
    // The server takes its connections in order, so it has the head once this is answered.
    server.get("/healthz").ok();
    std::thread::sleep(std::time::Duration::from_millis(20));
    call.0.write_all(body.as_bytes()).unwrap();
    let stats = &call.reply().ok()["stats"];
    assert!(stats["nodes"] == 0 && stats["time_ms"].as_u64() > Some(1), "{stats}");
}

#[test]
fn large_bodies_share_a_room_that_small_ones_do_not_need() {
    let server = Server::with(&["--body-timeout-ms", "600000"]);
    let large = POSITION.to_owned() + &" ".repeat(20_000);
    let stalled = [(); 8].map(|()| server.send("POST /v1/inspect\nContent-Length: 30000", &large));
    eventually(|| server.post(INSPECT, &large).reply().status == 503);
    server.post(INSPECT, POSITION).reply().ok();
    drop(stalled);
    eventually(|| server.post(INSPECT, &large).reply().status == 200);
}
