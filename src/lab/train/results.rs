//! How well the search's scores foretell the results of games.

use std::ops::RangeInclusive;

use crate::eval::MAX_STATIC_VALUE;
use crate::game::Color;
use crate::lab::data::games::Game;
use crate::score::Score;

const SCALES: RangeInclusive<u32> = 60..=500;
const SCALE_STEP: u32 = 5;
/// Enough scores to find the scale by.
const MAX_SCORES: usize = 100_000;

/// The score at which the games' results are e to 1.
pub fn best_scale<'a>(games: impl Iterator<Item = &'a Game>) -> u32 {
    let scored: Vec<_> = games.flat_map(open_scores).take(MAX_SCORES).collect();
    let loss = |scale: u32| -> f64 {
        let loss_of = |&(_, score, result): &(usize, Score, f64)| {
            let log_odds = f64::from(score.value()) / f64::from(scale);
            log_odds.exp().ln_1p() - result * log_odds
        };
        scored.iter().map(loss_of).sum()
    };
    // The loss falls, and then rises.
    let scales = Vec::from_iter(SCALES.step_by(SCALE_STEP as usize));
    let best = scales.partition_point(|&scale| loss(scale + SCALE_STEP) < loss(scale));
    scales[best.min(scales.len() - 1)]
}

/// Each score after the last random move that is no mate, between the count of plies before it and
/// the result for its side.
pub fn open_scores(game: &Game) -> impl Iterator<Item = (usize, Score, f64)> {
    let last_random = game.moves.iter().rposition(|&(point, _)| game.random_moves.contains(point));
    let moves =
        game.moves.iter().zip(game.opening.len()..).skip(last_random.map_or(0, |index| index + 1));
    moves
        .map(|(&(_, score), ply)| (ply, score, f64::from(game.result(Color::Black.across(ply)))))
        .filter(|(_, score, _)| score.value().abs() <= MAX_STATIC_VALUE)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::train::sample::tests::labelled_game;

    #[test]
    fn the_scale_is_the_score_of_odds_of_e_to_1() {
        let game = labelled_game(&[]).game;
        for (score, scale) in [(10, 60), (185, 185), (900, 500)] {
            let moves = vec![(game.moves[0].0, Score::new(score))];
            let games = Vec::from_iter((0..1000).map(|number| {
                let winner = Some(if number < 731 { Color::Black } else { Color::White });
                Game { moves: moves.clone(), winner, ..game.clone() }
            }));
            assert_eq!(best_scale(games.iter()), scale);
        }
    }
}
