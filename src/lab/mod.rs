//! The workshop: openings, self-play, fitting and matches. Nothing else in the crate uses it.

mod adam;
mod book;
mod calibration;
mod checkpoint;
mod course;
mod duel;
mod fit;
mod flags;
pub mod games;
mod jobs;
mod journal;
mod lesson;
mod level;
mod losses;
mod mates;
mod openings;
mod own;
mod progress;
mod selfplay;
mod stray;
mod symmetry;
mod train;

use std::process::ExitCode;

use clap::Parser;

/// The workshop that makes wuzi stronger.
///
/// After a kill, give the same command again: openings, selfplay, tune, and a match with --log go
/// on from where they were.
#[derive(Parser)]
#[command(name = "wuzi-lab", version)]
enum Command {
    /// Find random starts that our own search calls level.
    Openings(openings::Args),
    /// Play the engine against itself, and store the games as moves and scores.
    Selfplay(selfplay::Args),
    /// Fit the tables to self-play games.
    Fit(fit::Args),
    /// Train the network on self-play games.
    Train(train::Args),
    /// Play A against B, and print A's score and Elo.
    Match(Box<duel::Args>),
    /// Play announced wins out against a stronger defence.
    Mates(mates::Args),
    /// Move the search's margins towards what wins games.
    Tune(Box<duel::tune::Args>),
}

/// Runs the command line.
pub fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Openings(args) => openings::run(&args),
        Command::Selfplay(args) => selfplay::run(&args),
        Command::Fit(args) => fit::run(&args),
        Command::Train(args) => train::run(&args),
        Command::Mates(args) => mates::run(&args),
        Command::Tune(args) => duel::tune::run(&args),
        Command::Match(args) => duel::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}
