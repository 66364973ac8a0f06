//! What the threats on the board asked of a move, whatever a search makes of it.

use crate::game::{Board, Point, Position, Threat};

/// How a move dealt with the opponent's four or open three.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    /// There was nothing that had to be and could be answered, or a three got its answer.
    Free,
    BlockedFour,
    IgnoredThree,
    IgnoredFour,
    /// The move is forbidden, and was no attempt to block a four.
    Fouled,
}

impl Duty {
    /// Of each of a game's moves.
    pub fn of_each_move(game: &Position) -> Vec<Duty> {
        let mut board = if game.moves().is_empty() { game.board() } else { game.before(0).board() };
        let of_move = |(index, &point)| {
            if board.to_move() != game.mover(index) {
                board.pass();
            }
            let duty = Duty::of(&mut board, point);
            board.play(point);
            duty
        };
        game.moves().iter().enumerate().map(of_move).collect()
    }

    fn of(board: &mut Board, point: Point) -> Duty {
        let us = board.to_move();
        let fives = board.points_of(Threat::Five, !us);
        let blocks = fives.contains(point) || board.blocks().contains(point);
        match board.defence() {
            _ if !fives.is_empty() && blocks && !board.has(Threat::Five, us) => Duty::BlockedFour,
            _ if !board.is_legal(point) => Duty::Fouled,
            Some(defence) if !board.has(Threat::Five, us) && !defence.points.contains(point) => {
                let (threat, ignored) = match fives.is_empty() {
                    true => (Threat::OpenFour, Duty::IgnoredThree),
                    false => (Threat::Five, Duty::IgnoredFour),
                };
                let could_answer = board.has(threat, !us)
                    && defence.points.into_iter().any(|answer| stops(board, answer, threat));
                if could_answer { ignored } else { Duty::Free }
            }
            _ => Duty::Free,
        }
    }
}

/// Whether this is a legal move that leaves the opponent no such threat.
fn stops(board: &mut Board, point: Point, threat: Threat) -> bool {
    board.is_legal(point) && {
        board.play(point);
        let is_stopped = !board.has(threat, board.to_move());
        board.undo();
        is_stopped
    }
}
