//! `wuzi-lab chances`: how often the built-in chances of each result come true.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::calibration::{Sample, builtin, chances, samples};
use crate::eval::Wdl;
use crate::game::Rule;
use crate::lab::data::games;

const BANDS: usize = 5;
/// A board with fewer points along a side is tested on its own too.
pub const SMALL: usize = 11;

#[derive(clap::Args)]
pub struct Args {
    /// Files of games that the built-in weights played with no random moves.
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let mut all = Vec::new();
    for file in &args.files {
        all.extend(games::read(file)?.iter().flat_map(samples));
    }
    let calibrations = Vec::from_iter(Rule::ALL.iter().copied().map(builtin));
    let test = |name: &str, is_in: &dyn Fn(&Sample) -> bool| {
        let forecasts =
            all.iter().filter(|it| is_in(it)).map(|it| (it.wdl(&calibrations), it.result));
        let forecasts = Vec::from_iter(forecasts);
        if !forecasts.is_empty() {
            print_bands(name, &forecasts);
        }
    };
    ensure!(!all.is_empty(), "the games have no scores to test");
    test("all", &|_| true);
    Rule::ALL.iter().for_each(|&rule| test(rule.name(), &|it| it.rule == rule));
    test(&format!("boards under {SMALL}×{SMALL}"), &|it| it.size.get() < SMALL);
    Ok(())
}

/// For each result and each band of its chance: the mean chance, how often it came true, and the count.
fn print_bands(name: &str, forecasts: &[(Wdl, usize)]) {
    let (mut text, mut worst) = (String::new(), 0_f64);
    for (result, word) in ["win", "draw", "loss"].into_iter().enumerate() {
        let mut bands = [(0_u32, 0.0, 0.0); BANDS];
        for &(wdl, got) in forecasts {
            let chance = chances(wdl)[result];
            let (count, foretold, came) =
                &mut bands[((chance * BANDS as f64) as usize).min(BANDS - 1)];
            (*count, *foretold, *came) =
                (*count + 1, *foretold + chance, *came + f64::from(got == result));
        }
        text += &format!("\n  {word:4}");
        for (count, foretold, came) in bands.into_iter().filter(|band| band.0 > 0) {
            let [foretold, came] = [foretold, came].map(|sum| sum / f64::from(count));
            worst = worst.max((foretold - came).abs());
            text += &format!("  {foretold:.3} → {came:.3} ({count})");
        }
    }
    println!("{name}: off by at most {worst:.3}{text}");
}
