//! Our own engine as a player, named on the command line as `self` or `self:name=value,...`.
//!
//! The rest of the lab reaches the search through this file.

use std::fmt;
use std::num::NonZeroU32;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::engine::{Engine, EngineOptions, Inline};
use crate::eval::Weights;
use crate::game::{Board, Point, Position, Rule};
use crate::jobs::Resources;
use crate::play::Limits;
use crate::search::{Leaves, Line, Params, neighborhood};

/// Enough table for a few moves' searches, and no more: it is emptied before every game.
const NODES_PER_TABLE_MB: u64 = 20_000;
const MAX_TABLE_MB: u64 = 128;
/// No margin is further from 0. That is far past any score, and a depth cannot wrap round.
const MAX_MARGIN: i32 = 100_000;

/// The built-in search with some of its params changed.
#[derive(Clone, Debug)]
pub struct EngineConfig {
    spec: String,
    params: Params,
    file: Option<WeightsFile>,
    /// Only a match plays below full strength.
    pub level: u8,
    /// On a clock, a move takes one part in this many of what remains, with no time management.
    pub clock_share: Option<NonZeroU32>,
}

#[derive(Clone, Debug)]
struct WeightsFile {
    weights: Arc<Weights>,
    /// Of its bytes, since a later release may write the same weights otherwise.
    checksum: u32,
}

impl EngineConfig {
    pub const NAME: &str = "self";

    /// A searcher with a table that suits searches of about this many nodes.
    pub fn searcher(&self, nodes: u64) -> Inline {
        Inline::with_resources(table_mb(nodes), self.resources())
    }

    /// The same on several threads.
    pub fn pool(&self, nodes: u64, threads: usize) -> Result<Engine> {
        let options = EngineOptions::sized(threads, table_mb(nodes));
        Ok(Engine::with_resources(&options, self.resources())?)
    }

    fn resources(&self) -> Resources {
        // Normal play is compiled for its params, and so is faster.
        let params = Some(self.params.clone()).filter(|params| *params != Params::default());
        let weights = self.file.as_ref().map(|file| Arc::clone(&file.weights));
        Resources { weights, params, ..Resources::default() }
    }

    /// The same engine with more of `name=value,...`.
    pub fn with_options(&self, options: &str) -> Result<EngineConfig> {
        let mut config = self.clone();
        for option in options.split(',').filter(|option| !option.trim().is_empty()) {
            let Some((name, value)) = option.split_once('=') else {
                bail!("{option:?} has no value: expected name=value");
            };
            config.set(name.trim(), value.trim())?;
        }
        Ok(config)
    }

    pub fn weights(&self, rule: Rule) -> Arc<Weights> {
        self.file.as_ref().map_or_else(|| Weights::builtin(rule), |file| Arc::clone(&file.weights))
    }

    pub fn margin(&self, name: &str) -> Option<i32> {
        self.params.clone().margin(name).copied()
    }

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        if name.eq_ignore_ascii_case("weights") {
            let (weights, checksum) = read_weights(value.as_ref())?;
            self.file = Some(WeightsFile { weights: Arc::new(weights), checksum });
            return Ok(());
        }
        if name.eq_ignore_ascii_case("level") {
            self.level = value.parse().unwrap_or(0);
            return Ok(Limits { level: self.level, ..Limits::default() }.check()?);
        }
        if name.eq_ignore_ascii_case("clock_share") {
            self.clock_share = Some(value.parse().context("clock_share takes a number from 1")?);
            return Ok(());
        }
        let number = value.parse().ok().filter(|it| (-MAX_MARGIN..=MAX_MARGIN).contains(it));
        let number = number.with_context(|| {
            format!("{name} takes a whole number from -{MAX_MARGIN} to {MAX_MARGIN}, not {value:?}")
        })?;
        Ok(self.params.set(&name.to_ascii_lowercase(), number)?)
    }
}

impl FromStr for EngineConfig {
    type Err = anyhow::Error;

    fn from_str(spec: &str) -> Result<EngineConfig> {
        let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
        if !name.trim().eq_ignore_ascii_case(EngineConfig::NAME) {
            bail!("expected self, or self:name=value,name=value");
        }
        let (spec, params) = (spec.trim().to_owned(), Params::default());
        EngineConfig { spec, params, file: None, level: Limits::MAX_LEVEL, clock_share: None }
            .with_options(options)
    }
}

impl fmt::Display for EngineConfig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spec)?;
        // So that a run is not resumed with other weights under the same file name.
        match &self.file {
            Some(file) => write!(f, " ({:08x})", file.checksum),
            None => Ok(()),
        }
    }
}

/// A searcher of normal play but for its weights.
pub fn searcher(weights: &Arc<Weights>, nodes: u64) -> Inline {
    let resources = Resources { weights: Some(Arc::clone(weights)), ..Resources::default() };
    Inline::with_resources(table_mb(nodes), resources)
}

/// The same, with the leaves of its searches.
pub fn searcher_with_leaves(weights: &Arc<Weights>, nodes: u64) -> (Inline, Arc<Leaves>) {
    let (weights, leaves) = (Some(Arc::clone(weights)), Arc::default());
    let resources =
        Resources { weights, leaves: Some(Arc::clone(&leaves)), ..Resources::default() };
    (Inline::with_resources(table_mb(nodes), resources), leaves)
}

fn table_mb(nodes: u64) -> usize {
    nodes.div_ceil(NODES_PER_TABLE_MB).clamp(1, MAX_TABLE_MB) as usize
}

/// With their file's checksum.
fn read_weights(path: &Path) -> Result<(Weights, u32)> {
    let read = || {
        let bytes = std::fs::read(path)?;
        anyhow::Ok((Weights::from_bytes(&bytes)?, crc32fast::hash(&bytes)))
    };
    read().map_err(|cause| anyhow!("cannot read weights from {}: {cause}", path.display()))
}

/// Refuses tables alone.
pub fn read_network(path: &Path) -> Result<Weights> {
    let (weights, _) = read_weights(path)?;
    ensure!(weights.network.is_some(), "{} has tables alone, and no network", path.display());
    Ok(weights)
}

/// For the commands that have no use for a level.
pub fn at_full_strength(spec: &str) -> Result<EngineConfig> {
    let config: EngineConfig = spec.parse()?;
    ensure!(config.level == Limits::MAX_LEVEL, "only a match takes a level");
    Ok(config)
}

/// The best line of a game that is not over.
pub fn best_line(searcher: &Inline, position: &Position, limits: &Limits) -> Result<Line> {
    let lines = searcher.analyze(position, limits)?.lines;
    lines.into_iter().next().context("the search gave no move")
}

/// The legal moves that a search would rank: the defences to a threat, or else those near a stone.
pub fn candidates(board: &Board) -> impl Iterator<Item = Point> {
    let points =
        board.defence().map_or_else(|| neighborhood().of_stones(board), |defence| defence.points);
    points.into_iter().filter(|&point| board.is_legal(point))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn older_weights_keep_the_checksum_that_their_logs_have() {
        let shape = [32_u16, 4, 7_897, 210].map(u16::to_le_bytes);
        let zeros = vec![0; 2 * 65_536 + 64 * (7_897 + 2 * 210)];
        let bytes = [b"WUZIWGTS\x03", shape.as_flattened(), &zeros].concat();
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &bytes).unwrap();
        let spec = format!("self:weights={}", file.path().display());
        let name = spec.parse::<EngineConfig>().unwrap().to_string();
        assert_eq!(name, format!("{spec} ({:08x})", crc32fast::hash(&bytes)));
    }
}
