//! `wuzi-lab fit`: the tables of every rule, from self-play games.

mod student;
mod terms;

use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::Result;

use self::student::Student;
use self::terms::Terms;
use super::adam::Adam;
use super::calibration;
use super::checkpoint::Checkpoint;
use super::course::{Course, positive};
use super::lesson::Lesson;
use super::losses::Losses;
use super::own::read_weights;
use super::progress::Progress;
use crate::eval::Weights;
use crate::game::Rule;

const GAMES_PER_STEP: usize = 256;

#[derive(clap::Args, Debug)]
pub struct Args {
    #[command(flatten)]
    course: Course,
    /// Adjust the tables of these weights, for every rule, and do not start from nothing. For a rule with few games.
    #[arg(long, value_name = "WEIGHTS")]
    base: Option<PathBuf>,
    /// Passes over the games.
    #[arg(long, default_value = "6")]
    epochs: NonZeroUsize,
    /// The first step's size. It falls to 0 by the last.
    #[arg(long, default_value_t = 0.02, value_parser = positive)]
    rate: f32,
    /// How many positions' worth of doubt pulls each parameter towards 0.
    #[arg(long, default_value_t = 30.0, value_parser = positive)]
    prior: f32,
    /// The same seed and games give the same weights.
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub fn run(args: &Args) -> Result<()> {
    let base = match &args.base {
        Some(path) => terms::dequantize(&read_weights(path)?.tables),
        None => vec![0.0; Terms::WEIGHTS],
    };
    let (mut training, held_out) = args.course.read()?;
    let checkpoint = args.course.checkpoint(args, bytemuck::cast_slice(&base))?;
    let weights = args.fit(&base, &mut training, &held_out, &checkpoint)?;
    for &rule in Rule::ALL {
        let tables = terms::quantize(rule, &weights)?;
        args.course.write(rule, &Weights { tables, network: None })?;

        let games: Vec<Lesson> =
            held_out.iter().filter(|lesson| lesson.game.rule == rule).cloned().collect();
        if games.is_empty() {
            println!("{rule}: no games, so it has only what the other rules share");
        } else {
            println!("{rule}, {} held-out games: {}", games.len(), test(&weights, &games));
            // The scores are older than this fit, so no game need be held out from their test.
            let all = training.iter().chain(&held_out).map(|lesson| &lesson.game);
            println!("  {}", calibration::report(all.filter(|game| game.rule == rule)));
        }
    }
    checkpoint.discard();
    Ok(())
}

impl Args {
    /// Every rule's weights, in log-odds.
    fn fit(
        &self,
        base: &[f32],
        training: &mut [Lesson],
        held_out: &[Lesson],
        checkpoint: &Checkpoint,
    ) -> Result<Vec<f32>> {
        let terms = Terms::new();
        let mut adam = Adam::new(terms.parameter_count());
        let (mut weights, mut by_weight) = (base.to_vec(), vec![0.0; Terms::WEIGHTS]);
        checkpoint.restore(&mut adam);
        terms.expand(base, &adam.parameters, &mut weights);
        let mut by_parameter = vec![0.0; terms.parameter_count()];
        let positions = |lessons: &[Lesson]| {
            lessons.iter().map(|lesson| lesson.game.moves.len()).sum::<usize>().max(1) as f32
        };
        let decay = self.prior / positions(training);
        let steps_per_epoch = training.len().div_ceil(GAMES_PER_STEP);
        let (done, steps) = (adam.steps(), self.epochs.get() * steps_per_epoch);
        let mut rates = (done..steps).map(|step| self.rate * (1.0 - step as f32 / steps as f32));
        let (mut rng, mut progress) =
            (fastrand::Rng::with_seed(self.seed), Progress::new("steps", done, steps));

        for epoch in 1..=self.epochs.get() {
            rng.shuffle(training);
            if epoch * steps_per_epoch <= done {
                continue;
            }
            let mut losses = Losses::default();
            for (batch, rate) in training.chunks(GAMES_PER_STEP).zip(&mut rates) {
                by_weight.fill(0.0);
                losses += study(&weights, batch, &mut by_weight);
                terms.collect(&by_weight, &mut by_parameter);
                let count = positions(batch);
                by_parameter.iter_mut().for_each(|slope| *slope /= count);
                adam.step(&by_parameter, rate, decay);
                terms.expand(base, &adam.parameters, &mut weights);
                progress.advance(losses.to_string());
            }
            if epoch < self.epochs.get() {
                checkpoint.save(&adam)?;
            }
            progress.note(&format!("pass {epoch}, held out: {}", test(&weights, held_out)));
        }
        Ok(weights)
    }
}

fn study(weights: &[f32], lessons: &[Lesson], gradient: &mut [f32]) -> Losses {
    let mut student = Student { weights, losses: Losses::default(), gradient };
    lessons.iter().for_each(|lesson| student.study(lesson));
    student.losses
}

fn test(weights: &[f32], lessons: &[Lesson]) -> Losses {
    study(weights, lessons, &mut vec![0.0; Terms::WEIGHTS])
}
