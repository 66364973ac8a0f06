//! The layer over the threat points in floating point, with a forward and a backward pass.

use fearless_simd::Simd;

use super::head::Dense;
use super::trunk::{Lines, Points};
use super::vector::{Rows, Vector};
use crate::eval::nnue::layout::head::ROLES;
use crate::eval::nnue::layout::trunk::{OWN_GATE, THREAT_GATES};
use crate::eval::nnue::{THREAT_LIMIT, THREAT_POOL_BITS, WEIGHT_BITS, threat_points};
use crate::game::Board;

const LIMIT: f32 = THREAT_LIMIT as f32;
const POOL_SCALE: f32 = 1.0 / (1 << THREAT_POOL_BITS) as f32;

struct ThreatPoint<S: Simd> {
    /// Among the [`Points`].
    number: usize,
    layer: Dense,
    biases: [usize; ROLES],
    input: Vector<S>,
    channels: Vector<S>,
}

pub struct ThreatPoints<S: Simd> {
    all: Vec<ThreatPoint<S>>,
    top: Vector<S>,
}

impl<S: Simd> ThreatPoints<S> {
    pub fn new(zero: Vector<S>) -> Self {
        ThreatPoints { all: Vec::new(), top: zero }
    }

    /// Gives their sum and their maximum.
    #[inline(always)]
    pub fn forward(
        &mut self,
        [trunk, head]: [&Rows<S>; 2],
        points: &Points<S>,
        lines: &Lines<S>,
        board: &Board,
    ) -> [Vector<S>; 2] {
        let [mut pool, mut top] = [trunk.zero(); 2];
        self.all.clear();
        for point in threat_points::all(board) {
            let (first_row, biases @ [ours, theirs]) = threat_points::rows(board, point);
            let (number, layer) = (points.number(point), Dense(first_row));
            let input = trunk.round(points.signal(number) * trunk.weights[OWN_GATE])
                + lines.through(trunk, THREAT_GATES, &points.inputs[number]);
            let sum = head.floor(layer.forward(head, input), WEIGHT_BITS);
            let channels = (sum + head.weights[ours] + head.weights[theirs]).clip(LIMIT);
            (pool, top) = (pool + head.round_up(channels * POOL_SCALE), top.max(channels));
            self.all.push(ThreatPoint { number, layer, biases, input, channels });
        }
        self.top = top;
        [pool, top]
    }

    #[inline(always)]
    pub fn backward(
        &self,
        trunk: &mut Rows<S>,
        head: &mut Rows<S>,
        points: &mut Points<S>,
        lines: &mut Lines<S>,
        [by_pool, mut by_top]: [Vector<S>; 2],
    ) {
        for &ThreatPoint { number, layer, biases, input, channels } in &self.all {
            let by_channels = by_pool * POOL_SCALE + by_top.take_where(channels, self.top);
            let by_sum = by_channels.unclip(channels, LIMIT);
            for bias in biases {
                head.gradient[bias] += by_sum;
            }
            let by_input = layer.backward(head, input, by_sum);
            trunk.gradient[OWN_GATE].add_product(by_input, points.signal(number));
            points.by_signals[number].add_product(by_input, trunk.weights[OWN_GATE]);
            lines.back_through(trunk, THREAT_GATES, &points.inputs[number], by_input);
        }
    }
}
