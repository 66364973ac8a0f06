//! The commands of `wuzi` that need no server.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::review::GAME;
use crate::support::wuzi;

const PUZZLE: &str = "(;AB[eh][fh][gh][hg][hf]AW[dh]PL[B])";

/// The exit code, the output and the errors.
fn run(words: &str, input: &str) -> (i32, String, String) {
    let mut command = wuzi(&Vec::from_iter(words.split(' ')), &[]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut pipe, input) = (child.stdin.take().unwrap(), input.to_owned());
    std::thread::spawn(move || pipe.write_all(input.as_bytes()));
    let output = child.wait_with_output().unwrap();
    let [text, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), text, errors)
}

#[test]
fn an_analysis_draws_the_board_and_the_lines() {
    let (code, text, _) = run("analyze --size 5 a3 a1 b3 b1 c3 c1 d3 d1 --depth 2", "");
    let expected = " 5 . . . . .\n 4 . . . . .\n 3 x x x x .\n 2 . . . . .\n 1 o o o O .\n   a b c d e\n\
        freestyle, black (x) to move\n\ne3 (wins in 1 ply): e3\ndepth 1, ";
    assert!(code == 0 && text.starts_with(expected), "{text}");
    let (_, text, _) = run("analyze h8 --lines 3 --depth 2 --rule renju --json", "");
    let reply: Value = serde_json::from_str(&text).unwrap();
    assert!(reply["rule"] == "renju" && reply["lines"].as_array().unwrap().len() == 3);
}

#[test]
fn a_puzzle_is_read_from_a_file_and_its_tries_are_explained() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, PUZZLE).unwrap();
    let (code, text, _) = run(
        &format!("solve {} --kind vcf --nodes 9999 --only h8,i8,a1", file.path().display()),
        "",
    );
    assert!(code == 0 && text.contains("A win by fours in 5 plies: h8 i8 "), "{text}");
    assert!(text.contains("h8 wins in 5 plies\ni8 fails to h8\na1 is no attack\n"), "{text}");
}

#[test]
fn a_review_names_the_errors_or_writes_sgf() {
    let (_, text, _) = run("review - --depth 3", GAME);
    assert!(text.contains("  7 black o15 ") && text.contains("Missed win. Better is "), "{text}");
    let (_, sgf, _) = run("review - --depth 3 --sgf", GAME);
    assert!(sgf.starts_with("(;FF[4]") && sgf.contains(";B[oa]BM[2]C[Missed win"), "{sgf}");
}

