//! A dense layer's weights, in the order in which vectors read them.

use super::row::{CHANNELS, Row};

/// A weight of 1 is `1 << WEIGHT_BITS`.
pub const WEIGHT_BITS: u32 = 10;
/// The outputs whose sums fill 128 bits.
const GROUP: usize = 4;

/// For each pair of inputs, their weights side by side for every output. So the outputs' sums grow
/// in their own lanes, and nothing is added across a vector.
///
/// A pair's two rows take groups of outputs in turn, as the instructions that narrow two vectors do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrix(pub [[Row; 2]; CHANNELS / 2]);

impl Matrix {
    /// From a row over the inputs for each output.
    pub fn new(rows: &[Row; CHANNELS]) -> Matrix {
        let mut matrix = Matrix([[Row::ZERO; _]; _]);
        for (output, row) in rows.iter().enumerate() {
            let (side, lane) = place(output);
            for (pair, weights) in matrix.0.iter_mut().zip(row.0.as_chunks::<2>().0) {
                pair[side].0[lane..][..2].copy_from_slice(weights);
            }
        }
        matrix
    }

    #[inline]
    pub fn weight(&self, output: usize, input: usize) -> i16 {
        let (side, lane) = place(output);
        self.0[input / 2][side].0[lane + input % 2]
    }

    /// Each two of these inputs as one number, with their weights.
    #[inline(always)]
    #[allow(dead_code, reason = "only the vector back ends use it, and some builds have none")]
    pub fn pairs<'a>(&'a self, inputs: &'a Row) -> impl Iterator<Item = (i32, &'a [Row; 2])> {
        // A pair is spread from memory for nothing. Out of a register it would take two shuffles.
        let pairs: &[i32; CHANNELS / 2] = bytemuck::cast_ref(std::hint::black_box(inputs));
        pairs.iter().copied().zip(&self.0)
    }
}

/// Which of a pair's rows has an output's weights, and where.
#[inline]
fn place(output: usize) -> (usize, usize) {
    let (group, within) = (output / GROUP, output % GROUP);
    (group % 2, 2 * (group / 2 * GROUP + within))
}
