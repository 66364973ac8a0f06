//! Brings a file up to a number of games, from wherever an earlier run left it.

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;

use super::games::{self, Game};
use crate::game::Color;
use crate::lab::journal::Recipe;
use crate::lab::parallel;
use crate::lab::progress::Progress;

/// Gives all the file's games. Each thread gets a player, which takes the number of a set of `N`.
pub fn fill<const N: usize, Player: FnMut(usize) -> Result<[Game; N]>>(
    file: &Path,
    recipe: &Recipe,
    count: usize,
    jobs: NonZeroUsize,
    new_player: impl Fn() -> Player + Sync,
) -> Result<Vec<Game>> {
    let (mut writer, mut games) = games::resume(file, recipe)?;
    let (tasks, mut tally) = (games.len() / N..count.div_ceil(N), Tally::of(&games));
    let mut progress = Progress::new("games", games.len(), count);
    let collect = |set: [Game; N]| {
        // An earlier run may have stopped inside a set.
        let wanted = count.saturating_sub(games.len());
        for game in set.into_iter().skip(games.len() % N).take(wanted) {
            writer.append(&game)?;
            tally.add(&game);
            progress.advance(tally.to_string());
            games.push(game);
        }
        Ok(ControlFlow::Continue(()))
    };
    parallel::run(jobs, tasks, || Ok(new_player()), collect)?;
    writer.finish()?;
    Ok(games)
}

#[derive(Default)]
pub struct Tally {
    wins: [usize; 2],
    draws: usize,
    positions: usize,
}

impl Tally {
    pub fn of(games: &[Game]) -> Tally {
        let mut tally = Tally::default();
        games.iter().for_each(|game| tally.add(game));
        tally
    }

    fn add(&mut self, game: &Game) {
        match game.winner {
            Some(winner) => self.wins[winner] += 1,
            None => self.draws += 1,
        }
        self.positions += game.moves.len();
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tally { wins, draws, positions } = self;
        let (black, white) = (wins[Color::Black], wins[Color::White]);
        write!(f, "{positions} positions, Black won {black}, White won {white}, {draws} drawn")
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::flags::Variant;

    #[test]
    fn a_file_that_ends_inside_a_set_goes_on_from_there() {
        let (folder, variant) = (tempfile::tempdir().unwrap(), Variant::default());
        let points = Vec::from_iter(variant.size.points());
        let game = |at: usize| Game::starting_at(&variant.position(&points[at..=at]).unwrap());
        for count in [4, 5, 10] {
            let player = || |set: usize| Ok([0, 1, 2].map(|place| game(3 * set + place)));
            let file = folder.path().join("games");
            let games = fill(&file, &Recipe::default(), count, NonZeroUsize::MIN, player).unwrap();
            assert_eq!(games, Vec::from_iter((0..count).map(game)));
        }
    }
}
