//! Our own engine as a player, named on the command line as `self` or `self:name=value,...`.

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::eval::Weights;
use crate::game::{Position, Rule};
use crate::search::{Limits, Line, Searcher, Settings};

/// Enough table for a few moves' searches, and no more: it is emptied before every game.
const NODES_PER_TABLE_MB: u64 = 20_000;
const MAX_TABLE_MB: u64 = 128;

/// The built-in search with some of its settings changed.
#[derive(Clone, Debug)]
pub struct Own {
    spec: String,
    settings: Settings,
    weights: Option<Arc<Weights>>,
    /// Only a match plays below full strength.
    pub level: u8,
}

impl Own {
    pub const NAME: &str = "self";

    /// A searcher with a table that suits searches of about this many nodes.
    pub fn searcher(&self, nodes: u64) -> Searcher {
        let table_mb = nodes.div_ceil(NODES_PER_TABLE_MB).clamp(1, MAX_TABLE_MB);
        let searcher = Searcher::new(table_mb as usize).with_settings(self.settings.clone());
        match &self.weights {
            Some(weights) => searcher.with_weights(Arc::clone(weights)),
            None => searcher,
        }
    }

    /// The same engine with more of `name=value,...`.
    pub fn with_options(&self, options: &str) -> Result<Own> {
        let mut own = self.clone();
        for option in options.split(',').filter(|option| !option.trim().is_empty()) {
            let Some((name, value)) = option.split_once('=') else {
                bail!("{option:?} has no value: expected name=value");
            };
            own.set(name.trim(), value.trim())?;
        }
        Ok(own)
    }

    pub fn weights(&self, rule: Rule) -> Arc<Weights> {
        self.weights.clone().unwrap_or_else(|| Weights::builtin(rule))
    }

    pub fn margin(&self, name: &str) -> Option<i32> {
        self.settings.clone().margin(name).copied()
    }

    fn set(&mut self, name: &str, value: &str) -> Result<()> {
        if name.eq_ignore_ascii_case("weights") {
            self.weights = Some(Arc::new(read_weights(value.as_ref())?));
            return Ok(());
        }
        if name.eq_ignore_ascii_case("level") {
            self.level = value.parse().unwrap_or(0);
            return Ok(Limits { level: self.level, ..Limits::default() }.check()?);
        }
        let number = value.parse().ok();
        let number =
            number.with_context(|| format!("{name} takes a whole number, not {value:?}"))?;
        Ok(self.settings.set(&name.to_ascii_lowercase(), number)?)
    }
}

impl FromStr for Own {
    type Err = anyhow::Error;

    fn from_str(spec: &str) -> Result<Own> {
        let (name, options) = spec.split_once(':').unwrap_or((spec, ""));
        if !name.trim().eq_ignore_ascii_case(Own::NAME) {
            bail!("expected self, or self:name=value,name=value");
        }
        let own = Own {
            spec: spec.trim().to_owned(),
            settings: Settings::default(),
            weights: None,
            level: Limits::MAX_LEVEL,
        };
        own.with_options(options)
    }
}

impl fmt::Display for Own {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spec)?;
        // So that a run is not resumed with other weights under the same file name.
        match &self.weights {
            Some(weights) => write!(f, " ({:08x})", crc32fast::hash(&weights.to_bytes())),
            None => Ok(()),
        }
    }
}

pub fn read_weights(path: &Path) -> Result<Weights> {
    let read = || anyhow::Ok(Weights::from_bytes(&std::fs::read(path)?)?);
    read().map_err(|cause| anyhow!("cannot read weights from {}: {cause}", path.display()))
}

/// For the commands that have no use for a level.
pub fn at_full_strength(spec: &str) -> Result<Own> {
    let own: Own = spec.parse()?;
    ensure!(own.level == Limits::MAX_LEVEL, "only a match takes a level");
    Ok(own)
}

/// The best line of a game that is not over.
pub fn best_line(searcher: &mut Searcher, position: &Position, limits: &Limits) -> Result<Line> {
    let lines = searcher.analyze(position, limits)?.lines;
    lines.into_iter().next().context("the search gave no move")
}
