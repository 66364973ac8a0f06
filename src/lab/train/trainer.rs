//! The loop over epochs that `fit` and `train` share, and the folder that it writes to.

use std::fmt::Debug;
use std::fs;
use std::hash::Hash;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;

use super::adam::Adam;
use super::dataset::{Dataset, positions};
use super::losses::Losses;
use crate::eval::Weights;
use crate::game::Rule;
use crate::lab::journal::write_whole;
use crate::lab::progress::Progress;
use crate::terminal::say;

pub const BATCH_SIZE: usize = 256;
/// The optimiser's state after the last whole epoch. It is there only while a run is unfinished.
const CHECKPOINT: &str = "checkpoint";

#[derive(clap::Args, Debug)]
pub struct TrainerArgs {
    /// The folder to write the weights to, a file for each rule.
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Passes over the games.
    #[arg(long, default_value = "6")]
    epochs: NonZeroUsize,
    /// The same seed and games give the same weights.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub struct Trainer<'a> {
    args: &'a TrainerArgs,
    pub rng: Rng,
    weight_decay: f32,
    /// Of all that decides the result: flags, games and base.
    checksum: u32,
}

impl TrainerArgs {
    /// `flags` are all the command's, and `weight_decay` is in positions.
    pub fn trainer(
        &self,
        flags: &impl Debug,
        dataset: &Dataset,
        base: &[u8],
        weight_decay: f32,
    ) -> Result<Trainer<'_>> {
        let created = fs::create_dir_all(&self.out);
        created.with_context(|| format!("cannot create {}", self.out.display()))?;
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(format!("{flags:?}").as_bytes());
        hasher.update(base);
        for game in dataset.games() {
            (game.rule, game.size, &game.opening, &game.moves, game.winner).hash(&mut hasher);
        }
        let (rng, checksum) = (Rng::with_seed(self.seed), hasher.finalize());
        let weight_decay = weight_decay / positions(&dataset.training) as f32;
        Ok(Trainer { args: self, rng, weight_decay, checksum })
    }
}

impl Trainer<'_> {
    /// Minibatch gradient descent, from these parameters or from the checkpoint.
    ///
    /// `rate` gets the step and the number of steps. `backpropagate` gets the parameters and a
    /// batch, and gives the losses and the parameters' gradient.
    pub fn run<T>(
        &mut self,
        parameters: Vec<f32>,
        (training, held_out): (&mut [T], &[T]),
        rate: impl Fn(f32, f32) -> f32,
        backpropagate: impl Fn(&[f32], &[T]) -> (Losses, Vec<f32>),
    ) -> Result<Vec<f32>> {
        let mut adam = Adam::new(parameters);
        self.restore(&mut adam);
        let (epochs, steps_per_epoch) =
            (self.args.epochs.get(), training.len().div_ceil(BATCH_SIZE));
        let steps = epochs * steps_per_epoch;
        let mut progress = Progress::new("steps", adam.steps(), steps);
        for epoch in 1..=epochs {
            // Also for the epochs that are skipped, so that a resumed run sees the same order.
            self.rng.shuffle(training);
            if epoch * steps_per_epoch <= adam.steps() {
                continue;
            }
            let mut so_far = Losses::default();
            for batch in training.chunks(BATCH_SIZE) {
                let (losses, gradient) = backpropagate(&adam.parameters, batch);
                adam.step(&gradient, rate(adam.steps() as f32, steps as f32), self.weight_decay);
                so_far += losses;
                progress.advance(so_far.to_string());
            }
            if epoch < epochs {
                let mut state = adam.state();
                state.extend(self.seal(&state));
                write_whole(&self.args.out.join(CHECKPOINT), &state)?;
            }
            let (losses, _) = backpropagate(&adam.parameters, held_out);
            progress.note(&format!("epoch {epoch}, held out: {losses}"));
        }
        Ok(adam.parameters)
    }

    pub fn write(&self, rule: Rule, weights: &Weights) -> Result<()> {
        write_whole(&self.args.out.join(format!("{rule}.bin")), &weights.to_bytes())
    }

    /// For when the weights are written.
    pub fn finish(self) {
        // A run of one epoch has saved none.
        _ = fs::remove_file(self.args.out.join(CHECKPOINT));
    }

    /// Takes up the state that the same run left, if there is a whole one.
    fn restore(&self, adam: &mut Adam) {
        let path = self.args.out.join(CHECKPOINT);
        let Ok(bytes) = fs::read(&path) else { return };
        match bytes.split_last_chunk() {
            Some((state, &seal)) if seal == self.seal(state) && adam.restore(state).is_some() => {}
            _ => say(&format!("{} is not of this run, which starts anew", path.display())),
        }
    }

    fn seal(&self, state: &[u8]) -> [u8; 4] {
        let mut hasher = crc32fast::Hasher::new_with_initial(self.checksum);
        hasher.update(state);
        hasher.finalize().to_le_bytes()
    }
}

/// A learnt weight, in the engine's units.
pub fn whole(weight: f32) -> Result<i16> {
    ensure!(weight.abs() < f32::from(i16::MAX), "the weights diverged: lower --rate");
    Ok(weight.round() as i16)
}

/// Reads a flag that takes a number above 0.
pub fn positive(text: &str) -> Result<f32, &'static str> {
    let number = text.parse().ok().filter(|number: &f32| number.is_finite() && *number > 0.0);
    number.ok_or("expected a number above 0")
}
