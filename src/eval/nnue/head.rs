//! A head's layers, for any [`Simd`] back end: from the pools to the evaluation and the policy.
//!
//! Everything is inlined, closures too, or it would be compiled for the oldest processors.

use bytemuck::Zeroable;

use super::layout::head::*;
use super::network::{
    ACTIVATION_BITS, HIDDEN_LIMIT, OUTPUT_BIAS_BITS, POLICY_STEP, VALUE_STEP, WEIGHT_BITS,
};
use super::simd::{BATCH, CHANNELS, Row, Simd};
use crate::eval::evaluation::{Evaluation, Uncertainty};

/// A layer's products are clipped to this, which leaves their biases room in 16 bits.
const PRODUCT_LIMIT: i32 = 1 << 14;
const CONSTANT: Row = Row([1 << (ACTIVATION_BITS - OUTPUT_BIAS_BITS); CHANNELS]);

pub struct Head<'a, S> {
    pub rows: &'a [Row; ROWS],
    pub simd: S,
}

impl<S: Simd> Head<'_, S> {
    /// The first hidden layer and the evaluation. `threats` has a bit for each that is held.
    #[inline(always)]
    pub fn evaluate(&self, pools: &[Row; POOLS], mut threats: usize) -> (Row, Evaluation) {
        let mut hidden = self.dense(pools, HIDDEN, HIDDEN_BIAS);
        while threats != 0 {
            let bias = self.row(THREAT_BIASES + threats.trailing_zeros() as usize);
            (hidden, threats) = (self.simd.add(hidden, bias), threats & (threats - 1));
        }
        let hidden = self.clip(hidden);
        let second = self.clip(self.dense(&[hidden], SECOND, SECOND_BIAS));

        let [points, lines, regions, top_line, top_region] = *pools;
        let inputs = [points, lines, regions, top_line, top_region, hidden, second, CONSTANT];
        let [value, upside, downside] = self.outputs(&inputs);
        let value = (value * VALUE_STEP) >> ACTIVATION_BITS;
        let uncertainty = Uncertainty::of_outputs([upside, downside], ACTIVATION_BITS);
        (hidden, Evaluation { value, uncertainty })
    }

    /// In log-odds, as activations.
    #[inline(always)]
    fn outputs(&self, inputs: &[Row; OUTPUT_INPUTS]) -> [i32; OUTPUTS] {
        let simd = self.simd;
        let [value, upside, downside, ..] = simd.dots(
            #[inline(always)]
            |output| {
                let mut parts = Zeroable::zeroed();
                // The rest of the batch stays empty.
                if output < OUTPUTS {
                    for (input, row) in inputs.iter().zip(OUTPUT + output * OUTPUT_INPUTS..) {
                        parts = simd.add_dot(parts, simd.load(input), self.row(row));
                    }
                }
                parts
            },
        );
        [value >> WEIGHT_BITS, upside >> WEIGHT_BITS, downside >> WEIGHT_BITS]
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
