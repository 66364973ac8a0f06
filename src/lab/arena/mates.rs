//! `wuzi-lab mates`: plays announced wins out against a stronger defence, to catch a false one.

use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;

use anyhow::{Result, ensure};
use fastrand::Rng;

use crate::engine::Inline;
use crate::game::{Position, Status};
use crate::lab::data::balanced::{self, Filter};
use crate::lab::data::starts::Starts;
use crate::lab::engine::best_line;
use crate::lab::flags::Common;
use crate::lab::parallel;
use crate::lab::progress::Progress;
use crate::play::Limits;
use crate::search::Line;

/// The defender gets this many times the announcer's nodes.
const DEFENDER_FACTOR: u64 = 10;
/// Any opening that is not already decided will do.
const FILTER: Filter = Filter { nodes: 1000, threshold: 300 };
/// A game that gets this long without an announcement is dropped.
const MAX_STONES: usize = 100;
const MAX_GAMES_PER_WIN: usize = 1000;

#[derive(clap::Args)]
pub struct Args {
    /// How many announced wins to play out.
    #[arg(long, default_value = "300")]
    count: NonZeroUsize,
    /// The announcer's nodes a move. The defender gets ten times as many.
    #[arg(long, default_value = "20000")]
    nodes: NonZeroU64,
    #[command(flatten)]
    common: Common,
}

/// An announced win, and the game that followed.
struct Trial {
    announced: Position,
    plies: usize,
    end: Position,
}

impl Trial {
    fn is_won(&self) -> bool {
        self.end.status() == Status::Won(self.announced.to_move())
    }

    fn is_in_time(&self) -> bool {
        self.end.moves().len() <= self.announced.moves().len() + self.plies
    }
}

pub fn run(args: &Args) -> Result<()> {
    let count = args.count.get();
    let (mut won, mut in_time, mut longest) = (0, 0, 0);
    let mut progress = Progress::new("wins", 0, count);
    let collect = |trial: Trial| {
        if !trial.is_won() || !trial.is_in_time() {
            let outcome = if trial.is_won() { "was won late" } else { "was not won" };
            let spell = |position: &Position| args.common.variant.spell(position.moves());
            let (start, end) = (spell(&trial.announced), spell(&trial.end));
            progress.note(&format!("mate {} after {start} {outcome}: {end}", trial.plies));
        }
        won += usize::from(trial.is_won());
        in_time += usize::from(trial.is_won() && trial.is_in_time());
        longest = longest.max(trial.plies);
        progress.advance(format!("{won} won"));
        Ok(ControlFlow::Continue(()))
    };
    let trial = |task| args.trial(&mut parallel::rng(args.common.seed, task));
    parallel::run(args.common.jobs, 0..count, || Ok(trial), collect)?;
    drop(progress);
    println!(
        "{won} of {count} announced wins were won, {in_time} within the plies announced; the longest was {longest}"
    );
    ensure!(won == count, "{} announced wins were not won", count - won);
    Ok(())
}

impl Args {
    fn trial(&self, rng: &mut Rng) -> Result<Trial> {
        let nodes = [self.nodes.get(), self.nodes.get().saturating_mul(DEFENDER_FACTOR)];
        // The announcer keeps its table, as it would in a real game.
        let searchers =
            nodes.map(|nodes| self.common.player.searcher(nodes.saturating_mul(DEFENDER_FACTOR)));
        let (announced, line) = self.announcement(&searchers[0], rng)?;

        let mut end = announced.clone();
        end.play(line.point)?;
        while end.has_a_move() {
            let side = usize::from(end.to_move() != announced.to_move());
            end.play(best_line(&searchers[side], &end, &Limits::nodes(nodes[side]))?.point)?;
        }
        Ok(Trial { announced, plies: line.score.mate().unwrap_or_default() as usize, end })
    }

    /// Plays games until a side announces a win. The first announcement is the boldest.
    fn announcement(&self, searcher: &Inline, rng: &mut Rng) -> Result<(Position, Line)> {
        for _ in 0..MAX_GAMES_PER_WIN {
            let mut position =
                balanced::opening(self.common.variant, Starts::Clusters, &[FILTER], searcher, rng)?;
            while position.has_a_move() && position.moves().len() < MAX_STONES {
                let line = best_line(searcher, &position, &Limits::nodes(self.nodes.get()))?;
                if line.score.mate().is_some_and(|plies| plies > 0) {
                    return Ok((position, line));
                }
                position.play(line.point)?;
            }
        }
        anyhow::bail!("no win was announced in {MAX_GAMES_PER_WIN} games")
    }
}
