//! Fits the chances of each result to how games ended.

use fastrand::Rng;

use super::soap::Soap;
use crate::eval::MAX_STATIC_VALUE;
use crate::eval::{Calibration, Wdl, Weights};
use crate::game::{Color, Rule, Size};
use crate::lab::data::games::Game;
use crate::score::Score;

const STEPS: usize = 4000;
const BATCH: usize = 500;
const RATE: f32 = 0.05;
/// The pull of each parameter towards the earlier calibration, in positions. A game has dozens.
const PULL: f32 = 2000.0;
/// The step of a term by which its slope is found.
const NUDGE: f64 = 1e-5;
/// A value that wins on any board.
const LARGE_LEAD: i32 = 1500;

/// A value, and how its game ended for that side.
#[derive(Clone)]
pub struct Sample {
    pub rule: Rule,
    pub size: Size,
    stones: usize,
    mover: Color,
    value: i32,
    /// The place of the result in [`chances`].
    pub result: usize,
}

pub fn samples(game: &Game) -> impl Iterator<Item = Sample> {
    open_scores(game).map(|(ply, score, result)| Sample {
        rule: game.rule,
        size: game.size,
        stones: game.handicap.len() + ply,
        mover: Color::Black.across(ply),
        value: score.value(),
        result: (2.0 * (1.0 - result)) as usize,
    })
}

pub fn chances(Wdl { win, draw, loss }: Wdl) -> [f64; 3] {
    [win, draw, loss]
}

pub fn builtin(rule: Rule) -> Calibration {
    Weights::builtin(rule).calibration.expect("embed stores one")
}

/// Where a fit for these weights begins. The lack of a bend has no slope, so it would never learn one.
pub fn prior(weights: &Weights, rule: Rule) -> Calibration {
    let own = weights.calibration.filter(|it| it.0.last() != Some(&Calibration::NO_BEND));
    own.unwrap_or_else(|| builtin(rule))
}

/// By rule, the calibration that foretells the results best. It stays near `prior` where they say little.
pub fn fit(prior: &[Calibration], samples: &[Sample]) -> Vec<Calibration> {
    if samples.is_empty() {
        return prior.to_vec();
    }
    let samples = [samples, &large_leads()].concat();
    let (mut optimiser, mut rng) = (
        Soap::new(vec![0.0; (1 + Rule::ALL.len()) * Calibration::LEN], Vec::new()),
        Rng::with_seed(1),
    );
    for step in 0..STEPS {
        let mut gradient = vec![0.0; optimiser.parameters.len()];
        for _ in 0..BATCH {
            samples[rng.usize(..samples.len())].add_slopes(
                prior,
                &optimiser.parameters,
                &mut gradient,
            );
        }
        let rate = RATE * (1.0 - step as f32 / STEPS as f32).powi(2);
        optimiser.step(gradient, rate, PULL / samples.len() as f32);
    }
    let stored = |rule, term, feature| {
        (weight(prior, &optimiser.parameters, rule, term, feature) * Calibration::ONE).round()
            as i16
    };
    let of_rule = |&rule| {
        Calibration(std::array::from_fn(|term| std::array::from_fn(|it| stored(rule, term, it))))
    };
    Rule::ALL.iter().map(of_rule).collect()
}

/// No game fills a large board, so without these the fit could say anything of one.
fn large_leads() -> Vec<Sample> {
    let mut samples = Vec::new();
    for size in (Size::MIN.get()..=Size::MAX.get()).flat_map(Size::new) {
        let points = size.get().pow(2);
        for stones in [0, points / 2, points - 2, points - 1] {
            let (mover, value) = (Color::Black.across(stones), LARGE_LEAD);
            let won = |&rule| Sample { rule, size, stones, mover, value, result: 0 };
            samples.extend(Rule::ALL.iter().map(won));
        }
    }
    samples
}

/// Where the parameters of a rule's weight are: one that all rules share, and one of its own.
fn places(rule: Rule, term: usize, feature: usize) -> [usize; 2] {
    [0, 1 + rule as usize]
        .map(|owner| owner * Calibration::LEN + term * Calibration::FEATURES + feature)
}

fn weight(
    prior: &[Calibration],
    parameters: &[f32],
    rule: Rule,
    term: usize,
    feature: usize,
) -> f64 {
    let [shared, own] = places(rule, term, feature).map(|place| parameters[place]);
    f64::from(prior[rule as usize].0[term][feature]) / Calibration::ONE + f64::from(shared + own)
}

