//! `wuzi-lab fit`: the value and the move policy of every rule, from self-play games.

mod adam;
mod calibration;
mod lessons;
mod terms;

use std::fs;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use self::adam::Adam;
use self::lessons::{Lesson, Losses, Student};
use self::terms::Terms;
use super::games::{self, Game};
use super::own::read_weights;
use super::progress::Progress;
use crate::game::Rule;

/// One game in this many is held out.
const HELD_OUT: usize = 20;
const GAMES_PER_STEP: usize = 256;

#[derive(clap::Args)]
pub struct Args {
    /// Files of games, of any rules and sizes. The rules share what they have in common.
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// The folder to write the weights to, a file for each rule.
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
    /// Adjust these weights, for every rule, and do not start from nothing. For a rule with few games.
    #[arg(long, value_name = "WEIGHTS")]
    base: Option<PathBuf>,
    /// Leave out games of more searched moves than this. Their aimless play can mislead the fit.
    #[arg(long, value_name = "MOVES")]
    longest: Option<usize>,
    /// Passes over the games.
    #[arg(long, default_value = "6")]
    epochs: NonZeroUsize,
    /// How much of a value's target comes from the rest of the game, in percent: 0 is the move's
    /// own score alone, and 100 the result alone.
    #[arg(long, default_value_t = 80, value_parser = clap::value_parser!(u8).range(..=100))]
    hindsight: u8,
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

fn positive(text: &str) -> Result<f32, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f32| number.is_finite() && *number > 0.0)
        .ok_or("expected a number above 0")
}

pub fn run(args: &Args) -> Result<()> {
    let base = match &args.base {
        Some(path) => terms::dequantize(&read_weights(path)?),
        None => vec![0.0; Terms::WEIGHTS],
    };
    let (mut training, mut held_out) = (Vec::new(), Vec::new());
    for file in &args.files {
        let games = games::read(file)?;
        // Each file was played with other weights, whose scores mean other odds.
        let scale = calibration::best_scale(games.iter());
        let is_short = |game: &Game| args.longest.is_none_or(|most| game.moves.len() <= most);
        for (index, game) in games.into_iter().filter(is_short).enumerate() {
            let lesson = Lesson::new(game, scale, f32::from(args.hindsight) / 100.0);
            if index % HELD_OUT == HELD_OUT - 1 { &mut held_out } else { &mut training }
                .push(lesson);
        }
    }
    ensure!(!held_out.is_empty(), "too few games: a file needs {HELD_OUT} for one to be held out");
    fs::create_dir_all(&args.out)
        .with_context(|| format!("cannot create {}", args.out.display()))?;

    let weights = args.fit(&base, &mut training, &held_out);
    ensure!(weights.iter().all(|weight| weight.is_finite()), "the fit diverged: lower --rate");
    for &rule in Rule::ALL {
        let path = args.out.join(format!("{rule}.bin"));
        let bytes = terms::quantize(rule, &weights).to_bytes();
        fs::write(&path, bytes).with_context(|| format!("cannot write {}", path.display()))?;

        let games: Vec<Lesson> =
            held_out.iter().filter(|lesson| lesson.game.rule == rule).cloned().collect();
        if games.is_empty() {
            println!("{rule}: no games, so it has only what the other rules share");
        } else {
            println!("{rule}, {} held-out games: {}", games.len(), test(&weights, &games));
            println!("  {}", calibration::report(games.iter().map(|lesson| &lesson.game)));
        }
    }
    Ok(())
}

impl Args {
    /// Every rule's weights, in log-odds.
    fn fit(&self, base: &[f32], training: &mut [Lesson], held_out: &[Lesson]) -> Vec<f32> {
        let terms = Terms::new();
        let mut adam = Adam::new(terms.parameter_count());
        let (mut weights, mut by_weight) = (base.to_vec(), vec![0.0; Terms::WEIGHTS]);
        let mut by_parameter = vec![0.0; terms.parameter_count()];
        let positions = |lessons: &[Lesson]| {
            lessons.iter().map(|lesson| lesson.game.moves.len()).sum::<usize>().max(1) as f32
        };
        let decay = self.prior / positions(training);
        let steps = self.epochs.get() * training.len().div_ceil(GAMES_PER_STEP);
        let mut rates = (0..steps).map(|step| self.rate * (1.0 - step as f32 / steps as f32));
        let (mut rng, mut progress) =
            (fastrand::Rng::with_seed(self.seed), Progress::new("steps", 0, steps));

        for epoch in 1..=self.epochs.get() {
            rng.shuffle(training);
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
            progress.note(&format!("pass {epoch}, held out: {}", test(&weights, held_out)));
        }
        weights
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
