//! `wuzi-lab calibrate`: the chances of each result that go with the weights.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::adam::Adam;
use super::results::open_scores;
use crate::eval::{Calibration, Features, Wdl, Weights};
use crate::game::{Color, Rule, Size};
use crate::lab::data::games::{self, Game};
use crate::lab::engine::read_network;
use crate::lab::journal::write_whole;

const STEPS: usize = 4000;
const BATCH: usize = 500;
const RATE: f32 = 0.1;
/// The pull of a rule's own weights towards those that all share, in positions. A game has dozens.
const PULL: f32 = 200.0;
/// The step of a term by which its slope is found.
const NUDGE: f64 = 1e-5;
/// The games are tested in so many parts, each by a fit to the others.
const FOLDS: usize = 4;
const BANDS: usize = 5;
/// A board with fewer points along a side is tested on its own too.
const SMALL: usize = 11;

#[derive(clap::Args)]
pub struct Args {
    /// Files of games that the weights played with no random moves, of every rule and of several sizes.
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// The folder of weights to calibrate. Each rule that has games, but no file there, gets one with
    /// the built-in weights. Without it nothing is fitted, and the built-in calibration is tested.
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

/// A value, and how its game ended for that side.
struct Sample {
    rule: Rule,
    size: Size,
    stones: usize,
    features: Features,
    value: i32,
    /// The place of the result in [`chances`].
    result: usize,
    fold: usize,
}

pub fn run(args: &Args) -> Result<()> {
    let mut all = Vec::new();
    for file in &args.files {
        all.extend(
            games::read(file)?
                .iter()
                .enumerate()
                .flat_map(|(index, it)| samples(it, index % FOLDS)),
        );
    }
    let Some(folder) = &args.out else {
        let builtin = |&rule| Weights::builtin(rule).calibration.expect("embed stores one");
        let builtin = Vec::from_iter(Rule::ALL.iter().map(builtin));
        report("built in", &all, |it| it.wdl(&builtin));
        return Ok(());
    };
    let has_fold = |fold| all.iter().any(|it| it.fold == fold);
    ensure!(
        (0..FOLDS).all(has_fold),
        "too few games: a file needs {FOLDS} for each to be held out"
    );
    let held_out: [_; FOLDS] =
        std::array::from_fn(|fold| fit(all.iter().filter(|it| it.fold != fold)));
    report("held out", &all, |it| it.wdl(&held_out[it.fold]));

    let fitted = fit(all.iter());
    std::fs::create_dir_all(folder)?;
    for rule in rules_of(&all) {
        let path = folder.join(format!("{rule}.bin"));
        let weights = if path.exists() {
            read_network(&path)?
        } else {
            Weights::clone(&Weights::builtin(rule))
        };
        write_whole(
            &path,
            &Weights { calibration: Some(fitted[rule as usize]), ..weights }.to_bytes(),
        )?;
        println!("calibrated {}", path.display());
    }
    Ok(())
}

fn rules_of(all: &[Sample]) -> impl Iterator<Item = Rule> {
    Rule::ALL.iter().copied().filter(|&rule| all.iter().any(|it| it.rule == rule))
}

/// Tests some chances on all the samples, on each rule's and on those of small boards.
fn report(kind: &str, all: &[Sample], wdl: impl Fn(&Sample) -> Wdl) {
    let test = |name: &str, is_in: &dyn Fn(&Sample) -> bool| {
        let forecasts = all.iter().filter(|it| is_in(it)).map(|it| (wdl(it), it.result));
        print_bands(&format!("{name}, {kind}"), &Vec::from_iter(forecasts));
    };
    test("all", &|_| true);
    rules_of(all).for_each(|rule| test(rule.name(), &|it| it.rule == rule));
    test(&format!("boards under {SMALL}×{SMALL}"), &|it| it.size.get() < SMALL);
}

fn samples(game: &Game, fold: usize) -> impl Iterator<Item = Sample> {
    let Game { rule, size, .. } = *game;
    open_scores(game).map(move |(stones, score, result)| Sample {
        rule,
        size,
        stones,
        features: Calibration::features(size, stones),
        value: score.value(),
        result: (2.0 * (1.0 - result)) as usize,
        fold,
    })
}

fn chances(Wdl { win, draw, loss }: Wdl) -> [f64; 3] {
    [win, draw, loss]
}

/// Where the parameters of a rule's weight are: one that all rules share, and one of its own.
fn places(rule: Rule, term: usize, feature: usize) -> [usize; 2] {
    [0, 1 + rule as usize]
        .map(|owner| owner * Calibration::LEN + term * Calibration::FEATURES + feature)
}

fn weight(parameters: &[f32], rule: Rule, term: usize, feature: usize) -> f64 {
    places(rule, term, feature).iter().map(|&place| f64::from(parameters[place])).sum()
}

/// By rule, the calibration that foretells the results best.
fn fit<'a>(samples: impl Iterator<Item = &'a Sample>) -> Vec<Calibration> {
    let (samples, mut rng) = (Vec::from_iter(samples), Rng::with_seed(1));
    let mut adam = Adam::new(vec![0.0; (1 + Rule::ALL.len()) * Calibration::LEN]);
    for step in 0..STEPS {
        let mut gradient =
            Vec::from_iter(adam.parameters.iter().map(|it| it * PULL / samples.len() as f32));
        gradient[..Calibration::LEN].fill(0.0);
        for _ in 0..BATCH {
            samples[rng.usize(..samples.len())].add_slopes(&adam.parameters, &mut gradient);
        }
        adam.step(&gradient, RATE * (1.0 - step as f32 / STEPS as f32).powi(2), 0.0);
    }
    let stored = |rule, term, feature| {
        (weight(&adam.parameters, rule, term, feature) * Calibration::ONE).round() as i16
    };
    let of_rule = |&rule| {
        Calibration(std::array::from_fn(|term| std::array::from_fn(|it| stored(rule, term, it))))
    };
    Rule::ALL.iter().map(of_rule).collect()
}

