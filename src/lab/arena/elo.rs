//! The statistics of a match. The two games of an opening are far from independent, so the unit
//! is the pair, with its five possible results.

use std::f64::consts::LN_10;
use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};

/// Standard deviations on either side of the mean that hold 95%.
const Z_95: f64 = 1.96;
/// The SPRT's chance of either wrong verdict.
const ERROR_RATE: f64 = 0.05;
/// Imagined pairs of each result, so that a few equal pairs do not pass for certainty.
const PSEUDO_PAIRS: f64 = 0.25;
const ELO_PER_LOGIT: f64 = 400.0 / LN_10;
const MAX_SPRT_ELO: f64 = 1000.0;

fn elo(score: f64) -> f64 {
    let score = score.clamp(0.0, 1.0);
    ELO_PER_LOGIT * (score / (1.0 - score)).ln()
}

fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}

/// The numbers of pairs in which A took 0, ½, 1, 1½ and 2 points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pentanomial(pub [u32; 5]);

impl Pentanomial {
    pub fn pairs(self) -> u32 {
        self.0.iter().sum()
    }

    /// A's share of the points.
    pub fn score(self) -> f64 {
        self.mean_of(0.0, |score| score)
    }

    /// The ends of the score's 95% interval.
    pub fn interval(self) -> [f64; 2] {
        let margin = Z_95 * (self.variance() / f64::from(self.pairs())).sqrt();
        [self.score() - margin, self.score() + margin]
    }

    fn variance(self) -> f64 {
        let mean = self.score();
        self.mean_of(PSEUDO_PAIRS, |score| (score - mean).powi(2))
    }

    fn mean_of(self, pseudo: f64, value: impl Fn(f64) -> f64) -> f64 {
        let weights = self.0.map(|pairs| f64::from(pairs) + pseudo);
        let values = [0.0, 0.25, 0.5, 0.75, 1.0].map(value);
        let sum: f64 = weights.iter().zip(values).map(|(weight, value)| weight * value).sum();
        sum / weights.iter().sum::<f64>()
    }
}

/// Like `score 53.3%  Elo +23 [-55, +104]`.
impl fmt::Display for Pentanomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (score, [low, high]) = (self.score(), self.interval().map(elo));
        write!(f, "score {:.1}%  Elo {:+.0} [{low:+.0}, {high:+.0}]", 100.0 * score, elo(score))
    }
}

/// A sequential probability ratio test between two Elo differences.
#[derive(Clone, Copy, Debug)]
pub struct Sprt {
    elo0: f64,
    elo1: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The lower difference is the likelier.
    H0,
    H1,
}

impl Sprt {
    /// The log-likelihood ratio at which the test ends, either way.
    pub fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The log-likelihood ratio of H1 to H0, taking the mean of the pairs as normal.
    pub fn llr(self, pairs: Pentanomial) -> f64 {
        let [s0, s1] = [self.elo0, self.elo1].map(expected_score);
        let lead = pairs.score() - s0.midpoint(s1);
        f64::from(pairs.pairs()) * (s1 - s0) * lead / pairs.variance()
    }

    pub fn verdict(self, pairs: Pentanomial) -> Option<Verdict> {
        let llr = self.llr(pairs);
        (llr.abs() >= Sprt::bound()).then_some(if llr > 0.0 { Verdict::H1 } else { Verdict::H0 })
    }
}

impl FromStr for Sprt {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Sprt> {
        let number =
            |text: &str| text.trim().parse().ok().filter(|elo: &f64| elo.abs() <= MAX_SPRT_ELO);
        let bounds = text.split_once(',').and_then(|(low, high)| number(low).zip(number(high)));
        let (elo0, elo1) =
            bounds.context("expected two Elo differences within ±1000, like 0,20")?;
        ensure!(elo0 < elo1, "the lower Elo difference comes first");
        Ok(Sprt { elo0, elo1 })
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{}, {}]", self.elo0, self.elo1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn elo_and_its_interval_match_a_worked_example() {
        // The mean is 0.6, the variance 0.071 and the standard error 0.00843.
        let pairs = Pentanomial([50, 150, 300, 350, 150]);
        assert_eq!(elo(pairs.score()).round(), 70.0);
        assert_eq!(pairs.interval().map(|score| (1000.0 * score).round()), [583.0, 617.0]);
    }

    #[test]
    fn a_few_equal_pairs_prove_nothing() {
        let pairs = Pentanomial([0, 0, 0, 0, 2]);
        assert!(pairs.interval()[0] < 0.6);
        assert_eq!("0,20".parse::<Sprt>().unwrap().verdict(pairs), None);
    }

    #[test]
    fn the_sprt_errs_about_as_often_as_it_says() {
        let sprt: Sprt = "0,40".parse().unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        for (true_elo, wrong) in [(0.0, Verdict::H1), (40.0, Verdict::H0)] {
            let mut test = || {
                let mut pairs = Pentanomial::default();
                loop {
                    let wins = (0..2).filter(|_| rng.f64() < expected_score(true_elo)).count();
                    pairs.0[2 * wins] += 1;
                    if let Some(verdict) = sprt.verdict(pairs) {
                        return verdict;
                    }
                }
            };
            let errors = (0..1000).filter(|_| test() == wrong).count();
            assert!((25..=75).contains(&errors), "{errors} in 1000 at {true_elo} Elo");
        }
    }
}
