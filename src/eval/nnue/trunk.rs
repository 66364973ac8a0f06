//! The trunk's layers, for any [`Simd`] back end: points, lines and regions.
//!
//! Everything is inlined, closures too, or it would be compiled for the oldest processors.

use std::ops::Range;

use super::features::{Feature, Features, WINDOW_SLOTS};
use super::grid::{Grid, Places};
use super::layout::head::TRUNK_POOLS;
use super::layout::trunk::*;
use super::network::{ACTIVATION_BITS, Network, POOL_BITS, TrunkRows};
use super::simd::{CHANNELS, Row, Simd};

/// A sum of more channels than 16 bits hold.
pub type Pool = [i32; CHANNELS];
/// The lines' and the tiles' sums, in the places that a [`Grid`] gives them.
pub type Sums = [Row; Grid::MAX_SUMS];

const ONE: i16 = 1 << ACTIVATION_BITS;
/// The channels of this many lines add up within 16 bits.
const LINES_AT_ONCE: usize = (i16::MAX >> ACTIVATION_BITS) as usize;

#[derive(Clone, Copy)]
pub struct Trunk<'a, S: Simd> {
    rows: &'a TrunkRows,
    /// The channels of a point with no stone in sight.
    bare: S::Vector,
    pub simd: S,
}

impl<'a, S: Simd> Trunk<'a, S> {
    #[inline(always)]
    pub fn new(network: &'a Network, simd: S) -> Self {
        let bare = simd.clip(simd.load(&network[POINT_BIAS]), ONE);
        Trunk { rows: network.trunk(), bare, simd }
    }

    /// The same, for one of [`Simd::in_shares`].
    #[inline(always)]
    pub fn share(&self, simd: S) -> Self {
        Trunk { simd, ..*self }
    }

    /// [`Simd::in_shares`], with a trunk for each.
    #[inline(always)]
    pub fn in_shares(&self, mut work: impl FnMut(Self)) {
        self.simd.in_shares(
            #[inline(always)]
            |simd| work(self.share(simd)),
        );
    }

    #[inline(always)]
    pub fn window(&self, feature: &Feature) -> S::Vector {
        self.row(usize::from(feature.row) % WINDOW_SLOTS)
    }

    /// A point's channels before they are clipped.
    #[inline(always)]
    pub fn point_sum(&self, features: &Features) -> S::Vector {
        self.simd.add(self.point_sum_without(features, 0), self.window(&features[0]))
    }

    /// The same, less the window of one direction.
    #[inline(always)]
    pub fn point_sum_without(&self, features: &Features, direction: usize) -> S::Vector {
        let simd = self.simd;
        let two =
            simd.add(self.window(&features[direction ^ 1]), self.window(&features[direction ^ 2]));
        simd.add(two, simd.add(self.window(&features[direction ^ 3]), self.row(POINT_BIAS)))
    }

    #[inline(always)]
    pub fn clip(&self, sum: S::Vector) -> S::Vector {
        self.simd.clip(sum, ONE)
    }

    /// What a point adds to the sums: its channels, less those of a point with no stone in sight.
    /// So the rest of the board counts for nothing, whatever its size.
    #[inline(always)]
    pub fn signal(&self, point_sum: S::Vector) -> S::Vector {
        self.simd.sub(self.clip(point_sum), self.bare)
    }

    /// The sums of a board on which no point has a signal.
    #[inline(always)]
    pub fn clear(&self, grid: &Grid, sums: &mut Sums) {
        sums[..grid.sums()].fill(Row::ZERO);
        sums[grid.lines()].fill(self.rows[LINE_BIAS]);
    }

    /// Adds a point's signal to its lines' and its tile's sums. Gives the change.
    #[inline(always)]
    pub fn insert(&self, sums: &mut Sums, places: &Places, features: &Features) -> S::Vector {
        let signals = [self.zero(), self.signal(self.point_sum(features))];
        self.shift(sums, places, features, (0, &features[0]), signals)
    }

    /// Takes it out again.
    #[inline(always)]
    pub fn remove(&self, sums: &mut Sums, places: &Places, features: &Features) -> S::Vector {
        let signals = [self.signal(self.point_sum(features)), self.zero()];
        self.shift(sums, places, features, (0, &features[0]), signals)
    }

    /// Makes it the signal of a `new` feature along one direction.
    #[inline(always)]
    pub fn replace(
        &self,
        sums: &mut Sums,
        places: &Places,
        features: &Features,
        direction: usize,
        new: &Feature,
    ) -> S::Vector {
        let others = self.point_sum_without(features, direction);
        let before = self.signal(self.simd.add(others, self.window(&features[direction])));
        let after = self.signal(self.simd.add(others, self.window(new)));
        self.shift(sums, places, features, (direction, new), [before, after])
    }

    /// Moves a point's sums from one signal to another, which has a `new` feature.
    #[inline(always)]
    fn shift(
        &self,
        sums: &mut Sums,
        places: &Places,
        features: &Features,
        (direction, new): (usize, &Feature),
        [before, after]: [S::Vector; 2],
    ) -> S::Vector {
        let simd = self.simd;
        for (along, feature) in features.iter().enumerate() {
            let gate = self.gate(INPUT_GATES, feature);
            let new_gate = if along == direction { self.gate(INPUT_GATES, new) } else { gate };
            let change = simd.sub(simd.mul(after, new_gate), simd.mul(before, gate));
            self.add_to(&mut sums[usize::from(places.lines[along])], change);
        }
        let change = simd.sub(after, before);
        self.add_to(&mut sums[usize::from(places.tile)], change);
        change
    }

