//! The Adam optimiser, with weight decay, which decides what the data does not.

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.99;
/// Gradients far below this make small steps, so one sighting of a rare pattern is no leap.
const EPSILON: f32 = 3e-5;

pub struct Adam {
    pub parameters: Vec<f32>,
    /// By parameter, running means of the gradient and of its square.
    moments: Vec<[f32; 2]>,
    steps: i32,
}

impl Adam {
    pub fn new(parameters: Vec<f32>) -> Adam {
        Adam { moments: vec![[0.0; 2]; parameters.len()], parameters, steps: 0 }
    }

    /// One step down `gradient` plus `decay` times the parameters.
    pub fn step(&mut self, gradient: &[f32], rate: f32, decay: f32) {
        self.steps += 1;
        let [mean_seen, square_seen] = [BETA_1, BETA_2].map(|beta| 1.0 - beta.powi(self.steps));
        for ((parameter, [mean, square]), slope) in
            self.parameters.iter_mut().zip(&mut self.moments).zip(gradient)
        {
            let slope = slope + decay * *parameter;
            *mean += (1.0 - BETA_1) * (slope - *mean);
            *square += (1.0 - BETA_2) * (slope * slope - *square);
            *parameter -= rate * (*mean / mean_seen) / ((*square / square_seen).sqrt() + EPSILON);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_least_of_a_loss_and_its_decay() {
        let mut adam = Adam::new(vec![0.0]);
        for _ in 0..2000 {
            adam.step(&[adam.parameters[0] - 3.0], 0.01, 0.5);
        }
        assert!((adam.parameters[0] - 2.0).abs() < 0.02);
    }
}
