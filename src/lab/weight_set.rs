//! The weights of all rules, and the folder that has a file for each.

use std::fs;
use std::ops::Index;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::engine::read_network;
use super::journal::write_whole;
use crate::eval::Weights;
use crate::game::Rule;

/// Every rule has a network, and all have one trunk.
#[derive(Clone)]
pub struct WeightSet(Vec<Arc<Weights>>);

impl WeightSet {
    pub fn new(mut of_rule: impl FnMut(Rule) -> Result<Weights>) -> Result<WeightSet> {
        let mut all: Vec<Arc<Weights>> = Vec::new();
        for &rule in Rule::ALL {
            let mut weights = of_rule(rule)?;
            let network = weights.network.as_mut().context("there is no network")?;
            if let Some(first) = all.first().and_then(|first| first.network.as_ref()) {
                let other = Rule::ALL[0];
                ensure!(network.has_trunk_of(first), "{rule}'s trunk is not that of {other}");
                network.share_trunk(first);
            }
            all.push(Arc::new(weights));
        }
        Ok(WeightSet(all))
    }

    pub fn builtin() -> Result<WeightSet> {
        let builtin = WeightSet::new(|rule| Ok(Weights::clone(&Weights::builtin(rule))));
        builtin.context("the built-in weights were not trained together")
    }

    pub fn read(folder: &Path) -> Result<WeightSet> {
        let read = WeightSet::new(|rule| read_network(&file_of(folder, rule)));
        read.with_context(|| format!("{} is no folder of every rule's weights", folder.display()))
    }

    /// Whether [`WeightSet::write`] has finished there.
    pub fn is_in(folder: &Path) -> bool {
        Rule::ALL.iter().all(|&rule| file_of(folder, rule).exists())
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        fs::create_dir_all(folder)
            .with_context(|| format!("cannot create {}", folder.display()))?;
        let write = |&rule| write_whole(&file_of(folder, rule), &self[rule].to_bytes());
        Rule::ALL.iter().try_for_each(write)
    }

    pub fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        self.0.iter().for_each(|weights| hasher.update(&weights.to_bytes()));
        hasher.finalize()
    }
}

impl Index<Rule> for WeightSet {
    type Output = Arc<Weights>;

    fn index(&self, rule: Rule) -> &Arc<Weights> {
        &self.0[rule as usize]
    }
}

pub fn file_of(folder: &Path, rule: Rule) -> PathBuf {
    folder.join(format!("{rule}.bin"))
}
