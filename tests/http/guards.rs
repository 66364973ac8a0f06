//! Keys, rate limits, trusted proxies and CORS.

use std::fs;
use std::time::Instant;

use serde_json::json;

use crate::support::{ANALYZE, Reply, Server, wuzi};

fn info_with(server: &Server, key: &str) -> Reply {
    server.get(&format!("/v1/info\nAuthorization: Bearer {key}"))
}

#[test]
fn keys_guard_the_api_and_the_metrics_and_are_never_logged() {
    let server = Server::start(wuzi(&[], &[("WUZI_API_KEYS", "secret-1, #0, secret-2")]));
    for head in ["POST /v1/analyze", "GET /v1/info", "GET /v%31/info", "GET /metrics"] {
        let reply = server.send(head, "").reply();
        reply.assert_problem(401, "unauthorized", None, "Authorization: Bearer");
        assert_eq!(reply.header("www-authenticate"), r#"Bearer realm="wuzi""#);
    }
    for key in ["secret", "secret-3", "secret-12", "SECRET-1", "sécret"] {
        let reply = info_with(&server, key);
        reply.assert_problem(401, "unauthorized", None, "not one of");
        assert_eq!(
            reply.header("www-authenticate"),
            r#"Bearer realm="wuzi", error="invalid_token""#
        );
    }
    assert_eq!(server.get("/v1/info?key=secret-1\nAuthorization: Basic secret-1").status, 401);
    assert_eq!(server.get("/metrics\nauthorization: bearer  secret-2").status, 200);
    info_with(&server, "secret-1").ok();
    for path in ["/healthz", "/readyz", "/openapi.json"] {
        server.get(path).ok();
    }
    let log = [(); 12].map(|()| server.log_line()).concat();
    assert!(!log.to_lowercase().contains("secret"), "{log}");

    let help = wuzi(&["--help"], &[("WUZI_API_KEYS", "secret")]).output().unwrap().stdout;
    assert!(!String::from_utf8(help).unwrap().contains("secret"));
}

#[test]
fn an_address_learns_of_ten_wrong_keys_and_then_of_one_a_second() {
    for path in ["/v1/info", "/metrics"] {
        let server = Server::with(&["--api-keys", "right", "--trusted-proxies", "127.0.0.1"]);
        let send = |key: &str, address: &str| {
            let headers = format!("Authorization: Bearer {key}\nX-Forwarded-For: {address}");
            server.send(&format!("GET {path}\n{headers}"), "")
        };
        let began = Instant::now();
        let guesses = Vec::from_iter((0..60).map(|number| send(&number.to_string(), "192.0.2.1")));
        assert_eq!(send("right", "192.0.2.2").reply().status, 200);
        let (told, refused): (Vec<Reply>, _) =
            guesses.into_iter().map(|call| call.reply()).partition(|reply| reply.status == 401);
        assert!((10..=10 + began.elapsed().as_secs()).contains(&(told.len() as u64)), "{path}");
        for reply in refused {
            reply.assert_problem(429, "rate_limited", None, "wrong API keys");
            assert_eq!(reply.header("retry-after"), "1");
        }
        assert_eq!(send("right", "192.0.2.1").reply().status, 200);
    }
}

#[test]
fn a_file_of_keys_is_read_as_people_save_it() {
    let text = "\u{feff}# Schlüssel\r\n\r\n  one  # for the app\r\ntw#o=\r\n";
    let utf16 = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.into(), utf16, b"# Schl\xfcssel\none\ntw#o=".to_vec()] {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, bytes).unwrap();
        let path = file.path().to_str().unwrap();
        let server = Server::with(&["--api-keys-file", path, "--api-keys", "three"]);
        let statuses = ["one", "tw#o=", "three", "tw"].map(|key| info_with(&server, key).status);
        assert_eq!(statuses, [200, 200, 200, 401]);
    }
}

