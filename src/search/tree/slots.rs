//! The slots of a history's hash table.

/// Fewer would save no time.
const LEAST: u64 = 1 << 10;
/// No key reaches these bits.
const KIND_SHIFT: u32 = 48;
/// 2⁶⁴ over the golden ratio.
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;

/// A power of two of them. Each search makes its own tables, so a short one should have few.
#[derive(Clone, Copy)]
pub struct Slots {
    bits: u32,
}

impl Slots {
    /// Over half as many as are wanted.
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
