//! Eight channels at a time, in WebAssembly. It cannot ask what its host has, so the build decides.

use std::arch::wasm32::*;
use std::array::from_fn;

use bytemuck::{cast, cast_mut, cast_ref};

use super::matrix::{Matrix, WEIGHT_BITS};
use super::ops::{BATCH, Simd};
use super::row::{CHANNELS, Row};

const REGISTERS: usize = CHANNELS / 8;
type Vector = [v128; REGISTERS];

#[derive(Clone, Copy, Debug)]
pub struct Simd128 {
    /// The one register that counts. The compiler drops the work on the others.
    share: Option<usize>,
}

impl Simd128 {
    pub const WHOLE: Simd128 = Simd128 { share: None };
}

impl Simd for Simd128 {
    type Vector = Vector;
    type Parts = v128;

    #[inline(always)]
    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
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
    fn in_shares(self, mut work: impl FnMut(Simd128)) {
        // Unrolled by hand, so that each share is known when it is compiled.
        const { assert!(REGISTERS == 4) };
        work(Simd128 { share: Some(0) });
        work(Simd128 { share: Some(1) });
        work(Simd128 { share: Some(2) });
        work(Simd128 { share: Some(3) });
    }

    #[inline(always)]
    fn store_in(self, row: &mut Row, vector: Vector) {
        match self.share {
            Some(register) => cast_mut::<Row, Vector>(row)[register] = vector[register],
            None => *row = self.store(vector),
        }
    }

    #[inline(always)]
    fn add(self, a: Vector, b: Vector) -> Vector {
        from_fn(|register| i16x8_add(a[register], b[register]))
    }

    #[inline(always)]
    fn sub(self, a: Vector, b: Vector) -> Vector {
        from_fn(|register| i16x8_sub(a[register], b[register]))
    }

    #[inline(always)]
    fn mul(self, a: Vector, b: Vector) -> Vector {
        from_fn(|register| i16x8_q15mulr_sat(a[register], b[register]))
    }

    #[inline(always)]
    fn max(self, a: Vector, b: Vector) -> Vector {
        from_fn(|register| i16x8_max(a[register], b[register]))
    }

    #[inline(always)]
    fn clamp(self, vector: Vector, least: i16, most: i16) -> Vector {
        vector.map(|it| i16x8_min(i16x8_max(it, i16x8_splat(least)), i16x8_splat(most)))
    }

    #[inline(always)]
    fn dense<const N: usize>(self, inputs: &[Row; N], matrices: &[Matrix; N]) -> Vector {
        let mut sums = [i32x4_splat(0); 2 * REGISTERS];
        for (input, matrix) in inputs.iter().zip(matrices) {
            // Kept as a loop, to guard against the spills that `add_dot` meets in Node.
            for (pair, rows) in matrix.pairs(input).take(std::hint::black_box(CHANNELS / 2)) {
                let weights: &[v128; 2 * REGISTERS] = cast_ref(rows);
                for (sum, &weights) in sums.iter_mut().zip(weights) {
                    *sum = i32x4_add(*sum, i32x4_dot_i16x8(i32x4_splat(pair), weights));
                }
            }
        }
        let groups = sums.map(|sum| i32x4_shr(sum, WEIGHT_BITS));
        from_fn(|register| i16x8_narrow_i32x4(groups[register], groups[REGISTERS + register]))
    }

    #[inline(always)]
    fn add_dot(self, parts: v128, a: Vector, b: Vector) -> v128 {
        let dots @ [p, q, r, s] = from_fn(|register| i32x4_dot_i16x8(a[register], b[register]));
        let all = i32x4_add(i32x4_add(p, q), i32x4_add(r, s));
        let sum = i32x4_add(parts, self.share.map_or(all, |register| dots[register]));
        // Or Node's compiler would put off all the arithmetic, and spill every row that it had loaded.
        std::hint::black_box(sum);
        sum
    }

    #[inline(always)]
    fn dots(self, parts: impl Fn(usize) -> v128) -> [i32; BATCH] {
        let mut sums = [i32x4_splat(0); BATCH / 4];
        for (sums, first) in sums.iter_mut().zip((0..).step_by(4)) {
            let (low, high) =
                (fold(parts(first), parts(first + 1)), fold(parts(first + 2), parts(first + 3)));
            *sums = i32x4_add(i64x2_shuffle::<0, 2>(low, high), i64x2_shuffle::<1, 3>(low, high));
        }
        cast(sums)
    }
}

/// Half of the sum of `a` and half of that of `b`, and then their other halves.
#[inline(always)]
fn fold(a: v128, b: v128) -> v128 {
    i32x4_add(i32x4_shuffle::<0, 4, 1, 5>(a, b), i32x4_shuffle::<2, 6, 3, 7>(a, b))
}
