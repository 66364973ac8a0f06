//! A head's layers in floating point, each with a forward and a backward pass.

use fearless_simd::Simd;

use super::vector::{Rows, Vector};
use crate::eval::nnue::layout::head::*;
use crate::eval::nnue::{CHANNELS, HIDDEN_LIMIT, OUTPUT_BIAS_BITS, WEIGHT_BITS};
use crate::eval::threats::THREAT_BITS;

const LIMIT: f32 = HIDDEN_LIMIT as f32;
const CONSTANT: f32 = 1.0 / (1 << OUTPUT_BIAS_BITS) as f32;

/// A dense layer with no bias, by its first row.
#[derive(Clone, Copy)]
pub struct Dense(pub usize);

impl Dense {
    /// One of several that follow each other from this row.
    const fn nth(first_row: usize, number: usize) -> Dense {
        Dense(first_row + number * CHANNELS)
    }

    #[inline(always)]
    pub fn forward<S: Simd>(self, rows: &Rows<S>, input: Vector<S>) -> Vector<S> {
        let mut output = [0.0; CHANNELS];
        for (output, &row) in output.iter_mut().zip(&rows.weights[self.0..]) {
            *output = row.dot(input);
        }
        Vector::load(input.simd(), &output)
    }

    /// Gives the slope by the input.
    #[inline(always)]
    pub fn backward<S: Simd>(
        self,
        rows: &mut Rows<S>,
        input: Vector<S>,
        by_output: Vector<S>,
    ) -> Vector<S> {
        let mut by_input = rows.zero();
        for (row, slope) in (self.0..).zip(by_output.store()) {
            rows.gradient[row].add_scaled(slope, input);
            by_input.add_scaled(slope, rows.weights[row]);
        }
        by_input
    }
}

/// What a head has made of one position's pools.
pub struct Head<S: Simd> {
    pools: [Vector<S>; POOLS],
    /// A bit for each that is held.
    threats: usize,
    hidden: Vector<S>,
    second: Vector<S>,
    pub queries: [Vector<S>; QUERIES],
    /// The value, the upside and the downside, in log-odds.
    pub outputs: [f32; OUTPUTS],
}

impl<S: Simd> Head<S> {
    #[inline(always)]
    pub fn forward(rows: &Rows<S>, pools: [Vector<S>; POOLS], threats: usize) -> Self {
        let mut hidden = rows.zero();
        for (number, pool) in pools.into_iter().enumerate() {
            hidden += Dense::nth(HIDDEN, number).forward(rows, pool);
        }
        hidden = rows.floor(hidden, WEIGHT_BITS);
        for bias in hidden_biases(threats) {
            hidden += rows.weights[bias];
        }
        let hidden = hidden.clip(LIMIT);
        let second = rows.floor(Dense(SECOND).forward(rows, hidden), WEIGHT_BITS);
        let second = (second + rows.weights[SECOND_BIAS]).clip(LIMIT);
        let mut head =
            Head { pools, threats, hidden, second, queries: [hidden; _], outputs: [0.0; _] };
        for (number, query) in head.queries.iter_mut().enumerate() {
            *query = rows.floor(Dense::nth(QUERY, number).forward(rows, hidden), WEIGHT_BITS)
                + rows.weights[QUERY_BIASES + number];
        }
        let inputs = head.output_inputs();
        for (number, output) in head.outputs.iter_mut().enumerate() {
            for (row, input) in (OUTPUT + number * OUTPUT_INPUTS..).zip(inputs) {
                *output += input.dot(rows.weights[row]);
            }
        }
        head
    }

    /// Gives the slopes by the pools.
    #[inline(always)]
    pub fn backward(
        &self,
        rows: &mut Rows<S>,
        by_outputs: [f32; OUTPUTS],
        by_queries: [Vector<S>; QUERIES],
    ) -> [Vector<S>; POOLS] {
        let (inputs, mut by_inputs) = (self.output_inputs(), [rows.zero(); OUTPUT_INPUTS]);
        for (number, by_output) in by_outputs.into_iter().enumerate() {
            for (index, by_input) in by_inputs.iter_mut().enumerate() {
                let row = OUTPUT + number * OUTPUT_INPUTS + index;
                rows.gradient[row].add_scaled(by_output, inputs[index]);
                by_input.add_scaled(by_output, rows.weights[row]);
            }
        }
        let [mut by_pools @ .., mut by_hidden, by_second, _] = by_inputs;

        let by_second = by_second.unclip(self.second, LIMIT);
        rows.gradient[SECOND_BIAS] += by_second;
        by_hidden += Dense(SECOND).backward(rows, self.hidden, by_second);
        for (number, by_query) in by_queries.into_iter().enumerate() {
            rows.gradient[QUERY_BIASES + number] += by_query;
            by_hidden += Dense::nth(QUERY, number).backward(rows, self.hidden, by_query);
        }

        let by_hidden = by_hidden.unclip(self.hidden, LIMIT);
        for bias in hidden_biases(self.threats) {
            rows.gradient[bias] += by_hidden;
        }
        for (number, by_pool) in by_pools.iter_mut().enumerate() {
            *by_pool += Dense::nth(HIDDEN, number).backward(rows, self.pools[number], by_hidden);
        }
        by_pools
    }

    #[inline(always)]
    fn output_inputs(&self) -> [Vector<S>; OUTPUT_INPUTS] {
        let mut inputs = [Vector::splat(self.hidden.simd(), CONSTANT); _];
        inputs[..POOLS].copy_from_slice(&self.pools);
        (inputs[POOLS], inputs[POOLS + 1]) = (self.hidden, self.second);
        inputs
    }
}

fn hidden_biases(threats: usize) -> impl Iterator<Item = usize> {
    let held = (0..THREAT_BITS).filter(move |bit| threats >> bit & 1 == 1);
    held.map(|bit| THREAT_BIASES + bit).chain([HIDDEN_BIAS])
}
