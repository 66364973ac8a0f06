//! The weights that the engine plays with.
//!
//! They are made by `wuzi-lab` from the engine's own games: see `docs/lab.md`.

use std::sync::{Arc, OnceLock};

use super::Weights;
use crate::game::Rule;

impl Weights {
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
}

fn embedded(rule: Rule) -> &'static [u8] {
    match rule {
        Rule::Freestyle => include_bytes!("freestyle.bin"),
        Rule::Standard => include_bytes!("standard.bin"),
        Rule::Renju => include_bytes!("renju.bin"),
        Rule::Caro => include_bytes!("caro.bin"),
        Rule::Omok => include_bytes!("omok.bin"),
        Rule::CaroOverline => include_bytes!("caro_overline.bin"),
    }
}
