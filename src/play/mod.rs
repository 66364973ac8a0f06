//! What a product wants of a search beyond the best move: limits, the clock, levels, variety, the
//! centre, tags, the chance of a draw, and advice.

mod advice;
mod clock;
mod limits;
mod preferences;
mod skill;
mod tagger;
mod wdl;

pub use advice::Advice;
pub use clock::Clock;
pub use limits::{AnalysisError, Limits};
pub use preferences::Preferences;
pub use skill::random_seed;
pub use tagger::Tagger;
pub use wdl::Drawishness;
#[cfg(feature = "lab")]
pub use wdl::{WDL_WEIGHTS, Wdl, WdlFeatures};
