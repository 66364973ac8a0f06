//! `wuzi-lab fit`: the tables of every rule, from self-play games.

pub mod backprop;
pub mod factors;

use std::path::PathBuf;

use anyhow::Result;

use self::backprop::backpropagate;
use super::dataset::{Dataset, DatasetArgs, positions};
use super::sample::LabelledGame;
use super::trainer::{TrainerArgs, positive};
use crate::eval::Weights;
use crate::game::Rule;
use crate::lab::engine::read_weights;

#[derive(clap::Args, Debug)]
pub struct Args {
    #[command(flatten)]
    dataset: DatasetArgs,
    #[command(flatten)]
    trainer: TrainerArgs,
    /// Adjust the tables of these weights, for every rule, and do not start from nothing. For a rule with few games.
    #[arg(long, value_name = "WEIGHTS")]
    base: Option<PathBuf>,
    /// The first step's learning rate. It falls to 0 by the last.
    #[arg(long, default_value_t = 0.02, value_parser = positive)]
    rate: f32,
    /// The pull on each parameter towards 0, in positions: it is divided by their number.
    #[arg(long, default_value_t = 30.0, value_parser = positive)]
    weight_decay: f32,
}

pub fn run(args: &Args) -> Result<()> {
    let base = match &args.base {
        Some(path) => factors::dequantize(&read_weights(path)?.tables).repeat(Rule::ALL.len()),
        None => vec![0.0; factors::WEIGHTS],
    };
    let (mut dataset, factoriser) = (Dataset::read(&args.dataset)?, factors::factoriser());
    let mut trainer =
        args.trainer.trainer(args, &dataset, bytemuck::cast_slice(&base), args.weight_decay)?;
    let expand = |parameters: &[f32]| {
        let mut weights = base.clone();
        factoriser.expand(&mut weights, parameters);
        weights
    };
    let rate = |step: f32, steps: f32| args.rate * (1.0 - step / steps);
    let gradient = |parameters: &[f32], batch: &[LabelledGame]| {
        let (losses, by_weight) = backpropagate(&expand(parameters), batch);
        let (sums, count) = (factoriser.collect(&by_weight, 1.0), positions(batch).max(1) as f32);
        (losses, sums.into_iter().map(|sum| sum / count).collect())
    };
    let games = (&mut dataset.training[..], &dataset.held_out[..]);
    let weights = expand(&trainer.run(factoriser.zeros(), games, rate, gradient)?);

    for &rule in Rule::ALL {
        let tables = factors::quantize(rule, &weights)?;
        trainer.write(rule, &Weights { tables, network: None, calibration: None })?;
        let games = dataset.held_out.iter().filter(|labelled| labelled.game.rule == rule);
        let (count, (losses, _)) = (games.clone().count(), backpropagate(&weights, games));
        if count == 0 {
            println!("{rule}: no games, so it has only what the other rules share");
        } else {
            println!("{rule}, {count} held-out games: {losses}");
        }
    }
    trainer.finish();
    Ok(())
}
