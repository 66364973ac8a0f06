//! Backpropagation through the tables: the losses of their value and policy, and the gradient.

use super::factors::place;
use crate::eval::linear::features::{self, MoveFeatures, Role, Slot};
use crate::eval::threats::threats_held;
use crate::game::Board;
use crate::lab::train::sample::Sample;

/// The tables of all rules in log-odds, and their gradient.
pub struct Linear<'a> {
    weights: &'a [f32],
    pub gradient: Vec<f32>,
}

impl<'a> Linear<'a> {
    pub fn new(weights: &'a [f32]) -> Self {
        Linear { weights, gradient: vec![0.0; weights.len()] }
    }

    pub fn value(&self, board: &Board) -> f32 {
        value_slots(board).map(|slot| self.weights[place(board.rule(), slot)]).sum()
    }

    pub fn back_from_value(&mut self, board: &Board, slope: f32) {
        value_slots(board).for_each(|slot| self.gradient[place(board.rule(), slot)] += slope);
    }

    /// Of the sample's choices.
    pub fn policies(&self, sample: &Sample) -> Vec<f32> {
        let sum = |places: [usize; 4]| places.iter().map(|&place| self.weights[place]).sum();
        policy_places(sample).map(sum).collect()
    }

    pub fn back_from_policies(&mut self, sample: &Sample, slopes: &[f32]) {
        for (places, slope) in policy_places(sample).zip(slopes) {
            places.into_iter().for_each(|place| self.gradient[place] += slope);
        }
    }
}

/// For each choice, the weights that its policy is the sum of.
fn policy_places(sample: &Sample) -> impl Iterator<Item = [usize; 4]> {
    let (rule, features) =
        (sample.board.rule(), MoveFeatures::new(sample.board, sample.last_moves));
    sample.choices.iter().map(move |&point| features.of(point).map(|slot| place(rule, slot)))
}

/// The weights that a board's value is the sum of.
fn value_slots(board: &Board) -> impl Iterator<Item = Slot> {
    let us = board.to_move();
    let slot = move |point, color, role| {
        features::pattern_value(color, board.pattern(point, color).index(), role)
    };
    let patterns = board
        .empty_points()
        .into_iter()
        .flat_map(move |point| [slot(point, us, Role::Moving), slot(point, !us, Role::Waiting)]);
    patterns.chain([features::threat_value(us, threats_held(board))])
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::bench::positions;
    use crate::eval::Weights;
    use crate::eval::linear::{TableSum, Tables};
    use crate::lab::train::linear::factors::WEIGHTS;
    use crate::lab::train::losses::Losses;
    use crate::lab::train::sample::LabelledGame;
    use crate::lab::train::sample::tests::labelled_game;

    /// The losses of the tables alone, summed over these games, and their gradient by weight.
    pub fn backpropagate<'a>(
        weights: &[f32],
        games: impl IntoIterator<Item = &'a LabelledGame>,
    ) -> (Losses, Vec<f32>) {
        let (mut losses, mut tables) = (Losses::default(), Linear::new(weights));
        let mut add = |sample: &Sample| {
            if let Some(target) = sample.target {
                let slope = losses.add_value(tables.value(sample.board), target);
                tables.back_from_value(sample.board, slope);
            }
            if let Some(best) = sample.best {
                let mut policies = tables.policies(sample);
                losses.add_policy(&mut policies, best);
                tables.back_from_policies(sample, &policies);
            }
        };
        games.into_iter().for_each(|game| game.visit(|_| true, &mut add));
        (losses, tables.gradient)
    }

    #[test]
    fn what_is_fitted_is_what_the_engine_adds_up() {
        for position in positions() {
            let (board, weights) = (position.board(), Weights::builtin(position.rule()));
            let sum: i32 = value_slots(&board).map(|slot| i32::from(weights.tables[slot])).sum();
            assert_eq!(
                TableSum::new(&weights.tables, &board).value(&board),
                sum >> Tables::FRACTION_BITS
            );
        }
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_losses() {
        let (game, mut rng) = (labelled_game(&[]), fastrand::Rng::with_seed(1));
        let weights: Vec<f32> = (0..WEIGHTS).map(|_| (rng.f32() - 0.5) / 100.0).collect();
        let gradient = backpropagate(&weights, [&game]).1;
        let touched = (0..WEIGHTS).filter(|&place| gradient[place].abs() > 0.1);
        assert!(touched.clone().count() > 100);
        for place in touched.step_by(20) {
            let [above, below] = [0.001, -0.001].map(|step| {
                let mut weights = weights.clone();
                weights[place] += step;
                let (losses, _) = backpropagate(&weights, [&game]);
                losses.value + losses.policy
            });
            let slope = ((above - below) / 0.002) as f32;
            assert!((slope / gradient[place] - 1.0).abs() < 0.05, "{slope} at {place}");
        }
    }
}
