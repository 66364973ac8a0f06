//! `wuzi-lab train`: a network that makes up for what the tables lack, from self-play games.

mod backprop;
mod factors;
mod head;
mod model;
mod trunk;
mod vector;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use self::backprop::{Sums, backpropagate};
use self::vector::Row;
use super::dataset::{Dataset, DatasetArgs, positions};
use super::sample::LabelledGame;
use super::trainer::{BATCH_SIZE, TrainerArgs, positive};
use crate::eval::Weights;
use crate::eval::nnue::{CHANNELS, Network, layout};
use crate::game::Rule;
use crate::lab::engine::read_weights;

/// A game's positions are much alike, so a step takes only every so-manyth of them. It is odd, to
/// take both sides' moves.
const STRIDE: usize = 7;
/// A batch is split into this many parts whatever the cores, so that the result repeats.
const PARTS: usize = 2;
/// The share of the steps over which the learning rate first rises.
const WARM_UP: f32 = 0.02;

#[derive(clap::Args, Debug)]
pub struct Args {
    #[command(flatten)]
    dataset: DatasetArgs,
    #[command(flatten)]
    trainer: TrainerArgs,
    /// The folder of weights to start from, and not the built-in ones. Each rule keeps its tables,
    /// and all get the trunk of the first file's rule, trained further.
    #[arg(long, value_name = "FOLDER")]
    base: Option<PathBuf>,
    /// Start from a random network, as is done anyway where there is none.
    #[arg(long)]
    fresh: bool,
    /// The highest learning rate. It falls to 0 by the last step.
    #[arg(long, default_value_t = 0.012, value_parser = positive)]
    rate: f32,
    /// The pull on each parameter towards 0, in positions: it is divided by their number.
    #[arg(long, alias = "prior", default_value_t = 100.0, value_parser = positive)]
    weight_decay: f32,
    /// How many times as much the value's loss counts as the policy's.
    #[arg(long, default_value_t = 8.0, value_parser = positive)]
    value_weight: f32,
}

/// The positions of a game that are this far into each [`STRIDE`].
type Slice<'a> = (&'a LabelledGame, usize);
/// By rule, the weights to start from, if it has games.
type Bases = Vec<Option<Arc<Weights>>>;

pub fn run(args: &Args) -> Result<()> {
    if let Some(base) = &args.base {
        ensure!(!base.is_file(), "--base takes a folder, and {} is a file", base.display());
    }
    let dataset = Dataset::read(&args.dataset)?;
    let has_games = |rule: Rule| dataset.games().any(|game| game.rule == rule);
    let bases = Rule::ALL.iter().map(|&rule| has_games(rule).then(|| args.base(rule)).transpose());
    let bases: Bases = bases.collect::<Result<_>>()?;
    let bytes = Vec::from_iter(bases.iter().flatten().flat_map(|base| base.to_bytes()));
    let mut trainer = args.trainer.trainer(args, &dataset, &bytes, args.weight_decay)?;

    let rules = Vec::from_iter(Rule::ALL.iter().copied().filter(|&rule| has_games(rule)));
    let (factoriser, first_rule) = (factors::factoriser(&rules), dataset.training[0].game.rule);
    let none = vec![[0.0; CHANNELS]; model::ROWS];
    let base = match &args.base(first_rule)?.network {
        Some(network) if !args.fresh => {
            eprintln!("going on from the network of {first_rule}, the first file's rule");
            base_model(network, &bases)
        }
        _ => {
            eprintln!("starting from a random network");
            none.clone()
        }
    };
    // The first window has no stone, and so no weights.
    let is_blank = |row: usize| {
        base[row..][..if row == 0 { layout::trunk::POINT_BIAS } else { 1 }]
            .as_flattened()
            .iter()
            .all(|&it| it == 0.0)
    };
    let parameters = factors::random_parameters(&factoriser, is_blank, &mut trainer.rng);
    let expand = |parameters: &[f32]| {
        let mut weights = factoriser.expand(base.as_flattened(), parameters);
        model::round(weights.as_chunks_mut().0);
        weights
    };

    let (mut training, held_out) = (slices(&dataset.training), slices(&dataset.held_out));
    // One over the positions of an average batch.
    let scale = training.len().div_ceil(BATCH_SIZE) as f32 / positions(&dataset.training) as f32;
    let rate = |step: f32, steps: f32| {
        let share = (step + 0.5) / steps;
        args.rate * (share / WARM_UP).min(1.0 - share)
    };
    let gradient = |parameters: &[f32], batch: &[Slice]| {
        let sums = args.backpropagate(expand(parameters).as_chunks().0, &bases, batch);
        (sums.losses, factoriser.collect(sums.gradient.as_flattened(), scale))
    };
    let parameters = trainer.run(parameters, (&mut training, &held_out), rate, gradient)?;
    let trained = expand(&parameters);
    let trained = trained.as_chunks().0;

    for (&rule, base) in Rule::ALL.iter().zip(&bases) {
        let Some(tables) = base.as_ref().map(|base| base.tables.clone()) else { continue };
        trainer.write(rule, &Weights { tables, network: Some(model::quantize(trained, rule)?) })?;
        let games = slices(dataset.held_out.iter().filter(|it| it.game.rule == rule));
        if games.is_empty() {
            println!("{rule}: too few games to hold one out");
            continue;
        }
        let [with, without] =
            [trained, &none].map(|it| args.backpropagate(it, &bases, &games).losses);
        println!("{rule}, held out: {with}\n  the tables alone: {without}");
        if with.value > without.value {
            println!("  the network makes the value worse: play more games, or lower --rate");
        }
    }
    trainer.finish();
    Ok(())
}

impl Args {
    fn base(&self, rule: Rule) -> Result<Arc<Weights>> {
        match &self.base {
            Some(folder) => read_weights(&folder.join(format!("{rule}.bin"))).map(Arc::new),
            None => Ok(Weights::builtin(rule)),
        }
    }

    fn backpropagate(&self, model: &[Row], bases: &Bases, slices: &[Slice]) -> Sums {
        let part = |part| {
            backpropagate(model, self.value_weight, |add| {
                for &(labelled, offset) in slices.iter().skip(part).step_by(PARTS) {
                    let Some(base) = &bases[labelled.game.rule as usize] else { continue };
                    labelled.visit(|index| index % STRIDE == offset, |it| add(&base.tables, it));
                }
            })
        };
        let parts: Vec<Sums> = (0..PARTS).into_par_iter().map(part).collect();
        parts.into_iter().reduce(Sums::merge).expect("there is a part")
    }
}

/// The trunk of `first`. A rule keeps its heads if they were made for that trunk, and else gets those of `first`.
fn base_model(first: &Network, bases: &Bases) -> Vec<Row> {
    let mut model = vec![[0.0; CHANNELS]; model::ROWS];
    let fits =
        |network: &&Network| network.rows().starts_with(&first.rows()[..layout::trunk::ROWS]);
    for (&rule, base) in Rule::ALL.iter().zip(bases) {
        let own = base.as_ref().and_then(|base| base.network.as_ref()).filter(fits);
        model::insert(&mut model, rule, own.unwrap_or(first));
    }
    model
}

fn slices<'a>(games: impl IntoIterator<Item = &'a LabelledGame>) -> Vec<Slice<'a>> {
    games.into_iter().flat_map(|game| (0..STRIDE).map(move |offset| (game, offset))).collect()
}
