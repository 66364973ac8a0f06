//! A long mix of good and bad requests.

use std::collections::BTreeMap;
use std::io::Write;
use std::time::{Duration, Instant};
use std::{fs, thread};

use fastrand::Rng;
use serde_json::{Value, json};

use super::length_of_load;
use crate::support::{ANALYZE, INSPECT, Port, Server};

const CLIENTS: u64 = 24;
const TABLE_MB: u64 = 128;
const MB_BEYOND_THE_TABLE: u64 = 64;
/// What the allocator may still take in the second half of the run.
const MB_OF_SETTLING: u64 = 4;
const MIB: usize = 1 << 20;

const OTHER_JOBS: [&str; 5] =
    ["/v1/solve", "/v1/review", "/v1/swap2", "/v1/analyze/stream", "/v1/review/stream"];

fn position(rng: &mut Rng) -> Value {
    let size = rng.u8(5..=22);
    let mut points = Vec::from_iter((0..25).map(|n| json!({"x": n % 5 + size - 5, "y": n / 5})));
    rng.shuffle(&mut points);
    let rule = rng.choice(wuzi::Rule::ALL).unwrap().name();
    json!({"rule": rule, "size": size, "moves": points[..rng.usize(..7)]})
}

fn question(rng: &mut Rng) -> String {
    let search = match rng.u8(..6) {
        0 => json!({"depth": rng.u8(1..12), "time_ms": 200, "deterministic": true}),
        1 => json!({"nodes": rng.u64(1..20_000), "deterministic": true}),
        2 => json!({"level": rng.u8(1..10)}),
        _ => json!({"time_ms": rng.u64(1..200), "lines": 1 << rng.u8(..6)}),
    };
    json!({"position": position(rng), "search": search}).to_string()
}

/// Makes one request, and gives its kind and its status: 0 if it did not wait for one.
fn request(port: Port, rng: &mut Rng) -> (&'static str, u16) {
    let good = question(rng);
    let (part, rest) = good.split_at(rng.usize(1..good.len()));
    let head = format!("POST {ANALYZE}\nContent-Length: {}", good.len());
    let dawdle = |rng: &mut Rng| thread::sleep(Duration::from_millis(rng.u64(..300)));
    let (kind, call, allowed): (_, _, &[u16]) = match rng.u8(..20) {
        0..2 => {
            let path = OTHER_JOBS[rng.usize(..OTHER_JOBS.len())];
            let body = json!({"position": position(rng), "search": {"time_ms": rng.u64(1..200)}});
            // Most positions are no turn of Swap2.
            (path, port.post(path, body), &[200, 422, 503])
        }
        2..9 => ("good", port.post(ANALYZE, &good), &[200, 503]),
        9 => ("inspect", port.post(INSPECT, json!({"position": position(rng)})), &[200]),
        10 => ("large", port.post(ANALYZE, " ".repeat(rng.usize(..MIB / 2)) + &good), &[200, 503]),
        11 => ("cut off", port.post(ANALYZE, part), &[400]),
        12 => {
            let garbled = format!("{part}{}{}", rng.char(' '..='~'), &rest[1..]);
            let call = port.post(INSPECT, garbled);
            ("garbled", call, &[200, 400, 422])
        }
        13 => {
            let mut call = port.send(&format!("POST {ANALYZE}\nTransfer-Encoding: chunked"), "");
            // The server may hang up as soon as it has refused.
            let _ = write!(call.0, "{:x}\r\n{}\r\n0\r\n\r\n", MIB + 1, " ".repeat(MIB + 1));
            ("oversized", call, &[413, 503])
        }
        14 => (
            "oversized",
            port.send(&format!("POST {ANALYZE}\nContent-Length: 99999999"), part),
            &[413],
        ),
        15 => ("stalled", port.send(&head, part), &[408]),
        16 => {
            let mut call = port.send(&head, part);
            dawdle(rng);
            let _ = call.0.write_all(rest.as_bytes());
            ("slow", call, &[200, 408, 503])
        }
        whole => {
            let _call = match whole {
                17 => port.send(&head, part),
                _ => port.search(json!({"time_ms": 60_000})),
            };
            dawdle(rng);
            return ("abandoned", 0);
        }
    };
    let reply = call.reply();
    assert!(allowed.contains(&reply.status), "{kind}: {} for {good}", reply.text());
    (kind, reply.status)
}

/// In hundredths of a second.
fn cpu_time(server: &Server) -> u64 {
    let stat = fs::read_to_string(format!("/proc/{}/stat", server.process.id())).unwrap();
    let times = stat.rsplit_once(") ").unwrap().1.split(' ').skip(11).take(2);
    times.map(|ticks| ticks.parse::<u64>().unwrap()).sum()
}

#[test]
#[ignore = "takes ten minutes"]
fn a_long_mix_ends_with_no_500_flat_memory_and_an_idle_cpu() {
    let server = Server::with(&["--table-mb", &TABLE_MB.to_string(), "--body-timeout-ms", "1000"]);
    let (port, length, began) = (server.port, length_of_load(600), Instant::now());
    let client = move |seed| {
        let mut rng = Rng::with_seed(seed);
        let next = || (began.elapsed() < length).then(|| request(port, &mut rng));
        Vec::from_iter(std::iter::from_fn(next))
    };
    let clients = Vec::from_iter((0..CLIENTS).map(|seed| thread::spawn(move || client(seed))));
    let resident = [(); 10].map(|()| {
        thread::sleep(length / 10);
        server.memory("VmRSS")
    });
    let mut outcomes = BTreeMap::<_, u64>::new();
    for outcome in clients.into_iter().flat_map(|client| client.join().unwrap()) {
        *outcomes.entry(outcome).or_default() += 1;
    }

    port.await_searches(0);
    thread::sleep(Duration::from_secs(1));
    let before = cpu_time(&server);
    thread::sleep(Duration::from_secs(3));
    let (idle, peak) = (cpu_time(&server) - before, server.memory("VmHWM"));
    println!(
        "{outcomes:?}\nMiB at each tenth {resident:?}, peak {peak}; {idle}0 ms of CPU in 3 s after"
    );

    assert_eq!(port.metric(r#"refusals_total{code="internal"}"#), 0.0);
    assert!(resident[9] <= resident[4] + MB_OF_SETTLING && peak <= TABLE_MB + MB_BEYOND_THE_TABLE);
    assert!(idle <= 2);
}
