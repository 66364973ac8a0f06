//! One channel at a time: the definition that the others must match.

use std::array::from_fn;

use super::matrix::{Matrix, WEIGHT_BITS};
use super::ops::{BATCH, Simd};
use super::row::Row;

#[derive(Clone, Copy, Debug)]
pub struct Scalar;

impl Simd for Scalar {
    type Vector = Row;
    type Parts = i32;

    fn run<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline]
    fn load(self, row: &Row) -> Row {
        *row
    }

    #[inline]
    fn store(self, vector: Row) -> Row {
        vector
    }

    #[inline]
    fn add(self, a: Row, b: Row) -> Row {
        Row(from_fn(|channel| a.0[channel].wrapping_add(b.0[channel])))
    }

    #[inline]
    fn sub(self, a: Row, b: Row) -> Row {
        Row(from_fn(|channel| a.0[channel].wrapping_sub(b.0[channel])))
    }

    #[inline]
    fn mul(self, a: Row, b: Row) -> Row {
        let product = |channel: usize| i32::from(a.0[channel]) * i32::from(b.0[channel]);
        Row(from_fn(|channel| ((product(channel) + (1 << 14)) >> 15) as i16))
    }

    #[inline]
    fn max(self, a: Row, b: Row) -> Row {
        Row(from_fn(|channel| a.0[channel].max(b.0[channel])))
    }

    #[inline]
    fn clamp(self, vector: Row, least: i16, most: i16) -> Row {
        Row(vector.0.map(|channel| channel.clamp(least, most)))
    }

    #[inline]
    fn dense<const N: usize>(self, inputs: &[Row; N], matrices: &[Matrix; N]) -> Row {
        Row(from_fn(|output| {
            let sum = inputs.iter().zip(matrices).fold(0, |sum, (&input, matrix)| {
                self.add_dot(sum, input, Row(from_fn(|it| matrix.weight(output, it))))
            });
            (sum >> WEIGHT_BITS).clamp(i16::MIN.into(), i16::MAX.into()) as i16
        }))
    }

    #[inline]
    fn add_dot(self, parts: i32, a: Row, b: Row) -> i32 {
        let pairs = a.0.into_iter().zip(b.0);
        pairs.map(|(a, b)| i32::from(a) * i32::from(b)).fold(parts, i32::wrapping_add)
    }

    #[inline]
    fn dots(self, parts: impl Fn(usize) -> i32) -> [i32; BATCH] {
        from_fn(parts)
    }
}
