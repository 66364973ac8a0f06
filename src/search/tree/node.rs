//! What the steps of a node's search share.

use crate::budget::Interrupt;
use crate::eval::Evaluation;
use crate::game::{Defence, Point};
use crate::score::{Depth, Value};

/// A node whose moves are about to be searched.
#[derive(Clone, Copy)]
pub struct Node {
    pub alpha: Value,
    pub beta: Value,
    pub depth: Depth,
    /// The answers to the opponent's threat, if there is one.
    pub defence: Option<Defence>,
    pub table_move: Option<Point>,
    /// The depth that the table's move gains.
    pub table_move_extension: Depth,
    /// A move to leave out, to see how the others do without it.
    pub excluded: Option<Point>,
    /// The evaluation, as corrected by the table. There is none when facing a four.
    pub estimate: Option<Evaluation>,
    /// How surely that is above alpha, or below.
    pub lead: Value,
    /// Whether the static value has fallen since the side's last turn.
    pub is_worsening: bool,
}

/// A move that a worker is searching, and that other workers may be searching too.
#[derive(Clone, Copy)]
pub struct Visit {
    /// Of the position after the move.
    pub hash: u64,
    /// Of the node that it is played from, as is the window.
    pub ply: usize,
    pub alpha: Value,
    pub beta: Value,
    /// What is left after the move.
    pub depth: Depth,
    pub is_pv: bool,
}

/// Why a node has no value. It passes up through `?`, so nothing half done is stored.
#[derive(Clone, Copy)]
pub enum Unwind {
    Interrupted,
    /// Another worker has finished the move in hand at this ply, with this value. Both are narrow,
    /// so that a result still fits a register.
    Finished {
        ply: u8,
        value: i16,
    },
}

impl From<Interrupt> for Unwind {
    fn from(Interrupt: Interrupt) -> Unwind {
        Unwind::Interrupted
    }
}
