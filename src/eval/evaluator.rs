//! The static value and the policy: what the tables say, and what the network adds.

use arrayvec::ArrayVec;

use super::evaluation::Evaluation;
use super::linear::features::{LastMoves, MoveFeatures};
use super::linear::{TableSum, Tables};
use super::nnue::{Accumulator, Backend};
use super::ranked::Ranked;
use super::weights::Weights;
use crate::game::{Board, Color, Point, PointSet};

/// No static value is further from 0.
pub const MAX_STATIC_VALUE: i32 = 6000;
/// The network knows only games. It misjudges a setup in which one side has had more extra
/// moves than this, so the tables judge that alone.
const MAX_NETWORK_HANDICAP: i32 = 2;

/// Follows one board. It catches up only when it is asked something, which many nodes never do.
pub struct Evaluator<'a> {
    tables: &'a Tables,
    table_sum: TableSum<'a>,
    accumulator: Option<Accumulator<'a>>,
}

impl<'a> Evaluator<'a> {
    /// Starts from a board on which no move has been played.
    pub fn new(weights: &'a Weights, board: &Board) -> Evaluator<'a> {
        Evaluator::with(Backend::best(), weights, board)
    }

    /// The same, on another SIMD back end, which gives the same numbers.
    pub fn with(backend: Backend, weights: &'a Weights, board: &Board) -> Evaluator<'a> {
        // No move changes this, so a position gets the same value from any root.
        let handicap = board.lines().black_lead() - i32::from(board.to_move() == Color::White);
        let network = weights.network.as_ref().filter(|_| handicap.abs() <= MAX_NETWORK_HANDICAP);
        Evaluator {
            tables: &weights.tables,
            table_sum: TableSum::new(&weights.tables, board),
            accumulator: network.map(|network| Accumulator::new(network, backend, board)),
        }
    }

    /// Must follow every [`Board::undo`].
    #[inline]
    pub fn undone(&mut self, board: &Board) {
        self.table_sum.undone(board);
        if let Some(accumulator) = &mut self.accumulator {
            accumulator.undone(board);
        }
    }

    /// The position's worth to the side to move.
    #[inline]
    pub fn value(&mut self, board: &Board) -> i32 {
        self.evaluate(board).value
    }

    /// The same, with its uncertainty.
    #[inline]
    pub fn evaluate(&mut self, board: &Board) -> Evaluation {
        let added = self.accumulator.as_mut().map(|it| it.evaluate(board)).unwrap_or_default();
        let value = self.table_sum.value(board) + added.value;
        Evaluation { value: value.clamp(-MAX_STATIC_VALUE, MAX_STATIC_VALUE), ..added }
    }

    /// Tells `visit` how promising each of these moves is. Only the differences have meaning.
    #[inline]
    pub fn policies(
        &mut self,
        board: &Board,
        last_moves: LastMoves,
        points: PointSet,
        mut visit: impl FnMut(Point, i32),
    ) {
        let visit = |Ranked { point, rank }| visit(point, rank);
        self.shortlist(board, last_moves, points, i32::MAX, |_| 0, visit);
    }

    /// The same with a `bonus` for each move, and only for the moves that the tables and the bonus
    /// put within `margin` of their best. That spares the network the rest.
    #[inline]
    pub fn shortlist(
        &mut self,
        board: &Board,
        last_moves: LastMoves,
        points: PointSet,
        margin: i32,
        bonus: impl Fn(Point) -> i32,
        visit: impl FnMut(Ranked),
    ) {
        let (tables, features) = (self.tables, MoveFeatures::new(board, last_moves));
        let mut moves = ArrayVec::<Ranked, { Point::SLOTS }>::new();
        let top = points.into_iter().fold(i32::MIN, |top, point| {
            let rank = tables.policy(&features, point) + bonus(point);
            moves.push(Ranked { point, rank });
            top.max(rank)
        });
        // With no branch, since none could be foreseen.
        let (least, mut kept) = (top.saturating_sub(margin), 0);
        for index in 0..moves.len() {
            moves[kept] = moves[index];
            kept += usize::from(moves[index].rank >= least);
        }
        if let Some(accumulator) = &mut self.accumulator {
            accumulator.add_policies(board, &mut moves[..kept]);
        }
        moves[..kept].iter().copied().for_each(visit);
    }
}
