//! `wuzi-lab train`: a network, and the tables that it adds to, from self-play games.

mod backprop;
mod factors;
mod head;
mod model;
mod objective;
mod trunk;
mod vector;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use rayon::prelude::*;

use self::backprop::{Sums, backpropagate};
use self::factors::Factors;
use self::model::Model;
use self::objective::Objective;
use super::dataset::{Dataset, DatasetArgs, positions};
use super::sample::LabelledGame;
use super::trainer::{BATCH_SIZE, TrainerArgs, positive};
use crate::eval::Weights;
use crate::eval::nnue::Network;
use crate::game::Rule;
use crate::lab::engine::read_weights;
use crate::terminal::say;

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
    /// The folder of weights to start from, and not the built-in ones. Each rule starts from its own
    /// tables, and all from the trunk of the first file's rule.
    #[arg(long, value_name = "FOLDER")]
    base: Option<PathBuf>,
    /// Start from a random network, as is done anyway where there is none.
    #[arg(long)]
    fresh: bool,
    /// The highest learning rate. It falls to 0 by the last step.
    #[arg(long, default_value_t = 0.012, value_parser = positive)]
    rate: f32,
    /// The pull on each parameter towards 0, in positions: it is divided by their number.
    #[arg(long, default_value_t = 100.0, value_parser = positive)]
    weight_decay: f32,
    #[command(flatten)]
    objective: Objective,
}

/// The positions of a game that are this far into each [`STRIDE`].
type Slice<'a> = (&'a LabelledGame, usize);
/// A rule that has games, and the weights that it starts from.
type Base = (Rule, Arc<Weights>);

pub fn run(args: &Args) -> Result<()> {
    if let Some(base) = &args.base {
        ensure!(!base.is_file(), "--base takes a folder, and {} is a file", base.display());
    }
    let dataset = Dataset::read(&args.dataset)?;
    let mut rules = Rule::ALL.to_vec();
    rules.retain(|&rule| dataset.games().any(|game| game.rule == rule));
    let bases = rules.iter().map(|&rule| Ok((rule, args.base(rule)?)));
    let bases: Vec<Base> = bases.collect::<Result<_>>()?;
    let bytes = Vec::from_iter(bases.iter().flat_map(|(_, base)| base.to_bytes()));
    let mut trainer = args.trainer.trainer(args, &dataset, &bytes, args.weight_decay)?;

    let (factors, first_rule) = (Factors::new(&rules), dataset.training[0].game.rule);
    let first = bases.iter().find(|(rule, _)| *rule == first_rule);
    let network = first.and_then(|(_, base)| base.network.as_ref()).filter(|_| !args.fresh);
    match network {
        Some(_) => {
            say(&format!("going on from the network of {first_rule}, the first file's rule"))
        }
        None => say("starting from a random network"),
    }
    let base = base_model(network, &bases);
    let parameters = factors.initial_parameters(&base, first_rule, &mut trainer.rng);

    let (mut training, held_out) = (slices(&dataset.training), slices(&dataset.held_out));
    // One over the positions of an average batch.
    let scale = training.len().div_ceil(BATCH_SIZE) as f32 / positions(&dataset.training) as f32;
    let rate = |step: f32, steps: f32| {
        let share = (step + 0.5) / steps;
        args.rate * (share / WARM_UP).min(1.0 - share)
    };
    let gradient = |parameters: &[f32], batch: &[Slice]| {
        let sums = args.backpropagate(&factors.expand(&base, parameters), batch);
        (sums.losses, factors.collect(&sums.gradient, scale))
    };
    let parameters = trainer.run(parameters, (&mut training, &held_out), rate, gradient)?;

    let trained = factors.expand(&base, &parameters);
    for rule in rules {
        trainer.write(rule, &trained.quantize(rule)?)?;
        args.report(rule, [&base, &trained], &dataset);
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

    fn backpropagate(&self, model: &Model, slices: &[Slice]) -> Sums {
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

    /// Prints one rule's held-out losses.
    fn report(&self, rule: Rule, [base, trained]: [&Model; 2], dataset: &Dataset) {
        let games = slices(dataset.held_out.iter().filter(|it| it.game.rule == rule));
        if games.is_empty() {
            println!("{rule}: too few games to hold one out");
            return;
        }
        let tables = Model { tables: trained.tables.clone(), ..Model::zeros() };
        let [before, after, alone] =
            [base, trained, &tables].map(|it| self.backpropagate(it, &games).losses);
        println!(
            "{rule}, held out: {after}\n  before training: {before}\n  the tables alone: {alone}"
        );
        if after.value > before.value {
            println!("  training makes the value worse: play more games, or lower --rate");
        }
    }
}

/// Each rule's tables, and the trunk of `first`. A rule keeps its heads if they were made for that
/// trunk, and else gets those of `first`.
fn base_model(first: Option<&Network>, bases: &[Base]) -> Model {
    let mut model = Model::zeros();
    for (rule, base) in bases {
        model.insert_tables(*rule, &base.tables);
        if let Some(first) = first {
            let own = base.network.as_ref().filter(|own| own.has_trunk_of(first));
            if own.is_none() {
                say(&format!(
                    "{rule} has no heads for that trunk, and starts from the first rule's"
                ));
            }
            model.insert_network(*rule, own.unwrap_or(first));
        }
    }
    model
}

fn slices<'a>(games: impl IntoIterator<Item = &'a LabelledGame>) -> Vec<Slice<'a>> {
    games.into_iter().flat_map(|game| (0..STRIDE).map(move |offset| (game, offset))).collect()
}
