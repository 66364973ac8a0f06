//! `wuzi-lab tune`: moves many margins at once towards what wins, by simultaneous perturbation.
//!
//! Each pair of games is between two engines whose margins lie a step to either side of the
//! current ones, with random signs. All margins then move a little towards the winner's.

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;

use super::entrant::{Entrant, Spec};
use super::player::Allowance;
use super::record::Side;
use super::referee::{Ending, Referee};
use crate::lab::data::book::Book;
use crate::lab::flags::Common;
use crate::lab::journal::{Journal, Recipe};
use crate::lab::parallel;
use crate::lab::progress::Progress;
use crate::search::Params;

const LOG_TITLE: &str = "wuzi-lab tune log, version 1";
const DRAW_AT: usize = 120;
/// The share of its step that a margin moves for each game won, in the first pair and in the last.
const FIRST_RATE: f64 = 0.04;
const LAST_RATE: f64 = 0.005;

#[derive(clap::Args)]
pub struct Args {
    /// The margins to tune, each with a step large enough to cost some Elo if it is wrong.
    #[arg(required = true, value_name = "NAME=STEP")]
    margins: Vec<Margin>,
    /// A text file with an opening a line.
    #[arg(long, value_name = "FILE")]
    openings: PathBuf,
    /// Pairs of games.
    #[arg(long)]
    pairs: NonZeroUsize,
    /// Milliseconds a move, instead of --nodes.
    #[arg(long, conflicts_with = "nodes")]
    ms: Option<NonZeroU32>,
    /// Nodes a move.
    #[arg(long, default_value = "10000")]
    nodes: NonZeroU64,
    /// End a game once both players score it as decided, or as dead.
    #[arg(long)]
    adjudicate: bool,
    /// A text file of the margins after each pair, from which the same command resumes.
    #[arg(long, value_name = "FILE")]
    log: PathBuf,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Debug)]
struct Margin {
    name: String,
    step: NonZeroU32,
}

impl FromStr for Margin {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Margin> {
        let (name, step) = text.split_once('=').context("expected name=step")?;
        let name = name.trim().to_ascii_lowercase();
        let is_margin = Params::default().margin(&name).is_some();
        ensure!(is_margin, "{name:?} is not a margin of the search");
        let step = step.trim().parse().ok().context("the step must be a whole number above 0")?;
        Ok(Margin { name, step })
    }
}

pub fn run(args: &Args) -> Result<()> {
    let book = Book::read(&args.openings, args.common.variant)?;
    let parse = |line: &str| {
        let values = line.split(' ').map(str::parse).collect::<Result<Vec<f64>, _>>()?;
        ensure!(values.len() == args.margins.len(), "expected a number for each margin");
        Ok(values)
    };
    let (mut log, mut logged) =
        Journal::open_text(&args.log, LOG_TITLE, &args.recipe(&book), parse)?;
    let pairs = logged.len()..args.pairs.get();
    let start = args.margins.iter().filter_map(|margin| args.common.player.margin(&margin.name));
    let values = Mutex::new(logged.pop().unwrap_or_else(|| start.map(f64::from).collect()));
    let values = || values.lock();

    let mut progress = Progress::new("pairs", pairs.start, pairs.end);
    let play = |pair| {
        let current = values().clone();
        args.play_pair(pair, &current, &book)
    };
    let collect = |moves: Vec<f64>| {
        let mut values = values();
        values.iter_mut().zip(moves).for_each(|(value, by)| *value += by);
        let numbers = Vec::from_iter(values.iter().map(|value| format!("{value:.3}")));
        log.append_line(numbers.join(" "))?;
        progress.advance(args.options(values.iter().copied()));
        Ok(ControlFlow::Continue(()))
    };
    parallel::run(args.common.jobs, pairs, || Ok(play), collect)?;
    drop(progress);
    println!("{}", args.options(values().iter().copied()));
    Ok(())
}

impl Args {
    /// Plays a pair around these values, and says how far each should move.
    fn play_pair(&self, pair: usize, values: &[f64], book: &Book) -> Result<Vec<f64>> {
        let mut rng = parallel::rng(self.common.seed, pair);
        let signed =
            |margin: &Margin| f64::from(margin.step.get()) * if rng.bool() { 1.0 } else { -1.0 };
        let steps: Vec<f64> = self.margins.iter().map(signed).collect();
        let entrant = |sign: f64| {
            let values = values.iter().zip(&steps).map(|(value, step)| value + sign * step);
            let spec =
                Spec::BuiltIn(self.common.player.with_options(&self.options(values))?.into());
            anyhow::Ok(Entrant { spec, allowance: self.allowance() })
        };
        let entrants = [entrant(1.0)?, entrant(-1.0)?];
        let ending = Ending { draw_at: DRAW_AT, adjudicates: self.adjudicate };
        let mut referee = Referee::new(&entrants, self.common.variant, ending)?;

        let opening = &book.openings[rng.usize(..book.openings.len())];
        let mut lead = 0.0;
        for first in Side::BOTH {
            lead += referee.play(opening, first)?.outcome.half_points() as f64 - 1.0;
        }
        let rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * pair as f64 / self.pairs.get() as f64;
        Ok(steps.iter().map(|step| rate * lead * step).collect())
    }

    fn allowance(&self) -> Allowance {
        Allowance::new(self.ms, self.ms.is_none().then_some(self.nodes), 1)
    }

    /// The values as they would follow `self:`.
    fn options(&self, values: impl Iterator<Item = f64>) -> String {
        let option =
            |(margin, value): (&Margin, f64)| format!("{}={}", margin.name, value.round() as i32);
        Vec::from_iter(self.margins.iter().zip(values).map(option)).join(",")
    }

    fn recipe(&self, book: &Book) -> Recipe {
        let Allowance { time, nodes, .. } = self.allowance();
        Recipe::new(self.common.variant)
            .with("steps", self.options(self.margins.iter().map(|margin| margin.step.get().into())))
            .with("player", &self.common.player)
            .with("ms", time.unwrap_or_default().as_millis())
            .with("nodes", nodes.unwrap_or_default())
            .with("openings", &book.fingerprint)
            .with("seed", self.common.seed)
            .with_flag("adjudicate", self.adjudicate)
    }
}
