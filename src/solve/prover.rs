//! The prover's own state: its board, and what it remembers.

use super::memo::{Key, Question, State};
use crate::budget::{Budget, Context, Interrupt, NodeCounter};
use crate::eval::{Evaluator, LastMoves, Weights, last_moves};
use crate::game::{Board, Point, PointMap, PointSet, Position, Threat};
use crate::tt::Table;

/// More plies than any game has, and still more at the end of one.
pub(super) const ANY_LENGTH: usize = 2 * Point::SLOTS;

/// Looks for the wins of one position, on one thread.
pub struct Prover<'a> {
    pub(super) board: Board,
    pub(super) evaluator: Evaluator<'a>,
    /// The moves that have won elsewhere in the proof: by the defender's last move, and by ply.
    pub(super) counter_moves: PointMap<Option<Point>>,
    pub(super) killers: [Option<Point>; Point::SLOTS],
    /// The points on which a stone might spoil the last win by fours that they were wanted for.
    pub(super) spoilers: PointSet,
    /// The most plies that the next win may have.
    pub(super) plies: usize,
    /// The game's last moves, and then the variation's.
    pub(super) path: Vec<Point>,
    position: &'a Position,
    pub(super) weights: &'a Weights,
    table: &'a Table,
    pub(super) counter: NodeCounter<'a>,
}

impl<'a> Prover<'a> {
    /// A prover that stops when the budget is spent, or its thread may not stay.
    pub fn new(
        position: &'a Position,
        weights: &'a Weights,
        budget: &'a Budget,
        context: Context<'a>,
    ) -> Prover<'a> {
        let board = position.board();
        Prover {
            evaluator: Evaluator::new(weights, &board),
            board,
            counter_moves: PointMap::filled(None),
            killers: [None; _],
            spoilers: PointSet::EMPTY,
            plies: if position.has_a_move() { ANY_LENGTH } else { 0 },
            path: position.moves_since_a_pass().to_vec(),
            position,
            weights,
            table: context.table,
            counter: NodeCounter::new(budget, context),
        }
    }

    /// The same, for which only wins of at most this many plies count.
    pub fn within(self, plies: Option<usize>) -> Prover<'a> {
        Prover { plies: self.plies.min(plies.unwrap_or(ANY_LENGTH)), ..self }
    }

    /// Whether the table has a win by threats here, as it has further along an earlier proof.
    pub fn recalls_a_win(position: &Position, table: &Table) -> bool {
        let key = Key::new(position.board().hash(), Question::Attack, ANY_LENGTH);
        key.recall(table).and_then(State::plies).is_some()
    }

    /// Goes back to the root. Undoing would not do: an interrupt can come between two passes.
    pub(super) fn reset(&mut self) {
        self.counter.flush();
        self.board = self.position.board();
        self.evaluator = Evaluator::new(self.weights, &self.board);
        self.path.truncate(self.position.moves_since_a_pass().len());
    }

    /// Makes a move, which is what counts as a node.
    #[inline]
    pub(super) fn play(&mut self, point: Point) -> Result<(), Interrupt> {
        self.counter.count(self.board.ply() + 1)?;
        self.place(point);
        Ok(())
    }

    #[inline]
    pub(super) fn place(&mut self, point: Point) {
        self.board.play(point);
        self.path.push(point);
    }

    #[inline]
    pub(super) fn undo(&mut self) {
        self.board.undo();
        self.path.pop();
        self.evaluator.undone(&self.board);
    }

    #[inline]
    pub(super) fn faces_a_four(&self) -> bool {
        self.board.has(Threat::Five, !self.board.to_move())
    }

    /// Whether the defender, to move, has neither a five to play nor a pass forced on it, which no line could show.
    #[inline]
    pub(super) fn may_lose(&self) -> bool {
        self.board.can_move() && !self.board.has(Threat::Five, self.board.to_move())
    }

    /// Those of these points on which the side to move may play.
    pub(super) fn legal(&self, points: PointSet) -> PointSet {
        points.into_iter().filter(|&point| self.board.is_legal(point)).collect()
    }

    pub(super) fn last_moves(&self) -> LastMoves {
        last_moves(&self.path)
    }

    #[inline]
    pub(super) fn prefetch(&self, key: Key) {
        key.prefetch(self.table);
    }

    #[inline]
    pub(super) fn recall(&self, key: Key) -> Option<State> {
        key.recall(self.table)
    }

    #[inline]
    pub(super) fn remember(&self, key: Key, state: State) -> State {
        key.remember(state, self.table, self.counter.generation);
        state
    }
}
