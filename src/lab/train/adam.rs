//! Adam, which sizes each parameter's step by its slopes so far.

const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.99;
/// Gradients far below this make small steps, so one sighting of a rare pattern is no leap.
const EPSILON: f32 = 3e-5;

pub struct Adam {
    /// By parameter, running means of the slope and of its square.
    moments: Vec<[f32; 2]>,
    steps: i32,
}

impl Adam {
    pub fn new(parameters: usize) -> Adam {
        Adam { moments: vec![[0.0; 2]; parameters], steps: 0 }
    }

    /// How many it has made.
    pub fn steps(&self) -> i32 {
        self.steps
    }

    /// Turns each slope into its step, for a learning rate of 1.
    pub fn normalize(&mut self, slopes: &mut [f32]) {
        self.steps += 1;
        let [mean_seen, square_seen] = [BETA_1, BETA_2].map(|beta| 1.0 - beta.powi(self.steps));
        for (slope, [mean, square]) in slopes.iter_mut().zip(&mut self.moments) {
            *mean += (1.0 - BETA_1) * (*slope - *mean);
            *square += (1.0 - BETA_2) * (*slope * *slope - *square);
            *slope = (*mean / mean_seen) / ((*square / square_seen).sqrt() + EPSILON);
        }
    }
}
