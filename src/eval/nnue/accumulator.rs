//! The NNUE accumulator: the trunk's state, updated lazily and move by move.

use super::features::{Features, REACH, ShapesByRow, shapes_by_row};
use super::grid::Grid;
use super::head::Head;
use super::network::Network;
use super::simd::{BATCH, Backend, Row, Simd, dispatch};
use super::stack::{MAX_CHANGES, Overwritten, Stack};
use super::trunk::{Sums, Trunk};
use crate::eval::evaluation::Evaluation;
use crate::eval::ranked::Ranked;
use crate::eval::threats::threats_held;
use crate::game::{Board, Color, Direction, Lines, Point, PointMap};

/// Follows one board, on which there must be no pass.
pub struct Accumulator<'a> {
    network: &'a Network,
    shapes: &'static ShapesByRow,
    grid: &'static Grid,
    backend: Backend,
    first_mover: Color,
    /// The stones and the features after `applied` moves, ...
    lines: Lines,
    features: PointMap<Features>,
    applied: usize,
    /// ... of which this many have not been taken back since.
    standing: usize,
    /// Its first `applied + 1` plies mean something.
    stack: Stack,
}

impl<'a> Accumulator<'a> {
    /// Starts from a board on which no move has been played.
    pub fn new(network: &'a Network, backend: Backend, board: &Board) -> Accumulator<'a> {
        let (shapes, grid) = (shapes_by_row(), Grid::of(board.size()));
        let (mut features, mut stack) = (PointMap::filled(Features::default()), Stack::new(grid));
        dispatch!(backend, simd => {
            let (trunk, (ply, sums)) = (Trunk::new(network, simd), stack.at(0));
            trunk.clear(grid, sums);
            for point in board.empty_points() {
                features[point] = Features::at(board, point, shapes);
                let old = (&features[point], trunk.zero());
                let new = (&features[point], trunk.signal(trunk.point_sum(&features[point])));
                let change = trunk.replace(sums, grid.places(point), old, new);
                trunk.add_to_pool(&mut ply.pool, change);
            }
        });
        let (first_mover, lines) = (board.to_move(), board.lines().clone());
        Accumulator {
            network,
            shapes,
            grid,
            backend,
            first_mover,
            lines,
            features,
            applied: 0,
            standing: 0,
            stack,
        }
    }

    /// Must follow every [`Board::undo`].
    #[inline]
    pub fn undone(&mut self, board: &Board) {
        self.standing = self.standing.min(board.ply());
    }

    /// What the network adds to the value, and the uncertainty of the whole.
    #[inline]
    pub fn evaluate(&mut self, board: &Board) -> Evaluation {
        if self.standing == board.ply()
            && let Some(evaluation) = self.stack.plies[self.standing].evaluation
        {
            return evaluation;
        }
        let network = self.network;
        dispatch!(self.backend, simd => self.catch_up(&Trunk::new(network, simd), board))
    }

    /// Adds the network's part to the policy of each of these empty points.
    pub fn add_policies(&mut self, board: &Board, moves: &mut [Ranked]) {
        self.evaluate(board);
        self.rewind();
        let (network, grid) = (self.network, self.grid);
        let (ply, sums) = self.stack.at(board.ply());
        let (hidden, sums) = (ply.hidden, &*sums);
        dispatch!(self.backend, simd => {
            let trunk = Trunk::new(network, simd);
            let head = Head { rows: network.head(board.to_move()), simd };
            let queries = head.queries(hidden);
            for batch in moves.chunks_mut(BATCH) {
                let policies = head.policies(
                    queries,
                    #[inline(always)]
                    |index| {
                        // A short batch is filled up with its last point.
                        let point = batch[index.min(batch.len() - 1)].point;
                        (*grid.places(point), self.features[point])
                    },
                    #[inline(always)]
                    |simd, (places, features)| {
                        let trunk = trunk.share(simd);
                        let own = trunk.clip(trunk.point_sum(features));
                        [own, trunk.lines_through(sums, places, features)]
                    },
                );
                batch.iter_mut().zip(policies).for_each(|(it, policy)| it.rank += policy);
            }
        });
    }

    #[inline(always)]
    fn catch_up<S: Simd>(&mut self, trunk: &Trunk<S>, board: &Board) -> Evaluation {
        self.rewind();
        while self.applied < board.ply() {
            self.apply(trunk, board.played(self.applied));
        }
        self.standing = self.applied;
        let (ply, sums) = self.stack.at(self.applied);
        let pools = trunk.pools(self.grid, sums, &ply.pool);
        let head = Head { rows: self.network.head(board.to_move()), simd: trunk.simd };
        let (hidden, evaluation) = head.evaluate(&pools, threats_held(board));
        (ply.hidden, ply.evaluation) = (hidden, Some(evaluation));
        evaluation
    }

    /// Takes back the moves that the board has.
    #[inline(always)]
    fn rewind(&mut self) {
        while self.applied > self.standing {
            let ply = &self.stack.plies[self.applied];
            for &Overwritten(features, point) in &ply.overwritten[..ply.changes] {
                self.features[point] = features;
            }
            self.applied -= 1;
            self.lines.toggle(ply.stone, self.mover());
        }
    }

    /// Makes the next move.
    #[inline(always)]
    fn apply<S: Simd>(&mut self, trunk: &Trunk<S>, stone: Point) {
        self.lines.toggle(stone, self.mover());
        self.applied += 1;
        let mut pool = self.stack.plies[self.applied - 1].pool;
        let (ply, sums) = self.stack.inherit(self.applied);
        // The stone's point drops out.
        let features = &self.features[stone];
        let (old, new) =
            ((features, trunk.signal(trunk.point_sum(features))), (features, trunk.zero()));
        let mut update = Update {
            change: trunk.simd.store(trunk.replace(sums, self.grid.places(stone), old, new)),
            trunk,
            grid: self.grid,
            shapes: self.shapes,
            features: &mut self.features,
            sums,
            overwritten: &mut ply.overwritten,
            changes: 0,
        };
        // Unrolled by hand: the compiler keeps a loop, with the direction as a variable.
        update.along(&self.lines, stone, Direction::Row);
        update.along(&self.lines, stone, Direction::Column);
        update.along(&self.lines, stone, Direction::Falling);
        update.along(&self.lines, stone, Direction::Rising);
        let Update { change, changes, .. } = update;
        trunk.add_to_pool(&mut pool, trunk.simd.load(&change));
        (ply.stone, ply.changes, ply.pool, ply.evaluation) = (stone, changes, pool, None);
    }

    /// Whose move follows those applied.
    #[inline(always)]
    fn mover(&self) -> Color {
        self.first_mover.across(self.applied)
    }
}

/// One move on its way into the features and the sums.
struct Update<'a, S: Simd> {
    trunk: &'a Trunk<'a, S>,
    grid: &'a Grid,
    shapes: &'a ShapesByRow,
    features: &'a mut PointMap<Features>,
    sums: &'a mut Sums,
    overwritten: &'a mut [Overwritten; MAX_CHANGES],
    changes: usize,
    /// Of the points' pool. One move's fits 16 bits.
    change: Row,
}

impl<S: Simd> Update<'_, S> {
    /// Shows the stone to the empty points within reach of it along one line.
    #[inline(always)]
    fn along(&mut self, lines: &Lines, stone: Point, direction: Direction) {
        let (trunk, line) = (self.trunk, lines.through(stone, direction));
        for steps in line.empty_steps(REACH) {
            let point = stone.step(direction, steps);
            let (old, mut new) = (self.features[point], self.features[point]);
            new.see(direction, line.seen_from(steps).window(REACH), self.shapes);
            self.features[point] = new;
            self.overwritten[self.changes % MAX_CHANGES] = Overwritten(old, point);
            self.changes += 1;

            let (places, at) = (*self.grid.places(point), direction as usize);
            trunk.in_shares(
                #[inline(always)]
                |trunk| {
                    let others = trunk.point_sum_without(&old, at);
                    let before = trunk.simd.add(others, trunk.window(old.rows[at]));
                    let after = trunk.simd.add(others, trunk.window(new.rows[at]));
                    let (old, new) = ((&old, trunk.signal(before)), (&new, trunk.signal(after)));
                    trunk.add_to(&mut self.change, trunk.replace(self.sums, &places, old, new));
                },
            );
        }
    }
}
