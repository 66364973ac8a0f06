//! A node's moves by rank, sorted no further than they are taken: most nodes end after a few.

use arrayvec::ArrayVec;

use crate::eval::Ranked;
use crate::game::Point;
use crate::system::widest_instructions;

/// A move's key is its rank above its point's index, so that one comparison orders two moves.
type Key = i32;
const POINT_BITS: u32 = Point::SLOTS.ilog2();
const POINT_MASK: Key = Point::SLOTS as Key - 1;
/// The keys are read this many at a time, with no branch, so that they fill whole vectors.
const LANES: usize = 16;

/// Takes in moves until it is closed, and then gives them out.
pub struct Ranking {
    keys: ArrayVec<Key, { Point::SLOTS + LANES }>,
    /// The moves that are left, which are those with keys below the last one taken.
    left: usize,
    last_taken: Key,
}

impl Ranking {
    #[inline]
    pub fn new() -> Ranking {
        Ranking { keys: ArrayVec::new(), left: 0, last_taken: Key::MAX }
    }

    #[inline]
    pub fn clear(&mut self) {
        self.keys.clear();
        (self.left, self.last_taken) = (0, Key::MAX);
    }

    #[inline]
    pub fn push(&mut self, Ranked { point, rank }: Ranked) {
        self.keys.push(rank << POINT_BITS | point.index() as Key);
    }

    /// Follows the last push. The killers among the moves gain the bonus.
    #[inline]
    pub fn close(&mut self, killers: [Option<Point>; 2], bonus: i32) {
        self.left = self.keys.len();
        // Like a key already taken, these are never chosen.
        self.keys.try_extend_from_slice(&[Key::MAX; LANES]).expect("it has room for them");
        self.keys.truncate(self.left.next_multiple_of(LANES));
        let killers = killers.map(|killer| killer.map_or(-1, |point| point.index() as Key));
        raise(self.keys.as_chunks_mut().0, killers, bonus << POINT_BITS);
    }

    #[inline]
    pub fn take_best(&mut self) -> Option<Ranked> {
        self.left = self.left.checked_sub(1)?;
        let key = largest_below(self.keys.as_chunks().0, self.last_taken);
        self.last_taken = key;
        Some(Ranked {
            point: Point::from_index((key & POINT_MASK) as usize),
            rank: key >> POINT_BITS,
        })
    }
}

widest_instructions! {
fn raise(keys: &mut [[Key; LANES]], points: [Key; 2], bonus: Key) {
    for lanes in keys {
        *lanes = lanes.map(|key| {
            let point = key & POINT_MASK;
            key + if (point == points[0]) | (point == points[1]) { bonus } else { 0 }
        });
    }
}
}

widest_instructions! {
fn largest_below(keys: &[[Key; LANES]], limit: Key) -> Key {
    // As unsigned numbers, the keys below the limit wrap around to lie above all others.
    let mut largest = [0; LANES];
    for lanes in keys {
        for (largest, key) in largest.iter_mut().zip(lanes) {
            *largest = key.wrapping_sub(limit).cast_unsigned().max(*largest);
        }
    }
    largest.into_iter().fold(0, u32::max).cast_signed().wrapping_add(limit)
}
}

#[cfg(test)]
mod tests {
    use std::cmp::Reverse;

    use super::*;
    use crate::game::Size;

    #[test]
    fn moves_come_out_as_a_sort_would_leave_them() {
        let (mut rng, mut ranking) = (fastrand::Rng::with_seed(1), Ranking::new());
        for count in [0, 1, 15, 16, 17, 100, Size::MAX.points().count()] {
            let ranked = |point| Ranked { point, rank: rng.i32(-60..60) };
            let mut moves = Vec::from_iter(Size::MAX.points().take(count).map(ranked));
            ranking.clear();
            moves.iter().for_each(|&it| ranking.push(it));
            ranking.close([None, moves.first().map(|it| it.point)], 30);

            moves.iter_mut().take(1).for_each(|killer| killer.rank += 30);
            moves.sort_by_key(|it| Reverse((it.rank, it.point.index())));
            assert_eq!(Vec::from_iter(std::iter::from_fn(|| ranking.take_best())), moves);
        }
    }
}
