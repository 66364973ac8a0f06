//! Random first moves, for games to start from.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::game::{Point, Size};

const STONES: RangeInclusive<usize> = 2..=8;
/// The side of the square that a cluster's stones fall in.
const CLUSTER_SIDE: RangeInclusive<usize> = 4..=8;
const STANDARD_STONES: RangeInclusive<usize> = 3..=6;
/// How far from the centre each stone of a standard start may be.
const STANDARD_REACH: [usize; *STANDARD_STONES.end()] = [0, 1, 2, 2, 3, 3];

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Starts {
    /// A few stones in a small square, anywhere on the board.
    Clusters,
    /// One of the 26 standard openings, and up to three more stones near the centre.
    Standard,
}

impl Starts {
    /// A few different points.
    pub fn draw(self, size: Size, rng: &mut Rng) -> Vec<Point> {
        match self {
            Starts::Clusters => cluster(size, rng),
            Starts::Standard => standard(size, rng),
        }
    }
}

fn cluster(size: Size, rng: &mut Rng) -> Vec<Point> {
    let side = rng.usize(CLUSTER_SIDE).min(size.get());
    let [columns, rows] = [(); 2].map(|()| {
        let first = rng.usize(0..=size.get() - side);
        first..first + side
    });
    let inside = |point: &Point| columns.contains(&point.x()) && rows.contains(&point.y());
    let mut points: Vec<Point> = size.points().filter(inside).collect();
    rng.shuffle(&mut points);
    points.truncate(rng.usize(STONES));
    points
}

fn standard(size: Size, rng: &mut Rng) -> Vec<Point> {
    let (center, mut points) = (size.center(), Vec::new());
    for &reach in &STANDARD_REACH[..rng.usize(STANDARD_STONES)] {
        let is_free = |point: &Point| point.distance(center) <= reach && !points.contains(point);
        let free = Vec::from_iter(size.points().filter(is_free));
        points.extend(rng.choice(free));
    }
    points
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::game::{Opening, PointSet};
    use crate::lab::flags::Variant;

    #[test]
    fn clusters_reach_every_point_of_any_board() {
        let mut rng = Rng::with_seed(1);
        for size in [Size::MIN, Size::default(), Size::MAX] {
            let reached: PointSet = (0..20_000).flat_map(|_| cluster(size, &mut rng)).collect();
            assert_eq!(reached, size.points().collect());
        }
    }

    #[test]
    fn standard_starts_are_all_of_the_26_openings() {
        let mut rng = Rng::with_seed(1);
        let starts = (0..1000).map(|_| standard(Size::default(), &mut rng));
        let code = |moves: Vec<Point>| {
            Opening::of(&Variant::default().position(&moves).unwrap()).unwrap().code
        };
        let codes: HashSet<_> = starts.map(code).collect();
        assert_eq!(codes.len(), 26);
    }
}