/// Each score after the last random move that is no mate, between the count of plies before it and
/// the result for its side.
fn open_scores(game: &Game) -> impl Iterator<Item = (usize, Score, f64)> {
    let last_random = game.moves.iter().rposition(|&(point, _)| game.random_moves.contains(point));
    let moves =
        game.moves.iter().zip(game.opening.len()..).skip(last_random.map_or(0, |index| index + 1));
    moves
        .map(|(&(_, score), ply)| (ply, score, f64::from(game.result(Color::Black.across(ply)))))
        .filter(|(_, score, _)| score.value().abs() <= MAX_STATIC_VALUE)
}

impl Sample {
    pub fn wdl(&self, calibrations: &[Calibration]) -> Wdl {
        calibrations[self.rule as usize]
            .curve_at(self.size, self.stones, self.mover)
            .wdl(self.value)
    }

    /// Adds its share of the slope of a batch's cross-entropy.
    fn add_slopes(&self, prior: &[Calibration], parameters: &[f32], gradient: &mut [f32]) {
        let features = Calibration::features(self.size, self.stones);
        let features = || features.into_iter().enumerate();
        let terms = std::array::from_fn(|term| {
            features()
                .map(|(index, it)| it * weight(prior, parameters, self.rule, term, index))
                .sum()
        });
        let loss = |terms| {
            let wdl = Wdl::of(self.value, Calibration::shape(terms, self.mover));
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

#[cfg(test)]
mod tests {
    use super::*;

    const ROWS: [[i16; 5]; 5] =
        [[0; 5], [-400, 0, 0, 0, 0], [200, 1000, 0, 0, 0], [-1000, 8000, 0, 0, 0], [0; 5]];
    const TRUTH: [Calibration; Rule::ALL.len()] = [Calibration(ROWS); _];

    /// The most that a chance is wrong by, after a fit to so many results of [`TRUTH`].
    fn worst_error(prior: Calibration, count: usize) -> f64 {
        let mut rng = Rng::with_seed(2);
        let sample = |_| {
            let (rule, size, stones, value) =
                (Rule::Renju, Size::default(), rng.usize(..100), rng.i32(-600..600));
            let mover = Color::Black.across(stones);
            let sample = Sample { rule, size, stones, mover, value, result: 0 };
            let (wdl, luck) = (sample.wdl(&TRUTH), rng.f64());
            let result = usize::from(luck > wdl.win) + usize::from(luck > wdl.win + wdl.draw);
            Sample { result, ..sample }
        };
        let samples = Vec::from_iter((0..500 + count).map(sample));
        let (held_out, seen) = samples.split_at(500);
        let fitted = fit(&[prior; Rule::ALL.len()], seen);
        let errors = held_out.iter().flat_map(|sample| {
            let [found, truth] = [&fitted[..], &TRUTH].map(|it| chances(sample.wdl(it)));
            found.into_iter().zip(truth).map(|(a, b)| (a - b).abs())
        });
        errors.fold(0.0, f64::max)
    }

    #[test]
    fn the_fit_finds_the_chances_that_gave_the_results() {
        let mut wrong = ROWS;
        (wrong[0][0], wrong[1][0], wrong[2][0], wrong[3][0]) = (300, 0, -200, 0);
        let [before, after] = [0, 200_000].map(|count| worst_error(Calibration(wrong), count));
        assert!(before > 0.15 && after < 0.04, "{before} and {after}");
    }

    #[test]
    fn a_fit_begins_with_the_built_in_calibration_unless_the_weights_have_one_with_a_bend() {
        let (rule, mut straight) = (Rule::Renju, Calibration(ROWS));
        straight.0[Calibration::TERMS - 1] = Calibration::NO_BEND;
        let priors = [Some(Calibration(ROWS)), Some(straight), None].map(|calibration| {
            prior(&Weights { calibration, ..Weights::clone(&Weights::builtin(rule)) }, rule)
        });
        assert_eq!(priors, [Calibration(ROWS), builtin(rule), builtin(rule)]);
    }

    #[test]
    fn a_few_results_hardly_move_the_earlier_calibration() {
        let [none, few] = [0, 30].map(|count| worst_error(TRUTH[0], count));
        assert!(none == 0.0 && few < 0.03, "{none} and {few}");
    }
}
