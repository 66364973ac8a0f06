//! `wuzi-lab`: openings, self-play, training and matches. Nothing else in the crate uses it.

mod adjudication;
mod arena;
mod data;
mod engine;
mod flags;
mod journal;
mod learn;
mod parallel;
mod progress;
mod train;
mod weight_set;

use std::process::ExitCode;

use clap::Parser;

use self::arena::{matches, mates, tune};
pub use self::data::games;
use self::data::{openings, selfplay};
use self::train::{chances, embed};

use crate::terminal::say;

/// The workshop that makes wuzi stronger.
///
/// After a kill, give the same command again: learn, openings, selfplay, tune, and a match with
/// --log go on from where they were.
#[derive(Parser)]
#[command(name = "wuzi-lab", version)]
enum Command {
    /// Play, train, test and promote better weights, until it is stopped.
    Learn(learn::Args),
    /// Find random starts that our own search calls balanced.
    Openings(openings::Args),
    /// Play the engine against itself, and store the games as moves and scores.
    Selfplay(selfplay::Args),
    /// Pack trained weights into the file that the programs are built with.
    Embed(embed::Args),
    /// Test the built-in chances of a win, a draw and a loss on self-play games.
    Chances(chances::Args),
    /// Play A against B, and print A's score and Elo.
    Match(Box<matches::Args>),
    /// Play announced wins out against a stronger defence.
    Mates(mates::Args),
    /// Move the search's margins towards what wins games.
    Tune(Box<tune::Args>),
}

/// Runs the command line.
pub fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Openings(args) => openings::run(&args),
        Command::Selfplay(args) => selfplay::run(&args),
        Command::Learn(args) => learn::run(&args),
        Command::Embed(args) => embed::run(&args),
        Command::Chances(args) => chances::run(&args),
        Command::Mates(args) => mates::run(&args),
        Command::Tune(args) => tune::run(&args),
        Command::Match(args) => matches::run(&args),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            say(&format!("error: {error:#}"));
            ExitCode::FAILURE
        }
    }
}
