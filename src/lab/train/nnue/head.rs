//! A head's layers in floating point, each with a forward and a backward pass.

use fearless_simd::Simd;

use super::vector::{Rows, Vector};
use crate::eval::nnue::layout::head::*;
use crate::eval::nnue::{CHANNELS, HIDDEN_LIMIT, WEIGHT_BITS};
use crate::eval::threats::THREAT_BITS;

const LIMIT: f32 = HIDDEN_LIMIT as f32;

/// A dense layer with no bias, by its first row.
#[derive(Clone, Copy)]
struct Dense(usize);

impl Dense {
    /// One of several that follow each other from this row.
    const fn nth(first_row: usize, number: usize) -> Dense {
        Dense(first_row + number * CHANNELS)
    }

    #[inline(always)]
    fn forward<S: Simd>(self, rows: &Rows<S>, input: Vector<S>) -> Vector<S> {
        let mut output = [0.0; CHANNELS];
        for (output, &row) in output.iter_mut().zip(&rows.weights[self.0..]) {
            *output = row.dot(input);
        }
        Vector::load(input.simd(), &output)
    }

    /// Gives the slope by the input.
    #[inline(always)]
    fn backward<S: Simd>(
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
    /// In log-odds.
    pub value: f32,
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
        let mut head = Head { pools, threats, hidden, second, queries: [hidden; _], value: 0.0 };
        for (number, query) in head.queries.iter_mut().enumerate() {
            *query = rows.floor(Dense::nth(QUERY, number).forward(rows, hidden), WEIGHT_BITS)
                + rows.weights[QUERY_BIASES + number];
        }
        for (row, input) in (VALUE..).zip(head.value_inputs()) {
            head.value += input.dot(rows.weights[row]);
        }
        head
    }

    /// Gives the slopes by the pools.
    #[inline(always)]
    pub fn backward(
        &self,
        rows: &mut Rows<S>,
        by_value: f32,
        by_queries: [Vector<S>; QUERIES],
    ) -> [Vector<S>; POOLS] {
        let mut by_inputs = self.value_inputs();
        for (row, slot) in (VALUE..).zip(&mut by_inputs) {
            rows.gradient[row].add_scaled(by_value, *slot);
            *slot = rows.weights[row] * by_value;
        }
        let [mut by_pools @ .., mut by_hidden, by_second] = by_inputs;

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
    fn value_inputs(&self) -> [Vector<S>; POOLS + HIDDEN_LAYERS] {
        let [points, lines, regions, top_line, top_region] = self.pools;
        [points, lines, regions, top_line, top_region, self.hidden, self.second]
    }
}

fn hidden_biases(threats: usize) -> impl Iterator<Item = usize> {
    let held = (0..THREAT_BITS).filter(move |bit| threats >> bit & 1 == 1);
    held.map(|bit| THREAT_BIASES + bit).chain([HIDDEN_BIAS])
}
