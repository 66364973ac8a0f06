//! The games that `fit` and `train` learn from, and the folder that they write to.

use std::fmt::Debug;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::calibration;
use super::checkpoint::Checkpoint;
use super::games::{self, Game};
use super::lesson::Lesson;
use crate::eval::Weights;
use crate::game::Rule;

/// One game in this many is held out.
const HELD_OUT: usize = 20;

#[derive(clap::Args, Debug)]
pub struct Course {
    /// Files of games, of any rules and sizes. The rules share what they have in common.
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// The folder to write the weights to, a file for each rule.
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Leave out games of more searched moves than this. Their aimless play can mislead the fit.
    #[arg(long, value_name = "MOVES")]
    longest: Option<usize>,
    /// How much of a value's target comes from the rest of the game, in percent: 0 is the move's
    /// own score alone, and 100 the result alone.
    #[arg(long, default_value_t = 80, value_parser = clap::value_parser!(u8).range(..=100))]
    hindsight: u8,
}

impl Course {
    /// The lessons to learn from, and those held out.
    pub fn read(&self) -> Result<(Vec<Lesson>, Vec<Lesson>)> {
        let (mut training, mut held_out) = (Vec::new(), Vec::new());
        for file in &self.files {
            let games = games::read(file)?;
            // Each file was played with other weights, whose scores mean other odds.
            let scale = calibration::best_scale(games.iter());
            let is_short = |game: &Game| self.longest.is_none_or(|most| game.moves.len() <= most);
            for (index, game) in games.into_iter().filter(is_short).enumerate() {
                let lesson = Lesson::new(game, scale, f32::from(self.hindsight) / 100.0);
                if index % HELD_OUT == HELD_OUT - 1 { &mut held_out } else { &mut training }
                    .push(lesson);
            }
        }
        ensure!(
            !held_out.is_empty(),
            "too few games: a file needs {HELD_OUT} for one to be held out"
        );
        ensure!(
            training.iter().any(|lesson| !lesson.game.moves.is_empty()),
            "the games have no searched moves to learn from"
        );
        fs::create_dir_all(&self.out)
            .with_context(|| format!("cannot create {}", self.out.display()))?;

        Ok((training, held_out))
    }

    /// Where a run with these flags and games keeps its state, if it starts from `base`.
    pub fn checkpoint(&self, flags: &impl Debug, base: &[u8]) -> Result<Checkpoint> {
        let mut recipe = crc32fast::Hasher::new();
        recipe.update(format!("{flags:?}").as_bytes());
        recipe.update(base);
        for file in &self.files {
            recipe.update(
                &fs::read(file).with_context(|| format!("cannot read {}", file.display()))?,
            );
        }
        Ok(Checkpoint::new(self.out.join("checkpoint"), recipe.finalize()))
    }

    pub fn write(&self, rule: Rule, weights: &Weights) -> Result<()> {
        let path = self.out.join(format!("{rule}.bin"));
        let written = fs::write(&path, weights.to_bytes());
        written.with_context(|| format!("cannot write {}", path.display()))
    }
}

/// A learnt weight, in the engine's units.
pub fn whole(weight: f32) -> Result<i16> {
    ensure!(weight.abs() < f32::from(i16::MAX), "the weights diverged: lower --rate");
    Ok(weight.round() as i16)
}

/// Reads a flag that takes a number above 0.
pub fn positive(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f32| number.is_finite() && *number > 0.0)
        .ok_or("expected a number above 0")
}