impl Sample {
    fn mover(&self) -> Color {
        Color::Black.across(self.stones)
    }

    fn wdl(&self, calibrations: &[Calibration]) -> Wdl {
        calibrations[self.rule as usize]
            .curve_at(self.size, self.stones, self.mover())
            .wdl(self.value)
    }

    /// Adds its share of the slope of a batch's cross-entropy.
    fn add_slopes(&self, parameters: &[f32], gradient: &mut [f32]) {
        let features = || self.features.into_iter().enumerate();
        let terms = std::array::from_fn(|term| {
            features().map(|(index, it)| it * weight(parameters, self.rule, term, index)).sum()
        });
        let loss = |terms| {
            let wdl = Wdl::of(self.value, Calibration::shape(terms, self.mover()));
            -(chances(wdl)[self.result] + f64::from(f32::EPSILON)).ln()
        };
        let before = loss(terms);
        for term in 0..Calibration::TERMS {
            let mut nudged = terms;
            nudged[term] += NUDGE;
            let slope = (loss(nudged) - before) / NUDGE / BATCH as f64;
            for (index, feature) in features() {
                places(self.rule, term, index)
                    .iter()
                    .for_each(|&it| gradient[it] += (slope * feature) as f32);
            }
        }
    }
}

/// For each result and each band of its chance: the mean chance, how often it came true, and the count.
fn print_bands(name: &str, forecasts: &[(Wdl, usize)]) {
    let (mut text, mut worst) = (String::new(), 0_f64);
    for (result, word) in ["win", "draw", "loss"].into_iter().enumerate() {
        let mut bands = [(0_u32, 0.0, 0.0); BANDS];
        for &(wdl, got) in forecasts {
            let chance = chances(wdl)[result];
            let (count, foretold, came) =
                &mut bands[((chance * BANDS as f64) as usize).min(BANDS - 1)];
            (*count, *foretold, *came) =
                (*count + 1, *foretold + chance, *came + f64::from(got == result));
        }
        text += &format!("\n  {word:4}");
        for (count, foretold, came) in bands.into_iter().filter(|band| band.0 > 0) {
            let [foretold, came] = [foretold, came].map(|sum| sum / f64::from(count));
            worst = worst.max((foretold - came).abs());
            text += &format!("  {foretold:.3} → {came:.3} ({count})");
        }
    }
    println!("{name}: off by at most {worst:.3}{text}");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fit_finds_the_chances_that_gave_the_results() {
        let rows = [[0; 5], [-400, 0, 0, 0, 0], [200, 1000, 0, 0, 0], [-1000, 8000, 0, 0, 0]];
        let (truth, mut rng) = ([Calibration(rows); Rule::ALL.len()], Rng::with_seed(2));
        let sample = |_| {
            let (rule, size, stones, value) =
                (Rule::Renju, Size::default(), rng.usize(..100), rng.i32(-600..600));
            let features = Calibration::features(size, stones);
            let sample = Sample { rule, size, stones, features, value, result: 0, fold: 0 };
            let (wdl, luck) = (sample.wdl(&truth), rng.f64());
            Sample {
                result: usize::from(luck > wdl.win) + usize::from(luck > wdl.win + wdl.draw),
                ..sample
            }
        };
        let samples = Vec::from_iter((0..50_000).map(sample));
        let fitted = fit(samples.iter());
        for sample in &samples[..500] {
            let [found, truth] = [&fitted[..], &truth].map(|it| chances(sample.wdl(it)));
            assert!(
                found.iter().zip(truth).all(|(a, b)| (a - b).abs() < 0.04),
                "{found:?} for {truth:?}"
            );
        }
    }
}
