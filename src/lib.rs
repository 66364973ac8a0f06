//! A Gomoku and Renju engine.
//!
//! Describe a position with a [`Setup`], check it into a [`Position`], and hand that to an
//! [`Engine`] with some [`Limits`]:
//!
//! ```
//! use wuzi::{Engine, EngineOptions, Limits, Point, Position, Rule, Setup, Size};
//!
//! let size = Size::default();
//! let mut setup = Setup::new(Rule::Renju, size);
//! for name in ["h8", "a1", "i8", "a3", "j8", "o15"] {
//!     setup.moves.push(Point::parse(name, size)?);
//! }
//! let engine = Engine::new(&EngineOptions::default())?;
//! let analysis = engine.analyze(&Position::new(&setup)?, &Limits::depth(6))?;
//!
//! let best = analysis.best().expect("the game is not over");
//! assert_eq!(best.score.mate(), Some(3));
//! assert!(["g8", "k8"].contains(&best.point.name(size).as_str()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Engine::spawn`] starts a job without waiting for it. Its [`Handle`] gives the progress, and
//! cancels it. The jobs are [`Analyze`], and [`Solve`], which proves a win. With the cargo feature
//! `records`, `Position::from_record` reads a saved game. `examples/study.rs` uses them all.

// What only one of the programs uses is dead code without it.
#![cfg_attr(not(all(feature = "server", feature = "lab")), allow(dead_code, unused_imports))]

#[cfg(feature = "api")]
mod api;
mod bench;
mod budget;
#[cfg(feature = "server")]
mod cli;
mod engine;
mod eval;
mod game;
#[cfg(not(target_family = "wasm"))]
mod gomocup;
#[cfg(feature = "server")]
mod http;
mod jobs;
#[cfg(feature = "lab")]
mod lab;
#[cfg(feature = "api")]
mod local;
mod notation;
#[cfg(feature = "server")]
mod page;
mod play;
mod score;
mod search;
mod solve;
mod system;
mod terminal;
mod tt;

pub use budget::{Stats, StoppedBy};
#[cfg(not(target_family = "wasm"))]
pub use engine::{Engine, Handle};
pub use engine::{EngineError, EngineOptions};
pub use game::{
    Color, Point, PointError, Position, PositionError, Rule, Setup, Size, Status, UnknownRule,
};
pub use jobs::{Analysis, Analyze, Job, Solution, Solve};
#[cfg(feature = "records")]
pub use notation::RecordError;
pub use play::{AnalysisError, Limits};
pub use score::Score;
pub use search::Line;
pub use solve::{Proof, WinKind};

/// What the crate's own programs, bindings, tests and benchmarks need beyond the public API.
///
/// Unstable: anything here may change or go in any release.
#[doc(hidden)]
#[allow(missing_docs)]
pub mod unstable {
    #[cfg(feature = "api")]
    pub mod api {
        pub use crate::api::{Answer, ROUTES, Route};
        pub use crate::api::{
            caps::Caps, error::ApiError, error::Fault, reply::Reply, subject::Subject,
        };
    }
    pub mod bench {
        pub use crate::bench::{DEPTH, positions, signature};
    }
    #[cfg(feature = "server")]
    pub mod cli {
        pub use crate::cli::main;
    }
    pub mod engine {
        pub use crate::budget::{Budget, Context};
        pub use crate::engine::Inline;
        pub use crate::jobs::{Needs, Plan, Resources, TableKind, Work};
    }
    pub mod eval {
        pub use crate::eval::{
            Evaluation, Evaluator, Ranked, Uncertainty, Weights, last_moves, nnue, threats,
        };
    }
    pub mod game {
        pub use crate::game::{Board, Direction, Foul, Move, PointSet, Shape, Tag, Threat};
    }
    #[cfg(not(target_family = "wasm"))]
    pub mod gomocup {
        pub use crate::gomocup::main;
    }
    #[cfg(feature = "server")]
    pub mod http {
        pub use crate::http::{Call, Service, app, listen};
    }
    #[cfg(feature = "lab")]
    pub mod lab {
        pub use crate::lab::{games, main};
    }
    #[cfg(feature = "api")]
    pub mod local {
        pub use crate::local::{Caller, Local};
    }
    pub mod notation {
        pub use crate::notation::parse_moves;
        #[cfg(feature = "records")]
        pub use crate::notation::{Choices, Export, Format, GameTree, Properties, Record, Warning};
    }
    pub mod search {
        pub use crate::score::MATE;
        pub use crate::search::{Params, Technique, neighborhood};
        pub use crate::solve::Prover;
        pub use crate::tt::{Bound, Entry, Static, Table};
    }
}
