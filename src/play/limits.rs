//! What a caller asks of a search.

use std::time::Duration;

use super::clock::{Allotment, Clock};
use super::skill::{FULL_STRENGTH, Level};
use crate::game::{Point, PointSet, Position};

/// When a search ends, and which moves it reports. The first limit reached ends it.
///
/// The default is one second on all idle threads, for the best move alone.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Wall time. By default one second, or no limit if `depth` or `nodes` is given.
    pub time: Option<Duration>,
    /// The last iteration's depth, up to [`Limits::MAX_DEPTH`].
    pub depth: Option<u32>,
    /// The most moves to try. Several threads can overshoot it a little.
    pub nodes: Option<u64>,
    /// The most threads to use. By default, all that are idle.
    pub threads: Option<usize>,
    /// How many moves to report, best first.
    pub lines: usize,
    /// The only moves to consider. Each must be legal.
    pub only: Option<Vec<Point>>,
    /// Moves to leave out.
    pub exclude: Vec<Point>,
    /// Of the moves that a symmetry of the position makes the same, search and report one.
    pub distinct: bool,
    /// Search on one thread with a private table, so that the same version always gives the same
    /// lines and node count unless time runs out. Needs `depth` or `nodes`.
    pub deterministic: bool,
    /// From 1, a beginner, to [`Limits::MAX_LEVEL`], which is full strength and the default. A lower
    /// level plays the same on any machine unless time runs out, and reports one line.
    pub level: u8,
    /// Picks among moves of about equal worth. The choice repeats below full strength, or with
    /// `deterministic`. By default full strength plays its best move, and a lower level varies.
    pub seed: Option<u64>,
    /// For a proof: only wins of at most this many plies count, up to [`Limits::MAX_PLIES`].
    pub max_plies: Option<usize>,
    /// For playing on a clock: stop as soon as the move is known, even if its score is not.
    pub(crate) move_only: bool,
    /// For playing on a clock: the time for a move of the usual difficulty.
    pub(crate) optimum: Option<Duration>,
    /// Whether the lines' tags are worth a search for a win by fours.
    pub(crate) proves_threats: bool,
}

