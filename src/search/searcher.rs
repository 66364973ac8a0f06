//! A search on the caller's own thread, for self-play, matches and benchmarks.

use std::sync::Arc;
use std::time::Instant;

use super::{Analysis, AnalysisError, Limits, Resources, Search, Settings, Table};
use crate::eval::Weights;
use crate::game::Position;

/// A table of its own, and one thread unless the limits name more. On one thread, under depth or
/// node limits, its results repeat exactly.
pub struct Searcher {
    table: Table,
    settings: Option<Settings>,
    weights: Option<Arc<Weights>>,
}

impl Searcher {
    /// # Panics
    /// If the table cannot be allocated.
    pub fn new(table_mb: usize) -> Searcher {
        let table = Table::new(table_mb).expect("memory for the table");
        table.warm();
        Searcher { table, settings: None, weights: None }
    }

    /// Searches with other settings than those of normal play.
    pub fn with_settings(self, settings: Settings) -> Searcher {
        Searcher { settings: Some(settings), ..self }
    }

    /// Evaluates with these weights, whatever the rule.
    pub fn with_weights(self, weights: Arc<Weights>) -> Searcher {
        Searcher { weights: Some(weights), ..self }
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// The same, before a search of at most this many nodes.
    pub fn clear_for(&mut self, nodes: u64) {
        self.table.clear_for(nodes);
    }

    /// Searches until a limit is reached.
    pub fn analyze(
        &mut self,
        position: &Position,
        limits: &Limits,
    ) -> Result<Analysis, AnalysisError> {
        let resources = Resources {
            weights: self.weights.clone().unwrap_or_else(|| Weights::builtin(position.rule())),
            settings: self.settings.clone(),
        };
        let arrived = Instant::now();
        let Some(search) = Search::new(position, limits, arrived, resources)? else {
            return Ok(Analysis::of_finished_game(arrived));
        };
        std::thread::scope(|scope| {
            for _ in 1..limits.threads.unwrap_or(1) {
                scope.spawn(|| search.work(&self.table, &|| true));
            }
            search.work(&self.table, &|| true);
        });
        Ok(search.findings().analysis(position))
    }
}
