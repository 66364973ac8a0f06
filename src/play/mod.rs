//! What a product wants of a search beyond the best move: limits, the clock, levels, variety, the
//! centre, tags, the prover's wins and advice.

mod advice;
mod clock;
mod limits;
mod preferences;
mod skill;
mod tagger;
mod win_finder;

pub use advice::{Advice, Adviser};
pub use clock::Clock;
pub use limits::{AnalysisError, Limits};
pub use preferences::Preferences;
pub use skill::{Skill, random_seed};
pub use tagger::Tagger;
pub use win_finder::WinFinder;
