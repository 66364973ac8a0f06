//! `wuzi-lab learn`: the loop that plays, trains, tests and promotes, a generation at a time.

mod branches;
mod folder;
mod generation;
mod mix;
mod stages;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, ensure};

use self::folder::{Folder, Part};
use self::generation::{Generation, Settings};
use super::weight_set::WeightSet;
use crate::terminal::say;

const SECONDS_PER_HOUR: f64 = 3600.0;

#[derive(clap::Args)]
pub struct Args {
    /// The folder that keeps the games and the weights. The best weights so far are in FOLDER/best.
    folder: PathBuf,
    /// Stop once the folder has this many generations [default: go on until it is stopped].
    #[arg(long)]
    generations: Option<usize>,
    /// A folder of every rule's weights to begin with [default: the built-in ones].
    #[arg(long, value_name = "FOLDER")]
    base: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
}

pub fn run(args: &Args) -> Result<()> {
    let extra = args.settings.read_extra_games()?;
    let base = args.base.as_deref().map(WeightSet::read).transpose()?;
    let mut folder = Folder::open(&args.folder)?;
    begin_with(&folder, base)?;
    loop {
        let best = WeightSet::read(&folder.part(folder.best_generation(), Part::Promoted))?;
        best.write(&folder.best())?;
        say(&summary(&folder));
        if args.generations.is_some_and(|last| folder.current() > last) {
            return Ok(());
        }
        // A resumed generation has not taken all its time in this run.
        let is_new = !folder.part(folder.current(), Part::SelfPlay).exists();
        let began = Instant::now();
        let generation =
            Generation { folder: &folder, settings: &args.settings, best, extra: &extra };
        let record = generation.run()?;
        folder.finish_generation(record)?;
        if is_new {
            let hours = began.elapsed().as_secs_f64() / SECONDS_PER_HOUR;
            say(&format!("{:.0} positions an hour", record.positions as f64 / hours));
        }
    }
}

/// Stores the first weights, unless the folder has them.
fn begin_with(folder: &Folder, base: Option<WeightSet>) -> Result<()> {
    let first = folder.part(0, Part::Promoted);
    if !WeightSet::is_in(&first) && folder.records.is_empty() {
        let base = base.unwrap_or_else(WeightSet::builtin);
        base.check_for_one_trunk()?;
        return base.write(&first);
    }
    if let Some(base) = base {
        let is_same = WeightSet::read(&first)?.checksum() == base.checksum();
        ensure!(
            is_same,
            "the loop was begun with other weights: drop --base, or name a new folder"
        );
    }
    Ok(())
}

fn summary(folder: &Folder) -> String {
    let (generations, best) = (folder.records.len(), folder.best_generation());
    let positions: usize = folder.records.iter().map(|record| record.positions).sum();
    let gain = folder.records.iter().rev().find_map(|record| record.gain);
    let gain = gain.map(|gain| format!(", with {gain} against the built-in weights of its time"));
    let gain = gain.unwrap_or_default();
    format!("{generations} generations, {positions} positions; the best is number {best}{gain}")
}
