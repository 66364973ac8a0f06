//! What the search makes of a puzzle: whether it has another answer, and how hard its own is to find.

use std::sync::Arc;

use crate::budget::{Budget, Context, Interrupt, StoppedBy};
use crate::game::{Point, Position};
use crate::jobs::analysis::Analyze;
use crate::jobs::job::{Resources, Work};
use crate::play::Limits;
use crate::score::{INFINITE, Value, win_in};
use crate::search::{Line, Root};
use crate::tt::Table;

/// The nodes of the look for another answer.
const RIVAL_NODES: u64 = 10_000;
const TABLE_MB: usize = 1;
/// A move that the policy gives this chance is as hard to think of as any.
const LEAST_CHANCE: f64 = 0.005;

/// Short searches of one position. Each starts from an empty table, and so gives the same every time.
pub struct Solvers<'a> {
    position: &'a Position,
    resources: &'a Resources,
    budget: &'a Arc<Budget>,
    context: Context<'a>,
    table: Table,
}

impl<'a> Solvers<'a> {
    pub fn new(
        position: &'a Position,
        resources: &'a Resources,
        budget: &'a Arc<Budget>,
        context: Context<'a>,
    ) -> Solvers<'a> {
        let table = Table::new(TABLE_MB).expect("memory for a table");
        Solvers { position, resources, budget, context, table }
    }

    /// Whether another move is found to win within `plies`. The prover tries only threats, and a
    /// quiet move can be as quick.
    pub fn has_rival(&mut self, answer: Point, plies: usize) -> Result<bool, Interrupt> {
        let limits = Limits { exclude: vec![answer], ..Limits::nodes(RIVAL_NODES) };
        let best = self.best(&limits, win_in(plies))?;
        Ok(best.is_some_and(|line| line.score.value() >= win_in(plies)))
    }

    /// From 0 to 100. Half is for how unlikely the policy finds the answer, and half for the share of
    /// the lower levels that miss it.
    pub fn difficulty(&mut self, answer: Point) -> Result<u8, Interrupt> {
        let weights = self.resources.weights(self.position.rule());
        let mut root = Root::new(self.position, &weights, None);
        let chance = root.chances(root.board.legal_points().collect())[answer];
        let surprise = chance.max(LEAST_CHANCE).ln() / LEAST_CHANCE.ln();
        let (levels, mut misses) = (1..Limits::MAX_LEVEL, 0_u8);
        for level in levels.clone() {
            let limits = Limits { level, seed: Some(level.into()), ..Limits::default() };
            misses += u8::from(self.best(&limits, INFINITE)?.is_none_or(|it| it.point != answer));
        }
        Ok((50.0 * (surprise + f64::from(misses) / levels.len() as f64)).round() as u8)
    }

    /// `None` if the limits leave no move.
    fn best(&mut self, limits: &Limits, enough: Value) -> Result<Option<Line>, Interrupt> {
        let Ok(job) = Analyze::new(self.position, limits) else { return Ok(None) };
        let nodes = self.resources.nodes(limits);
        let search = job.work(self.resources, self.budget.child(None, Some(nodes)).into(), enough);
        self.table.clear_for(nodes);
        search.run(Context { table: &self.table, ..self.context });
        let mut analysis = search.result();
        match analysis.stats.stopped_by {
            StoppedBy::Time | StoppedBy::Shutdown => Err(Interrupt),
            StoppedBy::Depth | StoppedBy::Nodes | StoppedBy::Decided => Ok(analysis.lines.pop()),
        }
    }
}
