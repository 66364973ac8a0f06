//! The weights that the engine plays with.
//!
//! They are made by `wuzi-lab` from the engine's own games: see `docs/lab.md`.

use std::sync::{Arc, OnceLock};

use super::Weights;
use super::pack::unpack;
use crate::game::Rule;

static PACKED: &[u8] = include_bytes!("builtin.bin");

impl Weights {
    /// The weights that the engine plays with.
    pub fn builtin(rule: Rule) -> Arc<Weights> {
        static WEIGHTS: [OnceLock<Arc<Weights>>; Rule::ALL.len()] = [const { OnceLock::new() }; _];
        Arc::clone(WEIGHTS[rule as usize].get_or_init(|| Arc::new(Weights::unpacked(rule))))
    }

    /// The first rule's trunk serves every rule that has the same.
    fn unpacked(rule: Rule) -> Weights {
        let mut weights =
            Weights::from_bytes(&unpack(PACKED, rule)).expect("the embedded weights are whole");
        if rule != Rule::ALL[0]
            && let Some(network) = &mut weights.network
            && let Some(first) = &Weights::builtin(Rule::ALL[0]).network
        {
            network.share_trunk(first);
        }
        weights
    }

    /// The FNV-1a hash of the built-in weights.
    pub fn builtin_hash() -> u64 {
        static HASH: OnceLock<u64> = OnceLock::new();
        *HASH.get_or_init(|| {
            PACKED.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| {
                (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_rules_have_one_trunk_in_memory() {
        let all = Vec::from_iter(Rule::ALL.iter().map(|&rule| Weights::builtin(rule)));
        let first_row = |weights: &Weights| &raw const weights.network.as_ref().unwrap()[0];
        assert!(all.iter().all(|weights| first_row(weights) == first_row(&all[0])));
    }
}
