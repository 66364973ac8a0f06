//! Which row of the network is which. The trunk's rows come first, then Black's head and White's.

use super::simd::{CHANNELS, WEIGHT_BITS};
use crate::game::Color;

/// The number of rows.
pub const ROWS: usize = trunk::ROWS + 2 * head::ROWS;

/// The layers that follow the board, whoever is to move. The first rows are the windows'.
pub mod trunk {
    use crate::eval::nnue::features::WINDOW_ROWS;

    /// Black's shape in a window, with White's.
    pub const SHAPE_PAIRS: usize = 256;

    /// What is added to each point's four rows before they are clipped.
    pub const POINT_BIAS: usize = WINDOW_ROWS;
    /// What is added to each line's sum before it is clipped.
    pub const LINE_BIAS: usize = POINT_BIAS + 1;
    /// What is added to each region's scaled sum before it is clipped.
    pub const REGION_BIAS: usize = LINE_BIAS + 1;
    /// What each region's sum is scaled by.
    pub const REGION_GATE: usize = REGION_BIAS + 1;
    /// By a point's shapes along a line, how much of its channels the line gets, ...
    pub const INPUT_GATES: usize = REGION_GATE + 1;
    /// ... how much of the line's channels its policy gets, ...
    pub const POLICY_GATES: usize = INPUT_GATES + SHAPE_PAIRS;
    /// ... and how much of them it gets as a threat point, ...
    pub const THREAT_GATES: usize = POLICY_GATES + SHAPE_PAIRS;
    /// ... beside this much of its own.
    pub const OWN_GATE: usize = THREAT_GATES + SHAPE_PAIRS;
    /// The number of rows.
    pub const ROWS: usize = OWN_GATE + 1;
}

/// The layers that read the trunk for one side as the one to move, counted from their first row.
///
/// A dense layer has a row over its input for each channel of its output.
pub mod head {
    use super::CHANNELS;
    use crate::eval::threats::THREAT_BITS;
    use crate::game::Threat;

    /// The sums over the points, the lines and the regions, and the maxima over the last two.
    pub const TRUNK_POOLS: usize = 5;
    /// Those, and the sum and the maximum over the threat points.
    pub const POOLS: usize = TRUNK_POOLS + 2;
    /// The side to move, and its opponent.
    pub const ROLES: usize = 2;
    /// The first, which reads the pools, and the second.
    pub const HIDDEN_LAYERS: usize = 2;
    /// The value, the upside and the downside.
    pub const OUTPUTS: usize = 3;
    /// What each output reads: the pools, the hidden layers, and a constant row for its bias.
    pub const OUTPUT_INPUTS: usize = POOLS + HIDDEN_LAYERS + 1;
    /// One for a point's own channels, and one for those of its lines.
    pub const QUERIES: usize = 2;

    /// For each pool, a dense layer. Their sum is the hidden layer.
    pub const HIDDEN: usize = 0;
    /// The second hidden layer, a dense one over the first.
    pub const SECOND: usize = HIDDEN + POOLS * CHANNELS;
    /// For each query, a dense layer over the first hidden one.
    pub const QUERY: usize = SECOND + CHANNELS;
    /// For each role, the dense layer over its threat points. It is the last of the dense ones.
    pub const THREAT: usize = QUERY + QUERIES * CHANNELS;
    /// For each output, a row over each of its inputs.
    pub const OUTPUT: usize = THREAT + ROLES * CHANNELS;
    /// What is added to each query.
    pub const QUERY_BIASES: usize = OUTPUT + OUTPUTS * OUTPUT_INPUTS;
    /// What is added to the second hidden layer.
    pub const SECOND_BIAS: usize = QUERY_BIASES + QUERIES;
    /// What is added to the first, ...
    pub const HIDDEN_BIAS: usize = SECOND_BIAS + 1;
    /// ... and for each of the threats held.
    pub const THREAT_BIASES: usize = HIDDEN_BIAS + 1;
    /// What is added to a threat point, by each role and its threat there.
    pub const POINT_BIASES: usize = THREAT_BIASES + THREAT_BITS;
    /// The number of rows.
    pub const ROWS: usize = POINT_BIASES + ROLES * Threat::ALL.len();
}

/// The first row of the head of this side.
pub const fn head_of(to_move: Color) -> usize {
    trunk::ROWS + to_move as usize * head::ROWS
}

/// What a row's numbers are, which decides their fixed-point unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// They are added to activations.
    Activation,
    /// They go into dot products.
    Weight,
    /// They scale activations, and lie between -1 and 1.
    Gate,
}

impl Unit {
    /// The unit of a row. Heads may follow each other in any number.
    pub fn of(row: usize) -> Unit {
        match row.checked_sub(trunk::ROWS) {
            None if row >= trunk::REGION_GATE => Unit::Gate,
            Some(row) if row % head::ROWS < head::QUERY_BIASES => Unit::Weight,
            _ => Unit::Activation,
        }
    }

    /// 1 is stored as `1 << bits`.
    pub const fn bits(self) -> u32 {
        match self {
            Unit::Activation => 9,
            Unit::Weight => WEIGHT_BITS,
            Unit::Gate => 15,
        }
    }
}
