//! All 32 channels at once, on x86-64 processors with AVX-512 and its VNNI.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;

use super::matrix::{Matrix, WEIGHT_BITS};
use super::ops::{BATCH, Simd};
use super::row::Row;

/// The sums that a dense layer keeps for each output.
const TURNS: usize = 4;

/// Made only by [`Avx512::detect`].
#[derive(Clone, Copy, Debug)]
pub struct Avx512(());

impl Avx512 {
    /// It asks for VBMI2 too, which leaves out the early processors that slow down for wide vectors.
    pub fn detect() -> Option<Avx512> {
        let has_all = is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vnni")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2");
        has_all.then_some(Avx512(()))
    }
}

impl Simd for Avx512 {
    type Vector = __m512i;
    type Parts = __m512i;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx512bw,avx512vl,avx512vbmi2,avx512vnni,bmi1,bmi2")]
        fn run<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: `self` is proof of these features.
        unsafe { run(work) }
    }

    #[inline(always)]
    fn load(self, row: &Row) -> __m512i {
        cast(row.0)
    }

    #[inline(always)]
    fn store(self, vector: __m512i) -> Row {
        Row(cast(vector))
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` is proof of AVX-512.
        unsafe { _mm512_add_epi16(a, b) }
    }

    #[inline(always)]
    fn sub(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` is proof of AVX-512.
        unsafe { _mm512_sub_epi16(a, b) }
    }

    #[inline(always)]
    fn mul(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` is proof of AVX-512.
        unsafe { _mm512_mulhrs_epi16(a, b) }
    }

    #[inline(always)]
    fn max(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` is proof of AVX-512.
        unsafe { _mm512_max_epi16(a, b) }
    }

    #[inline(always)]
    fn clamp(self, vector: __m512i, least: i16, most: i16) -> __m512i {
        // SAFETY: `self` is proof of AVX-512.
        unsafe {
            _mm512_min_epi16(
                _mm512_max_epi16(vector, _mm512_set1_epi16(least)),
                _mm512_set1_epi16(most),
            )
        }
    }

    #[inline(always)]
    fn dense<const N: usize>(self, inputs: &[Row; N], matrices: &[Matrix; N]) -> __m512i {
        // SAFETY: `self` is proof of VNNI.
        unsafe {
            // Each product waits for the sum before it, so several sums take turns.
            let mut sums = [[_mm512_setzero_si512(); 2]; TURNS];
            for (input, matrix) in inputs.iter().zip(matrices) {
                for (number, (pair, rows)) in matrix.pairs(input).enumerate() {
                    for (sum, row) in sums[number % TURNS].iter_mut().zip(rows) {
                        *sum = _mm512_dpwssd_epi32(*sum, _mm512_set1_epi32(pair), self.load(row));
                    }
                }
            }
            let [mut first, mut second] = sums[0];
            for [a, b] in &sums[1..] {
                (first, second) = (_mm512_add_epi32(first, *a), _mm512_add_epi32(second, *b));
            }
            let first = _mm512_srai_epi32::<WEIGHT_BITS>(first);
            _mm512_packs_epi32(first, _mm512_srai_epi32::<WEIGHT_BITS>(second))
        }
    }

    #[inline(always)]
    fn add_dot(self, parts: __m512i, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` is proof of VNNI.
        unsafe { _mm512_dpwssd_epi32(parts, a, b) }
    }

    #[inline(always)]
    fn dots(self, parts: impl Fn(usize) -> __m512i) -> [i32; BATCH] {
        // SAFETY: `self` is proof of AVX-512.
        unsafe {
            let mut pairs = [_mm512_setzero_si512(); BATCH / 2];
            for (index, pair) in pairs.iter_mut().enumerate() {
                let (even, odd) = (parts(2 * index), parts(2 * index + 1));
                *pair = _mm512_add_epi32(
                    _mm512_unpacklo_epi32(even, odd),
                    _mm512_unpackhi_epi32(even, odd),
                );
            }
            let [a, b, c, d] = pairs;
            // Each now has four rows' sums, split between its four quarters.
            let first = _mm512_add_epi32(_mm512_unpacklo_epi64(a, b), _mm512_unpackhi_epi64(a, b));
            let last = _mm512_add_epi32(_mm512_unpacklo_epi64(c, d), _mm512_unpackhi_epi64(c, d));
            let low_halves = _mm512_shuffle_i32x4::<0x44>(first, last);
            let halves = _mm512_add_epi32(low_halves, _mm512_shuffle_i32x4::<0xee>(first, last));
            let even_quarters = _mm512_shuffle_i32x4::<0x08>(halves, halves);
            let sums =
                _mm512_add_epi32(even_quarters, _mm512_shuffle_i32x4::<0x0d>(halves, halves));
            cast(_mm512_castsi512_si256(sums))
        }
    }
}
