//! The tags of a search's lines, with the one that takes a proof.

use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use crate::budget::{Context, Interrupt};
use crate::game::{Board, Point, Tag, Tags};
use crate::search::Search;
use crate::solve::{Proof, Prover, WinKind};

/// The nodes that go into whether a move threatens a win: an equal share for each line, so that
/// many lines do not hold up the first iteration, and no more than this for one.
const NODES_FOR_ALL_LINES: u64 = 25_000;
const NODES_FOR_A_LINE: u64 = 5_000;

/// What is known of a move's threat. Where two threads differ, the higher stands.
const UNTRIED: u8 = 0;
const UNPROVED: u8 = 1;
const PROVED: u8 = 2;

/// Tags the root moves of one position, on any of its search's threads.
pub struct Tagger {
    nodes_a_move: u64,
    /// By point, since a move is among the lines again at each depth.
    threats: [AtomicU8; Point::SLOTS],
}

impl Tagger {
    pub fn new(lines: usize) -> Tagger {
        let nodes_a_move = NODES_FOR_ALL_LINES.div_ceil(lines as u64).min(NODES_FOR_A_LINE);
        Tagger { nodes_a_move, threats: [const { AtomicU8::new(UNTRIED) }; _] }
    }

    /// `board` is the search's root, and is left as it was.
    pub fn tags(
        &self,
        search: &Search,
        board: &mut Board,
        point: Point,
        context: Context,
    ) -> Result<Tags, Interrupt> {
        let tags = board.tags(point);
        if tags.contains(Tag::Five) || tags.contains(Tag::ThreatensWin) {
            return Ok(tags);
        }
        let known = &self.threats[point.index()];
        if known.load(Relaxed) == UNTRIED {
            let is_proved = self.proves_threat(search, board, point, context)?;
            known.fetch_max(if is_proved { PROVED } else { UNPROVED }, Relaxed);
        }
        Ok(if known.load(Relaxed) == PROVED { tags.with(Tag::ThreatensWin) } else { tags })
    }

    fn proves_threat(
        &self,
        search: &Search,
        board: &mut Board,
        point: Point,
        context: Context,
    ) -> Result<bool, Interrupt> {
        let us = board.to_move();
        board.play(point);
        let may_have_a_four = board.may_have_a_four(us);
        board.undo();
        if !may_have_a_four {
            return Ok(false);
        }
        let mut after = search.position.clone();
        if after.play(point).and_then(|()| after.pass()).is_err() {
            return Ok(false);
        }
        let budget = search.budget.free_child(None, self.nodes_a_move);
        match Prover::new(&after, &search.weights, &budget, context).next_win(WinKind::Vcf) {
            Proof::Win { .. } => Ok(true),
            Proof::Unknown if budget.nodes_left() > 0 => Err(Interrupt),
            Proof::Unknown | Proof::NoWin => Ok(false),
        }
    }
}
