//! Which root moves a caller's search gets, which of them it prefers, and what it may then claim.

use std::cmp::Reverse;

use super::limits::Limits;
use super::skill::{Level, SUREST, Skill, random_seed};
use crate::game::{Board, PointSet};
use crate::score::{LIKELY_WIN, Value, is_open};
use crate::search::{Line, Params, Root, RootMove};

/// More than any two first moves differ by, so that an empty board always gets its centre.
const CENTER_OFFSET: Value = LIKELY_WIN / 2;

/// What one search prefers to the plain best move.
#[derive(Default)]
pub struct Preferences {
    is_weakened: bool,
    /// One that may hold. If so, the loss of all the others proves nothing.
    overlooks_a_move: bool,
    /// The evaluation does not know that a side with no room for a five cannot be ahead.
    bounds: (Value, Value),
}

impl Preferences {
    /// These parameters, less what the limits' level cannot do.
    pub fn params(limits: &Limits, params: Option<Params>) -> Option<Params> {
        match Level::of(limits.level) {
            Some(level) => level.weaken(params),
            None => params,
        }
    }

    /// The `allowed` moves that the search is to try, in order and with their offsets.
    pub fn root_moves(
        &mut self,
        root: &mut Root,
        limits: &Limits,
        allowed: PointSet,
    ) -> Vec<RootMove> {
        let any_seed = || if limits.deterministic { 0 } else { random_seed() };
        let seed = limits.seed.or_else(|| limits.is_weakened().then(any_seed));
        let skill = Skill::new(limits.level, seed, &root.board);
        let noticed = skill.noticed(&root.board, allowed);
        let may_hold = root.board.defence().map_or(allowed, |defence| defence.points & allowed);
        self.bounds = root.bounds();
        self.is_weakened = limits.is_weakened();
        self.overlooks_a_move = !(may_hold - noticed).is_empty();

        let mut moves = root.moves_with_ties_by(noticed, limits.only.is_some(), |it| skill.tie(it));
        moves.iter_mut().for_each(|it| it.offset = skill.noise(it.point));
        let center = root.board.size().center();
        if is_empty(&root.board)
            && let Some(index) = moves.iter().position(|it| it.point == center)
        {
            moves[..=index].rotate_right(1);
            moves[0].offset = CENTER_OFFSET;
            moves.truncate(if limits.lines == 1 { 1 } else { usize::MAX });
        }
        moves
    }

    /// Makes the search's lines fit to report.
    pub fn report(&self, lines: &mut [Line]) {
        // An offset is no part of a score, so the move that it put first can score less than a later
        // one. It then stands for the position, and takes the best score.
        let best_open = lines.iter().map(|line| line.score).filter(|it| is_open(it.value())).max();
        if let Some((first, best)) = lines.first_mut().zip(best_open)
            && is_open(first.score.value())
        {
            first.score = best;
        }
        for Line { score, .. } in lines.iter_mut() {
            *score = score.with_value(score.value().clamp(self.bounds.0, self.bounds.1));
        }
        for line in lines.iter_mut().filter(|_| self.is_weakened) {
            let is_proved = line.score.mate().is_some_and(|it| it > 0 || !self.overlooks_a_move);
            if !is_proved {
                line.score = line.score.no_surer_than(SUREST);
            }
        }
        lines.sort_by_key(|line| Reverse(line.score));
    }
}

fn is_empty(board: &Board) -> bool {
    board.empty_count() == board.size().get().pow(2)
}
