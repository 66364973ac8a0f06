//! `wuzi-lab openings`: a text file of level openings, no two alike.

use std::collections::HashSet;
use std::fs;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

use super::flags::{Variant, all_cores};
use super::jobs;
use super::journal::{Journal, Recipe};
use super::level::{self, Sieve};
use super::own::Own;
use super::progress::Progress;
use super::symmetry::{self, Canonical};
use crate::game::Point;
use crate::notation;

const LOG_TITLE: &str = "wuzi-lab openings log, version 1";
/// The filter's score is rough, so it lets through this many times the threshold.
const FILTER_SLACK: u16 = 2;
/// After so many repeats in a row, the board has no more openings to give.
const MAX_REPEATS: usize = 1000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    variant: Variant,
    /// How many openings. A later run can raise it.
    #[arg(long)]
    count: NonZeroUsize,
    /// The text file to write. FILE.log beside it keeps the run's progress.
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The nodes of the quick search that throws most openings out.
    #[arg(long, default_value = "2000")]
    filter_nodes: NonZeroU64,
    /// The nodes of the search that has the last word.
    #[arg(long, default_value = "100000")]
    nodes: NonZeroU64,
    /// The largest score, either way, that counts as level.
    #[arg(long, default_value_t = 60)]
    threshold: u16,
    /// The engine that judges: self, or self:name=value,...
    #[arg(long, default_value = Own::NAME, value_parser = crate::lab::own::at_full_strength)]
    player: Own,
    /// The same seed gives the same openings.
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Threads. They do not change the result.
    #[arg(long, default_value_t = all_cores())]
    jobs: NonZeroUsize,
}

pub fn run(args: &Args) -> Result<()> {
    let (variant, count, out) = (args.variant, args.count.get(), args.out.display());
    // The openings file has no header, so that any match runner can read it. The log has one.
    let log = args.out.with_added_extension("log");
    ensure!(log.exists() || !args.out.exists(), "{out} exists already: name another file");
    let parse = |line: &str| Ok(notation::parse_moves(line, variant.size)?);
    let (mut log, drawn) = Journal::open_text(&log, LOG_TITLE, &args.recipe(), parse)?;

    let mut found = Found { variant, ..Found::default() };
    for moves in &drawn {
        found.add(moves);
    }
    if found.lines.len() < count {
        let mut progress = Progress::new("openings", found.lines.len(), count);
        let collect = |moves: Vec<Point>| {
            log.append_line(variant.spell(&moves))?;
            if found.add(&moves) {
                progress.advance(variant.spell(&moves));
            }
            let so_far = found.lines.len();
            ensure!(found.repeats < MAX_REPEATS, "only {so_far} openings differ: lower --count");
            Ok(if so_far < count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        };
        jobs::run(args.jobs, drawn.len()..usize::MAX, || Ok(args.worker()), collect)?;
    }

    let text = found.lines[..count].join("\n") + "\n";
    let is_extended = fs::read(&args.out).map_or(true, |old| text.as_bytes().starts_with(&old));
    ensure!(is_extended, "{out} was edited or has more openings: remove it to write it anew");
    // In one step, since a book that a kill cut short would still parse.
    let whole = args.out.with_added_extension("part");
    fs::write(&whole, text)
        .and_then(|()| fs::rename(&whole, &args.out))
        .with_context(|| format!("cannot write to {out}"))?;
    println!("{count} openings in {out}");
    Ok(())
}

impl Args {
    fn recipe(&self) -> Recipe {
        Recipe::new(self.variant)
            .with("filter-nodes", self.filter_nodes)
            .with("nodes", self.nodes)
            .with("threshold", self.threshold)
            .with("player", &self.player)
            .with("seed", self.seed)
    }

    fn worker(&self) -> impl FnMut(usize) -> Result<Vec<Point>> {
        let rough = self.threshold.saturating_mul(FILTER_SLACK);
        let sieves = [
            Sieve { nodes: self.filter_nodes.get(), threshold: rough },
            Sieve { nodes: self.nodes.get(), threshold: self.threshold },
        ];
        let mut searcher = self.player.searcher(self.nodes.get());
        move |task| {
            searcher.clear();
            let mut rng = jobs::rng(self.seed, task);
            Ok(level::opening(self.variant, &sieves, &mut searcher, &mut rng)?.moves().to_vec())
        }
    }
}

/// The different openings among those drawn.
#[derive(Default)]
struct Found {
    variant: Variant,
    seen: HashSet<Canonical>,
    lines: Vec<String>,
    /// Since the last new one.
    repeats: usize,
}

impl Found {
    /// Whether the opening is new.
    fn add(&mut self, moves: &[Point]) -> bool {
        let is_new = self.seen.insert(symmetry::canonical(moves, self.variant.size));
        if is_new {
            self.lines.push(self.variant.spell(moves));
        }
        self.repeats = if is_new { 0 } else { self.repeats + 1 };
        is_new
    }
}
