//! How wrong a value, its uncertainty and a policy are.

use std::ops::AddAssign;

/// The uncertainty learns each error as a share of this one, in log-odds. None counts as more.
const FULL_ERROR: f32 = 2.0;
/// The log-odds of that share in an ordinary position, for which the network gives 0.
const USUAL_ERROR: f32 = -1.8;

/// Cross-entropies, summed over positions.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    pub value: f64,
    pub value_positions: usize,
    /// Of the upside and the downside together.
    pub uncertainty: f64,
    pub uncertainty_positions: usize,
    pub policy: f64,
    pub policy_positions: usize,
    /// How often the policy's first choice was the move played.
    pub policy_hits: usize,
}

impl Losses {
    /// Takes in a value in log-odds, and gives the slope of its loss.
    pub fn add_value(&mut self, log_odds: f32, target: f32) -> f32 {
        self.value += cross_entropy(log_odds, target);
        self.value_positions += 1;
        logistic(log_odds) - target
    }

    /// The same for the upside and the downside. A search beat the static value by `error`.
    pub fn add_uncertainty(&mut self, [upside, downside]: [f32; 2], error: f32) -> [f32; 2] {
        self.uncertainty_positions += 1;
        [(upside, error), (downside, -error)].map(|(output, error)| {
            let (log_odds, target) = (output + USUAL_ERROR, (error / FULL_ERROR).clamp(0.0, 1.0));
            self.uncertainty += cross_entropy(log_odds, target);
            logistic(log_odds) - target
        })
    }

    /// Takes in the choices' policies in log-odds, and turns each into the slope of their loss.
    pub fn add_policy(&mut self, choices: &mut [f32], best: usize) {
        let top = choices.iter().copied().fold(f32::MIN, f32::max);
        let lag = top - choices[best];
        choices.iter_mut().for_each(|choice| *choice = (*choice - top).exp());
        let total: f32 = choices.iter().sum();
        choices.iter_mut().for_each(|choice| *choice /= total);
        choices[best] -= 1.0;
        self.policy += f64::from(lag + total.ln());
        self.policy_positions += 1;
        self.policy_hits += usize::from(lag == 0.0);
    }
}

fn cross_entropy(log_odds: f32, target: f32) -> f64 {
    // In this form it stays exact where the chance is too near 1 for a float.
    let softplus = log_odds.max(0.0) + (-log_odds.abs()).exp().ln_1p();
    f64::from(softplus - target * log_odds)
}

pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

impl AddAssign for Losses {
    fn add_assign(&mut self, other: Losses) {
        self.value += other.value;
        self.value_positions += other.value_positions;
        self.uncertainty += other.uncertainty;
        self.uncertainty_positions += other.uncertainty_positions;
        self.policy += other.policy;
        self.policy_positions += other.policy_positions;
        self.policy_hits += other.policy_hits;
    }
}

impl std::fmt::Display for Losses {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let moves = self.policy_positions.max(1) as f64;
        let value = self.value / self.value_positions.max(1) as f64;
        let (policy, hits) = (self.policy / moves, 100.0 * self.policy_hits as f64 / moves);
        let uncertainty = self.uncertainty / self.uncertainty_positions.max(1) as f64;
        write!(f, "value loss {value:.4}, uncertainty loss {uncertainty:.4}, ")?;
        write!(f, "policy loss {policy:.4}, first choice right {hits:.1}%")
    }
}
