//! The eight ways to turn and mirror a board.

use std::cmp::Reverse;

use super::{Color, Point, PointSet, Position, Size};

/// A mirror left to right, one top to bottom and one in the diagonal, a bit for each.
#[derive(Clone, Copy, Debug)]
pub struct Symmetry(usize);

impl Symmetry {
    /// The first leaves every point where it is.
    pub fn all() -> impl ExactSizeIterator<Item = Symmetry> {
        (0..8).map(Symmetry)
    }

    pub fn image(self, point: Point, size: Size) -> Point {
        let mirror = |bit: usize, at| if self.0 & bit == 0 { at } else { size.get() - 1 - at };
        let (x, y) = (mirror(1, point.x()), mirror(2, point.y()));
        let (x, y) = if self.0 & 4 == 0 { (x, y) } else { (y, x) };
        Point::new(x, y).expect("a symmetry keeps a point on its board")
    }

    /// The one that takes each image back.
    pub fn inverse(self) -> Symmetry {
        // After a mirror in the diagonal, the other two have changed places.
        let swaps = self.0 & 4 != 0 && (self.0 & 1 == 0) != (self.0 & 2 == 0);
        Symmetry(if swaps { self.0 ^ 3 } else { self.0 })
    }

    pub fn apply(self, moves: &[Point], size: Size) -> Vec<Point> {
        moves.iter().map(|&point| self.image(point, size)).collect()
    }
}

/// A symmetry, and then a shift by so many columns and rows.
type Motion = (Symmetry, [i32; 2]);

impl Position {
    /// The symmetry that brings this position, with these moves marked, into the form that all its
    /// images share. The order of the game counts only for the last two moves, as in the policy.
    pub(crate) fn to_canonical(&self, marked: PointSet) -> Symmetry {
        let (size, moves) = (self.size(), self.moves_since_a_pass());
        let sets = [self.stones_of(Color::Black), self.stones_of(Color::White), marked];
        let form = |symmetry: &Symmetry| {
            let image = |set: PointSet| {
                PointSet::from_iter(set.into_iter().map(|it| symmetry.image(it, size)))
            };
            (
                sets.map(|set| Vec::from_iter(image(set))),
                symmetry.apply(&moves[moves.len().saturating_sub(2)..], size),
            )
        };
        Symmetry::all().min_by_key(form).expect("there are eight")
    }

    /// One of each group of these moves that a symmetry of the stones makes the same. It is the
    /// centre, or else the one towards the top right, where players write their openings.
    pub(crate) fn distinct(&self, moves: PointSet) -> PointSet {
        self.one_of_each(moves, Symmetry::all().map(|symmetry| (symmetry, [0, 0])))
    }

    /// The same on a board with no edges, where the stones may also be symmetrical about a point or
    /// a line that is off the centre. Of two such moves it keeps the more central.
    pub(crate) fn distinct_in_shape(&self, moves: PointSet) -> PointSet {
        let stones = Vec::from_iter(self.stones().map(|(point, _)| point));
        let corner = |points: &[Point]| {
            [Point::x, Point::y]
                .map(|axis| points.iter().map(|&it| axis(it) as i32).min().unwrap_or(0))
        };
        let onto_the_stones = |symmetry: Symmetry| {
            let (from, to) = (corner(&symmetry.apply(&stones, self.size())), corner(&stones));
            (symmetry, [to[0] - from[0], to[1] - from[1]])
        };
        self.one_of_each(moves, Symmetry::all().map(onto_the_stones))
    }

    fn one_of_each(&self, moves: PointSet, motions: impl Iterator<Item = Motion>) -> PointSet {
        let size = self.size();
        let stones = Color::BOTH.map(|color| self.stones_of(color));
        let image =
            |&(symmetry, [dx, dy]): &Motion, point| symmetry.image(point, size).offset(dx, dy);
        let keeps_the_stones = |motion: &Motion| {
            self.stones().all(|(point, color)| {
                image(motion, point).is_some_and(|it| stones[color].contains(it))
            })
        };
        let motions = Vec::from_iter(motions.filter(keeps_the_stones));
        let off_center = |point: Point| {
            [point.x(), point.y()]
                .map(|at| (2 * at + 1).abs_diff(size.get()).pow(2))
                .iter()
                .sum::<usize>()
        };
        let first_of_its_group = |point: Point| {
            let images = motions.iter().filter_map(|motion| image(motion, point));
            let group = images.filter(|&image| moves.contains(image));
            group.max_by_key(|&it| (it == size.center(), Reverse((off_center(it), it.y())), it.x()))
        };
        moves.into_iter().filter_map(first_of_its_group).collect()
    }
}

/// Black's and White's stones, the same for any symmetry and any order of the moves.
pub type Canonical = [Vec<Point>; 2];

pub fn canonical(moves: &[Point], size: Size) -> Canonical {
    let stones = |symmetry: Symmetry| {
        let moves = symmetry.apply(moves, size);
        [0, 1].map(|first| {
            let mut stones: Vec<Point> = moves.iter().copied().skip(first).step_by(2).collect();
            stones.sort();
            stones
        })
    };
    Symmetry::all().map(stones).min().unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn only_images_and_transpositions_are_the_same_opening() {
        let size = Size::default();
        let [a, b, c] = ["b3", "c7", "e4"].map(|name| Point::parse(name, size).unwrap());
        let images: HashSet<_> = Symmetry::all().map(|s| s.apply(&[a, b, c], size)).collect();
        assert_eq!(images.len(), 8);
        for image in images {
            assert_eq!(canonical(&image, size), canonical(&[c, b, a], size));
            assert_ne!(canonical(&image, size), canonical(&[b, a, c], size));
        }
    }
}
