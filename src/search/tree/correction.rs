//! Correction history: how wrong the static value has been after either side's last move. What the
//! network overlooks is mostly local, so it recurs there.
//!
//! The values that it learns from have its own corrections in them. So each entry learns ever more
//! slowly and is pulled towards 0, or it would wander for as long as the search lasts, and the
//! score with it.

use bytemuck::Zeroable;

use super::move_key::MoveKey;
use super::scale::times_power_of_2;
use super::slots::Slots;
use crate::eval::{MAX_STATIC_VALUE, Uncertainty};
use crate::score::Value;
use crate::search::params::Params;

/// A short search has about one slot for each node, and a long one this many.
const MOST_SLOTS: u64 = 1 << 14;
/// Errors are kept in this many parts of a value, since the late steps are tiny.
const FRACTION: i32 = 64;
/// The square root of a count is worked out in this many parts.
const ROOT_PARTS: i32 = 4;
/// No one search counts as a larger error.
const MAX_ERROR: Value = 200;

#[derive(Clone, Copy, Zeroable)]
struct Entry {
    error: i16,
    count: u16,
}

/// Each thread has its own: with one for all, they need more nodes to reach a depth.
pub struct CorrectionHistory {
    slots: Slots,
    entries: Box<[Entry]>,
}

impl CorrectionHistory {
    /// For a search of at most so many nodes.
    pub fn new(nodes: u64) -> CorrectionHistory {
        let slots = Slots::new(nodes.min(MOST_SLOTS));
        CorrectionHistory { slots, entries: bytemuck::zeroed_slice_box(slots.count()) }
    }

    /// What to add to a static value. The network is the less wrong, the surer it is.
    #[inline]
    pub fn of(&self, last_moves: [MoveKey; 2], uncertainty: Uncertainty, params: &Params) -> Value {
        let sum: i32 =
            self.slots_of(last_moves).iter().map(|&at| i32::from(self.entries[at].error)).sum();
        let exponent = params.correction_uncertainty * (uncertainty.upside + uncertainty.downside);
        // Whatever the margins, a corrected value is no mate.
        times_power_of_2(sum / FRACTION, exponent).clamp(-MAX_STATIC_VALUE, MAX_STATIC_VALUE)
    }

    /// Takes in what a search found the corrected value to be short by.
    pub fn record(&mut self, last_moves: [MoveKey; 2], error: Value, params: &Params) {
        let error = error.clamp(-MAX_ERROR, MAX_ERROR);
        for slot in self.slots_of(last_moves) {
            let entry = &mut self.entries[slot];
            entry.count = entry.count.saturating_add(1);
            let root = ((i32::from(entry.count) + 1) * ROOT_PARTS.pow(2)).isqrt();
            let step = error * FRACTION * params.correction_rate * ROOT_PARTS / (100 * root);
            let known = i32::from(entry.error);
            let pull = known * error.abs() / params.correction_pull.max(MAX_ERROR);
            entry.error = (known + step - pull).clamp(i16::MIN.into(), i16::MAX.into()) as i16;
        }
    }

    /// Each last move has an entry for its point, and one for its patterns there.
    #[inline]
    fn slots_of(&self, [ours, theirs]: [MoveKey; 2]) -> [usize; 4] {
        let keys = [ours.coarse(), ours.fine(), theirs.coarse(), theirs.fine()];
        std::array::from_fn(|kind| self.slots.of(kind, keys[kind]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Board, Color, Point, Rule, Size};

    /// Two moves on a board with these black stones.
    fn last_moves(stones: &[usize]) -> [MoveKey; 2] {
        let point = |x| Point::new(x, 7).unwrap();
        let stones = Vec::from_iter(stones.iter().map(|&x| (point(x), Color::Black)));
        let board = Board::new(Rule::Freestyle, Size::default(), &stones, Color::Black);
        [6, 7].map(|x| MoveKey::of(&board, point(x)))
    }

    /// The correction after each search, which finds the static value short by one of these.
    fn corrections(history: &mut CorrectionHistory, errors: &[Value]) -> Vec<Value> {
        let (moves, params) = (last_moves(&[]), Params::default());
        let of = |history: &CorrectionHistory| history.of(moves, Uncertainty::default(), &params);
        let after = |error| {
            history.record(moves, error - of(history), &params);
            of(history)
        };
        errors.iter().map(after).collect()
    }

    #[test]
    fn it_learns_an_error_half_of_which_holds_for_other_patterns_and_more_where_unsure() {
        let (mut history, params) = (CorrectionHistory::new(u64::MAX), Params::default());
        let learnt = corrections(&mut history, &[100; 30])[29];
        assert!((90..=100).contains(&learnt), "{learnt}");
        assert_eq!(history.of(last_moves(&[8, 9]), Uncertainty::default(), &params), learnt / 2);
        let [sure, unsure] = [-4, 4].map(|steps| {
            history.of(last_moves(&[]), Uncertainty { upside: steps, downside: steps }, &params)
        });
        assert!(sure < learnt / 2 && unsure > 2 * learnt, "{sure} and {unsure}");
    }

    #[test]
    fn the_same_noise_moves_it_less_and_less() {
        let mut rng = fastrand::Rng::with_seed(1);
        let noise = Vec::from_iter((0..200_000).map(|_| rng.i32(-200..=200)));
        let all = corrections(&mut CorrectionHistory::new(u64::MAX), &noise);
        let range = |part: &[Value]| part.iter().max().unwrap() - part.iter().min().unwrap();
        assert!(range(&all[..1000]) > 100 && range(&all[199_000..]) < 15);
    }
}
