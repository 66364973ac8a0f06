//! The flags that several commands share.

use std::num::NonZeroUsize;
use std::thread;

use super::engine::{EngineConfig, at_full_strength};
use crate::game::{Point, Position, PositionError, Rule, Setup, Size};

/// Those of the commands in which the engine plays itself.
#[derive(clap::Args)]
pub struct Common {
    #[command(flatten)]
    pub variant: Variant,
    /// The engine: self, or self:name=value,...
    #[arg(long, default_value = EngineConfig::NAME, value_parser = at_full_strength)]
    pub player: EngineConfig,
    /// The same seed gives the same openings and games, so give every file its own.
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
    /// Games or openings at a time. They change no result but that of tune.
    #[arg(long, default_value_t = cores())]
    pub jobs: NonZeroUsize,
}

pub fn cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// The game being played: a rule on a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::Args)]
pub struct Variant {
    /// freestyle, standard, renju, caro, caro_overline or omok.
    #[arg(long, default_value_t)]
    pub rule: Rule,
    /// The side of the board.
    #[arg(long, default_value_t, value_parser = parse_size)]
    pub size: Size,
}

impl Variant {
    pub fn position(self, moves: &[Point]) -> Result<Position, PositionError> {
        Position::new(&Setup { moves: moves.to_vec(), ..Setup::new(self.rule, self.size) })
    }

    /// The moves as one word, like `h8i9g6`.
    pub fn spell(self, moves: &[Point]) -> String {
        moves.iter().map(|point| point.name(self.size)).collect()
    }
}

fn parse_size(text: &str) -> Result<Size, String> {
    let size = text.trim().parse().ok().and_then(Size::new);
    size.ok_or_else(|| format!("a size is a number from {} to {}", Size::MIN, Size::MAX))
}
