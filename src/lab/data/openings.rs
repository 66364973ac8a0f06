//! `wuzi-lab openings`: a text file of balanced openings, no two alike.

use std::collections::HashSet;
use std::fs;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::balanced::{self, Filter};
use super::starts::Starts;
use crate::game::{Canonical, Point, canonical};
use crate::lab::flags::{Common, Variant};
use crate::lab::journal::{Journal, Recipe, write_whole};
use crate::lab::parallel;
use crate::lab::progress::Progress;
use crate::notation;

const LOG_TITLE: &str = "wuzi-lab openings log, version 1";
/// The filter's score is rough, so it lets through this many times the threshold.
const FILTER_SLACK: u16 = 2;
/// After so many repeats in a row, the board has no more openings to give.
const MAX_REPEATS: usize = 1000;

#[derive(clap::Args)]
pub struct Args {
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
    /// The largest score, either way, that counts as balanced.
    #[arg(long, default_value_t = 60)]
    threshold: u16,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<()> {
    let (variant, count, out) = (args.common.variant, args.count.get(), args.out.display());
    // The openings file has no header, so that any match runner can read it. The log has one.
    let log = args.out.with_added_extension("log");
    ensure!(log.exists() || !args.out.exists(), "{out} exists already: name another file");
    let parse = |line: &str| Ok(notation::parse_moves(line, variant.size)?);
    let (mut log, drawn) = Journal::open_text(&log, LOG_TITLE, &args.recipe(), parse)?;

    let mut distinct = Distinct { variant, ..Distinct::default() };
    for moves in &drawn {
        distinct.add(moves);
    }
    if distinct.lines.len() < count {
        let mut progress = Progress::new("openings", distinct.lines.len(), count);
        let collect = |moves: Vec<Point>| {
            log.append_line(variant.spell(&moves))?;
            if distinct.add(&moves) {
                progress.advance(variant.spell(&moves));
            }
            let so_far = distinct.lines.len();
            ensure!(distinct.repeats < MAX_REPEATS, "only {so_far} openings differ: lower --count");
            Ok(if so_far < count { ControlFlow::Continue(()) } else { ControlFlow::Break(()) })
        };
        parallel::run(args.common.jobs, drawn.len()..usize::MAX, || Ok(args.worker()), collect)?;
    }

    let text = distinct.lines[..count].join("\n") + "\n";
    let is_extended = fs::read(&args.out).map_or(true, |old| text.as_bytes().starts_with(&old));
    ensure!(is_extended, "{out} was edited or has more openings: remove it to write it anew");
    // A book that a kill cut short would still parse.
    write_whole(&args.out, text.as_bytes())?;
    println!("{count} openings in {out}");
    Ok(())
}

impl Args {
    fn recipe(&self) -> Recipe {
        Recipe::new(self.common.variant)
            .with("filter-nodes", self.filter_nodes)
            .with("nodes", self.nodes)
            .with("threshold", self.threshold)
            .with("player", &self.common.player)
            .with("seed", self.common.seed)
    }

    fn worker(&self) -> impl FnMut(usize) -> Result<Vec<Point>> {
        let rough = self.threshold.saturating_mul(FILTER_SLACK);
        let filters = [
            Filter { nodes: self.filter_nodes.get(), threshold: rough },
            Filter { nodes: self.nodes.get(), threshold: self.threshold },
        ];
        let Common { variant, player, seed, .. } = &self.common;
        let mut searcher = player.searcher(self.nodes.get());
        move |task| {
            searcher.table.clear();
            let mut rng = parallel::rng(*seed, task);
            Ok(balanced::opening(*variant, Starts::Clusters, &filters, &searcher, &mut rng)?
                .moves()
                .to_vec())
        }
    }
}

/// The different openings among those drawn.
#[derive(Default)]
struct Distinct {
    variant: Variant,
    seen: HashSet<Canonical>,
    lines: Vec<String>,
    /// Since the last new one.
    repeats: usize,
}

impl Distinct {
    /// Whether the opening is new.
    fn add(&mut self, moves: &[Point]) -> bool {
        let is_new = self.seen.insert(canonical(moves, self.variant.size));
        if is_new {
            self.lines.push(self.variant.spell(moves));
        }
        self.repeats = if is_new { 0 } else { self.repeats + 1 };
        is_new
    }
}
