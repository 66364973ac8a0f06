//! What HTTP costs: small searches under wrk against the same searches called directly, and how
//! soon a search stops when its caller hangs up. Needs `wrk`, and Linux for the second part.

use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::json;
use wuzi::unstable::engine::Inline;
use wuzi::{EngineOptions, Limits, Point, Position, Rule, Setup, Size};

const NODES: u64 = 2000;
const SECONDS: u64 = 3;
/// The two ways take turns, so that a change in the machine's speed touches both.
const ROUNDS: u32 = 4;
/// Enough that the shared table cannot learn them all by heart.
const OPENINGS: usize = 2000;
const HANG_UPS: usize = 50;
const LEAST_SHARE: f64 = 0.7;
const LONGEST_STOP: Duration = Duration::from_millis(50);

fn main() {
    let openings = openings();
    let server = Server::start();
    let mut least_share = f64::MAX;
    println!("| table | direct, a second | wrk, a second | share |\n|---|---:|---:|---:|");
    for (name, deterministic) in [("shared", false), ("private", true)] {
        let (mut direct, mut served) = (0.0, 0.0);
        for _ in 0..ROUNDS {
            direct += direct_rate(&openings, deterministic) / f64::from(ROUNDS);
            served += server.rate(&openings, deterministic) / f64::from(ROUNDS);
        }
        println!("| {name} | {direct:.0} | {served:.0} | {:.0}% |", 100.0 * served / direct);
        least_share = least_share.min(served / direct);
    }
    if cfg!(target_os = "linux") {
        let slowest = (0..HANG_UPS).map(|_| server.time_to_stop()).max().unwrap_or_default();
        println!("\nThe slowest of {HANG_UPS} hang-ups had its threads asleep in {slowest:.1?}.");
        assert!(slowest <= LONGEST_STOP);
    }
    assert!(least_share >= LEAST_SHARE);
}

/// Four stones near the centre.
fn openings() -> Vec<Vec<String>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut points =
        Vec::from_iter(('e'..='k').flat_map(|x| (5..=11).map(move |y| format!("{x}{y}"))));
    let opening = |_| {
        rng.shuffle(&mut points);
        points[..4].to_vec()
    };
    (0..OPENINGS).map(opening).collect()
}

fn position(moves: &[String]) -> Position {
    let mut setup = Setup::new(Rule::Freestyle, Size::default());
    setup.moves =
        moves.iter().map(|name| Point::parse(name, setup.size).expect("a point")).collect();
    Position::new(&setup).expect("a valid game")
}

/// One plain loop on each core, with no pool and no lock.
fn direct_rate(openings: &[Vec<String>], deterministic: bool) -> f64 {
    let EngineOptions { threads, table_mb, .. } = EngineOptions::default();
    let positions = Vec::from_iter(openings.iter().map(|moves| position(moves)));
    let searches = || {
        let mut searcher = Inline::new(if deterministic { 1 } else { table_mb / threads });
        let began = Instant::now();
        let in_time = positions.iter().cycle().take_while(|_| began.elapsed().as_secs() < SECONDS);
        in_time.fold(0, |count, position| {
            if deterministic {
                searcher.table.clear_for(NODES);
            }
            searcher.analyze(position, &Limits::nodes(NODES)).expect("valid limits");
            count + 1
        })
    };
    let total: u32 = thread::scope(|scope| {
        let loops = Vec::from_iter((0..threads).map(|_| scope.spawn(searches)));
        loops.into_iter().map(|count| count.join().expect("no panic")).sum()
    });
    f64::from(total) / SECONDS as f64
}

struct Server {
    process: Child,
    address: String,
}

impl Server {
    fn start() -> Server {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wuzi"));
        command.env_clear().args(["--port", "0"]).stderr(Stdio::piped());
        let mut process = command.spawn().expect("the program");
        let mut log = BufReader::new(process.stderr.take().expect("a pipe"));
        let mut line = String::new();
        log.read_line(&mut line).expect("a first line");
        thread::spawn(move || io::copy(&mut log, &mut io::sink()));
        let address = line.split(' ').find_map(|word| word.strip_prefix("http://")).expect(&line);
        Server { process, address: address.to_owned() }
    }

    /// With as many connections as the server admits searches.
    fn rate(&self, openings: &[Vec<String>], deterministic: bool) -> f64 {
        let mut script = tempfile::NamedTempFile::new().expect("a file");
        let search = json!({"nodes": NODES, "deterministic": deterministic});
        let body =
            |moves| format!("'{}',\n", json!({"position": {"moves": moves}, "search": search}));
        let bodies: String = openings.iter().map(body).collect();
        let next = "n = n % #bodies + 1; return wrk.format('POST', nil, nil, bodies[n])";
        write!(script, "n, bodies = 0, {{{bodies}}}\nfunction request() {next} end")
            .expect("space");

        let connections = (8 * EngineOptions::default().threads).min(16);
        let output = Command::new("wrk")
            .args(["-t1", &format!("-c{connections}"), &format!("-d{SECONDS}s"), "-s"])
            .arg(script.path())
            .arg(format!("http://{}/v1/analyze", self.address))
            .output();
        let report = String::from_utf8(output.expect("wrk on the PATH").stdout).expect("text");
        assert!(!report.contains("Non-2xx") && !report.contains("Socket errors"), "{report}");
        let rate = report.lines().find_map(|line| line.strip_prefix("Requests/sec:"));
        rate.and_then(|rate| rate.trim().parse().ok()).expect(&report)
    }

    fn time_to_stop(&self) -> Duration {
        let body = r#"{"position": {"moves": "h8 h9"}, "search": {"time_ms": 60000}}"#;
        let head =
            format!("POST /v1/analyze HTTP/1.1\r\nHost: wuzi\r\nContent-Length: {}", body.len());
        let mut call = TcpStream::connect(&self.address).expect("a connection");
        write!(call, "{head}\r\n\r\n{body}").expect("a request");
        thread::sleep(Duration::from_millis(30));
        assert!(self.is_running(), "the search did not start");
        let hung_up = Instant::now();
        drop(call);
        while self.is_running() {
            thread::sleep(Duration::from_micros(200));
        }
        hung_up.elapsed()
    }

    fn is_running(&self) -> bool {
        let threads = fs::read_dir(format!("/proc/{}/task", self.process.id())).expect("/proc");
        let mut states =
            threads.flatten().flat_map(|task| fs::read_to_string(task.path().join("stat")));
        states.any(|stat| stat.contains(") R "))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
