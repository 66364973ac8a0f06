//! Branches: short games that start at a leaf of a search.
//!
//! A search goes by the values of its leaves, which follow moves that no game would play. It also
//! steers for the leaves that are most overrated. Whole games show the weights neither.

use std::sync::Arc;

use anyhow::Result;
use fastrand::Rng;

use crate::eval::Weights;
use crate::lab::data::games::Game;
use crate::lab::data::play::Play;
use crate::lab::engine::{best_line, searcher_with_leaves};
use crate::lab::flags::Variant;
use crate::play::Limits;
use crate::score::Value;

/// The branches that one search gives.
const PER_SEARCH: usize = 3;
/// The moves of a branch, unless it comes to a mate. The later ones' scores check the first.
const PLIES: usize = 3;
/// A game with such a score is as good as over.
const DECIDED: Value = 600;

/// A game, before its searched move with this index.
pub type Fork<'a> = (&'a Game, usize);

/// The positions that are worth a search. Those of a handicap may be the tables' to judge.
pub fn forks(games: &[Game]) -> Vec<Fork<'_>> {
    let games = games.iter().filter(|game| game.handicap.is_empty());
    let all = games.flat_map(|game| (0..game.moves.len()).map(move |index| (game, index)));
    all.filter(|&(game, index)| game.moves[index].1.value().abs() < DECIDED).collect()
}

/// Searches a position, and plays on from some of the leaves.
pub fn branches(
    (game, index): Fork,
    weights: &Arc<Weights>,
    nodes: u64,
    rng: &mut Rng,
) -> Result<[Game; PER_SEARCH]> {
    let variant = Variant { rule: game.rule, size: game.size };
    let searched = game.moves[..index].iter().map(|&(point, _)| point);
    let moves = Vec::from_iter(game.opening.iter().copied().chain(searched));
    let (searcher, leaves) = searcher_with_leaves(weights, nodes);
    best_line(&searcher, &variant.position(&moves)?, &Limits::nodes(nodes))?;

    let mut leaves = leaves.take();
    rng.shuffle(&mut leaves);
    // A search with too few leaves has its root stand in.
    leaves.resize(PER_SEARCH, Vec::new());
    let play = |leaf: Vec<_>| {
        let moves = [&moves[..], &leaf].concat();
        let play = Play { nodes, random_moves: 0, draw_at: moves.len() + PLIES };
        play.game(variant.position(&moves)?, [&searcher; 2], weights, rng)
    };
    let games: Vec<Game> = leaves.into_iter().map(play).collect::<Result<_>>()?;
    Ok(games.try_into().expect("there is one for each leaf"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rule;
    use crate::notation::parse_moves;
    use crate::score::Score;

    fn game(scores: [Value; 3]) -> Game {
        let variant = Variant::default();
        let moves = parse_moves("a7 c7 e8 e6 f6 d9 f9", variant.size).unwrap();
        let (opening, searched) = moves.split_at(4);
        let moves = searched.iter().copied().zip(scores.map(Score::new)).collect();
        Game { moves, ..Game::starting_at(&variant.position(opening).unwrap()) }
    }

    #[test]
    fn a_decided_position_is_no_fork() {
        let games = [game([0, -DECIDED, DECIDED - 1])];
        assert_eq!(Vec::from_iter(forks(&games).into_iter().map(|(_, index)| index)), [0, 2]);
    }

    #[test]
    fn branches_start_at_different_leaves_below_their_fork_or_else_at_the_fork() {
        let (game, weights) = (game([0; 3]), Weights::builtin(Rule::Freestyle));
        let fork = [&game.opening[..], &[game.moves[0].0]].concat();
        let [deep, shallow] = [3000, 1]
            .map(|nodes| branches((&game, 1), &weights, nodes, &mut Rng::with_seed(1)).unwrap());
        for (number, branch) in deep.iter().enumerate() {
            assert!(branch.opening.starts_with(&fork) && branch.opening.len() >= fork.len() + 3);
            assert!(deep[..number].iter().all(|other| other.opening != branch.opening));
            assert!(branch.moves.len() == PLIES || branch.winner.is_some());
        }
        assert!(shallow.iter().all(|branch| branch.opening == fork));
    }
}
