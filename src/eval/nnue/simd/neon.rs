//! Eight channels at a time, on 64-bit Arm processors.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::{cast, cast_ref};

use super::matrix::{Matrix, WEIGHT_BITS};
use super::ops::{BATCH, Simd};
use super::row::{CHANNELS, Row};

const REGISTERS: usize = CHANNELS / 8;
type Vector = [int16x8_t; REGISTERS];

/// Made only by [`Neon::detect`].
#[derive(Clone, Copy, Debug)]
pub struct Neon(());

impl Neon {
    pub fn detect() -> Option<Neon> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Neon(()))
    }
}

impl Simd for Neon {
    type Vector = Vector;
    type Parts = int32x4_t;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "neon")]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` is proof of NEON.
        unsafe { run(work) }
    }

    #[inline(always)]
    fn load(self, row: &Row) -> Vector {
        cast(row.0)
    }

    #[inline(always)]
    fn store(self, vector: Vector) -> Row {
        Row(cast(vector))
    }

    #[inline(always)]
    fn add(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `self` is proof of NEON.
        std::array::from_fn(|register| unsafe { vaddq_s16(a[register], b[register]) })
    }

    #[inline(always)]
    fn sub(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `self` is proof of NEON.
        std::array::from_fn(|register| unsafe { vsubq_s16(a[register], b[register]) })
    }

    #[inline(always)]
    fn mul(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `self` is proof of NEON.
        std::array::from_fn(|register| unsafe { vqrdmulhq_s16(a[register], b[register]) })
    }

    #[inline(always)]
    fn max(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: `self` is proof of NEON.
        std::array::from_fn(|register| unsafe { vmaxq_s16(a[register], b[register]) })
    }

    #[inline(always)]
    fn clamp(self, vector: Vector, least: i16, most: i16) -> Vector {
        // SAFETY: `self` is proof of NEON.
        vector.map(|it| unsafe { vminq_s16(vmaxq_s16(it, vdupq_n_s16(least)), vdupq_n_s16(most)) })
    }

    #[inline(always)]
    fn dense<const N: usize>(self, inputs: &[Row; N], matrices: &[Matrix; N]) -> Vector {
        // SAFETY: `self` is proof of NEON.
        unsafe {
            // The two products of a pair stay apart until the end.
            let mut sums = [[vdupq_n_s32(0); 2]; 2 * REGISTERS];
            for (input, matrix) in inputs.iter().zip(matrices) {
                for (pair, rows) in matrix.pairs(input) {
                    let pair = vreinterpretq_s16_s32(vdupq_n_s32(pair));
                    let weights: &[int16x8_t; 2 * REGISTERS] = cast_ref(rows);
                    for ([low, high], &weights) in sums.iter_mut().zip(weights) {
                        *low = vmlal_s16(*low, vget_low_s16(pair), vget_low_s16(weights));
                        *high = vmlal_high_s16(*high, pair, weights);
                    }
                }
            }
            let groups = sums
                .map(|[low, high]| vqshrn_n_s32::<{ WEIGHT_BITS as i32 }>(vpaddq_s32(low, high)));
            std::array::from_fn(|register| {
                vcombine_s16(groups[register], groups[REGISTERS + register])
            })
        }
    }

    #[inline(always)]
    fn add_dot(self, mut parts: int32x4_t, a: Vector, b: Vector) -> int32x4_t {
        for (a, b) in a.into_iter().zip(b) {
            // SAFETY: `self` is proof of NEON.
            parts =
                unsafe { vmlal_high_s16(vmlal_s16(parts, vget_low_s16(a), vget_low_s16(b)), a, b) };
        }
        parts
    }

    #[inline(always)]
    fn dots(self, parts: impl Fn(usize) -> int32x4_t) -> [i32; BATCH] {
        // SAFETY: `self` is proof of NEON.
        let four_from = |first: usize| unsafe {
            let pair = vpaddq_s32(parts(first), parts(first + 1));
            vpaddq_s32(pair, vpaddq_s32(parts(first + 2), parts(first + 3)))
        };
        cast([four_from(0), four_from(4)])
    }
}
