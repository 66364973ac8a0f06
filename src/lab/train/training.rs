//! Minibatch gradient descent over some games.

use std::num::NonZeroU8;

use anyhow::Result;
use fastrand::Rng;
use rayon::prelude::*;

use super::losses::Losses;
use super::nnue::backprop::{Sums, backpropagate};
use super::nnue::factors::Factors;
use super::nnue::model::Model;
use super::nnue::objective::{Objective, positive};
use super::sample::LabelledGame;
use super::soap::Soap;
use crate::lab::data::games::positions;
use crate::lab::progress::Progress;
use crate::lab::weight_set::WeightSet;

/// A game's positions are much alike, so a step takes only every so-manyth of them. It is odd, to
/// take both sides' moves.
const STRIDE: usize = 7;
/// The positions of a step, about.
const BATCH: f32 = 2048.0;
/// A batch is split into this many parts whatever the cores, so that the result repeats.
const PARTS: usize = 2;
/// The share of the steps over which the learning rate first rises.
const WARM_UP: f32 = 0.05;
/// The pull of each parameter towards where training began. It is the same for every step.
const DECAY: f32 = 2e-5;
/// With fewer positions the learning rate is lower, or they would drive out what older games taught.
const POSITIONS_FOR_FULL_RATE: f32 = 4e6;

#[derive(clap::Args, Clone, Copy)]
pub struct Training {
    /// The highest learning rate, for a window of four million positions or more.
    #[arg(long, default_value_t = 0.006, value_parser = positive)]
    rate: f32,
    /// How many times it goes over the window.
    #[arg(long, default_value = "1")]
    epochs: NonZeroU8,
    /// The share, in percent, that the weights from before the training have in its result.
    #[arg(long, default_value_t = 40, value_parser = clap::value_parser!(u8).range(..100))]
    keep: u8,
    /// How much of a value's target comes from the rest of the game, in percent: 0 is the move's
    /// own score alone, and 100 the result alone.
    #[arg(long, default_value_t = 85, value_parser = clap::value_parser!(u8).range(..=100))]
    pub lambda: u8,
    #[command(flatten)]
    objective: Objective,
}

/// The positions of a game that are this far into each [`STRIDE`].
type Slice<'a> = (&'a LabelledGame, usize);

impl Training {
    /// The weights that the games make of `base`, which has one trunk. They have no calibration.
    pub fn run(self, base: &WeightSet, games: &[LabelledGame], rng: &mut Rng) -> Result<WeightSet> {
        let (factors, mut epoch, mut slices) = (Factors::new(), slices(games), Vec::new());
        for _ in 0..self.epochs.get() {
            rng.shuffle(&mut epoch);
            slices.extend(&epoch);
        }
        let base = factors.revived(&Model::of(base), rng);
        let mut soap = Soap::new(factors.zeros(), factors.matrices());
        let positions = positions(games.iter().map(|it| &it.game)).max(1) as f32;
        let top_rate = self.rate * (positions / POSITIONS_FOR_FULL_RATE).min(1.0).sqrt();

        let batch = (BATCH * epoch.len() as f32 / positions).max(1.0) as usize;
        let steps = slices.len().div_ceil(batch);
        let per_step = positions * f32::from(self.epochs.get()) / steps as f32;
        let (mut progress, mut losses) = (Progress::new("steps", 0, steps), Losses::default());
        for (step, batch) in slices.chunks(batch).enumerate() {
            let sums = self.backpropagate(&factors.expand(&base, &soap.parameters), batch);
            let gradient = factors.collect(&sums.gradient, 1.0 / per_step);
            // Its fall to 0 averages out the last steps' noise.
            let share = (step as f32 + 0.5) / steps as f32;
            soap.step(gradient, top_rate * (share / WARM_UP).min(1.0 - share), DECAY);
            losses += sums.losses;
            progress.advance(losses.to_string());
        }
        // Training fits these games' noise as well, and `base` has that of others. A mean has less.
        let share = f32::from(100 - self.keep) / 100.0;
        soap.parameters.iter_mut().for_each(|change| *change *= share);
        let trained = factors.expand(&base, &soap.parameters);
        WeightSet::new(|rule| trained.quantize(rule))
    }

    pub fn losses(self, weights: &WeightSet, games: &[LabelledGame]) -> Losses {
        self.backpropagate(&Model::of(weights), &slices(games)).losses
    }

    fn backpropagate(self, model: &Model, slices: &[Slice]) -> Sums {
        let part = |part| {
            backpropagate(model, self.objective, |add| {
                for &(labelled, offset) in slices.iter().skip(part).step_by(PARTS) {
                    labelled.visit(|index| index % STRIDE == offset, &mut *add);
                }
            })
        };
        let parts: Vec<Sums> = (0..PARTS).into_par_iter().map(part).collect();
        parts.into_iter().reduce(Sums::merge).expect("there is a part")
    }
}

fn slices(games: &[LabelledGame]) -> Vec<Slice<'_>> {
    let offsets = |labelled: &LabelledGame| 0..labelled.game.moves.len().min(STRIDE);
    games.iter().flat_map(|game| offsets(game).map(move |offset| (game, offset))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lab::train::sample::tests::labelled_game;

    #[test]
    fn keeping_half_gives_the_mean_of_the_old_and_the_trained_weights() {
        let (base, games) = (WeightSet::builtin(), [labelled_game(&[])]);
        let objective = Objective { value_weight: 1.0, uncertainty_weight: 1.0, optimism: 0 };
        let [trained, halfway] = [0, 50].map(|keep| {
            let training =
                Training { rate: 100.0, epochs: NonZeroU8::MIN, keep, lambda: 50, objective };
            Model::of(&training.run(&base, &games, &mut Rng::with_seed(1)).unwrap()).tables
        });
        let old = Model::of(&base).tables;
        assert!(old.iter().zip(&trained).any(|(old, trained)| (old - trained).abs() > 0.2));
        for ((old, trained), halfway) in old.iter().zip(&trained).zip(&halfway) {
            assert!((old.midpoint(*trained) - halfway).abs() < 0.02, "{old} {halfway} {trained}");
        }
    }
}
