//! The random keys whose XOR is a position's hash.

use super::{Color, Point, Rule, Size};

/// XORed in when White is to move.
pub const WHITE_TO_MOVE: u64 = key(2 * Point::SLOTS);

static STONES: [[u64; Point::SLOTS]; 2] = {
    let mut keys = [[0; Point::SLOTS]; 2];
    let mut i = 0;
    while i < 2 * Point::SLOTS {
        keys[i / Point::SLOTS][i % Point::SLOTS] = key(i);
        i += 1;
    }
    keys
};

#[inline]
pub fn stone(point: Point, color: Color) -> u64 {
    STONES[color][point.index()]
}

/// One table serves every rule and size, so they are part of the hash.
pub fn empty_board(rule: Rule, size: Size) -> u64 {
    key((3 + rule as usize) * Point::SLOTS + size.get())
}

const fn key(n: usize) -> u64 {
    mix(n as u64)
}

/// The `n`th output of the SplitMix64 generator, which can run at compile time.
#[inline]
pub const fn mix(n: u64) -> u64 {
    let z = n.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}
