//! Games between levels, which are what most users bring.

use fastrand::Rng;
use wuzi::unstable::engine::Inline;
use wuzi::{Limits, Point, Position, Rule, Size, Status};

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
pub fn game_between(rule: Rule, levels: [u8; 2], seed: u64) -> Vec<String> {
    let (engine, mut position) = (Inline::new(0), Position::empty(rule, Size::default()));
    while position.moves().len() < LONGEST && position.status() == Status::Ongoing {
        let mut limits = Limits::depth(Limits::MAX_DEPTH);
        (limits.level, limits.seed) = (levels[position.moves().len() % 2], Some(seed));
        position.play(engine.analyze(&position, &limits).unwrap().lines[0].point).unwrap();
    }
    position.moves().iter().map(|point| point.name(Size::default())).collect()
}

/// Decided games of three rules between random levels below full strength, always the same ones.
pub fn games_between_levels() -> impl Iterator<Item = (Rule, [u8; 2], Vec<String>)> {
    let (rules, mut rng) = ([Rule::Freestyle, Rule::Renju, Rule::Standard], Rng::with_seed(1));
    let games = rules.into_iter().cycle().map(move |rule| {
        let levels = [(); 2].map(|()| rng.u8(1..Limits::MAX_LEVEL));
        (rule, levels, game_between(rule, levels, rng.u64(..)))
    });
    games.filter(|(rule, _, moves)| matches!(position_after(*rule, moves).status(), Status::Won(_)))
}
