//! Play below full strength, and play that varies with a seed.
//!
//! A level is counted in depth and nodes, never in time, so it is the same on any machine. It errs
//! as a person does: it does not look far, it overlooks some points, and its root has noise.

use std::cmp::Reverse;

use crate::game::{Board, Point, PointSet, Threat, mix};
use crate::score::{Value, shifted};
use crate::search::{Line, Params, Technique};

/// The highest level.
pub const FULL_STRENGTH: u8 = 10;
/// A lower level overlooks too much to give a higher win rate than this without a proof.
pub const SUREST: f64 = 0.95;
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
    /// How often, in percent, it does not see that it has an open four to make. A beginner looks at
    /// their own stones first, so that is rarer than to overlook every block of the opponent's three.
    misses: u64,
    /// The most noise that is added to a root move's value.
    noise: Value,
}

const fn level(
    depth: u32,
    nodes: u64,
    reads_fours: bool,
    overlooks: u64,
    misses: u64,
    noise: Value,
) -> Level {
    Level { depth, nodes, reads_fours, overlooks, misses, noise }
}

/// Beginners play levels 1 to 5, so a stronger engine must not make those harder.
const LEVELS: [Level; FULL_STRENGTH as usize - 1] = [
    level(1, 500, false, 74, 33, 560),
    level(1, 500, false, 58, 16, 460),
    level(1, 500, false, 44, 7, 380),
    level(2, 1_000, false, 28, 1, 330),
    level(3, 1_500, false, 18, 0, 265),
    level(4, 2_000, true, 13, 0, 240),
    level(5, 3_000, true, 7, 0, 200),
    level(6, 4_000, true, 1, 0, 90),
    level(9, 10_000, true, 0, 0, 50),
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
    /// block of a four. Once it sees a plain win it thinks of nothing else.
    pub fn noticed(&self, board: &Board, allowed: PointSet) -> PointSet {
        let Some(level) = self.level else { return allowed };
        let us = board.to_move();
        let mut obvious = board.points_of(Threat::Five, us);
        if board.has(Threat::Five, !us) {
            obvious = obvious | board.points_of(Threat::Five, !us) | board.blocks();
        }
        let in_sight = allowed & in_sight(board);
        let open_fours = board.points_of(Threat::OpenFour, us);
        let sees_open_fours = self.seed.map_or(0, |seed| mix(!seed)) % 100 >= level.misses;
        let is_noticed = |&point: &Point| match open_fours.contains(point) {
            true => sees_open_fours,
            false => self.random(point) % 100 >= level.overlooks,
        };
        let noticed =
            in_sight.into_iter().filter(is_noticed).collect::<PointSet>() | (allowed & obvious);
        let wins = noticed.into_iter().filter_map(|it| Some((board.static_win_by(it)?, it)));
        let quickest = wins.min_by_key(|&(plies, point)| (plies, self.tie(point)));
        let choices = [quickest.map(|(_, point)| point).into_iter().collect(), noticed, in_sight];
        choices.into_iter().find(|points| !points.is_empty()).unwrap_or(allowed)
    }

    /// Orders the moves that are otherwise alike, so that a level favours no direction.
    pub fn tie(&self, point: Point) -> u64 {
        self.level.map_or(0, |_| mix(self.random(point)))
    }

    /// Makes a full-strength search's lines this level's view of them, best first.
    pub fn misjudge(&self, lines: &mut [Line]) {
        let Some(level) = self.level else { return };
        for Line { point, score, .. } in lines.iter_mut().filter(|it| it.score.mate().is_none()) {
            let value = shifted(score.value(), self.noise(*point) - level.noise / 2);
            *score = score.with_value(value).no_surer_than(SUREST);
        }
        lines.sort_by_key(|line| Reverse(line.score));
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

/// From the system at each call, so that forked processes do not play alike.
pub fn random_seed() -> u64 {
    getrandom::u64().expect("the system's random numbers")
}
