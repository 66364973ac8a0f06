//! The few operations on whole rows that the network is made of.

use super::matrix::Matrix;
use super::row::Row;

/// The dot products that one [`Simd::dots`] finishes.
pub const BATCH: usize = 8;

/// A SIMD back end. A value of it is proof that this machine has its instructions.
pub trait Simd: Copy {
    /// A row in registers.
    type Vector: Copy;
    /// A dot product in parts, which are yet to be added up.
    type Parts: Copy + bytemuck::Zeroable;

    /// Runs code that is compiled for this processor. It must be marked `#[inline(always)]`.
    fn run<T>(self, work: impl FnOnce() -> T) -> T;
    fn load(self, row: &Row) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Row;

    /// Does some work on a share of the channels at a time, where whole rows would not fit in the
    /// registers. A share's [`Simd::store_in`] and dot products leave the other channels out.
    #[inline(always)]
    fn in_shares(self, mut work: impl FnMut(Self)) {
        work(self);
    }

    #[inline(always)]
    fn store_in(self, row: &mut Row, vector: Self::Vector) {
        *row = self.store(vector);
    }

    /// The clipped ReLU.
    #[inline(always)]
    fn clip(self, vector: Self::Vector, limit: i16) -> Self::Vector {
        self.clamp(vector, 0, limit)
    }

    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// `a` times `b` over 2¹⁵, rounded. Processors differ if both are `i16::MIN`, so `a` must not be.
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn clamp(self, vector: Self::Vector, least: i16, most: i16) -> Self::Vector;
    /// The sum of each input times its matrix, over `1 << WEIGHT_BITS`, brought within 16 bits.
    fn dense<const N: usize>(self, inputs: &[Row; N], matrices: &[Matrix; N]) -> Self::Vector;
    /// Adds a dot product to some parts.
    fn add_dot(self, parts: Self::Parts, a: Self::Vector, b: Self::Vector) -> Self::Parts;
    /// Finishes each of `parts(0)` to `parts(BATCH - 1)`.
    fn dots(self, parts: impl Fn(usize) -> Self::Parts) -> [i32; BATCH];
}
