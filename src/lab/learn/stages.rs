//! The loop's games: self-play, its branches, and matches whose games are kept to learn from too.

use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Context, Result};
use fastrand::Rng;

use super::branches::{branches, forks};
use super::mix::Kind;
use crate::game::Color;
use crate::lab::arena::elo::Pentanomial;
use crate::lab::data::fill::fill;
use crate::lab::data::games::Game;
use crate::lab::data::play::Play;
use crate::lab::engine::searcher;
use crate::lab::journal::{OtherRecipe, Recipe};
use crate::lab::parallel;
use crate::lab::weight_set::WeightSet;
use crate::terminal::say;

const RANDOM_MOVES: u8 = 8;
/// Self-play stops early, since a long game is mostly a dead one.
const SELF_PLAY_DRAW_AT: usize = 80;
/// A game whose result counts does not.
const DRAW_AT: usize = 160;

/// What the games of one generation share.
#[derive(Clone, Copy)]
pub struct Stages {
    pub nodes: u64,
    pub seed: u64,
    pub jobs: NonZeroUsize,
}

impl Stages {
    /// Brings a file up to so many games of these weights against themselves.
    pub fn self_play(self, file: &Path, count: usize, weights: &WeightSet) -> Result<Vec<Game>> {
        let play =
            Play { nodes: self.nodes, random_moves: RANDOM_MOVES, draw_at: SELF_PLAY_DRAW_AT };
        self.play_alone(file, count, weights, play, Kind::draw)
    }

    /// The same for games that show what a score is worth. A fit to a match between two
    /// networks foretells self-play poorly.
    pub fn calibration(self, file: &Path, count: usize, weights: &WeightSet) -> Result<Vec<Game>> {
        let play = Play { nodes: self.nodes, random_moves: 0, draw_at: DRAW_AT };
        self.play_alone(file, count, weights, play, Kind::draw_for_calibration)
    }

    fn play_alone(
        self,
        file: &Path,
        count: usize,
        weights: &WeightSet,
        play: Play,
        draw: fn(&mut Rng) -> Kind,
    ) -> Result<Vec<Game>> {
        let nodes = self.nodes;
        let game = |seed, number| {
            let rng = &mut parallel::rng(seed, number);
            let kind = draw(rng);
            let weights = &weights[kind.variant.rule];
            let searcher = searcher(weights, nodes);
            play.game(kind.opening(&searcher, nodes, rng)?, [&searcher; 2], weights, rng)
                .map(|game| [game])
        };
        self.fill(file, count, &[weights], game)
    }

    /// Brings a file up to so many branches from the positions of these games, if they have any that is open.
    pub fn branch(
        self,
        file: &Path,
        count: usize,
        weights: &WeightSet,
        games: &[Game],
    ) -> Result<()> {
        let forks = forks(games);
        let set = |seed: u64, number| {
            let rng = &mut parallel::rng(!seed, number);
            let fork = forks[rng.usize(..forks.len())];
            branches(fork, &weights[fork.0.rule], self.nodes, rng)
        };
        self.fill(file, if forks.is_empty() { 0 } else { count }, &[weights], set).map(drop)
    }

    /// The same for pairs of A against B, in which A has Black first.
    pub fn match_play(
        self,
        file: &Path,
        pairs: usize,
        [a, b]: [&WeightSet; 2],
    ) -> Result<Vec<Game>> {
        let nodes = self.nodes;
        let play = Play { nodes, random_moves: 0, draw_at: DRAW_AT };
        let game = |seed, number: usize| {
            let rng = &mut parallel::rng(seed, number / 2);
            let kind = Kind::draw(rng);
            let weights = [a, b].map(|it| &it[kind.variant.rule]);
            let mut searchers = weights.map(|weights| searcher(weights, nodes));
            let opening = kind.opening(&searchers[1], nodes, rng)?;
            searchers[1].table.clear();
            searchers.rotate_left(number % 2);
            play.game(opening, searchers.each_ref(), weights[0], rng).map(|game| [game])
        };
        self.fill(file, 2 * pairs, &[a, b], game)
    }

    /// `set` gets a seed and the number of a set of games. The file is tied to its players alone, so
    /// that the flags may change whenever the loop is stopped.
    fn fill<const N: usize>(
        self,
        file: &Path,
        count: usize,
        players: &[&WeightSet],
        set: impl Fn(u64, usize) -> Result<[Game; N]> + Sync,
    ) -> Result<Vec<Game>> {
        let checksums = Vec::from_iter(players.iter().map(|it| format!("{:08x}", it.checksum())));
        let recipe = Recipe::default().with("weights", checksums.join(","));
        // Other weights get other openings, also in a new folder.
        let seed = self.seed ^ u64::from(crc32fast::hash(recipe.to_string().as_bytes()));
        let fill = || fill(file, &recipe, count, self.jobs, || |number| set(seed, number));
        match fill() {
            // A rebuilt program may have other built-in weights to play against.
            Err(error) if error.is::<OtherRecipe>() => {
                let (old, name) = (file.with_added_extension("old"), file.display());
                fs::rename(file, &old).with_context(|| format!("cannot rename {name}"))?;
                say(&format!("{name} was played by other weights, and is now {}", old.display()));
                fill()
            }
            games => games,
        }
    }
}

/// A's results in those pairs of a match that `counts` takes.
pub fn standing(games: &[Game], counts: impl Fn(&Game) -> bool) -> Pentanomial {
    let mut standing = Pentanomial::default();
    for [as_black, as_white] in games.as_chunks().0.iter().filter(|[first, _]| counts(first)) {
        let points = as_black.result(Color::Black) + as_white.result(Color::White);
        standing.0[(2.0 * points) as usize] += 1;
    }
    standing
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::Weights;
    use crate::eval::linear::Tables;
    use crate::eval::nnue::Network;

    #[test]
    fn weights_beat_blank_ones_from_either_seat_and_a_pair_shares_its_opening() {
        let (tables, network) = (Tables::from_fn(|_| 0), Some(Network::from_fn(|_, _| 0)));
        let blank = Weights { tables, network, calibration: None };
        let (blank, trained) =
            (WeightSet::new(|_| Ok(blank.clone())).unwrap(), WeightSet::builtin());
        let (folder, stages) =
            (tempfile::tempdir().unwrap(), Stages { nodes: 100, seed: 1, jobs: NonZeroUsize::MIN });
        let [first, second] =
            [("a", [&trained, &blank]), ("b", [&blank, &trained])].map(|(name, players)| {
                let games = stages.match_play(&folder.path().join(name), 10, players).unwrap();
                let start = |it: &Game| (it.rule, it.size, it.handicap.clone(), it.opening.clone());
                assert!(games.chunks(2).all(|pair| start(&pair[0]) == start(&pair[1])));
                standing(&games, |_| true)
            });
        assert!(
            first.pairs() == 10 && first.score() > 0.75 && second.score() < 0.25,
            "{first} and {second}"
        );
    }
}
