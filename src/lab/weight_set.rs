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

/// Every rule has a network.
#[derive(Clone)]
pub struct WeightSet(Vec<Arc<Weights>>);

impl WeightSet {
    pub fn new(mut of_rule: impl FnMut(Rule) -> Result<Weights>) -> Result<WeightSet> {
        let mut all: Vec<Arc<Weights>> = Vec::new();
        for &rule in Rule::ALL {
            let mut weights = of_rule(rule)?;
            let first = all.first().and_then(|first| first.network.as_ref());
            if let Some((network, first)) = weights.network.as_mut().zip(first) {
                network.share_trunk(first);
            }
            all.push(Arc::new(weights));
        }
        Ok(WeightSet(all))
    }

    pub fn builtin() -> WeightSet {
        WeightSet(Rule::ALL.iter().map(|&rule| Weights::builtin(rule)).collect())
    }

    /// Only such weights can be trained together.
    pub fn check_for_one_trunk(&self) -> Result<()> {
        let first = Rule::ALL[0];
        for &rule in Rule::ALL {
            let networks = self[rule].network.as_ref().zip(self[first].network.as_ref());
            let is_shared = networks.is_some_and(|(own, first)| own.has_trunk_of(first));
            ensure!(
                is_shared,
                "{rule}'s trunk is not that of {first}, and training needs one for all"
            );
        }
        Ok(())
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
