//! A head's layers, for any [`Simd`] back end: from the pools to the evaluation and the policy.
//!
//! Everything is inlined, closures too, or it would be compiled for the oldest processors.

use bytemuck::Zeroable;

use super::layout::head::*;
use super::network::{
    ACTIVATION_BITS, HIDDEN_LIMIT, HeadWeights, OUTPUT_BIAS_BITS, POLICY_STEP, THREAT_LIMIT,
    THREAT_POOL_BITS, VALUE_STEP,
};
use super::simd::{BATCH, CHANNELS, Row, Simd, WEIGHT_BITS};
use super::threat_points;
use crate::eval::evaluation::{Evaluation, Uncertainty};
use crate::eval::threats::threats_held;
use crate::game::{Board, Point};

/// A layer's products are clipped to this, which leaves their biases room in 16 bits.
const PRODUCT_LIMIT: i16 = 1 << 14;
const CONSTANT: Row = Row([1 << (ACTIVATION_BITS - OUTPUT_BIAS_BITS); CHANNELS]);
/// As a gate.
const THREAT_SHARE: Row = Row([1 << (i16::BITS - 1 - THREAT_POOL_BITS); CHANNELS]);

pub struct Head<'a, S> {
    pub weights: &'a HeadWeights,
    pub simd: S,
}

impl<S: Simd> Head<'_, S> {
    /// The first hidden layer and the evaluation. `input` gives a threat point's.
    #[inline(always)]
    pub fn evaluate(
        &self,
        board: &Board,
        [points, lines, regions, top_line, top_region]: [Row; TRUNK_POOLS],
        input: impl Fn(Point) -> Row,
    ) -> (Row, Evaluation) {
        let [all_threats, top_threat] = self.threat_pools(board, input);
        let pools = [points, lines, regions, top_line, top_region, all_threats, top_threat];
        let (mut hidden, mut threats) =
            (self.dense(&pools, HIDDEN, HIDDEN_BIAS), threats_held(board));
        while threats != 0 {
            let bias = self.row(THREAT_BIASES + threats.trailing_zeros() as usize);
            (hidden, threats) = (self.simd.add(hidden, bias), threats & (threats - 1));
        }
        let hidden = self.clip(hidden);
        let second = self.clip(self.dense(&[hidden], SECOND, SECOND_BIAS));

        let [value, upside, downside] = self.outputs(&pools, &[hidden, second, CONSTANT]);
        let value = (value * VALUE_STEP) >> ACTIVATION_BITS;
        let uncertainty = Uncertainty::of_outputs([upside, downside], ACTIVATION_BITS);
        (hidden, Evaluation { value, uncertainty })
    }

    /// The sum of the threat points' channels, and their maximum.
    #[inline(always)]
    fn threat_pools(&self, board: &Board, input: impl Fn(Point) -> Row) -> [Row; 2] {
        let simd = self.simd;
        let [mut total, mut top] = [simd.load(&Row::ZERO); 2];
        for point in threat_points::all(board) {
            let (layer, [ours, theirs]) = threat_points::rows(board, point);
            let sum = self.dense(&[input(point)], layer, ours);
            let channels =
                simd.clip(simd.add(sum, self.row(theirs)), THREAT_LIMIT << ACTIVATION_BITS);
            total = simd.add(total, simd.mul(channels, simd.load(&THREAT_SHARE)));
            top = simd.max(top, channels);
        }
        [simd.store(total), simd.store(top)]
    }

    /// In log-odds, as activations.
    #[inline(always)]
    fn outputs(&self, pools: &[Row; POOLS], rest: &[Row; OUTPUT_INPUTS - POOLS]) -> [i32; OUTPUTS] {
        let simd = self.simd;
        let [value, upside, downside, ..] = simd.dots(
            #[inline(always)]
            |output| {
                let mut parts = Zeroable::zeroed();
                // The rest of the batch stays empty.
                if output < OUTPUTS {
                    for index in 0..OUTPUT_INPUTS {
                        let input = pools.get(index).unwrap_or_else(|| &rest[index - POOLS]);
                        let row = self.row(OUTPUT + output * OUTPUT_INPUTS + index);
                        parts = simd.add_dot(parts, simd.load(input), row);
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
        let (simd, matrices) = (self.simd, &self.weights.matrices[first_row / CHANNELS..]);
        let products = simd.dense(inputs, matrices.first_chunk().expect("the layout has them"));
        simd.add(simd.clamp(products, -PRODUCT_LIMIT, PRODUCT_LIMIT), self.row(bias))
    }

    #[inline(always)]
    fn clip(&self, sum: S::Vector) -> Row {
        self.simd.store(self.simd.clip(sum, HIDDEN_LIMIT << ACTIVATION_BITS))
    }

    #[inline(always)]
    fn row(&self, row: usize) -> S::Vector {
        self.simd.load(&self.weights.rows[row])
    }
}
