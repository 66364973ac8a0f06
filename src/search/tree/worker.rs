//! One thread's own part of a search: its board, its stack and its node count.

use arrayvec::ArrayVec;

use super::abdada::{Abdada, Member};
use super::correction::CorrectionHistory;
use super::history::History;
use super::move_key::MoveKey;
use super::node::Visit;
use crate::budget::{Budget, Context, Interrupt, NodeCounter};
use crate::eval::{Evaluation, Evaluator, LastMoves, Uncertainty, Weights, last_moves};
use crate::game::{Board, Point, PointSet, Position, Reach, Threat};
use crate::score::Value;
use crate::search::leaves::Leaves;
use crate::search::neighborhood::neighborhood;
use crate::search::params::{Params, Profile, Technique};
use crate::tt::Table;

/// No variation is followed further than this.
pub const MAX_PLY: usize = 200;

/// What the search keeps for each ply of the variation in hand.
pub struct Frame {
    /// The points near a stone, occupied or not.
    pub near: PointSet,
    pub last_moves: LastMoves,
    /// The same moves, as the histories know them.
    pub last_keys: [MoveKey; 2],
    /// Uncorrected, once it is known.
    pub evaluation: Option<Evaluation>,
    pub killers: [Option<Point>; 2],
    pub pv: ArrayVec<Point, { MAX_PLY + 2 }>,
}

impl Frame {
    pub const BLANK: Frame = Frame {
        near: PointSet::EMPTY,
        last_moves: [None; 2],
        last_keys: [MoveKey::NONE; 2],
        evaluation: None,
        killers: [None; 2],
        pv: ArrayVec::new_const(),
    };
}

/// They lie on the thread's stack, so that a search allocates nothing for them.
pub type Frames = [Frame; MAX_PLY + 3];

/// What the workers of one search have in common, beside the table.
pub struct Shared {
    abdada: Abdada,
    history: History,
}

impl Shared {
    pub fn new(budget: &Budget) -> Shared {
        Shared { abdada: Abdada::new(), history: History::new(budget.nodes_left()) }
    }
}

pub struct Worker<'a, P> {
    pub board: Board,
    pub evaluator: Evaluator<'a>,
    pub history: &'a History,
    pub corrections: CorrectionHistory,
    /// Whether the variation in hand may add to the correction history.
    pub learns_corrections: bool,
    pub table: &'a Table,
    pub abdada: Member<'a>,
    /// The moves of the variation in hand that the other workers have been told of.
    pub visits: Vec<Visit>,
    pub counter: NodeCounter<'a>,
    pub profile: P,
    /// Only training keeps them.
    pub leaves: Option<&'a Leaves>,
    frames: &'a mut Frames,
    neighborhood: &'static Reach,
}

impl<'a, P: Profile> Worker<'a, P> {
    pub fn new(
        position: &Position,
        weights: &'a Weights,
        profile: P,
        shared: &'a Shared,
        budget: &'a Budget,
        context: Context<'a>,
        frames: &'a mut Frames,
    ) -> Worker<'a, P> {
        let board = position.board();
        frames[0].near = neighborhood().of_stones(&board);
        frames[0].last_moves = last_moves(position.moves_since_a_pass());
        Worker {
            evaluator: Evaluator::new(weights, &board),
            board,
            history: &shared.history,
            corrections: CorrectionHistory::new(budget.nodes_left()),
            learns_corrections: true,
            table: context.table,
            abdada: shared.abdada.join(),
            visits: Vec::new(),
            counter: NodeCounter::new(budget, context),
            profile,
            leaves: None,
            frames,
            neighborhood: neighborhood(),
        }
    }

    #[inline]
    pub fn params(&self) -> &Params {
        self.profile.params()
    }

    #[inline]
    pub fn uses(&self, technique: Technique) -> bool {
        self.params().uses(technique)
    }

    #[inline]
    pub fn ply(&self) -> usize {
        self.board.ply()
    }

    #[inline]
    pub fn frame(&self) -> &Frame {
        &self.frames[self.ply()]
    }

    #[inline]
    pub fn frame_mut(&mut self) -> &mut Frame {
        &mut self.frames[self.board.ply()]
    }

    #[inline]
    pub fn faces_a_four(&self) -> bool {
        self.board.has(Threat::Five, !self.board.to_move())
    }

    /// The static value, with its correction.
    #[inline]
    pub fn static_value(&mut self) -> Value {
        self.evaluation().value
    }

    /// The same, with its uncertainty.
    #[inline]
    pub fn evaluation(&mut self) -> Evaluation {
        let raw = self.raw_evaluation();
        self.corrected(raw, self.frame().last_keys)
    }

    #[inline]
    pub fn raw_evaluation(&mut self) -> Evaluation {
        let known = &mut self.frames[self.board.ply()].evaluation;
        *known.get_or_insert_with(|| self.evaluator.evaluate(&self.board))
    }

    /// What the search makes of an evaluation, after these moves.
    #[inline]
    pub fn corrected(&self, mut raw: Evaluation, last_moves: [MoveKey; 2]) -> Evaluation {
        if !self.uses(Technique::Uncertainty) {
            raw.uncertainty = Uncertainty::default();
        }
        if self.uses(Technique::CorrectionHistory) {
            raw.value += self.corrections.of(last_moves, raw.uncertainty, self.params());
        }
        raw
    }

    /// Whether the static value is below that of two plies before, if both are known.
    #[inline]
    pub fn is_worsening(&self) -> bool {
        let before = self.ply().checked_sub(2).and_then(|ply| self.frames[ply].evaluation);
        self.frame().evaluation.zip(before).is_some_and(|(now, before)| now.value < before.value)
    }

    /// The last moves' keys, once this one is made.
    #[inline]
    pub fn keys_after(&self, point: Point) -> [MoveKey; 2] {
        [self.frame().last_keys[1], MoveKey::of(&self.board, point)]
    }

    /// Makes a move, and counts it as a node.
    #[inline]
    pub fn play(&mut self, point: Point) -> Result<(), Interrupt> {
        self.counter.count(self.ply() + 1)?;
        let near = self.frame().near | self.neighborhood.of(point);
        let last_moves = [self.frame().last_moves[1], Some(point)];
        let last_keys = self.keys_after(point);
        self.board.play(point);
        let frame = self.frame_mut();
        (frame.near, frame.last_moves, frame.last_keys) = (near, last_moves, last_keys);
        frame.evaluation = None;
        frame.pv.clear();
        Ok(())
    }

    #[inline]
    pub fn undo(&mut self) {
        self.board.undo();
        self.evaluator.undone(&self.board);
    }

    /// Takes back the moves that an interrupt has left on the board.
    pub fn undo_to(&mut self, ply: usize) {
        while self.ply() > ply {
            self.undo();
        }
    }

    /// Makes this node's variation the move just taken back, followed by that move's own.
    pub fn update_pv(&mut self, point: Point) {
        let (ours, theirs) = self.frames.split_at_mut(self.board.ply() + 1);
        let pv = &mut ours[self.board.ply()].pv;
        pv.clear();
        pv.push(point);
        pv.extend(theirs[0].pv.iter().copied());
    }
}
