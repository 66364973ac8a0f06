//! The NNUE accumulator: the trunk's state, updated lazily and move by move.

use super::features::{Feature, Features, REACH, ShapesByRow, shapes_by_row};
use super::grid::Grid;
use super::head::Head;
use super::layout::trunk::POLICY_GATES;
use super::network::Network;
use super::simd::{BATCH, Backend, Row, Simd, dispatch};
use super::stack::{MAX_CHANGES, Overwritten, Stack};
use super::trunk::{Sums, Trunk};
use crate::eval::evaluation::Evaluation;
use crate::eval::ranked::Ranked;
use crate::game::{Board, Color, Direction, Lines, Point, PointMap, Threat};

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
    /// Its frames mean something up to `top`, which is the one after those moves.
    stack: Stack,
    top: usize,
}

impl<'a> Accumulator<'a> {
    /// Starts from a board on which no move has been played.
    pub fn new(network: &'a Network, backend: Backend, board: &Board) -> Accumulator<'a> {
        let (shapes, grid) = (shapes_by_row(), Grid::of(board.size()));
        let (mut features, mut stack) = (PointMap::filled(Features::default()), Stack::new(grid));
        dispatch!(backend, simd => {
            let (trunk, (frame, sums)) = (Trunk::new(network, simd), stack.at(0));
            trunk.clear(grid, sums);
            for point in board.empty_points() {
                features[point] = Feature::all_at(board, point, shapes);
                let change = trunk.insert(sums, grid.places(point), &features[point]);
                trunk.add_to_pool(&mut frame.pool, change);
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
            top: 0,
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
        self.rewind();
        if self.applied == board.ply()
            && let Some(evaluation) = self.stack.frames[self.top].evaluation
        {
            return evaluation;
        }
        let network = self.network;
        dispatch!(self.backend, simd => self.catch_up(&Trunk::new(network, simd), board))
    }

    /// Adds the network's part to the policy of each of these empty points.
    pub fn add_policies(&mut self, board: &Board, moves: &mut [Ranked]) {
        self.evaluate(board);
        let (network, grid) = (self.network, self.grid);
        let (frame, sums) = self.stack.at(self.top);
        let (hidden, sums) = (frame.hidden, &*sums);
        dispatch!(self.backend, simd => {
            let trunk = Trunk::new(network, simd);
            let head = Head { weights: network.head(board.to_move()), simd };
            let queries = head.queries(hidden);
            for batch in moves.chunks_mut(BATCH) {
                let policies = head.policies(
                    queries,
                    #[inline(always)]
                    |index| {
                        // A short batch is filled up with its last point.
                        let point = batch[index.min(batch.len() - 1)].point;
                        (grid.places(point), &self.features[point])
                    },
                    #[inline(always)]
                    |simd, (places, features)| {
                        let trunk = trunk.share(simd);
                        let own = trunk.clip(trunk.point_sum(features));
                        [own, trunk.lines_through(POLICY_GATES, sums, places, features)]
                    },
                );
                batch.iter_mut().zip(policies).for_each(|(it, policy)| it.rank += policy);
            }
        });
    }

    #[inline(always)]
    fn catch_up<S: Simd>(&mut self, trunk: &Trunk<S>, board: &Board) -> Evaluation {
        while self.applied < board.ply() {
            // A search does not evaluate between a four and its block, so they share a frame.
            let stone = board.changes(self.applied)[0];
            let is_four = stone.before().of(self.mover()).threat() >= Threat::Four;
            let end = board.ply().min(self.applied + 1 + usize::from(is_four));
            self.top += 1;
            self.stack.inherit(self.top);
            while self.applied < end {
                self.apply(trunk, board.played(self.applied));
            }
        }
        self.standing = self.applied;
        let (frame, sums) = self.stack.at(self.top);
        let pools = trunk.pools(self.grid, sums, &frame.pool);
        let head = Head { weights: self.network.head(board.to_move()), simd: trunk.simd };
        let (hidden, evaluation) = head.evaluate(
            board,
            pools,
            #[inline(always)]
            |point| trunk.threat_input(sums, self.grid.places(point), &self.features[point]),
        );
        (frame.hidden, frame.evaluation) = (hidden, Some(evaluation));
        evaluation
    }

    /// Takes back each frame with a move that the board has taken back.
    #[inline(always)]
    fn rewind(&mut self) {
        while self.applied > self.standing {
            let frame = &self.stack.frames[self.top];
            let overwritten = &frame.overwritten[..frame.changes];
            for &Overwritten(point, direction, old) in overwritten.iter().rev() {
                self.features[point][direction as usize] = old;
            }
            for &stone in frame.stones.iter().rev() {
                self.applied -= 1;
                self.lines.toggle(stone, self.mover());
            }
            self.top -= 1;
        }
        self.standing = self.applied;
    }

    /// Makes the next move in the top frame.
    #[inline(always)]
    fn apply<S: Simd>(&mut self, trunk: &Trunk<S>, stone: Point) {
        self.lines.toggle(stone, self.mover());
        self.applied += 1;
        let (frame, sums) = self.stack.at(self.top);
        frame.stones.push(stone);
        let change = trunk.remove(sums, self.grid.places(stone), &self.features[stone]);
        let mut update = Update {
            change: trunk.simd.store(change),
            trunk,
            grid: self.grid,
            shapes: self.shapes,
            features: &mut self.features,
            sums,
            overwritten: &mut frame.overwritten,
            changes: frame.changes,
        };
        // Unrolled by hand: the compiler keeps a loop, with the direction as a variable.
        update.along(&self.lines, stone, Direction::Row);
        update.along(&self.lines, stone, Direction::Column);
        update.along(&self.lines, stone, Direction::Falling);
        update.along(&self.lines, stone, Direction::Rising);
        frame.changes = update.changes;
        trunk.add_to_pool(&mut frame.pool, trunk.simd.load(&update.change));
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
        for (steps, window) in lines.through(stone, direction).empty_windows(REACH) {
            let (point, at) = (stone.step(direction, steps), direction as usize);
            let (places, features) = (self.grid.places(point), &mut self.features[point]);
            let new = Feature::of(window, self.shapes);
            self.overwritten[self.changes % MAX_CHANGES] =
                Overwritten(point, direction, features[at]);
            self.changes += 1;
            self.trunk.in_shares(
                #[inline(always)]
                |trunk| {
                    let change = trunk.replace(self.sums, places, features, at, &new);
                    trunk.add_to(&mut self.change, change);
                },
            );
            features[at] = new;
        }
    }
}
