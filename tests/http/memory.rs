//! The promise that the service needs no more than its table and 64 MiB.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::support::{INSPECT, Server};

const MB_BEYOND_THE_TABLE: u64 = 64;
/// What a release build has of its own file in memory. A test's build has far more.
const PROGRAM_MB: u64 = 9;

#[track_caller]
fn assert_within_the_promise(server: &Server) {
    let table_mb = server.get("/v1/info").ok()["limits"]["table_mb"].as_u64().unwrap();
    let peak = server.memory("VmHWM") - server.memory("RssFile") + PROGRAM_MB - table_mb;
    assert!(peak <= MB_BEYOND_THE_TABLE, "{peak} MiB");
}

/// A RenLib library of three plies, with so many moves at each.
fn library(width: u8) -> Value {
    fn add(bytes: &mut Vec<u8>, ply: u8, width: u8) {
        for index in 0..width {
            let (has_sibling, is_leaf) = (u8::from(index + 1 < width), u8::from(ply == 2));
            bytes.extend([
                (5 * ply + index / 15) << 4 | (index % 15 + 1),
                has_sibling << 7 | is_leaf << 6,
            ]);
            if ply < 2 {
                add(bytes, ply + 1, width);
            }
        }
    }
    let mut bytes = [&b"\xffRenLib\xff\x03\x04"[..], &[0xff; 10], &[0, 0]].concat();
    add(&mut bytes, 0, width);
    json!({"record_base64": STANDARD.encode(bytes)})
}

/// A game whose comment makes a reply of about four times these bytes.
fn wordy(bytes: usize) -> String {
    let record = STANDARD.encode(format!("(;B[hh]C[{}])", "\"".repeat(bytes)));
    json!({"position": {"record_base64": record}, "tree": true, "export": "sgf"}).to_string()
}

#[test]
fn reviews_that_give_a_large_file_back_stay_within_it() {
    let server = Server::with(&[]);
    let body = json!({"position": library(45), "search": {"time_ms": 60_000}, "export": "sgf"});
    let reviews = [(); 16].map(|()| server.post("/v1/review", &body));
    server.await_searches(16);
    assert_within_the_promise(&server);
    drop(reviews);
}

#[test]
fn callers_who_never_read_a_large_reply_stay_within_it_and_hold_up_no_small_one() {
    let (server, body) = (Server::with(&[]), wordy(750_000));
    let _unread = [(); 40].map(|()| {
        let call = server.post(INSPECT, &body);
        server.log_line();
        call
    });
    server.post(INSPECT, json!({"position": {}})).reply().ok();
    assert_within_the_promise(&server);
}

#[test]
fn a_crowd_of_level_moves_stays_within_it() {
    let server = Server::with(&[]);
    let body = json!({"position": {"moves": "h8 i9 i8 i10 j8"}, "search": {"level": 2, "time_ms": 60_000}});
    for call in [(); 400].map(|()| server.post("/v1/analyze", &body)) {
        call.reply().ok();
    }
    assert_within_the_promise(&server);
}

#[test]
fn a_reply_that_is_not_read_gives_its_room_up() {
    let (server, body) = (Server::with(&["--body-timeout-ms", "1000"]), wordy(4 << 20));
    // Only one such file is taken at a time, and its reply is far larger than a socket's buffers.
    let unread = server.post(INSPECT, &body);
    server.log_line();
    server.post(INSPECT, json!({"position": {}})).reply().ok();
    crate::support::eventually(|| server.post(INSPECT, &body).reply().status == 200);
    let cut_off = unread.reply();
    assert!(cut_off.body.len() < cut_off.header("content-length").parse::<usize>().unwrap());
}
