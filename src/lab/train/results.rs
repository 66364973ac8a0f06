//! How well the search's scores foretell the results of games.

use std::ops::RangeInclusive;

use crate::eval::MAX_STATIC_VALUE;
use crate::game::Color;
use crate::lab::data::games::Game;
use crate::score::Score;

const SCALES: RangeInclusive<u32> = 60..=500;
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
    let scales = SCALES.step_by(5).map(|scale| (loss(scale), scale));
    scales.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(*SCALES.start(), |(_, scale)| scale)
}

/// Each score after the last random move that is no mate, between the count of stones before it and
/// the result for its side.
pub fn open_scores(game: &Game) -> impl Iterator<Item = (usize, Score, f64)> {
    let last_random = game.moves.iter().rposition(|&(point, _)| game.random_moves.contains(point));
    let moves =
        game.moves.iter().zip(game.opening.len()..).skip(last_random.map_or(0, |index| index + 1));
    moves
        .map(|(&(_, score), ply)| (ply, score, f64::from(game.result(Color::Black.across(ply)))))
        .filter(|(_, score, _)| score.value().abs() <= MAX_STATIC_VALUE)
}
