//! Weights as sums of shared parameters, so that a rare feature still gets a sane weight.

use std::collections::HashMap;
use std::hash::Hash;

/// The linear map from the parameters to the weights. Both come in runs of `WIDTH`.
pub struct Factoriser<Factor, const WIDTH: usize> {
    terms: Vec<Term>,
    /// The number of each factor's run of parameters.
    pub runs: HashMap<Factor, u32>,
}

/// The share that a run of parameters has in a run of weights.
struct Term {
    weights: u32,
    parameters: u32,
    share: f32,
}

impl<Factor: Eq + Hash, const WIDTH: usize> Factoriser<Factor, WIDTH> {
    pub fn new() -> Self {
        Factoriser { terms: Vec::new(), runs: HashMap::new() }
    }

    /// Gives a factor a share in the run of weights with this number.
    pub fn add(&mut self, weights: usize, factor: Factor, share: f32) {
        let next = self.runs.len() as u32;
        let parameters = *self.runs.entry(factor).or_insert(next);
        self.terms.push(Term { weights: weights as u32, parameters, share });
    }

    /// A 0 for each parameter.
    pub fn zeros(&self) -> Vec<f32> {
        vec![0.0; self.runs.len() * WIDTH]
    }

    /// Adds to each weight its parameters' shares.
    pub fn expand(&self, weights: &mut [f32], parameters: &[f32]) {
        for term in &self.terms {
            Self::add_run(weights, term.weights, term.share, parameters, term.parameters);
        }
    }

    /// Works the parameters' gradient out from the weights', times `scale`.
    pub fn collect(&self, by_weight: &[f32], scale: f32) -> Vec<f32> {
        let mut sums = self.zeros();
        for term in &self.terms {
            Self::add_run(&mut sums, term.parameters, scale * term.share, by_weight, term.weights);
        }
        sums
    }

    #[inline(always)]
    fn add_run(sums: &mut [f32], to: u32, share: f32, values: &[f32], from: u32) {
        let values = values.as_chunks::<WIDTH>().0[from as usize];
        for (sum, value) in sums.as_chunks_mut::<WIDTH>().0[to as usize].iter_mut().zip(values) {
            *sum += share * value;
        }
    }
}
