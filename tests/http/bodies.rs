//! Bodies that are too slow, too large or too many, over real sockets.

use std::io::Write;
use std::net::TcpStream;
use std::time::Duration;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::json;

use crate::support::{Api, INSPECT, PATIENCE, Server, eventually, service};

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
    std::thread::sleep(Duration::from_millis(20));
    call.0.write_all(body.as_bytes()).unwrap();
    let stats = &call.reply().ok()["stats"];
    assert!(stats["nodes"] == 0 && stats["time_ms"].as_u64() > Some(1), "{stats}");
}

#[test]
fn large_bodies_share_a_room_that_small_ones_do_not_need() {
    let server = Server::with(&["--body-timeout-ms", "600000"]);
    let large = POSITION.to_owned() + &" ".repeat(1_000_000);
    let stall = |body| server.send("POST /v1/inspect\nContent-Length: 1048576", body);
    let _hardly_begun = [(); 20].map(|()| stall(&large[..20_000]));
    server.post(INSPECT, &large).reply().ok();

    let mut almost_whole = Vec::new();
    // One more each time, until the room is full.
    eventually(|| {
        almost_whole.push(stall(&large));
        server.post(INSPECT, &large).reply().status == 503
    });
    server.post(INSPECT, POSITION).reply().ok();
    drop(almost_whole);
    eventually(|| server.post(INSPECT, &large).reply().status == 200);
}

#[test]
fn a_chunked_body_that_is_refused_or_ignored_ends_its_connection() {
    let server = Server::with(&["--body-timeout-ms", "10", "--api-keys", "k"]);
    for (head, status) in [
        ("POST /v1/inspect HTTP/1.1\r\nAuthorization: Bearer k", "408"),
        ("POST /v1/inspect HTTP/1.1", "401"),
        ("GET /healthz HTTP/1.1", "200"),
    ] {
        let mut stream = TcpStream::connect(("127.0.0.1", server.port.0)).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let request =
            format!("{head}\r\nHost: wuzi\r\nTransfer-Encoding: chunked\r\n\r\n1\r\n{{\r\n");
        stream.write_all(request.as_bytes()).unwrap();
        let reply = std::io::read_to_string(stream).unwrap();
        assert!(reply.starts_with(&format!("HTTP/1.1 {status}")), "{reply}");
    }
}

#[test]
fn only_a_file_may_take_a_body_past_a_mib_and_it_has_a_limit_too() {
    let mut service = service();
    service.caps.file_bytes = 3 << 19;
    let api = Api::of(service);
    let send = |file_bytes: usize, padding: usize| {
        let file = format!("(;B[hh]){}", " ".repeat(file_bytes - 8));
        let position = json!({"position": {"record_base64": STANDARD.encode(file)}});
        api.post(INSPECT, position.to_string() + &" ".repeat(padding))
    };
    assert_eq!(send(3 << 19, 0).ok()["moves"], json!(["h8"]));
    for refused in [send((3 << 19) + 1, 0), send(9, 1 << 20)] {
        refused.assert_problem(413, "body_too_large", None, "1572864");
    }
    let stated = Server::with(&[]).send("POST /v1/inspect\nContent-Length: 99999999", "").reply();
    stated.assert_problem(413, "body_too_large", None, "16777216");
}
