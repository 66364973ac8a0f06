//! Play below full strength, and play that varies with a seed.
//!
//! A level is counted in depth and nodes, never in time, so it is the same on any machine. It errs
//! as a person does: it does not look far, it overlooks some points, and its root has noise.

use std::hash::{BuildHasher, RandomState};

use crate::game::{Board, Point, PointSet, Threat, mix};
use crate::score::Value;
use crate::search::{Params, Technique};

/// The highest level.
pub const FULL_STRENGTH: u8 = 10;
/// Below full strength, a move is at most this many columns and rows from a stone.
const SIGHT: usize = 2;
/// At full strength, a seed picks among the moves that are within this much of the best.
const FULL_STRENGTH_NOISE: Value = 20;

/// What keeps a level below full strength.
pub struct Level {
    pub depth: u32,
    pub nodes: u64,
    /// Whether it reads runs of fours beyond its depth.
    reads_fours: bool,
    /// The share of the points, in percent, that it does not think of.
    overlooks: u64,
    /// The most noise that is added to a root move's value.
    noise: Value,
}

const fn level(depth: u32, nodes: u64, reads_fours: bool, overlooks: u64, noise: Value) -> Level {
    Level { depth, nodes, reads_fours, overlooks, noise }
}

/// Beginners play levels 1 to 5, so a stronger engine must not make those harder.
const LEVELS: [Level; FULL_STRENGTH as usize - 1] = [
    level(1, 500, false, 62, 520),
    level(1, 500, false, 45, 440),
    level(1, 500, false, 33, 370),
    level(2, 1_000, false, 25, 330),
    level(3, 1_500, false, 17, 265),
    level(4, 2_000, true, 13, 240),
    level(5, 3_000, true, 7, 200),
    level(6, 4_000, true, 1, 90),
    level(9, 10_000, true, 0, 50),
];

impl Level {
    /// `None` at full strength.
    pub fn of(level: u8) -> Option<&'static Level> {
        LEVELS.get(usize::from(level).checked_sub(1)?)
    }

    /// These parameters, less what this level cannot do.
    pub fn weaken(&self, params: Option<Params>) -> Option<Params> {
        let unread = [Technique::Quiescence, Technique::InnerVcf, Technique::Extensions];
        if self.reads_fours { params } else { Some(params.unwrap_or_default().without(unread)) }
    }
}

/// How one search of one position departs from the best move.
pub struct Skill {
    pub level: Option<&'static Level>,
    /// The caller's seed, mixed with the position.
    seed: Option<u64>,
}

impl Skill {
    pub fn new(level: u8, seed: Option<u64>, board: &Board) -> Skill {
        Skill { level: Level::of(level), seed: seed.map(|seed| mix(seed) ^ board.hash()) }
    }

    /// The allowed moves that it thinks of, which are never none. Nobody overlooks a five, or the
    /// block of a four.
    pub fn noticed(&self, board: &Board, allowed: PointSet) -> PointSet {
        let Some(level) = self.level else { return allowed };
        let us = board.to_move();
        let mut obvious = board.points_of(Threat::Five, us);
        if board.has(Threat::Five, !us) {
            obvious = obvious | board.points_of(Threat::Five, !us) | board.blocks();
        }
        let in_sight = allowed & in_sight(board);
        let is_noticed = |&point: &Point| self.random(point) % 100 >= level.overlooks;
        let noticed = in_sight.into_iter().filter(is_noticed).collect::<PointSet>();
        let choices = [noticed | (allowed & obvious), in_sight];
        choices.into_iter().find(|points| !points.is_empty()).unwrap_or(allowed)
    }

    /// What is added to a move's value when the moves are compared.
    pub fn noise(&self, point: Point) -> Value {
        let most = self.level.map_or(FULL_STRENGTH_NOISE, |level| level.noise);
        ((self.random(point) >> 32) % (most as u64 + 1)) as Value
    }

    fn random(&self, point: Point) -> u64 {
        self.seed.map_or(0, |seed| mix(seed ^ point.index() as u64))
    }
}

/// The points near a stone, or the centre of an empty board.
fn in_sight(board: &Board) -> PointSet {
    let size = board.size();
    let stones = size.points().collect::<PointSet>() - board.empty_points();
    if stones.is_empty() {
        return PointSet::from_iter([size.center()]);
    }
    let reach = -(SIGHT as i32)..=SIGHT as i32;
    let offsets = reach.clone().flat_map(|dx| reach.clone().map(move |dy| (dx, dy)));
    let around = |stone: Point| offsets.clone().filter_map(move |(dx, dy)| stone.offset(dx, dy));
    stones.into_iter().flat_map(around).collect()
}

/// Another one at each call.
pub fn random_seed() -> u64 {
    RandomState::new().hash_one(())
}
