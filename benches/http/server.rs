//! The `wuzi` program with its default settings, and its callers.

use std::io::{self, BufRead, BufReader, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::{Value, json};

pub const SECONDS: u64 = 3;
/// Each request is made once, so that wrk leaves the cores to the server.
const SCRIPT: &str = "
    function init() for i, body in ipairs(all) do all[i] = wrk.format('POST', nil, nil, body) end end
    function request() n = n % #all + 1; return all[n] end
    function done(summary, latency)
        local errors = summary.errors
        print(summary.requests / summary.duration * 1e6, latency:percentile(99) / 1e3,
            errors.status + errors.connect + errors.read + errors.write + errors.timeout)
    end";

pub struct Server {
    process: Child,
    address: String,
}

/// What wrk saw.
pub struct Load {
    pub per_second: f64,
    /// The 99th percentile.
    pub slow_ms: f64,
}

impl Server {
    pub fn start() -> Server {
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

    /// Sends the bodies round and round. None may be refused.
    pub fn load(&self, route: &str, bodies: &[Value], connections: usize) -> Load {
        let mut script = tempfile::NamedTempFile::new().expect("a file");
        let bodies = String::from_iter(bodies.iter().map(|body| format!("'{body}',\n")));
        write!(script, "n, all = 0, {{{bodies}}}{SCRIPT}").expect("space");
        let output = Command::new("wrk")
            .args(["-t1", &format!("-c{connections}"), &format!("-d{SECONDS}s"), "-s"])
            .arg(script.path())
            .arg(format!("http://{}/v1/{route}", self.address))
            .output();
        let report = String::from_utf8(output.expect("wrk on the PATH").stdout).expect("text");
        let figures = report.lines().last().unwrap_or_default().split_whitespace();
        match Vec::from_iter(figures.flat_map(str::parse))[..] {
            [per_second, slow_ms, 0.0] => Load { per_second, slow_ms },
            _ => panic!("{report}"),
        }
    }

    /// Dropping it hangs up.
    pub fn send(&self, route: &str, body: &Value) -> TcpStream {
        let (mut call, body) =
            (TcpStream::connect(&self.address).expect("a socket"), body.to_string());
        let head = format!("Host: wuzi\r\nConnection: close\r\nContent-Length: {}", body.len());
        let request = format!("POST /v1/{route} HTTP/1.1\r\n{head}\r\n\r\n{body}");
        call.write_all(request.as_bytes()).expect("a request");
        call
    }

    pub fn analyze(&self, moves: &[String], search: Value) -> Value {
        let call = self.send("analyze", &json!({"position": {"moves": moves}, "search": search}));
        let reply = io::read_to_string(call).expect("a reply");
        serde_json::from_str(reply.split_once("\r\n\r\n").expect(&reply).1).expect(&reply)
    }

    /// The most that has been resident.
    pub fn peak_mb(&self) -> usize {
        let status =
            fs::read_to_string(format!("/proc/{}/status", self.process.id())).expect("/proc");
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).expect(&status);
        line.trim_end_matches("kB").trim().parse::<usize>().expect(line) / 1024
    }

    /// From a hang-up until every thread sleeps.
    pub fn time_to_stop(&self) -> Duration {
        let body = json!({"position": {"moves": "h8 h9"}, "search": {"time_ms": 60_000}});
        let call = self.send("analyze", &body);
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
