//! Random first moves, for games to start from.

use std::ops::RangeInclusive;

use fastrand::Rng;

use crate::game::{Color, Point, Setup, Size};
use crate::lab::flags::Variant;

const STONES: RangeInclusive<usize> = 2..=8;
/// The side of the square that a cluster's stones fall in.
const CLUSTER_SIDE: RangeInclusive<usize> = 4..=8;
const STANDARD_STONES: RangeInclusive<usize> = 3..=6;
/// How far from the centre each stone of a standard start may be.
const STANDARD_REACH: [usize; *STANDARD_STONES.end()] = [0, 1, 2, 2, 3, 3];
const HANDICAP_STONES: RangeInclusive<usize> = 1..=4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Starts {
    /// A few stones in a small square, anywhere on the board.
    Clusters,
    /// One of the 26 standard openings, and up to three more stones near the centre.
    Standard,
    /// A cluster, and up to four setup stones of one side anywhere.
    Handicap,
}

impl Starts {
    /// Black plays its first move. It is not checked for fives or fouls.
    pub fn draw(self, Variant { rule, size }: Variant, rng: &mut Rng) -> Setup {
        let moves = match self {
            Starts::Clusters | Starts::Handicap => cluster(size, rng),
            Starts::Standard => standard(size, rng),
        };
        let to_move = Some(Color::Black.across(moves.len()));
        let mut setup = Setup { moves, to_move, ..Setup::new(rule, size) };
        if self == Starts::Handicap {
            let free = size.points().filter(|point| !setup.moves.contains(point));
            let count = rng.usize(HANDICAP_STONES);
            let stones = rng.choose_multiple(free, count);
            *if rng.bool() { &mut setup.black } else { &mut setup.white } = stones;
        }
        setup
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
    use crate::game::{Opening, PointSet, Position};

    #[test]
    fn clusters_reach_every_point_of_any_board() {
        let mut rng = Rng::with_seed(1);
        for size in [Size::MIN, Size::default(), Size::MAX] {
            let reached: PointSet = (0..20_000).flat_map(|_| cluster(size, &mut rng)).collect();
            assert_eq!(reached, size.points().collect());
        }
    }

    #[test]
    fn a_handicap_is_up_to_four_stones_of_either_side() {
        let mut rng = Rng::with_seed(1);
        let stones = |_| {
            let setup = Starts::Handicap.draw(Variant::default(), &mut rng);
            let position = Position::new(&setup).unwrap();
            assert_eq!(position.to_move(), Color::Black.across(setup.moves.len()));
            (setup.black.len(), setup.white.len())
        };
        let expected = HashSet::<_>::from_iter((1..=4).flat_map(|count| [(count, 0), (0, count)]));
        assert_eq!(HashSet::from_iter((0..200).map(stones)), expected);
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
