//! The trunk's layers in floating point: points, lines and regions.
//!
//! Each has a forward pass, which gives its pools, and a backward pass. A name that begins with
//! `by_` is the loss's slope by what follows.

use std::sync::LazyLock;

use fearless_simd::Simd;

use super::vector::{Rows, Vector};
use crate::eval::nnue::POOL_BITS;
use crate::eval::nnue::features::{Feature, Features, REACH, shapes_by_row};
use crate::eval::nnue::grid::{Grid, Places};
use crate::eval::nnue::layout::trunk::*;
use crate::game::{Point, PointMap, PointSet, Reach};
use crate::lab::train::sample::Sample;

const POOL_SCALE: f32 = 1.0 / (1 << POOL_BITS) as f32;

/// What the layers need to know of an empty point.
#[derive(Clone, Copy, Default)]
pub struct Input {
    features: Features,
    places: Places,
}

impl Input {
    /// By direction, the place of its line and its shapes along it.
    #[inline(always)]
    fn line(&self, direction: usize) -> (usize, usize) {
        (self.places.lines[direction].into(), self.features[direction].shapes.into())
    }
}

/// The channels of each empty point that has a stone in sight or is a choice. The rest add nothing.
pub struct Points<S: Simd> {
    /// A point's place in the lists below.
    numbers: PointMap<u16>,
    pub inputs: Vec<Input>,
    /// The channels of a point with no stone in sight.
    pub bare: Vector<S>,
    pub channels: Vec<Vector<S>>,
    /// The other layers add to these before the backward pass.
    pub by_signals: Vec<Vector<S>>,
}

impl<S: Simd> Points<S> {
    pub fn new(zero: Vector<S>) -> Self {
        let (inputs, channels, by_signals) = Default::default();
        Points { numbers: PointMap::filled(0), inputs, bare: zero, channels, by_signals }
    }

    #[inline(always)]
    pub fn number(&self, point: Point) -> usize {
        self.numbers[point].into()
    }

    #[inline(always)]
    pub fn signal(&self, number: usize) -> Vector<S> {
        self.channels[number] - self.bare
    }

    #[inline(always)]
    pub fn forward(&mut self, rows: &Rows<S>, sample: &Sample, grid: &Grid) -> Vector<S> {
        let (board, shapes, mut pool) = (sample.board, shapes_by_row(), rows.zero());
        let (points, zero) = (in_sight(sample), rows.zero());
        self.inputs.resize(points.len(), Input::default());
        self.channels.resize(points.len(), zero);
        self.bare = rows.weights[POINT_BIAS].clip(1.0);
        for (number, point) in points.into_iter().enumerate() {
            let features = Feature::all_at(board, point, shapes);
            let mut sum = rows.weights[POINT_BIAS];
            for Feature { row, .. } in features {
                sum += rows.weights[usize::from(row)];
            }
            self.numbers[point] = number as u16;
            self.inputs[number] = Input { features, places: *grid.places(point) };
            self.channels[number] = sum.clip(1.0);
            pool += self.signal(number);
        }
        fill(&mut self.by_signals, points.len(), zero);
        rows.floor(pool * POOL_SCALE, POOL_BITS)
    }

    #[inline(always)]
    pub fn backward(&self, rows: &mut Rows<S>, by_pool: Vector<S>) {
        let (mut by_bias, mut by_signals) = (rows.zero(), rows.zero());
        for (number, input) in self.inputs.iter().enumerate() {
            let by_signal = self.by_signals[number] + by_pool * POOL_SCALE;
            let by_sum = by_signal.unclip(self.channels[number], 1.0);
            for Feature { row, .. } in input.features {
                rows.gradient[usize::from(row)] += by_sum;
            }
            (by_bias, by_signals) = (by_bias + by_sum, by_signals + by_signal);
        }
        rows.gradient[POINT_BIAS] += by_bias - by_signals.unclip(self.bare, 1.0);
    }
}

/// Training leaves a window with no stone at 0.
fn in_sight(sample: &Sample) -> PointSet {
    static SIGHT: LazyLock<Reach> = LazyLock::new(|| Reach::new(0, REACH as i32));
    let choices: PointSet = sample.choices.iter().copied().collect();
    (SIGHT.of_stones(sample.board) | choices) & sample.board.empty_points()
}

/// Each line's channels, from its points'.
pub struct Lines<S: Simd> {
    top: Vector<S>,
    channels: Vec<Vector<S>>,
    by_channels: Vec<Vector<S>>,
}

impl<S: Simd> Lines<S> {
    pub fn new(zero: Vector<S>) -> Self {
        Lines { top: zero, channels: Vec::new(), by_channels: Vec::new() }
    }

    #[inline(always)]
    pub fn forward(&mut self, rows: &Rows<S>, points: &Points<S>, grid: &Grid) -> [Vector<S>; 2] {
        fill(&mut self.channels, grid.lines().len(), rows.weights[LINE_BIAS]);
        fill(&mut self.by_channels, grid.lines().len(), rows.zero());
        for (number, input) in points.inputs.iter().enumerate() {
            let signal = points.signal(number);
            for direction in 0..4 {
                let (line, shapes) = input.line(direction);
                self.channels[line] += rows.round(signal * rows.weights[INPUT_GATES + shapes]);
            }
        }
        let (bare, mut pool) = (rows.weights[LINE_BIAS].clip(1.0), rows.zero());
        let mut top = rows.zero();
        for channels in &mut self.channels {
            *channels = channels.clip(1.0);
            (pool, top) = (pool + (*channels - bare), top.max(*channels));
        }
        self.top = top;
        [rows.floor(pool * POOL_SCALE, POOL_BITS), top]
    }

