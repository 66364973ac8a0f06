//! HTTP over a plain socket, so that a test can stall or hang up anywhere.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::time::{Duration, Instant};

use actix_web::http::header::HeaderMap;
use serde_json::{Value, json};

use super::{ANALYZE, Reply};

/// Only a broken test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(30);

/// A server on this port of loopback.
#[derive(Clone, Copy)]
pub struct Port(pub u16);

/// A request that has been sent. Dropping it hangs up.
pub struct Call(pub TcpStream);

impl Port {
    /// `head` is the method and the path, then any more headers, a line each.
    pub fn try_send(self, head: &str, body: &str) -> io::Result<Call> {
        let mut stream = TcpStream::connect(("127.0.0.1", self.0))?;
        stream.set_read_timeout(Some(PATIENCE))?;
        let mut lines = head.lines();
        let first = lines.next().unwrap();
        let headers: String = lines.flat_map(|line| [line, "\r\n"]).collect();
        let usual = "Host: wuzi\r\nConnection: close\r\n";
        // A server may refuse, and hang up, before it has the whole body.
        let _ =
            stream.write_all(format!("{first} HTTP/1.1\r\n{usual}{headers}\r\n{body}").as_bytes());
        Ok(Call(stream))
    }

    pub fn send(self, head: &str, body: &str) -> Call {
        self.try_send(head, body).unwrap()
    }

    /// `path` may be followed by headers.
    pub fn get(self, path: &str) -> Reply {
        self.send(&format!("GET {path}"), "").reply()
    }

    pub fn post(self, path: &str, body: impl ToString) -> Call {
        let body = body.to_string();
        self.send(&format!("POST {path}\nContent-Length: {}", body.len()), &body)
    }

    /// Searches a position that no search decides.
    pub fn search(self, search: Value) -> Call {
        self.post(ANALYZE, json!({"position": {"moves": "h8 h9"}, "search": search}))
    }

    /// The value of a series, named with its labels but without the prefix. 0 if there is none.
    pub fn metric(self, series: &str) -> f64 {
        let (reply, start) = (self.get("/metrics"), format!("wuzi_{series} "));
        let value = reply.text().lines().find_map(|line| line.strip_prefix(&start));
        value.map_or(0.0, |value| value.parse().unwrap())
    }

    #[track_caller]
    pub fn await_searches(self, count: usize) {
        eventually(|| self.metric("searches_running") == count as f64);
    }
}

impl Call {
    pub fn reply(mut self) -> Reply {
        let mut bytes = Vec::new();
        // A server that has not read the whole request can reset the connection after its reply.
        let end = self.0.read_to_end(&mut bytes);
        let text = String::from_utf8(bytes).unwrap();
        let (head, body) =
            text.split_once("\r\n\r\n").unwrap_or_else(|| panic!("no reply: {end:?}"));
        let mut headers = HeaderMap::new();
        for (name, value) in head.lines().skip(1).filter_map(|line| line.split_once(": ")) {
            headers.append(name.parse().unwrap(), value.parse().unwrap());
        }
        let status = head.split(' ').nth(1).unwrap().parse().unwrap();
        Reply { status, headers, body: body.to_owned().into() }
    }
}

#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let began = Instant::now();
    while !holds() {
        assert!(began.elapsed() < PATIENCE, "it never came about");
        std::thread::sleep(Duration::from_millis(1));
    }
}
