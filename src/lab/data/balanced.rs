//! Random openings that the search calls balanced. From any other, the side ahead just wins, and
//! the game says little about the players or their moves.

use anyhow::{Result, bail};
use fastrand::Rng;

use super::starts::Starts;
use crate::engine::Inline;
use crate::game::{Position, Status};
use crate::lab::engine::best_line;
use crate::lab::flags::Variant;
use crate::play::Limits;

const MAX_TRIES: usize = 10_000;

/// One search that an opening must pass.
#[derive(Clone, Copy)]
pub struct Filter {
    pub nodes: u64,
    /// The largest score, either way, that passes.
    pub threshold: u16,
}

/// Draws openings until one passes every filter. Put the cheap one first: most openings fail it.
pub fn opening(
    variant: Variant,
    starts: Starts,
    filters: &[Filter],
    searcher: &Inline,
    rng: &mut Rng,
) -> Result<Position> {
    'draw: for _ in 0..MAX_TRIES {
        let position = variant.position(&starts.draw(variant.size, rng)).ok();
        let Some(position) = position.filter(|position| position.status() == Status::Ongoing)
        else {
            continue;
        };
        for filter in filters {
            let score = best_line(searcher, &position, &Limits::nodes(filter.nodes))?.score;
            if score.value().abs() > i32::from(filter.threshold) {
                continue 'draw;
            }
        }
        return Ok(position);
    }
    bail!("none of {MAX_TRIES} random openings was balanced: raise --threshold")
}
