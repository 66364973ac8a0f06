//! A rule's weights, and the file that holds them.
//!
//! The built-in ones are fitted by `wuzi-lab fit` on the engine's own games: see `docs/lab.md`.

use std::ops::Index;
use std::sync::{Arc, OnceLock};

use super::features::{MoveFeatures, Slot};
use crate::game::{Point, Rule};

const MAGIC: &[u8] = b"WUZIWGTS";
const VERSION: u8 = 1;

/// The weights of one rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights(Box<[i16; Weights::LEN]>);

/// Why some bytes are not weights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// They do not start as weights do.
    #[error("it is not a file of wuzi's weights")]
    Foreign,
    /// They are of another format.
    #[error("it has format {0}, and this program reads {VERSION}")]
    Version(u8),
    /// There are too few or too many.
    #[error("it is cut off, or has bytes past its end")]
    Length,
}

impl Weights {
    /// One for every [`Slot`], so that no index needs a check.
    pub const LEN: usize = 1 << Slot::BITS;
    /// Value weights are summed over hundreds of points, so they carry this many fractional bits.
    pub const FRACTION_BITS: u32 = 3;
    /// The static value at which a win is e times as likely as a loss, with no search.
    pub const VALUE_STEP: i32 = 200;
    /// The policy that makes a move e times as likely to be best.
    pub const POLICY_STEP: i32 = 64;

    /// The weights that the engine plays with.
    pub fn builtin(rule: Rule) -> Arc<Weights> {
        static WEIGHTS: [OnceLock<Arc<Weights>>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        let read = || Weights::from_bytes(embedded(rule)).expect("the embedded weights are whole");
        Arc::clone(WEIGHTS[rule as usize].get_or_init(|| Arc::new(read())))
    }

    /// The FNV-1a hash of all the built-in weights' files.
    pub fn builtin_hash() -> u64 {
        static HASH: OnceLock<u64> = OnceLock::new();
        *HASH.get_or_init(|| {
            let bytes = Rule::ALL.iter().flat_map(|&rule| embedded(rule));
            bytes.fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
                (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
            })
        })
    }

    /// Takes each weight from a function of its slot.
    pub fn from_fn(weight: impl FnMut(Slot) -> i16) -> Weights {
        let weights: Box<[i16]> = (0..=Slot::MAX).map(weight).collect();
        Weights(weights.try_into().expect("one weight for each slot"))
    }

    /// Reads what [`Weights::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Weights, WeightsError> {
        let body = match bytes.strip_prefix(MAGIC).ok_or(WeightsError::Foreign)? {
            [VERSION, body @ ..] if body.len() == 2 * Weights::LEN => body.as_chunks().0,
            [] | [VERSION, ..] => return Err(WeightsError::Length),
            [version, ..] => return Err(WeightsError::Version(*version)),
        };
        Ok(Weights::from_fn(|slot| i16::from_le_bytes(body[usize::from(slot)])))
    }

    /// A magic word, a version byte, then every weight in little-endian order.
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = self.0.iter().flat_map(|weight| weight.to_le_bytes());
        MAGIC.iter().copied().chain([VERSION]).chain(body).collect()
    }

    /// How promising a move is. Only the differences within one position have meaning.
    #[inline]
    pub fn policy(&self, features: &MoveFeatures, point: Point) -> i32 {
        features.of(point).iter().map(|&slot| i32::from(self[slot])).sum()
    }
}

impl Index<Slot> for Weights {
    type Output = i16;

    #[inline]
    fn index(&self, slot: Slot) -> &i16 {
        &self.0[usize::from(slot)]
    }
}

fn embedded(rule: Rule) -> &'static [u8] {
    match rule {
        Rule::Freestyle => include_bytes!("weights/freestyle.bin"),
        Rule::Standard => include_bytes!("weights/standard.bin"),
        Rule::Renju => include_bytes!("weights/renju.bin"),
        Rule::Caro => include_bytes!("weights/caro.bin"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_are_read_back_and_other_bytes_refused() {
        let weights = Weights::from_fn(|slot| slot.wrapping_mul(12_345) as i16);
        let mut bytes = weights.to_bytes();
        assert_eq!(Weights::from_bytes(&bytes), Ok(weights));
        assert_eq!(Weights::from_bytes(&bytes[..1000]), Err(WeightsError::Length));
        assert_eq!(Weights::from_bytes(b"h8 i9"), Err(WeightsError::Foreign));
        bytes[MAGIC.len()] = 9;
        assert_eq!(Weights::from_bytes(&bytes), Err(WeightsError::Version(9)));
    }
}
