//! The network's layers, for any [`Lanes`].
//!
//! Everything is inlined, closures too, or it would be compiled for the oldest processors.

use super::lanes::{BATCH, Lanes};
use super::layout::{Head, POINT_BIAS};
use super::windows::Rows;
use super::{ACTIVATION_BITS, CHANNELS, HIDDEN_LIMIT, Network, POOL_BITS, Row, WEIGHT_BITS};
use crate::eval::Weights;

/// The sum of all empty points' channels, less what they would be with no rows.
pub type Pool = [i32; CHANNELS];

/// A layer's products are clipped to this, which leaves their biases room in 16 bits.
const PRODUCT_LIMIT: i32 = 1 << 14;

pub struct Kernels<'a, L> {
    pub network: &'a Network,
    pub lanes: L,
}

impl<L: Lanes> Kernels<'_, L> {
    #[inline(always)]
    pub fn row(&self, row: impl Into<usize>) -> L::Vector {
        self.lanes.load(&self.network[row.into()])
    }

    /// A point's channels before they are clipped.
    #[inline(always)]
    pub fn sum(&self, [a, b, c, d]: Rows) -> L::Vector {
        let lanes = self.lanes;
        let (ab, cd) = (lanes.add(self.row(a), self.row(b)), lanes.add(self.row(c), self.row(d)));
        lanes.add(lanes.add(ab, self.row(POINT_BIAS)), cd)
    }

    #[inline(always)]
    pub fn channels(&self, sum: L::Vector) -> L::Vector {
        self.lanes.clip(sum, 1 << ACTIVATION_BITS)
    }

    /// How a point's channels change from one sum to another.
    #[inline(always)]
    pub fn change(&self, from: L::Vector, to: L::Vector) -> L::Vector {
        self.lanes.sub(self.channels(to), self.channels(from))
    }

    #[inline(always)]
    pub fn add_to(&self, pool: &mut Pool, change: L::Vector) {
        for (sum, change) in pool.iter_mut().zip(self.lanes.store(change).0) {
            *sum += i32::from(change);
        }
    }

    /// The hidden layer and the value. `threats` has a bit for each that is held.
    #[inline(always)]
    pub fn judge(&self, pool: &Pool, head: Head, mut threats: usize) -> (Row, i32) {
        let (lanes, mut input) = (self.lanes, Row::ZERO);
        for (input, sum) in input.0.iter_mut().zip(pool) {
            *input = (sum >> POOL_BITS) as i16;
        }
        let mut hidden = self.layer(lanes.load(&input), head.hidden, head.hidden_bias);
        while threats != 0 {
            let bias = self.row(head.threat_biases + threats.trailing_zeros() as usize);
            (hidden, threats) = (lanes.add(hidden, bias), threats & (threats - 1));
        }
        let hidden = lanes.store(lanes.clip(hidden, HIDDEN_LIMIT << ACTIVATION_BITS));
        let log_odds = self
            .dot(&input, head.value_of_pool)
            .wrapping_add(self.dot(&hidden, head.value_of_hidden));
        (hidden, ((log_odds >> WEIGHT_BITS) * Weights::VALUE_STEP) >> ACTIVATION_BITS)
    }

    /// What each channel of a point is worth to the policy.
    #[inline(always)]
    pub fn taste(&self, hidden: &Row, head: Head) -> L::Vector {
        self.layer(self.lanes.load(hidden), head.taste, head.taste_bias)
    }

    /// The policies of points with these rows.
    #[inline(always)]
    pub fn policies(&self, taste: L::Vector, points: &[Rows; BATCH]) -> [i32; BATCH] {
        const SHIFT: u32 = 2 * ACTIVATION_BITS - Weights::POLICY_STEP.ilog2();
        let dots = self.lanes.dots(
            taste,
            #[inline(always)]
            |index| self.channels(self.sum(points[index])),
        );
        dots.map(|dot| dot >> SHIFT)
    }

    #[inline(always)]
    fn layer(&self, input: L::Vector, first_row: usize, bias: usize) -> L::Vector {
        let mut output = Row::ZERO;
        for (batch, output) in output.0.as_chunks_mut::<BATCH>().0.iter_mut().enumerate() {
            let dots = self.lanes.dots(
                input,
                #[inline(always)]
                |index| self.row(first_row + batch * BATCH + index),
            );
            for (output, dot) in output.iter_mut().zip(dots) {
                *output = (dot >> WEIGHT_BITS).clamp(-PRODUCT_LIMIT, PRODUCT_LIMIT) as i16;
            }
        }
        self.lanes.add(self.lanes.load(&output), self.row(bias))
    }

    /// A single product, which compilers put on vectors by themselves.
    #[inline(always)]
    fn dot(&self, input: &Row, row: usize) -> i32 {
        let mut sum = 0_i32;
        for (&a, &b) in input.0.iter().zip(&self.network[row].0) {
            sum = sum.wrapping_add(i32::from(a) * i32::from(b));
        }
        sum
    }
}
