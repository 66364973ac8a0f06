//! The games that `fit` and `train` learn from.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::results;
use super::sample::LabelledGame;
use crate::lab::data::games::{self, Game};

/// One game in this many is held out.
const HELD_OUT: usize = 20;

#[derive(clap::Args, Debug)]
pub struct DatasetArgs {
    /// Files of games, of any rules and sizes. The rules share what they have in common.
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// Leave out games of more searched moves than this. Their aimless play can mislead the fit.
    #[arg(long, value_name = "MOVES")]
    longest: Option<usize>,
    /// How much of a value's target comes from the rest of the game, in percent: 0 is the move's
    /// own score alone, and 100 the result alone.
    #[arg(long, default_value_t = 80)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=100))]
    lambda: u8,
}

pub struct Dataset {
    pub training: Vec<LabelledGame>,
    pub held_out: Vec<LabelledGame>,
}

impl Dataset {
    pub fn read(args: &DatasetArgs) -> Result<Dataset> {
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        for file in &args.files {
            let games = games::read(file)?;
            // Each file was played with other weights, whose scores mean other odds.
            let scale = results::best_scale(games.iter());
            let is_short = |game: &Game| args.longest.is_none_or(|most| game.moves.len() <= most);
            for (game, number) in games.into_iter().filter(is_short).zip(1..) {
                let set = if number % HELD_OUT == 0 { &mut held_out } else { &mut training };
                set.push(LabelledGame::new(game, scale, f32::from(args.lambda) / 100.0));
            }
        }
        ensure!(
            !held_out.is_empty(),
            "too few games: a file needs {HELD_OUT} for one to be held out"
        );
        ensure!(positions(&training) > 0, "the games have no searched moves to learn from");
        Ok(Dataset { training, held_out })
    }

    pub fn games(&self) -> impl Iterator<Item = &Game> + Clone {
        self.training.iter().chain(&self.held_out).map(|labelled| &labelled.game)
    }
}

pub fn positions(games: &[LabelledGame]) -> usize {
    games.iter().map(|labelled| labelled.game.moves.len()).sum()
}