#[test]
fn unusable_keys_stop_the_start_without_being_quoted() {
    for (keys, words) in
        [("", "no key"), (" , ", "no key"), ("a,my secret", "space"), ("\"secret\"", "quote")]
    {
        let mut server = Server::spawn(wuzi(&[], &[("WUZI_API_KEYS", keys)]));
        let line = server.log_line();
        assert!(line.contains(words) && !line.contains("secret"), "{line}");
        assert!(!server.process.wait().unwrap().success());
    }
}

#[test]
fn a_slip_after_the_flag_neither_shows_a_key_nor_makes_one() {
    for arguments in [&["--api-keys", "one,", "secret"][..], &["--api-keys", "--log-format=json"]] {
        let line = Server::spawn(wuzi(arguments, &[])).log_line();
        assert!(line.starts_with("wuzi: ") && !line.contains("secret"), "{line}");
    }
}

#[test]
fn listening_beyond_loopback_without_a_key_is_warned_of() {
    for (arguments, warns) in [
        (&["--host", "0.0.0.0"][..], true),
        (&["--host", "0.0.0.0", "--api-keys", "k"], false),
        (&[], false),
    ] {
        let server = Server::with(arguments);
        server.get("/none");
        assert_eq!(server.log_line().contains("no API key"), warns, "{arguments:?}");
    }
}

#[test]
fn each_key_has_its_own_rate_and_wrong_keys_share_their_addresss() {
    let server = Server::with(&["--api-keys", "a,b", "--rate-limit", "1", "--rate-burst", "2"]);
    let statuses = ["a", "a", "a", "x", "y", "z", "b"].map(|key| info_with(&server, key).status);
    assert_eq!(statuses, [200, 200, 429, 401, 401, 429, 200]);

    let refused = info_with(&server, "a");
    refused.assert_problem(429, "rate_limited", None, "1 requests a minute");
    assert!((2..=60).contains(&refused.header("retry-after").parse().unwrap()));
    let limits = &info_with(&server, "b").ok()["limits"];
    assert_eq!([&limits["rate_limit"], &limits["rate_burst"]], [1, 2]);
    server.get("/healthz").ok();
}

#[test]
fn a_503_costs_nothing_and_a_request_under_way_costs_one() {
    let server = Server::with(&["--max-searches", "1", "--rate-limit", "1", "--rate-burst", "4"]);
    let long = json!({"position": {"moves": "h8 h9"}, "search": {"time_ms": 60_000}});
    let _stream = server.post("/v1/analyze/stream", &long);
    server.await_searches(1);
    for route in ["analyze", "analyze/stream", "review", "review/stream"].repeat(3) {
        assert_eq!(server.post(&format!("/v1/{route}"), &long).reply().status, 503, "{route}");
    }
    let at_once = [(); 20].map(|()| server.send("GET /v1/info", ""));
    assert_eq!(at_once.map(|call| call.reply().status).iter().filter(|&&s| s == 200).count(), 3);
}

#[test]
fn a_forwarded_address_counts_only_from_a_trusted_proxy() {
    let status =
        |server: &Server, hops| server.get(&format!("/v1/info\nX-Forwarded-For: {hops}")).status;
    let wary = Server::with(&["--rate-limit", "1", "--trusted-proxies", "10.0.0.0/8"]);
    assert_eq!(["192.0.2.1", "192.0.2.2"].map(|hops| status(&wary, hops)), [200, 429]);

    let trusting =
        Server::with(&["--rate-limit", "1", "--trusted-proxies", "127.0.0.1, 10.0.0.0/8"]);
    for (hops, expected) in [
        ("192.0.2.1", 200),
        ("192.0.2.2", 200),
        ("192.0.2.3, 192.0.2.1", 429),
        ("forgé, 192.0.2.1:4711, 10.1.2.3", 429),
        ("192.0.2.4\nX-Forwarded-For: ::ffff:192.0.2.2", 429),
        ("2001:db8::1", 200),
        ("[2001:db8::2]:4711", 429),
        ("2001:db8:0:1::1", 200),
        ("unknown", 200),
        ("192.0.2.5, nonsense", 429),
    ] {
        assert_eq!(status(&trusting, hops), expected, "{hops}");
    }
}

