//! One game of our own engine, kept as moves and scores.

use anyhow::Result;
use fastrand::Rng;

use super::games::Game;
use crate::engine::Inline;
use crate::eval::{Evaluator, Weights, last_moves};
use crate::game::{Point, Position, Status};
use crate::lab::adjudication::Adjudicator;
use crate::lab::engine::{best_line, candidates};
use crate::play::Limits;

/// A longer mate is played on, so that the policy learns how to attack and to resist.
const PLAIN_MATE: i32 = 7;
/// Above 1, unlikely random moves come up more often than the policy expects them to be best.
const TEMPERATURE: f64 = 1.5;

/// How a game is played.
#[derive(Clone, Copy)]
pub struct Play {
    pub nodes: u64,
    /// The share of moves, in percent, that are drawn by the policy.
    pub random_moves: u8,
    /// The stones at which it is a draw, unless a mate is under way.
    pub draw_at: usize,
}

impl Play {
    /// `searchers` are by colour, and `weights` draw the random moves.
    pub fn game(
        self,
        mut position: Position,
        searchers: [&Inline; 2],
        weights: &Weights,
        rng: &mut Rng,
    ) -> Result<Game> {
        let (mut game, mut adjudicator) = (Game::starting_at(&position), Adjudicator::default());
        game.winner = loop {
            let (mover, stones) = (position.to_move(), position.stones().count());
            let is_mate = game.moves.last().is_some_and(|(_, score)| score.mate().is_some());
            match position.status() {
                Status::Won(winner) => break Some(winner),
                Status::Drawn => break None,
                // A stored game has no passes.
                _ if position.must_pass() => break None,
                _ if stones >= self.draw_at && !is_mate || adjudicator.is_dead() => break None,
                Status::Ongoing => {}
            }
            let line = best_line(searchers[mover], &position, &Limits::nodes(self.nodes))?;
            let is_random = line.score.mate().is_none() && rng.u8(..100) < self.random_moves;
            let point = if is_random { random_move(&position, weights, rng) } else { None };
            let point = point.unwrap_or(line.point);
            game.random_moves.insert_if(point, point != line.point);
            game.moves.push((point, line.score));
            if let Some(plies) = line.score.mate().filter(|plies| plies.abs() <= PLAIN_MATE) {
                break Some(if plies > 0 { mover } else { !mover });
            }
            adjudicator.record(mover, Some(line.score), stones);
            position.play(point)?;
        };
        Ok(game)
    }
}

/// A legal move that does not ignore a threat, drawn with the policy's odds.
///
/// Most positions in a search follow a poor move. Games of good moves alone show the weights
/// none of those, and the policy no refutations.
pub fn random_move(position: &Position, weights: &Weights, rng: &mut Rng) -> Option<Point> {
    let (board, mut noisy) = (position.board(), Vec::new());
    // The largest of log-odds plus Gumbel noise is a draw from their softmax.
    let add = |point, policy| {
        let log_odds = f64::from(policy) / f64::from(Weights::POLICY_STEP) / TEMPERATURE;
        noisy.push((log_odds - (-rng.f64().ln()).ln(), point));
    };
    let (last_moves, points) = (last_moves(position.moves()), candidates(&board).collect());
    Evaluator::new(weights, &board).policies(&board, last_moves, points, add);
    noisy.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point)| point)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Color, Rule};
    use crate::lab::flags::Variant;
    use crate::notation::parse_moves;

    #[test]
    fn a_mate_is_played_on_past_the_stones_of_a_draw() {
        let (variant, moves) = (Variant::default(), "a7c7e8e6f6d9f9d7c8f8d8e7f7h5h7i6g4i7i8i5g7k5");
        let position = variant.position(&parse_moves(moves, variant.size).unwrap()).unwrap();
        let play = Play { nodes: 200_000, random_moves: 0, draw_at: 23 };
        let (searcher, weights) = (Inline::new(4), Weights::builtin(Rule::Freestyle));
        let game = play.game(position, [&searcher; 2], &weights, &mut Rng::with_seed(1)).unwrap();
        assert!(game.moves[0].1.mate() > Some(PLAIN_MATE));
        assert_eq!(game.winner, Some(Color::Black));
    }
}
