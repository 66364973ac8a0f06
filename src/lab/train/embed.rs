//! `wuzi-lab embed`: the file of all rules' weights that the programs are built with.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::eval::{Weights, pack};
use crate::game::Rule;
use crate::lab::engine::read_network;
use crate::lab::journal::write_whole;
use crate::lab::weight_set::file_of;

#[derive(clap::Args)]
pub struct Args {
    /// A folder of weights, such as `best` in the folder of `learn`. A rule with no file in it keeps the built-in weights.
    folder: PathBuf,
    /// The file to write.
    #[arg(long, value_name = "FILE", default_value = "src/eval/weights/builtin.bin")]
    out: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let (mut files, mut new) = (Vec::new(), Vec::new());
    for &rule in Rule::ALL {
        let (path, mut weights) = (file_of(&args.folder, rule), Weights::builtin(rule));
        if path.exists() {
            let mut read = read_network(&path)?;
            if read.calibration.is_none() {
                println!("{rule} has no calibration, and keeps the old one");
                read.calibration = weights.calibration;
            }
            weights = Arc::new(read);
            new.push(rule.to_string());
        }
        files.push(weights.to_bytes());
    }
    ensure!(!new.is_empty(), "{} has no weights, such as renju.bin", args.folder.display());
    let packed = pack(&files);
    if new.len() < Rule::ALL.len()
        && let Ok(present) = fs::read(&args.out)
    {
        let built_in = Vec::from_iter(Rule::ALL.iter().map(|&it| Weights::builtin(it).to_bytes()));
        ensure!(
            present == packed || present == pack(&built_in),
            "{} has other weights than this program, which would be lost: rebuild wuzi-lab first",
            args.out.display()
        );
    }
    write_whole(&args.out, &packed)?;
    println!("{} bytes in {}, new for {}", packed.len(), args.out.display(), new.join(", "));
    Ok(())
}