    /// What these gates let a point have of its four lines.
    #[inline(always)]
    pub fn through(&self, rows: &Rows<S>, gates: usize, input: &Input) -> Vector<S> {
        let mut total = rows.zero();
        for direction in 0..4 {
            let (line, shapes) = input.line(direction);
            total += rows.round(self.channels[line] * rows.weights[gates + shapes]);
        }
        total
    }

    /// The backward pass of [`Lines::through`].
    #[inline(always)]
    pub fn back_through(
        &mut self,
        rows: &mut Rows<S>,
        gates: usize,
        input: &Input,
        by_total: Vector<S>,
    ) {
        for direction in 0..4 {
            let (line, shapes) = input.line(direction);
            rows.gradient[gates + shapes].add_product(by_total, self.channels[line]);
            self.by_channels[line].add_product(by_total, rows.weights[gates + shapes]);
        }
    }

    #[inline(always)]
    pub fn backward(
        &mut self,
        rows: &mut Rows<S>,
        points: &mut Points<S>,
        [by_pool, mut by_top]: [Vector<S>; 2],
    ) {
        let by_each = by_pool * POOL_SCALE;
        let by_bare = by_each.unclip(rows.weights[LINE_BIAS].clip(1.0), 1.0);
        let by_sums = &mut self.by_channels;
        for (by_sum, &channels) in by_sums.iter_mut().zip(&self.channels) {
            *by_sum =
                (*by_sum + by_each + by_top.take_where(channels, self.top)).unclip(channels, 1.0);
            rows.gradient[LINE_BIAS] += *by_sum - by_bare;
        }
        for (number, input) in points.inputs.iter().enumerate() {
            let (signal, mut by_signal) = (points.signal(number), points.by_signals[number]);
            for direction in 0..4 {
                let (line, shapes) = input.line(direction);
                rows.gradient[INPUT_GATES + shapes].add_product(by_sums[line], signal);
                by_signal.add_product(by_sums[line], rows.weights[INPUT_GATES + shapes]);
            }
            points.by_signals[number] = by_signal;
        }
    }
}

/// Each region's channels, from its points'.
pub struct Regions<S: Simd> {
    top: Vector<S>,
    tiles: Vec<Vector<S>>,
    by_tiles: Vec<Vector<S>>,
}

impl<S: Simd> Regions<S> {
    pub fn new(zero: Vector<S>) -> Self {
        Regions { top: zero, tiles: Vec::new(), by_tiles: Vec::new() }
    }

    #[inline(always)]
    pub fn forward(&mut self, rows: &Rows<S>, points: &Points<S>, grid: &Grid) -> [Vector<S>; 2] {
        fill(&mut self.tiles, grid.sums(), rows.zero());
        for (number, input) in points.inputs.iter().enumerate() {
            self.tiles[usize::from(input.places.tile)] += points.signal(number);
        }
        let (bare, mut pool) = (Self::squared(rows, Self::clipped(rows, rows.zero())), rows.zero());
        let mut top = rows.zero();
        for region in grid.regions() {
            let channels = Self::clipped(rows, self.sum(grid, region));
            (pool, top) = (pool + (Self::squared(rows, channels) - bare), top.max(channels));
        }
        self.top = top;
        [rows.floor(pool * POOL_SCALE, POOL_BITS), top]
    }

    #[inline(always)]
    pub fn backward(
        &mut self,
        rows: &mut Rows<S>,
        points: &mut Points<S>,
        grid: &Grid,
        [by_pool, mut by_top]: [Vector<S>; 2],
    ) {
        fill(&mut self.by_tiles, grid.sums(), rows.zero());
        // The slope of a square is twice what is squared.
        let (by_each, bare) = (by_pool * (2.0 * POOL_SCALE), Self::clipped(rows, rows.zero()));
        for region in grid.regions() {
            let sum = self.sum(grid, region);
            let clipped = Self::clipped(rows, sum);
            let by_clipped = by_each * clipped + by_top.take_where(clipped, self.top);
            let by_scaled = by_clipped.unclip(clipped, 1.0);
            rows.gradient[REGION_BIAS] += by_scaled - (by_each * bare).unclip(bare, 1.0);
            rows.gradient[REGION_GATE].add_product(by_scaled, sum);
            for tile in grid.tiles_of(region) {
                self.by_tiles[tile].add_product(by_scaled, rows.weights[REGION_GATE]);
            }
        }
        for (by_signal, input) in points.by_signals.iter_mut().zip(&points.inputs) {
            *by_signal += self.by_tiles[usize::from(input.places.tile)];
        }
    }

    #[inline(always)]
    fn sum(&self, grid: &Grid, region: usize) -> Vector<S> {
        let [a, b, c, d] = grid.tiles_of(region);
        self.tiles[a] + self.tiles[b] + self.tiles[c] + self.tiles[d]
    }

    /// The engine rounds half of the square.
    #[inline(always)]
    fn squared(rows: &Rows<S>, clipped: Vector<S>) -> Vector<S> {
        rows.round(clipped * clipped * 0.5) * 2.0
    }

    #[inline(always)]
    fn clipped(rows: &Rows<S>, sum: Vector<S>) -> Vector<S> {
        (rows.round(sum * rows.weights[REGION_GATE]) + rows.weights[REGION_BIAS]).clip(1.0)
    }
}

#[inline(always)]
fn fill<S: Simd>(list: &mut Vec<Vector<S>>, length: usize, vector: Vector<S>) {
    list.resize(length, vector);
    for item in list {
        *item = vector;
    }
}
