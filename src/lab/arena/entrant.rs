//! Who plays in a match, and under what limits.

use std::fmt;
use std::str::FromStr;
use std::time::Instant;

use anyhow::{Context, Result};

use super::clock::OnClock;
use super::player::{Allowance, Move, Player};
use super::program::{CommandLine, Program};
use crate::engine::{Engine, Inline};
use crate::game::Position;
use crate::lab::engine::EngineConfig;
use crate::lab::flags::Variant;
use crate::play::{Clock, Limits};

/// About one thread's speed. It only sizes the table.
const NODES_PER_MS: u64 = 2000;

/// A player as the command line names it.
#[derive(Clone)]
pub enum Spec {
    BuiltIn(Box<EngineConfig>),
    Program(CommandLine),
}

impl FromStr for Spec {
    type Err = anyhow::Error;

    fn from_str(spec: &str) -> Result<Spec> {
        let name = spec.split(':').next().unwrap_or_default().trim();
        if name.eq_ignore_ascii_case(EngineConfig::NAME) {
            spec.parse().map(Box::new).map(Spec::BuiltIn)
        } else {
            spec.parse().map(Spec::Program)
        }
    }
}

/// One side of a match. Each job makes its own [`Player`] of it.
pub struct Entrant {
    pub spec: Spec,
    pub allowance: Allowance,
}

impl Entrant {
    pub fn player(&self, variant: Variant) -> Result<Box<dyn Player>> {
        let player = self.player_without_a_clock(variant)?;
        Ok(match self.allowance.clock {
            Some(clock) => Box::new(OnClock::new(player, clock)),
            None => player,
        })
    }

    fn player_without_a_clock(&self, variant: Variant) -> Result<Box<dyn Player>> {
        let Allowance { time, nodes, clock, threads } = self.allowance;
        Ok(match &self.spec {
            Spec::BuiltIn(config) => {
                let start = Position::empty(variant.rule, variant.size);
                let usual = time.or(clock.map(|it| it.allot(&start).optimum)).unwrap_or_default();
                let in_time = usual.as_millis() as u64 * NODES_PER_MS * threads as u64;
                let (config, table_nodes) = (config.clone(), nodes.unwrap_or(in_time));
                let runner = match threads {
                    1 => Runner::Inline(Box::new(config.searcher(table_nodes))),
                    _ => Runner::Pool(Box::new(config.pool(table_nodes, threads)?)),
                };
                let limits = Limits {
                    time,
                    nodes,
                    threads: Some(threads),
                    level: config.level,
                    move_only: true,
                    ..Limits::default()
                };
                // With a seed, a match between levels repeats.
                let limits = Limits { seed: limits.is_weakened().then_some(0), ..limits };
                Box::new(BuiltIn { config: *config, runner, table_nodes, limits, clock })
            }
            Spec::Program(command) => Box::new(Program::launch(command, variant, self.allowance)?),
        })
    }
}

impl fmt::Display for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.spec {
            Spec::BuiltIn(config) => config.fmt(f)?,
            Spec::Program(command) => command.fmt(f)?,
        }
        let Allowance { time, nodes, clock, threads } = self.allowance;
        let limits = [
            clock.map(|it| format!("{}+{} ms", it.remaining.as_millis(), it.increment.as_millis())),
            time.map(|time| format!("{} ms", time.as_millis())),
            nodes.map(|nodes| format!("{nodes} nodes")),
            (threads > 1).then(|| format!("{threads} threads")),
        ];
        write!(f, " ({})", Vec::from_iter(limits.into_iter().flatten()).join(", "))
    }
}

struct BuiltIn {
    config: EngineConfig,
    runner: Runner,
    /// The size of search that its table suits.
    table_nodes: u64,
    limits: Limits,
    clock: Option<Clock>,
}

enum Runner {
    Inline(Box<Inline>),
    Pool(Box<Engine>),
}

impl BuiltIn {
    fn limits(&self, position: &Position) -> Limits {
        let limits = self.limits.clone();
        let Some((clock, share)) = self.clock.zip(self.config.clock_share) else {
            return limits.on_clock(self.clock, position);
        };
        let time = limits.time.into_iter().chain([clock.remaining / share.get()]).min();
        Limits { time, ..limits }
    }
}

impl Player for BuiltIn {
    fn new_game(&mut self) -> Result<()> {
        match &mut self.runner {
            Runner::Inline(inline) => inline.table.clear(),
            Runner::Pool(engine) => {
                **engine = self.config.pool(self.table_nodes, engine.threads())?
            }
        }
        Ok(())
    }

    fn set_clock(&mut self, clock: Clock) -> Result<()> {
        self.clock = Some(clock);
        Ok(())
    }

    fn choose(&mut self, position: &Position) -> Result<Move> {
        let began = Instant::now();
        let limits = self.limits(position);
        let analysis = match &self.runner {
            Runner::Inline(inline) => inline.analyze(position, &limits),
            Runner::Pool(engine) => engine.analyze(position, &limits),
        }?;
        let line = analysis.best().context("the search gave no move")?;
        // A lower level can lose sight of a win that it has announced.
        let score = (!limits.is_weakened()).then_some(line.score);
        Ok(Move { point: line.point, time: began.elapsed(), score })
    }
}
