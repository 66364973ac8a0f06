//! Alpha-beta search, split at the root over any number of threads.
//!
//! A [`Search`] is what the threads share. Each runs a `Worker`, which takes root moves from the
//! `Split` and searches them with `negamax`.

mod bulletin;
mod claims;
mod correction;
mod findings;
mod fours;
mod history;
mod level;
mod limits;
mod meter;
mod moves;
mod negamax;
mod neighborhood;
mod ordering;
mod planning;
mod play_out;
mod report;
mod root;
mod score;
mod searcher;
mod selectivity;
mod settings;
mod shared;
mod split;
mod stop_flag;
mod table;
mod worker;

pub use findings::Findings;
pub use level::random_seed;
pub use limits::{AnalysisError, Limits};
pub use meter::Meter;
pub use neighborhood::{near_stones, neighborhoods};
pub use report::{Analysis, Line, Stats, StoppedBy};
pub use score::{MATE, Score, WIN_RATE_SCALE};
pub use searcher::Searcher;
pub use settings::{Settings, Technique, UnknownSetting};
pub use shared::{Resources, Search};
pub use table::{Bound, Entry, Table};

/// Remaining depth, in fractions of a ply so that reductions and extensions can be fine.
type Depth = i32;

/// One ply of [`Depth`].
const PLY: Depth = 32;

/// No variation is followed further than this.
const MAX_PLY: usize = 200;

/// A principal variation.
type Variation = arrayvec::ArrayVec<crate::game::Point, { MAX_PLY + 2 }>;
