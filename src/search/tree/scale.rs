//! Scales a value by a power of 2, in integers.

use crate::score::Value;

/// Exponents of 2 are in this many parts, ...
const DOUBLING: i32 = 64;
/// ... and are no further from 0 than this many whole ones.
const MAX_DOUBLINGS: i32 = 4;

/// Straight lines between the whole powers: near enough, and the same on every machine.
#[inline]
pub fn times_power_of_2(value: Value, exponent: i32) -> Value {
    let limit = MAX_DOUBLINGS * DOUBLING;
    let raised = exponent.clamp(-limit, limit) + limit;
    value * ((DOUBLING + raised % DOUBLING) << (raised / DOUBLING)) / (DOUBLING << MAX_DOUBLINGS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::score::INFINITE;

    #[test]
    fn a_power_of_2_is_near_the_true_one_and_has_its_limits() {
        for exponent in -400..=400 {
            let power = (f64::from(exponent) / 64.0).clamp(-4.0, 4.0).exp2();
            for value in [-2 * INFINITE, 1000] {
                let ratio =
                    f64::from(times_power_of_2(value, exponent)) / (f64::from(value) * power);
                assert!((0.98..1.07).contains(&ratio), "{value} at {exponent}: {ratio}");
            }
        }
    }
}