    /// What a head gets of a threat point.
    #[inline(always)]
    pub fn threat_input(&self, sums: &Sums, places: &Places, features: &Features) -> Row {
        let mut input = Row::ZERO;
        self.in_shares(
            #[inline(always)]
            |trunk| {
                let simd = trunk.simd;
                let own = simd.mul(trunk.signal(trunk.point_sum(features)), trunk.row(OWN_GATE));
                let lines = trunk.lines_through(THREAT_GATES, sums, places, features);
                simd.store_in(&mut input, simd.add(own, lines));
            },
        );
        input
    }

    /// What these gates let a point have of its four lines' channels.
    #[inline(always)]
    pub fn lines_through(
        &self,
        gates: usize,
        sums: &Sums,
        places: &Places,
        features: &Features,
    ) -> S::Vector {
        let (simd, mut total) = (self.simd, self.zero());
        for direction in 0..4 {
            let line = self.clip(simd.load(&sums[usize::from(places.lines[direction])]));
            total = simd.add(total, simd.mul(line, self.gate(gates, &features[direction])));
        }
        total
    }

    #[inline(always)]
    pub fn add_to_pool(&self, pool: &mut Pool, change: S::Vector) {
        for (sum, change) in pool.iter_mut().zip(self.simd.store(change).0) {
            *sum += i32::from(change);
        }
    }

    /// The pools, as a head takes them.
    #[inline(always)]
    pub fn pools(&self, grid: &Grid, sums: &Sums, points: &Pool) -> [Row; TRUNK_POOLS] {
        let (lines, top_line) = self.line_pools(grid, sums);
        let (regions, top_region) = self.region_pools(grid, sums);
        [narrow(points), narrow(&lines), narrow(&regions), top_line, top_region]
    }

    /// Their sum and their maximum.
    #[inline(always)]
    fn line_pools(&self, grid: &Grid, sums: &Sums) -> (Pool, Row) {
        let (simd, mut pool, mut top) = (self.simd, [0; CHANNELS], self.zero());
        for lines in sums[grid.lines()].chunks(LINES_AT_ONCE) {
            let mut total = self.zero();
            for line in lines {
                let channels = self.clip(simd.load(line));
                (total, top) = (simd.add(total, channels), simd.max(top, channels));
            }
            self.add_to_pool(&mut pool, total);
        }
        let bare = simd.store(self.clip(self.row(LINE_BIAS)));
        for (sum, bare) in pool.iter_mut().zip(bare.0) {
            *sum -= i32::from(bare) * grid.lines().len() as i32;
        }
        (pool, simd.store(top))
    }

    /// The sum of their squares, and their maximum.
    #[inline(always)]
    fn region_pools(&self, grid: &Grid, sums: &Sums) -> (Pool, Row) {
        let Range { start, end } = grid.regions();
        let ([_, upper, _, lower], [mut totals, mut tops]) = (grid.tiles_of(start), [Row::ZERO; 2]);
        self.in_shares(
            #[inline(always)]
            |trunk| {
                let simd = trunk.simd;
                // A region's left tiles are the right ones of the region before. The first has the border.
                let [mut total, mut top, mut left] = [trunk.zero(); 3];
                for (upper, lower) in sums[upper..=end].iter().zip(&sums[lower..]) {
                    let right = simd.add(simd.load(upper), simd.load(lower));
                    let channels = trunk.region(simd.add(left, right));
                    total = simd.add(total, trunk.half_square(channels));
                    (top, left) = (simd.max(top, channels), right);
                }
                simd.store_in(&mut totals, total);
                simd.store_in(&mut tops, top);
            },
        );
        let bare = self.simd.store(self.half_square(self.region(self.zero())));
        let (count, mut pool) = ((end - start) as i16, [0; CHANNELS]);
        for ((sum, total), bare) in pool.iter_mut().zip(totals.0).zip(bare.0) {
            *sum = 2 * i32::from(total - count * bare);
        }
        (pool, tops)
    }

    /// A region's channels, from its tiles' sum.
    #[inline(always)]
    fn region(&self, sum: S::Vector) -> S::Vector {
        let scaled = self.simd.mul(sum, self.row(REGION_GATE));
        self.clip(self.simd.add(scaled, self.row(REGION_BIAS)))
    }

    /// Half, so that those of all regions add up within 16 bits.
    #[inline(always)]
    fn half_square(&self, channels: S::Vector) -> S::Vector {
        // The product is over 2¹⁵, so 32x times x is half of x² in activations.
        let mut scaled = channels;
        for _ in 0..i16::BITS - 2 - ACTIVATION_BITS {
            scaled = self.simd.add(scaled, scaled);
        }
        self.simd.mul(scaled, channels)
    }

    #[inline(always)]
    fn gate(&self, gates: usize, feature: &Feature) -> S::Vector {
        self.row(gates + usize::from(feature.shapes))
    }

    #[inline(always)]
    pub fn add_to(&self, sum: &mut Row, change: S::Vector) {
        self.simd.store_in(sum, self.simd.add(self.simd.load(sum), change));
    }

    #[inline(always)]
    fn row(&self, row: usize) -> S::Vector {
        self.simd.load(&self.rows[row])
    }

    #[inline(always)]
    pub fn zero(&self) -> S::Vector {
        self.simd.load(&Row::ZERO)
    }
}

#[inline(always)]
fn narrow(pool: &Pool) -> Row {
    let mut row = Row::ZERO;
    for (channel, sum) in row.0.iter_mut().zip(pool) {
        *channel = (sum >> POOL_BITS) as i16;
    }
    row
}
