//! What is known of a position with no search.

/// The static value, and how far a search is likely to move it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Evaluation {
    /// The position's worth to the side to move.
    pub value: i32,
    /// How unsure that is.
    pub uncertainty: Uncertainty,
}

impl Evaluation {
    /// The side of its uncertainty that could carry the value across a bound.
    #[inline]
    pub fn doubt(self, bound: i32) -> i32 {
        if self.value >= bound { self.uncertainty.downside } else { self.uncertainty.upside }
    }
}

/// How much more than the static value a search is expected to find, and how much less.
///
/// Each is in steps from -8 to 7, of which about two double it. The default, 0, is that of an
/// ordinary position, and of any that has no network to judge it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Uncertainty {
    /// High where the side to move may have an attack.
    pub upside: i32,
    /// High where its opponent may have one.
    pub downside: i32,
}

impl Uncertainty {
    /// The bits that hold each.
    pub const BITS: u32 = 4;
    /// The steps for a 1 of the network's output, which is in log-odds.
    const STEPS_PER_OUTPUT: i32 = 3;

    /// From the network's outputs, in which 1 is `1 << bits`.
    #[inline(always)]
    pub(super) fn of_outputs(outputs: [i32; 2], bits: u32) -> Uncertainty {
        let limit = 1 << (Uncertainty::BITS - 1);
        let [upside, downside] = outputs.map(|output| {
            let steps = (output * Uncertainty::STEPS_PER_OUTPUT + (1 << (bits - 1))) >> bits;
            steps.clamp(-limit, limit - 1)
        });
        Uncertainty { upside, downside }
    }
}
