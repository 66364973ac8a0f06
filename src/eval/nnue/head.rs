//! A head's layers, for any [`Simd`] back end: from the pools to the value and the policy.
//!
//! Everything is inlined, closures too, or it would be compiled for the oldest processors.

use bytemuck::Zeroable;

use super::layout::head::*;
use super::network::{ACTIVATION_BITS, HIDDEN_LIMIT, POLICY_STEP, VALUE_STEP, WEIGHT_BITS};
use super::simd::{BATCH, CHANNELS, Row, Simd};

/// A layer's products are clipped to this, which leaves their biases room in 16 bits.
const PRODUCT_LIMIT: i32 = 1 << 14;

pub struct Head<'a, S> {
    pub rows: &'a [Row; ROWS],
    pub simd: S,
}

impl<S: Simd> Head<'_, S> {
    /// The first hidden layer and the value. `threats` has a bit for each that is held.
    #[inline(always)]
    pub fn value(&self, pools: &[Row; POOLS], mut threats: usize) -> (Row, i32) {
        let mut hidden = self.dense(pools, HIDDEN, HIDDEN_BIAS);
        while threats != 0 {
            let bias = self.row(THREAT_BIASES + threats.trailing_zeros() as usize);
            (hidden, threats) = (self.simd.add(hidden, bias), threats & (threats - 1));
        }
        let hidden = self.clip(hidden);
        let second = self.clip(self.dense(&[hidden], SECOND, SECOND_BIAS));

        // A single dot product, which compilers put on vectors by themselves.
        let (mut log_odds, mut inputs) = (0_i32, [hidden; POOLS + HIDDEN_LAYERS]);
        inputs[..POOLS].copy_from_slice(pools);
        inputs[POOLS + 1] = second;
        for (input, row) in inputs.iter().zip(VALUE..) {
            for (&a, &b) in input.0.iter().zip(&self.rows[row].0) {
                log_odds = log_odds.wrapping_add(i32::from(a) * i32::from(b));
            }
        }
        (hidden, ((log_odds >> WEIGHT_BITS) * VALUE_STEP) >> ACTIVATION_BITS)
    }

    /// What each channel of a point, and of its lines, is worth to the policy.
    #[inline(always)]
    pub fn queries(&self, hidden: Row) -> [S::Vector; QUERIES] {
        [
            self.dense(&[hidden], QUERY, QUERY_BIASES),
            self.dense(&[hidden], QUERY + CHANNELS, QUERY_BIASES + 1),
        ]
    }

    /// The policies of points. `channels` gives a share of a point's own, and of its lines'.
    #[inline(always)]
    pub fn policies<P>(
        &self,
        queries: [S::Vector; QUERIES],
        point: impl Fn(usize) -> P,
        channels: impl Fn(S, &P) -> [S::Vector; QUERIES],
    ) -> [i32; BATCH] {
        const SHIFT: u32 = 2 * ACTIVATION_BITS - POLICY_STEP.ilog2();
        let dots = self.simd.dots(
            #[inline(always)]
            |index| {
                let (point, mut parts) = (point(index), Zeroable::zeroed());
                self.simd.in_shares(
                    #[inline(always)]
                    |simd| {
                        let [own, lines] = channels(simd, &point);
                        parts =
                            simd.add_dot(simd.add_dot(parts, queries[0], own), queries[1], lines);
                    },
                );
                parts
            },
        );
        dots.map(|dot| dot >> SHIFT)
    }

    /// The sum of a dense layer over each input, with a bias.
    #[inline(always)]
    fn dense<const N: usize>(&self, inputs: &[Row; N], first_row: usize, bias: usize) -> S::Vector {
        let (simd, mut output) = (self.simd, Row::ZERO);
        for (batch, output) in output.0.as_chunks_mut::<BATCH>().0.iter_mut().enumerate() {
            let dots = simd.dots(
                #[inline(always)]
                |index| {
                    let row = first_row + batch * BATCH + index;
                    let mut parts = simd.dot(simd.load(&inputs[0]), self.row(row));
                    for (layer, input) in inputs.iter().enumerate().skip(1) {
                        let weights = self.row(row + layer * CHANNELS);
                        parts = simd.add_dot(parts, simd.load(input), weights);
                    }
                    parts
                },
            );
            for (output, dot) in output.iter_mut().zip(dots) {
                *output = (dot >> WEIGHT_BITS).clamp(-PRODUCT_LIMIT, PRODUCT_LIMIT) as i16;
            }
        }
        simd.add(simd.load(&output), self.row(bias))
    }

    #[inline(always)]
    fn clip(&self, sum: S::Vector) -> Row {
        self.simd.store(self.simd.clip(sum, HIDDEN_LIMIT << ACTIVATION_BITS))
    }

    #[inline(always)]
    fn row(&self, row: usize) -> S::Vector {
        self.simd.load(&self.rows[row])
    }
}
