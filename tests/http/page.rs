//! The board page's files. `tests/web` uses the page in a browser.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{Api, Server, wuzi};

/// Each file at any depth, with its name from this folder on.
fn files_in(folder: &Path) -> Vec<(String, PathBuf)> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let (name, path) = (entry.file_name().into_string().unwrap(), entry.path());
        if path.is_dir() {
            files.extend(
                files_in(&path).into_iter().map(|(it, path)| (format!("{name}/{it}"), path)),
            );
        } else {
            files.push((name, path));
        }
    }
    files
}

#[test]
fn every_file_of_the_page_is_served_under_a_strict_policy() {
    let api = Api::new();
    for (name, file) in files_in(concat!(env!("CARGO_MANIFEST_DIR"), "/src/page/files").as_ref()) {
        let (path, media_type) = match name.rsplit('.').next().unwrap() {
            "html" => ("/".to_owned(), "text/html"),
            "css" => (format!("/page/{name}"), "text/css"),
            "js" => (format!("/page/{name}"), "text/javascript"),
            "svg" => (format!("/page/{name}"), "image/svg+xml"),
            _ => continue,
        };
        let reply = api.get(&path);
        assert_eq!(reply.text(), fs::read_to_string(file).unwrap(), "{path}");
        assert!(reply.header("content-type").starts_with(media_type), "{path}");
        let policy = reply.header("content-security-policy");
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"), "{policy}");
    }
    api.get("/page/other.js").assert_problem(404, "not_found", None, "/page/other.js");
}

#[test]
fn a_flag_or_its_variable_turns_the_page_off() {
    for (arguments, variables, status) in [
        (&["--no-page"][..], &[][..], 404),
        (&[], &[("WUZI_NO_PAGE", "1")], 404),
        (&[], &[("WUZI_NO_PAGE", "false")], 200),
    ] {
        let server = Server::start(wuzi(arguments, variables));
        let statuses = ["/", "/page/main.js", "/docs/"].map(|path| server.get(path).status);
        assert_eq!(statuses, [status, status, 200]);
    }
}
