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
/// The first filter for play gets one part in this many of a move's nodes.
const FILTER_DIVISOR: u64 = 16;

/// One search that an opening must pass.
#[derive(Clone, Copy)]
pub struct Filter {
    pub nodes: u64,
    /// The largest score, either way, that passes.
    pub threshold: u16,
}

impl Filter {
    /// For a game of so many nodes a move. The second search is not wasted: in self-play the first
    /// move finds it in the table.
    pub fn for_play(nodes: u64, threshold: u16) -> [Filter; 2] {
        [nodes.div_ceil(FILTER_DIVISOR), nodes].map(|nodes| Filter { nodes, threshold })
    }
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
        let position = Position::new(&starts.draw(variant, rng)).ok();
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
