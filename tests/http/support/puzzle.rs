//! Checks a puzzle by whole proofs, and by asking the prover about every move on its own.

use serde_json::{Value, json};
use wuzi::{Point, Position, Status};

use super::{Api, assert_tree_wins, json_of};

/// `kind` is the one that the puzzles were asked for with.
pub fn assert_puzzle_holds(api: &Api, start: &Position, puzzle: &Value, kind: &str) {
    let line = puzzle["line"].as_array().unwrap();
    assert!(puzzle["plies"] == line.len() && puzzle["alternatives"][0] == json!([]), "{puzzle}");
    assert_eq!(puzzle["side"], start.to_move().to_string());
    let mut position = start.clone();
    for (index, name) in line.iter().enumerate() {
        if index % 2 == 0 {
            let plies = line.len() - index;
            let solve = |kind: &str, all: bool| {
                let search = json!({"max_plies": plies, "time_ms": 60_000});
                let position = json_of(&position);
                let body = json!({"position": position, "kind": kind, "search": search, "all": all, "tree": true});
                api.post("/v1/solve", body).ok()
            };
            let (proof, all) = (solve(puzzle["kind"].as_str().unwrap(), false), solve(kind, true));
            assert_tree_wins(&position, &proof);
            assert!(proof["plies"] == plies && all["plies"] == plies, "step {index} of {puzzle}");
            let mut listed = puzzle["alternatives"][index / 2].as_array().unwrap().clone();
            listed.push(name.clone());
            let winners = all["winning_moves"].as_array().unwrap();
            let are_listed =
                winners.len() == listed.len() && winners.iter().all(|it| listed.contains(it));
            assert!(
                all["complete"] == true && are_listed,
                "{winners:?} at step {index} of {puzzle}"
            );
        }
        position.play(Point::parse(name.as_str().unwrap(), start.size()).unwrap()).unwrap();
    }
    assert_eq!(position.status(), Status::Won(start.to_move()), "{puzzle}");
}
