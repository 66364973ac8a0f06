//! The `wuzi` program: its settings and its health check.

use std::net::TcpListener;

use serde_json::json;

use crate::support::{Server, wuzi};

#[test]
fn flags_and_variables_set_the_limits() {
    let variables = [("WUZI_THREADS", "1"), ("WUZI_MAX_TIME_MS", "700"), ("WUZI_MAX_LINES", "4")];
    let flags = "--threads 3 --table-mb 2 --max-depth 9 --max-nodes 5000 --body-timeout-ms 80";
    let server = Server::start(wuzi(&Vec::from_iter(flags.split(' ')), &variables));
    let info = server.get("/v1/info").ok();
    let limits = json!({
        "default_time_ms": 700, "max_time_ms": 700, "max_depth": 9, "max_nodes": 5000,
        "max_lines": 4, "max_body_bytes": 1048576, "body_timeout_ms": 80, "max_searches": 24,
        "max_deterministic_searches": 24, "rate_limit": null, "rate_burst": null, "threads": 3,
        "table_mb": 2, "max_file_bytes": 16777216
    });
    assert_eq!(info["limits"], limits);
    assert_eq!(info["version"], env!("CARGO_PKG_VERSION"));
    let names = json!(["freestyle", "standard", "renju", "caro", "omok", "caro_overline"]);
    assert_eq!(info["rule_names"], names);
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
        (wuzi(&["--table-mb", "1048576"], &[]), "MiB: set --table-mb or WUZI_TABLE_MB to"),
        (wuzi(&["--max-time-ms", "0"], &[]), "--max-time-ms"),
        (wuzi(&["--max-searches", "0"], &[]), "--max-searches"),
        (wuzi(&["--max-depth", "101"], &[]), "--max-depth"),
        (wuzi(&["--log-format", "xml"], &[]), "text or json"),
        (wuzi(&["--api-keys-file", "no-such-file"], &[]), "no-such-file"),
        (wuzi(&["--rate-limit", "0"], &[]), "--rate-limit"),
        (wuzi(&["--rate-burst", "5"], &[]), "needs --rate-limit"),
        (wuzi(&["--trusted-proxies", "::1,nginx"], &[]), "\"nginx\" is not"),
        (wuzi(&["--cors-origins", "example.com"], &[]), "like https://"),
        (wuzi(&["--cors-origins", "https://*.example.com"], &[]), "like https://"),
        (wuzi(&["--cors-origins", "https://example.com/app"], &[]), "like https://"),
        (wuzi(&["--prot", "80"], &[]), "--prot"),
    ] {
        let mut server = Server::spawn(command);
        let line = server.log_line();
        assert!(line.starts_with("wuzi: ") && line.contains(words), "{line}");
        assert!(server.log.recv().is_err(), "more follows {line}");
        assert!(!server.process.wait().unwrap().success(), "{line}");
    }
}

#[test]
fn the_health_check_tells_a_live_server_from_a_dead_one() {
    let server = Server::start(wuzi(&[], &[]));
    let mut check = wuzi(
        &["health-check"],
        &[("WUZI_HOST", "0.0.0.0"), ("WUZI_PORT", &server.port.0.to_string())],
    );
    assert_eq!(check.output().unwrap().status.code(), Some(0));

    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    check.env("WUZI_PORT", silent.local_addr().unwrap().port().to_string());
    let hang_up = std::thread::spawn(move || drop(silent.accept()));
    assert_eq!(check.output().unwrap().status.code(), Some(1));
    hang_up.join().unwrap();
}

#[cfg(target_os = "linux")]
#[test]
fn no_thread_runs_so_low_that_another_program_would_starve_it() {
    let server = Server::with(&["--threads", "1"]);
    let _searches = [(); 3].map(|()| server.search(json!({"time_ms": 60_000})));
    server.await_searches(3);
    let nice_and_policy = |stat: &std::path::Path| {
        let stat = std::fs::read_to_string(stat).ok()?;
        let fields = Vec::from_iter(stat.rsplit_once(") ")?.1.split(' '));
        Some([16, 38].map(|index| fields[index].parse::<i32>().unwrap()))
    };
    let process = std::path::PathBuf::from(format!("/proc/{}", server.process.id()));
    let [nice, policy] = nice_and_policy(&process.join("stat")).unwrap();
    for thread in std::fs::read_dir(process.join("task")).unwrap() {
        // Each step of nice costs a fifth of the weight, so 4 would leave 29% of a shared core.
        let found = nice_and_policy(&thread.unwrap().path().join("stat"));
        assert!(found.is_none_or(|it| it[0] <= nice + 3 && it[1] == policy), "{found:?}");
    }
}
