//! How wrong a value and a policy are.

use std::ops::AddAssign;

/// Cross-entropies, summed over positions.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    pub value: f64,
    pub value_positions: usize,
    pub policy: f64,
    pub policy_positions: usize,
    /// How often the policy's first choice was the move played.
    pub policy_hits: usize,
}

impl Losses {
    /// Takes in a value in log-odds, and gives the slope of its loss.
    pub fn add_value(&mut self, log_odds: f32, target: f32) -> f32 {
        // In this form it stays exact where the chance is too near 1 for a float.
        let softplus = log_odds.max(0.0) + (-log_odds.abs()).exp().ln_1p();
        self.value += f64::from(softplus - target * log_odds);
        self.value_positions += 1;
        logistic(log_odds) - target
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

pub fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

impl AddAssign for Losses {
    fn add_assign(&mut self, other: Losses) {
        self.value += other.value;
        self.value_positions += other.value_positions;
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
        write!(f, "value loss {value:.4}, policy loss {policy:.4}, first choice right {hits:.1}%")
    }
}
