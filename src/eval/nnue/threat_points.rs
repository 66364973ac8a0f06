//! The points where a side would make a threat. There are few, and they decide most fights, so each
//! can afford a dense layer.

use super::layout::head::{POINT_BIASES, ROLES, THREAT};
use super::simd::CHANNELS;
use crate::game::{Board, Point, PointSet, Threat};

/// Those of both sides.
#[inline(always)]
pub fn all(board: &Board) -> PointSet {
    let us = board.to_move();
    board.empty_points() - (board.points_of(Threat::None, us) & board.points_of(Threat::None, !us))
}

/// The first row of a threat point's layer in the head, and the rows of its biases. Where both sides
/// have a threat, it is the layer of the side to move.
#[inline(always)]
pub fn rows(board: &Board, point: Point) -> (usize, [usize; ROLES]) {
    let us = board.to_move();
    let (ours, theirs) = (board.threat(point, us), board.threat(point, !us));
    let biases = [POINT_BIASES + ours as usize, POINT_BIASES + Threat::ALL.len() + theirs as usize];
    (THREAT + usize::from(ours == Threat::None) * CHANNELS, biases)
}
