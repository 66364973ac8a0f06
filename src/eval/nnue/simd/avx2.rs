//! Sixteen channels at a time, on x86-64 processors since 2013.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::{cast, cast_ref};

use super::matrix::{Matrix, WEIGHT_BITS};
use super::ops::{BATCH, Simd};
use super::row::{CHANNELS, Row};

const REGISTERS: usize = CHANNELS / 16;
type Vector = [__m256i; REGISTERS];

/// Made only by [`Avx2::detect`].
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Avx2> {
        let has_all = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        has_all.then_some(Avx2(()))
    }
}

impl Simd for Avx2 {
    type Vector = Vector;
    type Parts = __m256i;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` is proof of these features.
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
    fn add(self, mut a: Vector, b: Vector) -> Vector {
        for register in 0..REGISTERS {
            // SAFETY: `self` is proof of AVX2.
            a[register] = unsafe { _mm256_add_epi16(a[register], b[register]) };
        }
        a
    }

    #[inline(always)]
    fn sub(self, mut a: Vector, b: Vector) -> Vector {
        for register in 0..REGISTERS {
            // SAFETY: `self` is proof of AVX2.
            a[register] = unsafe { _mm256_sub_epi16(a[register], b[register]) };
        }
        a
    }

    #[inline(always)]
    fn mul(self, mut a: Vector, b: Vector) -> Vector {
        for register in 0..REGISTERS {
            // SAFETY: `self` is proof of AVX2.
            a[register] = unsafe { _mm256_mulhrs_epi16(a[register], b[register]) };
        }
        a
    }

    #[inline(always)]
    fn max(self, mut a: Vector, b: Vector) -> Vector {
        for register in 0..REGISTERS {
            // SAFETY: `self` is proof of AVX2.
            a[register] = unsafe { _mm256_max_epi16(a[register], b[register]) };
        }
        a
    }

    #[inline(always)]
    fn clamp(self, mut vector: Vector, least: i16, most: i16) -> Vector {
        for register in &mut vector {
            // SAFETY: `self` is proof of AVX2.
            *register = unsafe {
                let raised = _mm256_max_epi16(*register, _mm256_set1_epi16(least));
                _mm256_min_epi16(raised, _mm256_set1_epi16(most))
            };
        }
        vector
    }

    #[inline(always)]
    fn dense<const N: usize>(self, inputs: &[Row; N], matrices: &[Matrix; N]) -> Vector {
        // SAFETY: `self` is proof of AVX2.
        unsafe {
            let mut sums = [[_mm256_setzero_si256(); REGISTERS]; 2];
            for (input, matrix) in inputs.iter().zip(matrices) {
                for (pair, rows) in matrix.pairs(input) {
                    let weights: &[__m256i; 2 * REGISTERS] = cast_ref(rows);
                    for (sum, &weights) in sums.as_flattened_mut().iter_mut().zip(weights) {
                        let products = _mm256_madd_epi16(_mm256_set1_epi32(pair), weights);
                        *sum = _mm256_add_epi32(*sum, products);
                    }
                }
            }
            for sum in sums.as_flattened_mut() {
                *sum = _mm256_srai_epi32::<{ WEIGHT_BITS as i32 }>(*sum);
            }
            let [[a, b], [c, d]] = sums;
            [_mm256_packs_epi32(a, c), _mm256_packs_epi32(b, d)]
        }
    }

    #[inline(always)]
    fn add_dot(self, mut parts: __m256i, a: Vector, b: Vector) -> __m256i {
        for register in 0..REGISTERS {
            // SAFETY: `self` is proof of AVX2.
            parts = unsafe { _mm256_add_epi32(parts, _mm256_madd_epi16(a[register], b[register])) };
        }
        parts
    }

    #[inline(always)]
    fn dots(self, parts: impl Fn(usize) -> __m256i) -> [i32; BATCH] {
        // SAFETY: `self` is proof of AVX2.
        unsafe {
            let mut pairs = [_mm256_setzero_si256(); BATCH / 2];
            for (index, pair) in pairs.iter_mut().enumerate() {
                *pair = _mm256_hadd_epi32(parts(2 * index), parts(2 * index + 1));
            }
            // Each now has four rows' sums, split between its two halves.
            let first = _mm256_hadd_epi32(pairs[0], pairs[1]);
            let last = _mm256_hadd_epi32(pairs[2], pairs[3]);
            let low_halves = _mm256_permute2x128_si256::<0x20>(first, last);
            let high_halves = _mm256_permute2x128_si256::<0x31>(first, last);
            cast(_mm256_add_epi32(low_halves, high_halves))
        }
    }
}
