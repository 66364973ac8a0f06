//! The slots of a history's hash table.

/// Fewer would save no time.
const LEAST: u64 = 1 << 10;
/// No key reaches this bit. The hash is linear, and at 48 the kinds of two points would often meet.
const KIND_SHIFT: u32 = 45;
/// 2⁶⁴ over the golden ratio.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// How many there are. Each search makes its own tables, so a short one should have few.
#[derive(Clone, Copy)]
pub struct Slots {
    bits: u32,
}

impl Slots {
    /// Rounded down to a power of two.
    pub fn new(wanted: u64) -> Slots {
        Slots { bits: wanted.max(LEAST).ilog2() }
    }

    pub fn count(self) -> usize {
        1 << self.bits
    }

    /// A key's slot, by Fibonacci hashing. The same key has another for each `kind`.
    #[inline]
    pub fn of(self, kind: usize, key: u64) -> usize {
        let hash = (key | (kind as u64) << KIND_SHIFT).wrapping_mul(MULTIPLIER);
        (hash >> (u64::BITS - self.bits)) as usize
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::game::{Board, Color, Rule, Size};
    use crate::search::tree::move_key::MoveKey;

    #[test]
    fn every_point_of_either_side_has_its_own_slot_as_either_last_move() {
        let (slots, size, mut taken) = (Slots::new(1 << 14), Size::default(), HashSet::new());
        for board in Color::BOTH.map(|side| Board::new(Rule::Freestyle, size, &[], side)) {
            for key in size.points().map(|point| MoveKey::of(&board, point).coarse()) {
                taken.extend([0, 2].map(|kind| slots.of(kind, key)));
            }
        }
        assert_eq!(taken.len(), 4 * size.points().count());
    }
}
