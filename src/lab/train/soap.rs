//! The SOAP optimiser (Vyas et al., 2024): Adam along the principal axes of each matrix's gradient.
//!
//! A layer's inputs mostly rise and fall together. Plain Adam spends its steps on that one
//! direction, and hardly learns what tells them apart.

use nalgebra::DMatrix;

use super::adam::Adam;

/// The share of a new gradient in the running covariances.
const FRESH: f32 = 0.01;
/// The steps between two updates of the axes, which are dear.
const STEPS_PER_TURN: i32 = 20;
/// What each direction counts for at least, of the whole variance, so that idle axes stay put.
const FLOOR: f32 = 1e-5;

/// Parameters that form a matrix.
pub struct Matrix {
    /// Row by row.
    pub places: Vec<usize>,
    pub columns: usize,
}

impl Matrix {
    fn rows(&self) -> usize {
        self.places.len() / self.columns
    }

    fn read(&self, numbers: &[f32]) -> DMatrix<f32> {
        let numbers = self.places.iter().map(|&place| numbers[place]);
        DMatrix::from_row_iterator(self.rows(), self.columns, numbers)
    }

    fn write(&self, numbers: &mut [f32], matrix: &DMatrix<f32>) {
        self.places.iter().zip(&matrix.transpose()).for_each(|(&place, &it)| numbers[place] = it);
    }
}

/// The principal axes of some vectors.
struct Axes {
    covariance: DMatrix<f32>,
    /// One in each column.
    basis: DMatrix<f32>,
}

impl Axes {
    fn new(size: usize) -> Axes {
        Axes { covariance: DMatrix::zeros(size, size), basis: DMatrix::identity(size, size) }
    }

    /// Takes in the columns.
    fn add(&mut self, vectors: &DMatrix<f32>) {
        self.covariance.gemm(FRESH, vectors, &vectors.transpose(), 1.0 - FRESH);
    }

    /// One round of orthogonal iteration. It keeps the axes' order and signs, and so Adam's moments.
    fn turn(&mut self) {
        let variance = self.covariance.trace().max(f32::MIN_POSITIVE);
        self.basis = (&self.covariance * &self.basis / variance + &self.basis * FLOOR).qr().q();
    }
}

pub struct Soap {
    pub parameters: Vec<f32>,
    adam: Adam,
    /// Each with the axes of its gradient's columns, and of its rows.
    matrices: Vec<(Matrix, Axes, Axes)>,
}

impl Soap {
    /// A parameter that is in no matrix gets plain Adam.
    pub fn new(parameters: Vec<f32>, matrices: Vec<Matrix>) -> Soap {
        let with_axes = |matrix: Matrix| {
            let (left, right) = (Axes::new(matrix.rows()), Axes::new(matrix.columns));
            (matrix, left, right)
        };
        let matrices = matrices.into_iter().map(with_axes).collect();
        Soap { adam: Adam::new(parameters.len()), parameters, matrices }
    }

    /// One step down `slopes` plus `decay` times the parameters. That decides what the data does not.
    pub fn step(&mut self, mut slopes: Vec<f32>, rate: f32, decay: f32) {
        slopes.iter_mut().zip(&self.parameters).for_each(|(slope, it)| *slope += decay * it);
        for (matrix, left, right) in &mut self.matrices {
            let gradient = matrix.read(&slopes);
            left.add(&gradient);
            right.add(&gradient.transpose());
            if self.adam.steps() < STEPS_PER_TURN || self.adam.steps() % STEPS_PER_TURN == 0 {
                left.turn();
                right.turn();
            }
            matrix.write(&mut slopes, &(left.basis.transpose() * gradient * &right.basis));
        }
        self.adam.normalize(&mut slopes);
        for (matrix, left, right) in &self.matrices {
            let step = &left.basis * matrix.read(&slopes) * right.basis.transpose();
            matrix.write(&mut slopes, &step);
        }
        self.parameters.iter_mut().zip(slopes).for_each(|(it, step)| *it -= rate * step);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_least_of_a_loss_and_its_decay() {
        let mut soap = Soap::new(vec![0.0], Vec::new());
        for _ in 0..2000 {
            soap.step(vec![soap.parameters[0] - 3.0], 0.01, 0.5);
        }
        assert!((soap.parameters[0] - 2.0).abs() < 0.02);
    }

    #[test]
    fn it_tells_apart_inputs_that_go_together_where_adam_cannot() {
        const TRUTH: [f32; 3] = [1.0, -1.5, 0.5];
        let error = |matrices| {
            let (mut soap, mut rng) =
                (Soap::new(vec![0.0; 3], matrices), fastrand::Rng::with_seed(1));
            for _ in 0..1000 {
                let (shared, noise) = (rng.f32(), 0.05 * (rng.f32() - 0.5));
                let inputs = TRUTH.map(|_| shared + 0.05 * (rng.f32() - 0.5));
                let miss: f32 =
                    (0..3).map(|it| (soap.parameters[it] - TRUTH[it]) * inputs[it]).sum();
                soap.step(inputs.map(|input| (miss + noise) * input).to_vec(), 0.01, 0.0);
            }
            (0..3).map(|it| (soap.parameters[it] - TRUTH[it]).abs()).fold(0.0, f32::max)
        };
        let [plain, turned] =
            [Vec::new(), vec![Matrix { places: vec![0, 1, 2], columns: 3 }]].map(error);
        assert!(plain > 1.0 && turned < 0.3, "{plain} and {turned}");
    }
}