/// Why a job was refused, or has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AnalysisError {
    /// The field of [`Limits`] with this name is 0.
    #[error("{0} must be at least 1")]
    Zero(&'static str),
    /// `depth` is over [`Limits::MAX_DEPTH`].
    #[error("depth must be at most {}", Limits::MAX_DEPTH)]
    TooDeep,
    /// `max_plies` is 0, or over [`Limits::MAX_PLIES`].
    #[error("max_plies must be from 1 to {}", Limits::MAX_PLIES)]
    NoSuchPlies,
    /// Time alone cannot end a search at the same point twice.
    #[error("a deterministic search needs depth or nodes")]
    NeedsDepthOrNodes,
    /// `level` is 0, or over [`Limits::MAX_LEVEL`].
    #[error("level must be from 1 to {}", Limits::MAX_LEVEL)]
    NoSuchLevel,
    /// A lower level does not know the best moves.
    #[error("below level {}, lines must be 1", Limits::MAX_LEVEL)]
    LinesNeedFullStrength,
    /// `only` has a point that cannot be played.
    #[error("only names {name}, which is {why}")]
    #[non_exhaustive]
    IllegalOnly {
        /// Its place in `only`, from 0.
        index: usize,
        /// Its name.
        name: String,
        /// What is wrong with it, in a few words for people. The wording may change.
        why: &'static str,
    },
    /// `only` and `exclude` rule out every move.
    #[error("only and exclude leave no move to search")]
    NoMoveLeft,
    /// The field of [`Limits`] with this name means nothing to this kind of job.
    #[error("this job takes no {0}")]
    NotTaken(&'static str),
    /// The engine is running as many searches as it admits. Or a job that waits its turn
    /// instead could not start within its time.
    #[error("too many searches are running: try again shortly")]
    Busy,
    /// The search panicked, which is a fault in the engine.
    #[error("the search failed")]
    Failed,
}

impl Limits {
    /// The deepest iteration.
    pub const MAX_DEPTH: u32 = 100;
    /// More plies than any game has.
    pub const MAX_PLIES: usize = 1000;
    /// The level of full strength.
    pub const MAX_LEVEL: u8 = FULL_STRENGTH;
    /// The time of a search that has no other limit.
    pub const DEFAULT_TIME: Duration = Duration::from_secs(1);

    /// Search for this long.
    pub fn time(time: Duration) -> Limits {
        Limits { time: Some(time), ..Limits::default() }
    }

    /// Search to this depth.
    pub fn depth(depth: u32) -> Limits {
        Limits { depth: Some(depth), ..Limits::default() }
    }

    /// Search this many nodes.
    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    /// The same for a move of a game that has this clock, if any. `time` is then a ceiling.
    pub(crate) fn on_clock(self, clock: Option<Clock>, position: &Position) -> Limits {
        let Some(Allotment { optimum, maximum }) = clock.map(|it| it.allot(position)) else {
            return self;
        };
        let time = Some(self.time.map_or(maximum, |ceiling| ceiling.min(maximum)));
        Limits { time, optimum: Some(optimum), move_only: true, ..self }
    }

    /// The same for a job of many searches, which takes its optimum whatever they find.
    pub(crate) fn with_fixed_time(self) -> Limits {
        Limits { time: self.time.into_iter().chain(self.optimum).min(), optimum: None, ..self }
    }

    pub(crate) fn check(&self) -> Result<(), AnalysisError> {
        let zeros = [
            ("depth", self.depth == Some(0)),
            ("nodes", self.nodes == Some(0)),
            ("threads", self.threads == Some(0)),
            ("lines", self.lines == 0),
        ];
        if let Some((field, _)) = zeros.into_iter().find(|&(_, is_zero)| is_zero) {
            return Err(AnalysisError::Zero(field));
        }
        if self.depth > Some(Limits::MAX_DEPTH) {
            return Err(AnalysisError::TooDeep);
        }
        if self.max_plies.is_some_and(|plies| !(1..=Limits::MAX_PLIES).contains(&plies)) {
            return Err(AnalysisError::NoSuchPlies);
        }
        if !(1..=Limits::MAX_LEVEL).contains(&self.level) {
            return Err(AnalysisError::NoSuchLevel);
        }
        if self.is_weakened() && self.lines > 1 {
            return Err(AnalysisError::LinesNeedFullStrength);
        }
        if self.deterministic && !self.bounds_the_work() && self.max_plies.is_none() {
            return Err(AnalysisError::NeedsDepthOrNodes);
        }
        Ok(())
    }

    /// The legal moves that `only`, `exclude` and `distinct` leave.
    pub(crate) fn allowed_moves(&self, position: &Position) -> Result<PointSet, AnalysisError> {
        let board = position.board();
        let legal: PointSet = board.legal_points().collect();
        let mut only = self.only.iter().flatten().enumerate();
        if let Some((index, &point)) = only.find(|&(_, &point)| !legal.contains(point)) {
            let why = match board.size().contains(point) {
                false => "off the board",
                true if board.empty_points().contains(point) => "forbidden",
                true => "occupied",
            };
            return Err(AnalysisError::IllegalOnly { index, name: point.name(board.size()), why });
        }
        let allowed = self.kept(legal);
        if allowed.is_empty() {
            return Err(AnalysisError::NoMoveLeft);
        }
        Ok(if self.distinct { position.distinct(allowed) } else { allowed })
    }

    /// What `only` and `exclude` leave of the legal moves.
    pub(crate) fn kept(&self, legal: PointSet) -> PointSet {
        let only = self.only.as_ref().map_or(legal, |only| only.iter().copied().collect());
        only - self.exclude.iter().copied().collect()
    }

    pub(crate) fn bounds_the_work(&self) -> bool {
        self.depth.is_some() || self.nodes.is_some()
    }

    pub(crate) fn is_weakened(&self) -> bool {
        self.level < Limits::MAX_LEVEL
    }

    /// The least of the caller's depth and its level's.
    pub(crate) fn depth_allowed(&self) -> u32 {
        let of_level = Level::of(self.level).map(|level| level.depth);
        self.depth.into_iter().chain(of_level).fold(Limits::MAX_DEPTH, u32::min)
    }

    /// The least of the caller's nodes and its level's.
    pub(crate) fn nodes_allowed(&self) -> u64 {
        let of_level = Level::of(self.level).map(|level| level.nodes);
        self.nodes.into_iter().chain(of_level).fold(u64::MAX, u64::min)
    }

    pub(crate) fn time_allowed(&self) -> Option<Duration> {
        self.time.or((!self.bounds_the_work()).then_some(Limits::DEFAULT_TIME))
    }
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            time: None,
            depth: None,
            nodes: None,
            threads: None,
            lines: 1,
            only: None,
            exclude: Vec::new(),
            distinct: false,
            deterministic: false,
            level: Limits::MAX_LEVEL,
            seed: None,
            max_plies: None,
            move_only: false,
            optimum: None,
            proves_threats: false,
        }
    }
}
