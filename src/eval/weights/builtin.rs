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
        let read =
            || Weights::from_bytes(&unpack(PACKED, rule)).expect("the embedded weights are whole");
        Arc::clone(WEIGHTS[rule as usize].get_or_init(|| Arc::new(read())))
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
