//! Why a command was not carried out.

use crate::engine::EngineError;
use crate::game::Size;
use crate::jobs::Swap2Error;
use crate::play::AnalysisError;

/// The text of an `ERROR` reply. The game is as it was before the command.
#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error("expected {form}, not {given:?}")]
    Malformed { form: &'static str, given: String },
    #[error("the board must be square, with a side from {} to {}", Size::MIN, Size::MAX)]
    BoardSize,
    #[error("there is no game: send START first")]
    NotStarted,
    #[error("{0},{1} is off the board")]
    OffBoard(usize, usize),
    #[error("{0},{1} has a stone already")]
    Occupied(usize, usize),
    #[error("{0},{1} has no stone to take back")]
    NoStone(usize, usize),
    #[error("there is no pass to take back")]
    NoPass,
    #[error("BEGIN needs an empty board: send RESTART first")]
    NotEmpty,
    #[error("the list of stones was not ended by DONE")]
    UnfinishedBoard,
    #[error("there are more stones than any board has points")]
    TooManyStones,
    #[error("the game is over")]
    GameOver,
    #[error("every empty point is a foul, and the brain never passes")]
    OnlyFouls,
    #[error("INFO {key} takes a whole number, not {given:?}")]
    BadInfo { key: String, given: String },
    #[error("{0} is not supported: use rule 0 (freestyle), 1 (standard), 4 (renju), 8 or 9 (caro)")]
    UnsupportedRule(String),
    #[error("max_memory is too small: at least {needed} bytes are needed")]
    TooLittleMemory { needed: u64 },
    #[error(transparent)]
    Swap2(#[from] Swap2Error),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error(transparent)]
    Analysis(#[from] AnalysisError),
}
