//! A fixed search whose node count is the engine's signature: a refactor must not change it.

use crate::engine::Inline;
use crate::game::{Position, Rule, Setup, Size};
use crate::notation::parse_moves;
use crate::play::Limits;

/// The depth of every search in the signature.
pub const DEPTH: u32 = 12;
const TABLE_MB: usize = 16;

/// Openings and middle games from self-play.
const GAMES: &[(Rule, usize, &str)] = &[
    (Rule::Freestyle, 15, "b11c12c11e11f10g11d10f11d11g10d9d12e9b12e12g9f8g7g8e8"),
    (Rule::Freestyle, 15, "l13k14i14i12j13l11k11k10j9j11l9k9h13"),
    (Rule::Freestyle, 15, "j2j4k5l3i3i5h6g5"),
    (Rule::Standard, 15, "d11c11d10c8a10d9e10c10c9e11e8f9g9e6f5f6g6e4g7g8"),
    (Rule::Standard, 15, "n7j3m5l6m6j5m7m8k4k7m4m3l5"),
    (Rule::Standard, 15, "c5d2b4e5d4d6c7c6"),
    (Rule::Renju, 15, "d11c11d10c8a10d9e10c10c9e8f7f9g10d8f8b8a8e6a9a11"),
    (Rule::Renju, 15, "f7c8e3e10e5d9b7f11g12f9e6e4g8"),
    (Rule::Renju, 15, "j11g8j9i8g11i9i10h8"),
    (Rule::Freestyle, 20, "l17p15o19m19p16n15o15o16m14n14n17m17n12o13p12q13p13m12q12p10"),
    (Rule::Freestyle, 20, "r7p6l8q10r5o8o6r8p5n7p9q5o4"),
    (Rule::Freestyle, 20, "e14d14e13d11b13e12f13d13"),
];

/// The positions that the signature and the benchmarks search.
pub fn positions() -> impl Iterator<Item = Position> {
    GAMES.iter().map(|&(rule, side, moves)| {
        let mut setup = Setup::new(rule, Size::new(side).expect("a valid size"));
        setup.moves = parse_moves(moves, setup.size).expect("valid moves");
        Position::new(&setup).expect("a valid game")
    })
}

/// The nodes that one thread needs for all the positions, each from an empty table.
pub fn signature() -> u64 {
    let nodes = |position| {
        let analysis = Inline::new(TABLE_MB).analyze(&position, &Limits::depth(DEPTH));
        analysis.expect("valid limits").stats.nodes
    };
    positions().map(nodes).sum()
}
