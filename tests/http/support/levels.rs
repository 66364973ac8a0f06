//! Games between levels, which are what most users bring.

use serde_json::json;
use wuzi::{Point, Position, Rule, Size, Status};

use super::{ANALYZE, Api};

/// A game that has this many stones is left there.
const LONGEST: usize = 150;

/// The position after these moves on 15×15.
pub fn position_after(rule: Rule, moves: &[String]) -> Position {
    let mut position = Position::empty(rule, Size::default());
    for name in moves {
        position.play(Point::parse(name, Size::default()).unwrap()).unwrap();
    }
    position
}

/// The moves of a game from the empty board between Black's level and White's.
pub fn game_between(api: &Api, rule: Rule, levels: [u8; 2], seed: u64) -> Vec<String> {
    let mut moves = Vec::new();
    while moves.len() < LONGEST && position_after(rule, &moves).status() == Status::Ongoing {
        let search = json!({"level": levels[moves.len() % 2], "seed": seed, "nodes": 100_000});
        let position = json!({"rule": rule.name(), "moves": moves});
        let reply = api.post(ANALYZE, json!({"position": position, "search": search})).ok();
        moves.push(reply["best_move"]["point"].as_str().unwrap().to_owned());
    }
    moves
}
