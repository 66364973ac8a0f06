//! Requests made up from the served OpenAPI document.

use std::process::Command;

use crate::support::Server;

/// Not the checks that expect every well-typed request to succeed: no schema can say that a move
/// is legal.
const CHECKS: &str = "not_a_server_error,status_code_conformance,content_type_conformance,\
    response_headers_conformance,response_schema_conformance";

#[test]
#[ignore = "needs schemathesis"]
fn schemathesis_finds_no_500_and_no_reply_that_breaks_the_schema() {
    let server = Server::with(&["--max-time-ms", "20"]);
    let scratch = tempfile::tempdir().unwrap();
    let status = Command::new("schemathesis")
        .args(["run", &format!("http://127.0.0.1:{}/openapi.json", server.port.0)])
        .args(["--checks", CHECKS, "--max-examples", "100", "--seed", "1"])
        .env("NO_PROXY", "127.0.0.1")
        .current_dir(&scratch)
        .status();
    assert!(status.expect("schemathesis on the PATH").success());
}
