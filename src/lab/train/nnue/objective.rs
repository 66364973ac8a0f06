//! How much each sample's losses count.

use crate::lab::train::losses::logistic;

/// A search that beats the static value by this much, in log-odds, is half a surprise, ...
const SURPRISE: f32 = 0.6;
/// ... and each step of this size multiplies the odds that it is one by e.
const SURPRISE_STEP: f32 = 0.25;
/// How many positions a whole surprise counts for.
const SURPRISE_WEIGHT: f32 = 2.5;

#[derive(clap::Args, Clone, Copy, Debug)]
pub struct Objective {
    /// How many times as much the value's loss counts as the policy's.
    #[arg(long, default_value_t = 16.0, value_parser = positive)]
    pub value_weight: f32,
    /// The same for the uncertainty's.
    #[arg(long, default_value_t = 2.0, value_parser = positive)]
    pub uncertainty_weight: f32,
    /// The share of the policy's loss, in percent, that counts only where the search found more
    /// than the static value. At 0 all positions count alike.
    #[arg(long, default_value_t = 95, value_parser = clap::value_parser!(u8).range(..=100))]
    pub optimism: u8,
}

impl Objective {
    /// The weight of a position's policy loss, from its search's score and its static value.
    ///
    /// Alpha-beta mostly asks the policy for a move that does better than the static value, since it
    /// prunes where that value is enough. So the policy should know those moves best.
    pub fn policy_weight(self, score: f32, value: f32) -> f32 {
        let optimism = f32::from(self.optimism) / 100.0;
        let surprise = logistic((score - value - SURPRISE) / SURPRISE_STEP);
        1.0 - optimism + optimism * SURPRISE_WEIGHT * surprise
    }
}

/// Reads a flag that takes a number above 0.
pub fn positive(text: &str) -> Result<f32, &'static str> {
    let number = text.parse().ok().filter(|number: &f32| number.is_finite() && *number > 0.0);
    number.ok_or("expected a number above 0")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn optimism_moves_the_weight_to_where_the_search_found_more() {
        // A mate for the mover, half a surprise, and a mate for the opponent.
        let weights = |optimism| {
            let objective = Objective { value_weight: 1.0, uncertainty_weight: 1.0, optimism };
            [150.0, SURPRISE, -150.0].map(|score| objective.policy_weight(score, 0.0))
        };
        assert_eq!(weights(0), [1.0; 3]);
        assert_eq!(weights(50), [1.75, 1.125, 0.5]);
        assert_eq!(weights(100), [2.5, 1.25, 0.0]);
    }
}
