//! One turn of the loop.

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;

use super::folder::{Folder, Part, Record};
use super::stages::{Stages, standing};
use crate::eval::Weights;
use crate::game::Rule;
use crate::lab::arena::elo::Pentanomial;
use crate::lab::data::games::{self, Game, positions};
use crate::lab::flags::cores;
use crate::lab::parallel;
use crate::lab::train::calibration;
use crate::lab::train::sample::{LabelledGame, label};
use crate::lab::train::training::Training;
use crate::lab::weight_set::WeightSet;
use crate::terminal::say;

const BEFORE_TRAINING: &[Part] = &[Part::SelfPlay, Part::Branches];
const ALL_GAMES: &[Part] =
    &[Part::SelfPlay, Part::Branches, Part::Test, Part::Calibration, Part::Gain];

#[derive(clap::Args)]
pub struct Settings {
    /// The games of self-play in a generation.
    #[arg(long, default_value = "4000")]
    games: NonZeroUsize,
    /// The short games from the leaves of searches, for each game of self-play.
    #[arg(long, default_value_t = 24)]
    branches: u16,
    /// The pairs of games in each of its matches. A calibration has as many games.
    #[arg(long, default_value = "600")]
    pairs: NonZeroUsize,
    /// Nodes a move.
    #[arg(long, default_value = "3000")]
    nodes: NonZeroU64,
    /// How many of the latest generations it trains on.
    #[arg(long, value_name = "GENERATIONS", default_value = "10")]
    window: NonZeroUsize,
    /// More files of games to train on, in every generation.
    #[arg(long, value_name = "GAMES", num_args = 1..)]
    extra: Vec<PathBuf>,
    #[command(flatten)]
    training: Training,
    /// The same seed, flags and weights give the same generations.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Games at a time. They change no result.
    #[arg(long, default_value_t = cores())]
    jobs: NonZeroUsize,
}

impl Settings {
    pub fn read_extra_games(&self) -> Result<Vec<LabelledGame>> {
        let mut all = Vec::new();
        for file in &self.extra {
            all.extend(label(games::read(file)?, self.training.lambda));
        }
        Ok(all)
    }
}

/// The generation that is under way in a folder.
pub struct Generation<'a> {
    pub folder: &'a Folder,
    pub settings: &'a Settings,
    pub best: WeightSet,
    pub extra: &'a [LabelledGame],
}

impl Generation<'_> {
    /// Does whatever an earlier run has left undone.
    pub fn run(&self) -> Result<Record> {
        let Settings { games, branches, pairs, nodes, seed, jobs, .. } = *self.settings;
        let number = self.folder.current();
        let stages = Stages { nodes: nodes.get(), seed: parallel::rng(seed, number).u64(..), jobs };
        self.folder.begin_generation()?;

        let played = stages.self_play(&self.path(Part::SelfPlay), games.get(), &self.best)?;
        let branches = games.get().saturating_mul(branches.into());
        stages.branch(&self.path(Part::Branches), branches, &self.best, &played)?;
        let candidate = self.candidate()?;
        let tested =
            stages.match_play(&self.path(Part::Test), pairs.get(), [&candidate, &self.best])?;
        let test = standing(&tested, |_| true);
        say(&format!("generation {number} against the best: {test}"));
        self.report_losses(&candidate, tested);

        let promoted = self.path(Part::Promoted);
        if test.score() > 0.5 && !WeightSet::is_in(&promoted) {
            stages.calibration(
                &self.path(Part::Calibration),
                pairs.get().saturating_mul(2),
                &candidate,
            )?;
            self.calibrated(&candidate)?.write(&promoted)?;
        }
        let gain = WeightSet::is_in(&promoted).then(|| self.gain(stages)).transpose()?;
        Ok(Record { positions: positions(&self.games_of(number, ALL_GAMES)?), test, gain })
    }

    fn candidate(&self) -> Result<WeightSet> {
        let (path, number) = (self.path(Part::Candidate), self.folder.current());
        if WeightSet::is_in(&path) {
            return WeightSet::read(&path);
        }
        let last = self.last_candidate()?;
        let (training, mut window) = (self.settings.training, self.extra.to_vec());
        for generation in self.window() {
            let parts = if generation == number { BEFORE_TRAINING } else { ALL_GAMES };
            window.extend(label(self.games_of(generation, parts)?, training.lambda));
        }
        let candidate =
            training.run(&last, &window, &mut parallel::rng(!self.settings.seed, number))?;
        candidate.write(&path)?;
        Ok(candidate)
    }

    /// Training goes on from it even if it was not promoted, unless it is gone or clearly worse.
    fn last_candidate(&self) -> Result<WeightSet> {
        let path = self.folder.part(self.folder.current() - 1, Part::Candidate);
        let may_be_level = |record: &Record| record.test.interval()[1] > 0.5;
        if self.folder.records.last().is_some_and(may_be_level) && WeightSet::is_in(&path) {
            WeightSet::read(&path)
        } else {
            Ok(self.best.clone())
        }
    }

    /// Neither player has been trained on the test's games yet.
    fn report_losses(&self, candidate: &WeightSet, tested: Vec<Game>) {
        let training = self.settings.training;
        let tested = Vec::from_iter(label(tested, training.lambda));
        for (name, weights) in [("the candidate", candidate), ("the best", &self.best)] {
            say(&format!("  {name}: {}", training.losses(weights, &tested)));
        }
    }

    /// The test is no fair measure of weights that were picked by it, so their gain gets new games.
    fn gain(&self, stages: Stages) -> Result<Pentanomial> {
        let players = [&WeightSet::read(&self.path(Part::Promoted))?, &WeightSet::builtin()];
        let games =
            stages.match_play(&self.path(Part::Gain), self.settings.pairs.get(), players)?;
        say("  promoted; against the built-in weights:");
        for &rule in Rule::ALL {
            let gain = standing(&games, |game| game.rule == rule);
            if gain.pairs() > 0 {
                say(&format!("    {:14}{gain}", rule.name()));
            }
        }
        Ok(standing(&games, |_| true))
    }

    /// It is fitted to the games that the whole window has played for that.
    fn calibrated(&self, candidate: &WeightSet) -> Result<WeightSet> {
        let mut samples = Vec::new();
        for generation in self.window() {
            samples.extend(
                self.games_of(generation, &[Part::Calibration])?
                    .iter()
                    .flat_map(calibration::samples),
            );
        }
        let of_best = |&rule| calibration::prior(&self.best[rule], rule);
        let fitted = calibration::fit(&Vec::from_iter(Rule::ALL.iter().map(of_best)), &samples);
        WeightSet::new(|rule| {
            Ok(Weights {
                calibration: Some(fitted[rule as usize]),
                ..Weights::clone(&candidate[rule])
            })
        })
    }

    fn window(&self) -> RangeInclusive<usize> {
        let number = self.folder.current();
        number.saturating_sub(self.settings.window.get()) + 1..=number
    }

    /// A file that is not there has no games, so old ones may be deleted or lost.
    fn games_of(&self, generation: usize, parts: &[Part]) -> Result<Vec<Game>> {
        let files = parts.iter().map(|&part| self.folder.part(generation, part));
        let games = files.filter(|file| file.exists()).map(games::read);
        Ok(games.collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }

    fn path(&self, part: Part) -> PathBuf {
        self.folder.part(self.folder.current(), part)
    }
}
