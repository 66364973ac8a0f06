//! A row of floats in vector registers.
//!
//! Whatever uses one must be inlined, closures too, or it would be compiled for the oldest processors.

use std::ops::{Add, AddAssign, Mul, Sub};

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use crate::eval::nnue::{ACTIVATION_BITS, CHANNELS};

pub type Row = [f32; CHANNELS];

/// Adding this to a float leaves it no fraction. Unlike `round`, that goes on any processor's vectors.
pub const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
const ACTIVATION_STEP: f32 = 1.0 / (1 << ACTIVATION_BITS) as f32;
/// This share of an activation's step breaks a tie.
const NUDGE: f32 = 1.0 / 64.0;

#[derive(Clone, Copy)]
pub struct Vector<S: Simd>(f32x16<S>, f32x16<S>);

impl<S: Simd> Vector<S> {
    #[inline(always)]
    pub fn load(simd: S, row: &Row) -> Self {
        let (low, high) = row.split_at(CHANNELS / 2);
        Vector(f32x16::from_slice(simd, low), f32x16::from_slice(simd, high))
    }

    #[inline(always)]
    pub fn store(self) -> Row {
        bytemuck::cast([self.0.to_array(), self.1.to_array()])
    }

    #[inline(always)]
    pub fn simd(self) -> S {
        self.0.simd
    }

    #[inline(always)]
    pub fn splat(simd: S, number: f32) -> Self {
        Vector(f32x16::splat(simd, number), f32x16::splat(simd, number))
    }

    /// `self` plus `a` times `b`.
    #[inline(always)]
    pub fn add_product(&mut self, a: Self, b: Self) {
        *self = Vector(a.0.mul_add(b.0, self.0), a.1.mul_add(b.1, self.1));
    }

    #[inline(always)]
    pub fn add_scaled(&mut self, factor: f32, other: Self) {
        self.add_product(Vector::splat(self.simd(), factor), other);
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> f32 {
        self.0.mul_add(other.0, self.1 * other.1).reduce_sum()
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Vector(self.0.max(other.0), self.1.max(other.1))
    }

    /// Takes out the slopes by a maximum, `top`, in the channels where `input` reaches it. So of
    /// equal inputs the first gets them.
    #[inline(always)]
    pub fn take_where(&mut self, input: Self, top: Self) -> Self {
        let zero = f32x16::splat(self.simd(), 0.0);
        let low = input.0.simd_eq(top.0).select(self.0, zero);
        let taken = Vector(low, input.1.simd_eq(top.1).select(self.1, zero));
        *self = *self - taken;
        taken
    }

    /// The clipped ReLU.
    #[inline(always)]
    pub fn clip(self, limit: f32) -> Self {
        Vector(self.0.max(0.0).min(limit), self.1.max(0.0).min(limit))
    }

    /// Takes slopes by the `output` of [`Vector::clip`] back to its input.
    #[inline(always)]
    pub fn unclip(self, output: Self, limit: f32) -> Self {
        let zero = f32x16::splat(self.simd(), 0.0);
        let low = (output.0.simd_gt(0.0) & output.0.simd_lt(limit)).select(self.0, zero);
        Vector(low, (output.1.simd_gt(0.0) & output.1.simd_lt(limit)).select(self.1, zero))
    }
}

macro_rules! by_channel {
    ($($operator:ident::$method:ident),*) => {$(
        impl<S: Simd> $operator for Vector<S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Vector(self.0.$method(other.0), self.1.$method(other.1))
            }
        }
    )*};
}
by_channel!(Add::add, Sub::sub, Mul::mul);

impl<S: Simd> Mul<f32> for Vector<S> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, factor: f32) -> Self {
        self * Vector::splat(self.simd(), factor)
    }
}

impl<S: Simd> AddAssign for Vector<S> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

/// Some rows of weights, and their gradient.
pub struct Rows<'a, S: Simd> {
    pub weights: &'a [Vector<S>],
    pub gradient: &'a mut [Vector<S>],
    /// From [`rounder`].
    pub rounder: Vector<S>,
}

/// What makes [`Rows::round`] round to the engine's activations, or else do nothing.
pub fn rounder<S: Simd>(simd: S, rounds: bool) -> Vector<S> {
    Vector::splat(simd, if rounds { ROUNDER * ACTIVATION_STEP } else { 0.0 })
}

impl<S: Simd> Rows<'_, S> {
    /// To the nearest activation, as the engine's products. The backward passes ignore it.
    #[inline(always)]
    pub fn round(&self, vector: Vector<S>) -> Vector<S> {
        vector + self.rounder - self.rounder
    }

    /// The same where ties are common, which the engine rounds upwards.
    #[inline(always)]
    pub fn round_up(&self, vector: Vector<S>) -> Vector<S> {
        self.round(vector + self.rounder * (NUDGE / ROUNDER))
    }

    /// Downwards, as the engine's shifts by this many bits.
    #[inline(always)]
    pub fn floor(&self, vector: Vector<S>, bits: u32) -> Vector<S> {
        let under_half = 0.5 - 0.5 / (1 << bits) as f32;
        self.round(vector - Vector::splat(vector.simd(), under_half * ACTIVATION_STEP))
    }

    #[inline(always)]
    pub fn zero(&self) -> Vector<S> {
        Vector::splat(self.weights[0].simd(), 0.0)
    }
}