fn preflight(server: &Server, origin: &str) -> Reply {
    let asks = "Access-Control-Request-Method: POST\nAccess-Control-Request-Headers: authorization";
    server.send(&format!("OPTIONS {ANALYZE}\nOrigin: {origin}\n{asks}"), "").reply()
}

#[test]
fn only_the_named_origins_may_call_from_a_page() {
    const ALLOWED: &str = "access-control-allow-origin";
    let (ours, theirs) = ("https://app.example", "https://other.example");
    let server = Server::with(&["--cors-origins", "https://App.Example:443/", "--api-keys", "k"]);
    let granted = preflight(&server, ours);
    assert_eq!((granted.status, granted.header(ALLOWED)), (200, ours));
    assert_eq!(granted.header("access-control-allow-headers"), "authorization");
    preflight(&server, theirs).assert_problem(403, "cors_refused", None, "Origin");

    // A page can read why it was refused.
    let refused = server.get(&format!("/v1/info\nOrigin: {ours}"));
    assert_eq!((refused.status, refused.header(ALLOWED)), (401, ours));
    assert!(refused.header("access-control-expose-headers").contains("retry-after"));
    let other = server.get(&format!("/healthz\nOrigin: {theirs}"));
    assert_eq!((other.status, other.header(ALLOWED)), (200, ""));

    assert_eq!(preflight(&Server::with(&["--cors-origins", "*"]), theirs).header(ALLOWED), "*");
    let off = preflight(&Server::with(&[]), ours);
    assert_eq!((off.status, off.header(ALLOWED)), (403, ""));
}

/// A POST that a browser sends with no preflight, to the host `wuzi`.
fn plain_post(server: &Server, headers: &str) -> Reply {
    let body = json!({"position": {"moves": "h8 h9"}, "search": {"depth": 1}});
    server.post(&format!("{ANALYZE}\nContent-Type: text/plain{headers}"), body).reply()
}

#[test]
fn where_origins_are_listed_another_page_starts_nothing_and_costs_nothing() {
    let server = Server::with(&["--cors-origins", "https://app.example", "--rate-limit", "5"]);
    for page in [
        "https://other.example",
        "null",
        "http://wuzi:81",
        "http://wuzi.example",
        "https://app.example.org",
        "http://wuzi\nSec-Fetch-Site: cross-site",
        "https://other.example\nSec-Fetch-Site: same-site",
    ] {
        let reply = plain_post(&server, &format!("\nOrigin: {page}"));
        reply.assert_problem(403, "cors_refused", None, page.lines().next().unwrap());
    }
    assert_eq!(server.metric("nodes_total"), 0.0);
    for headers in [
        "",
        "\nOrigin: https://app.example\nSec-Fetch-Site: cross-site",
        "\nOrigin: http://wuzi",
        "\nOrigin: https://wuzi",
        "\nOrigin: https://proxy.example\nSec-Fetch-Site: same-origin",
    ] {
        plain_post(&server, headers).ok();
    }
}

#[test]
fn by_default_only_the_server_s_own_pages_may_call() {
    let (server, theirs) = (Server::with(&[]), "\nOrigin: https://other.example");
    plain_post(&server, theirs).assert_problem(403, "cors_refused", None, "other.example");
    for own in ["", "\nOrigin: http://wuzi", "\nOrigin: https://proxy\nSec-Fetch-Site: same-origin"]
    {
        plain_post(&server, own).ok();
    }
    let reply = plain_post(&Server::with(&["--cors-origins", "*"]), theirs);
    assert_eq!((reply.status, reply.header("access-control-allow-origin")), (200, "*"));
}
