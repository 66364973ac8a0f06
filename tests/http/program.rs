//! The `wuzi` program, over real sockets.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, ChildStderr, Command, Stdio};

use serde_json::{Value, json};

/// The program with a small table and no variable of the caller's.
fn wuzi(arguments: &[&str], variables: &[(&str, &str)]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_wuzi"));
    for (name, _) in
        std::env::vars_os().filter(|(name, _)| name.as_encoded_bytes().starts_with(b"WUZI_"))
    {
        command.env_remove(name);
    }
    command.env("WUZI_PORT", "0").env("WUZI_TABLE_MB", "1");
    command.envs(variables.iter().copied()).args(arguments);
    command
}

struct Server {
    process: Child,
    log: Lines<BufReader<ChildStderr>>,
    port: String,
}

impl Server {
    fn spawn(mut command: Command) -> Server {
        let mut process = command.stderr(Stdio::piped()).spawn().unwrap();
        let log = BufReader::new(process.stderr.take().unwrap()).lines();
        Server { process, log, port: String::new() }
    }

    fn start(command: Command) -> Server {
        let mut server = Server::spawn(command);
        let line = server.log_line();
        let (_, rest) = line.split_once("listening on http://127.0.0.1:").expect(&line);
        server.port = rest.chars().take_while(char::is_ascii_digit).collect();
        server
    }

    fn log_line(&mut self) -> String {
        self.log.next().unwrap().unwrap()
    }

    /// `head` is the request line and any headers but the usual two.
    fn send(&self, head: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(format!("127.0.0.1:{}", self.port)).unwrap();
        let request = format!("{head}\r\nHost: wuzi\r\nConnection: close\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        stream
    }

    fn post(&self, body: &Value) -> TcpStream {
        let body = body.to_string();
        self.send(&format!("POST /v1/analyze HTTP/1.1\r\nContent-Length: {}", body.len()), &body)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn reply(mut stream: TcpStream) -> Value {
    let mut text = String::new();
    stream.read_to_string(&mut text).unwrap();
    serde_json::from_str(text.split_once("\r\n\r\n").unwrap().1).unwrap()
}

#[test]
fn flags_and_variables_set_the_limits() {
    let variables = [("WUZI_THREADS", "1"), ("WUZI_MAX_TIME_MS", "700")];
    let server = Server::start(wuzi(&["--threads", "3", "--table-mb", "2"], &variables));
    let info = reply(server.send("GET /v1/info HTTP/1.1", ""));
    let limits = &info["limits"];
    assert_eq!([&limits["threads"], &limits["table_mb"], &limits["max_time_ms"]], [3, 2, 700]);
    assert_eq!(info["version"], env!("CARGO_PKG_VERSION"));
    assert_eq!(info["rules"], json!(["freestyle", "standard", "renju"]));
}

#[test]
fn a_bad_start_is_one_line_that_names_the_cause() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    for (command, words) in [
        (wuzi(&["--port", &port], &[]), format!("port {port}").as_str()),
        (wuzi(&["--port", "-1"], &[]), "--port"),
        (wuzi(&[], &[("WUZI_PORT", "eighty")]), "WUZI_PORT"),
        (wuzi(&["--threads", "0"], &[]), "threads must be"),
        (wuzi(&["--table-mb", "0"], &[]), "table"),
        (wuzi(&["--table-mb", "99999999999999999"], &[]), "table"),
        (wuzi(&["--max-time-ms", "0"], &[]), "--max-time-ms"),
        (wuzi(&["--prot", "80"], &[]), "--prot"),
    ] {
        let mut server = Server::spawn(command);
        let line = server.log_line();
        assert!(line.starts_with("wuzi: ") && line.contains(words), "{line}");
        assert!(server.log.next().is_none(), "more follows {line}");
        assert!(!server.process.wait().unwrap().success(), "{line}");
    }
}

#[test]
fn the_health_check_tells_a_live_server_from_a_dead_one() {
    let server = Server::start(wuzi(&[], &[]));
    let mut check =
        wuzi(&["health-check"], &[("WUZI_HOST", "0.0.0.0"), ("WUZI_PORT", &server.port)]);
    assert_eq!(check.output().unwrap().status.code(), Some(0));

    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    check.env("WUZI_PORT", silent.local_addr().unwrap().port().to_string());
    let hang_up = std::thread::spawn(move || drop(silent.accept()));
    assert_eq!(check.output().unwrap().status.code(), Some(1));
    hang_up.join().unwrap();
}

#[test]
fn each_request_is_one_line_of_the_log() {
    let mut server = Server::start(wuzi(&["--threads", "1"], &[]));
    assert_eq!(reply(server.post(&json!({"forged\nline": 1})))["status"], 422);
    let line = server.log_line();
    assert!(line.contains(r#"method=POST path="/v1/analyze""#), "{line}");
    assert!(line.contains("status=422") && line.contains(r"forged\nline"), "{line}");

    let long = server.post(&json!({"position": {"moves": "h8 i9"}, "search": {"time_ms": 60_000}}));
    assert_eq!(reply(server.send("GET /healthz HTTP/1.1", "")), json!({"status": "ok"}));
    assert!(server.log_line().contains("status=200"));
    drop(long);
    assert!(server.log_line().contains("abandoned"));
}

#[test]
fn a_body_of_unstated_length_is_bounded_too() {
    let server = Server::start(wuzi(&[], &[]));
    let chunk = " ".repeat((1 << 20) + 1);
    let body = format!("{:x}\r\n{chunk}\r\n0\r\n\r\n", chunk.len());
    let stream = server.send("POST /v1/inspect HTTP/1.1\r\nTransfer-Encoding: chunked", &body);
    assert_eq!(reply(stream)["code"], "body_too_large");
}
