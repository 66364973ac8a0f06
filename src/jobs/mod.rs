//! What the engine can be asked. Each job is whole: it checks its limits, and gives a finished result.

mod analysis;
mod batch;
mod defences;
mod job;
mod opening;
mod proof;
mod proof_queue;
mod puzzles;
mod review;

pub use analysis::{Analysis, Analyze};
pub use defences::{Defences, FindDefences, Outcome};
pub use job::{Job, Needs, Plan, Resources, TableKind, Work};
pub use opening::{Balance, Decision, OpeningAction, PlayOpening, Swap2, Swap2Action, Swap2Error};
pub use proof::{Extras, Solution, Solve, Try};
pub use puzzles::{FindPuzzles, Puzzle, Puzzles};
pub use review::{Review, ReviewGame, ReviewedMove, Verdict, accuracy, turning_point};
