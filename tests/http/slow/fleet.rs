//! Two replicas behind nginx, on the shipped configuration.

use std::fs;
use std::io::{self, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use serde_json::json;
use tempfile::TempDir;

use super::length_of_load;
use crate::support::{ANALYZE, Port, Server, eventually};

const SHIPPED: &str = include_str!("../../../deploy/nginx.conf");
/// Few enough for one replica to admit them all.
const CLIENTS: u64 = 12;

struct Nginx {
    server: Server,
    _folder: TempDir,
}

impl Nginx {
    /// Only the addresses differ from the shipped ones.
    fn before(replicas: [Port; 2]) -> Nginx {
        let port = Port(TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port());
        let at = |port: Port| format!("127.0.0.1:{}", port.0);
        let site = (SHIPPED.replace("listen 8080", &format!("listen {}", at(port))))
            .replace("wuzi-1:8080", &at(replicas[0]))
            .replace("wuzi-2:8080", &at(replicas[1]));
        let paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
            .map(|kind| format!("{kind}_temp_path {kind};\n"))
            .concat();
        let main = "daemon off; master_process off; pid nginx.pid; events {}";
        let folder = tempfile::tempdir().unwrap();
        let config = format!("{main}\nhttp {{ access_log off;\n{paths}{site} }}");
        fs::write(folder.path().join("nginx.conf"), config).unwrap();

        let mut command = Command::new("nginx");
        command.arg("-p").arg(folder.path()).args(["-c", "nginx.conf", "-e", "error.log"]);
        let mut server = Server::spawn(command);
        server.port = port;
        eventually(|| port.try_send("GET /healthz", "").is_ok());
        Nginx { server, _folder: folder }
    }
}

fn replica(port: u16) -> Server {
    Server::with(&["--port", &port.to_string(), "--threads", "1", "--max-searches", "16"])
}

/// Set when dropped, so that the clients stop even if the test fails.
struct Finish<'a>(&'a AtomicBool);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

#[test]
#[ignore = "needs nginx"]
fn restarting_one_replica_and_killing_the_other_loses_no_request() {
    let (mut first, mut second) = (replica(0), replica(0));
    let nginx = Nginx::before([first.port, second.port]);
    let (port, is_over) = (nginx.server.port, &AtomicBool::new(false));
    let pause = || thread::sleep(length_of_load(6) / 3);
    let client = move |number: u64| {
        let ask = || port.search(json!({"time_ms": 20 + 5 * number * number})).reply().ok();
        let replies = std::iter::from_fn(|| (!is_over.load(Relaxed)).then(ask));
        replies.inspect(|reply| assert!(reply["best_move"].is_object())).count()
    };
    let (answered, _first) = thread::scope(|scope| {
        let finish = Finish(is_over);
        let clients =
            Vec::from_iter((0..CLIENTS).map(|number| scope.spawn(move || client(number))));
        let is_at_work = |replica: &Server| replica.metric("searches_running") > 0.0;
        pause();
        eventually(|| is_at_work(&first));
        first.signal("TERM");
        assert!(first.process.wait().unwrap().success());
        let first = replica(first.port.0);
        pause();
        eventually(|| is_at_work(&second));
        second.process.kill().unwrap();
        pause();
        drop(finish);
        (clients.into_iter().map(|client| client.join().unwrap()).sum::<usize>(), first)
    });
    println!("{answered} requests, all answered");
}

#[test]
#[ignore = "needs nginx"]
fn nginx_refuses_in_the_services_form_and_passes_a_hang_up_on() {
    let replicas = [replica(0), replica(0)];
    let nginx = Nginx::before(replicas.each_ref().map(|replica| replica.port));
    let front = nginx.server.port;
    assert_eq!(front.get("/healthz\nX-Request-Id: mine").header("x-request-id"), "mine");
    front.get("/metrics").assert_problem(404, "not_found", None, "/metrics");
    let too_large = front.send(&format!("POST {ANALYZE}\nContent-Length: 99999999"), "");
    too_large.0.shutdown(std::net::Shutdown::Write).unwrap();
    too_large.reply().assert_problem(413, "body_too_large", None, "1048576");

    let long = [(); 32].map(|()| front.search(json!({"time_ms": 60_000})));
    replicas.iter().for_each(|replica| replica.await_searches(16));
    for _ in 0..10 {
        let refused = front.search(json!({})).reply();
        refused.assert_problem(503, "busy", None, "try again");
        assert_eq!(
            (refused.header("retry-after"), refused.header("x-request-id").len()),
            ("1", 32)
        );
    }
    drop(long);
    replicas.iter().for_each(|replica| replica.await_searches(0));
    // At once, though nginx has just seen both fail.
    front.search(json!({"depth": 1})).reply().ok();

    drop(replicas);
    front.search(json!({})).reply().assert_problem(503, "busy", None, "no replica");
}

#[test]
#[ignore = "needs nginx"]
fn a_replica_knows_its_own_page_behind_nginx() {
    let replica = Server::with(&["--cors-origins", "https://app.example"]);
    let nginx = Nginx::before([replica.port; 2]);
    for (page, status) in [("http://wuzi:8080", "200"), ("http://wuzi", "403")] {
        let mut stream = TcpStream::connect(("127.0.0.1", nginx.server.port.0)).unwrap();
        write!(stream, "GET /v1/info HTTP/1.0\r\nHost: wuzi:8080\r\nOrigin: {page}\r\n\r\n")
            .unwrap();
        let reply = io::read_to_string(stream).unwrap();
        assert_eq!(reply.split(' ').nth(1), Some(status), "{reply}");
    }
}