#[test]
fn what_is_wrong_or_assumed_is_said_in_one_line() {
    for (words, code, said) in [
        ("analyze h8 h8", 1, "move 2, h8, is on an occupied point"),
        ("review lost.sgf", 1, r#"cannot read "lost.sgf""#),
        ("solve --kind all", 1, "not vcf or vct"),
        ("analyze h8 i9 -- k11", 1, "write pass"),
        ("--threads 1 analyze h8", 2, "--threads is the server's"),
        ("analyze --deterministic", 1, "needs depth or nodes"),
        ("batch --threads 0", 1, "threads must be from 1"),
        ("analyze --depth x", 2, "--depth"),
        ("analyze (;RU[odd]) --depth 1", 0, "warning: The record's rule"),
    ] {
        let (status, _, errors) = run(words, "");
        assert!(
            status == code && errors.contains(said) && errors.lines().count() == 1,
            "{words}: {errors}"
        );
    }
}

#[test]
fn a_batch_answers_in_order_with_an_error_line_for_a_bad_one() {
    let analysis =
        |depth| json!({"position": {"moves": "h8 i9"}, "search": {"depth": depth}}).to_string();
    let solve = json!({"route": "solve", "body": {"position": {"record": PUZZLE}, "kind": "vcf"}});
    let lines = [
        format!("\u{feff}{}", analysis(9)),
        analysis(1),
        String::new(),
        "{".to_owned(),
        "[".repeat(2_000_000),
        json!({"route": "x", "body": {}}).to_string(),
        solve.to_string(),
    ];
    let (code, text, _) = run("batch", &lines.join("\r\n"));
    let brief = |line| {
        let reply: Value = serde_json::from_str(line).unwrap();
        json!([reply["stats"]["depth"], reply["code"], reply["input_line"]])
    };
    let expected = json!([
        [9, null, null],
        [1, null, null],
        [null, "malformed_json", 4],
        [null, "body_too_large", 5],
        [null, "invalid_field", 6],
        [5, null, null]
    ]);
    assert_eq!((code, Value::from_iter(text.lines().map(brief))), (1, expected));
    let (code, text, _) = run("batch --route inspect", &"{\"position\": {}}\n".repeat(200));
    assert_eq!((code, text.lines().count()), (0, 200));
}

#[test]
fn the_flags_of_a_search_reach_it() {
    let moves = |flags: &str| {
        let (_, text, errors) = run(&format!("analyze h8 --depth 1 --json {flags}"), "");
        let reply: Value = serde_json::from_str(&text).expect(&errors);
        let lines = reply["lines"].as_array().unwrap().iter();
        Vec::from_iter(lines.map(|line| line["move"]["point"].as_str().unwrap().to_owned()))
    };
    assert_eq!(moves("--only h9,i9 --exclude i9 --lines 2 --deterministic"), ["h9"]);
    assert_eq!(moves("--only h9,h7,g8 --distinct --lines 3").len(), 1);
    assert_eq!(moves("--level 1 --seed 5"), moves("--level 1 --seed 5"));
}

#[test]
fn a_file_s_text_cannot_move_the_cursor_or_add_a_line() {
    for file in
        ["(;GM[\x1b[2J\n\u{9b}x])", "(;RU[\x1b[2J\nforged];B[hh])", "(;SZ[1\n\x1b])", "h8 \x1b[H"]
    {
        let (_, _, errors) = run("analyze - --depth 1", file);
        let line = errors.strip_suffix('\n').unwrap_or(&errors);
        assert!(!line.is_empty() && !line.contains(char::is_control), "{errors:?}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_standard_error_changes_nothing() {
    for (words, code) in [(["analyze", "(;RU[odd])", "--depth=1"], 0), (["analyze", "h8", "h8"], 1)]
    {
        let full = std::fs::File::create("/dev/full").unwrap();
        let status = wuzi(&words, &[]).stdout(Stdio::null()).stderr(full).status().unwrap();
        assert_eq!(status.code(), Some(code));
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_the_result_so_far() {
    let mut command =
        wuzi(&["analyze", "h8", "h9", "--time-ms", "600000", "--threads", "1", "--json"], &[]);
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let progress = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    assert!(progress.starts_with("depth "), "{progress}");
    let kill = format!("kill -INT {}", child.id());
    assert!(std::process::Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    let output = child.wait_with_output().unwrap();
    let reply: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &reply["stats"]["stopped_by"]),
        (Some(130), &json!("shutdown"))
    );
}

#[test]
fn a_batch_hands_back_ids_refuses_repeated_fields_and_takes_a_whole_mib() {
    let padded = |bytes: usize| format!("{{\"position\": {{}}{}}}", " ".repeat(bytes - 16));
    let lines = [
        r#"{"id": 18446744073709551617, "body": {"position": {}}}"#,
        r#"{"position": {"moves": "h8"}, "id": "b"}"#,
        r#"{"id": "c", "body": {"position": {"moves": "h8", "moves": "h9"}}}"#,
        r#"{"route": "solve", "route": "inspect", "body": {"position": {}}}"#,
        &padded(1 << 20),
        &padded((1 << 20) + 1),
    ];
    let (_, text, _) = run("batch --route inspect --threads 1", &(lines.join("\r\n") + "\r\n"));
    assert!(text.starts_with(r#"{"id":18446744073709551617,"rule""#), "{text}");
    let brief = |line| {
        let reply: Value = serde_json::from_str(line).unwrap();
        json!([reply["id"], reply["code"], reply["pointer"]])
    };
    let expected = json!([
        ["b", null, null],
        ["c", "invalid_field", "/position/moves"],
        [null, "invalid_field", "/route"],
        [null, null, null],
        [null, "body_too_large", null]
    ]);
    assert_eq!(Value::from_iter(text.lines().skip(1).map(brief)), expected);
}

#[test]
fn puzzles_come_from_every_game_of_a_file_that_can_be_read() {
    let file = format!("{PUZZLE}\n(;B[hh];W[hh])\n{PUZZLE}");
    let (code, text, errors) = run("puzzles - --kind vcf --json", &file);
    let replies = Vec::from_iter(text.lines().map(|it| serde_json::from_str::<Value>(it).unwrap()));
    assert_eq!(Vec::from_iter(replies.iter().map(|it| &it["game"])), [1, 3]);
    assert!(replies.iter().all(|it| it["puzzles"][0]["line"][0] == "h8"), "{text}");
    assert!(code == 1 && errors.contains("game 2: "), "{errors}");
    let (code, text, _) = run("puzzles - --game 3", &file);
    assert!(
        code == 0 && text.contains("a win by fours in 5 plies") && text.contains("1 puzzle\n"),
        "{text}"
    );
}

#[test]
fn a_review_marks_forced_moves_and_gives_each_side_s_accuracy() {
    let (_, text, _) = run("review h8 g8 i8 h9 j8 i9 k8 l8 --depth 2", "");
    assert!(
        text.matches("Forced").count() == 1 && text.matches(", accuracy ").count() == 2,
        "{text}"
    );
}
