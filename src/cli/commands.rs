//! `wuzi analyze`, `solve`, `review` and `puzzles`.

use std::cell::Cell;
use std::time::{Duration, Instant};

use clap::{Args, Subcommand};
use serde_json::{Value, json};

use super::input::{Effort, Game};
use super::run::{catch_interrupt, engine, is_interrupted};
use super::show::Show;
use crate::api::caps::Caps;
use crate::api::error::ApiError;
use crate::api::reply::Reply;
use crate::api::{Answer, Route};
use crate::jobs::{Puzzles, Review};
use crate::local::Local;
use crate::terminal::{print, say};
use crate::{Analysis, Solution};

/// Work that takes longer says how far it has got, this often.
const PROGRESS_EVERY: Duration = Duration::from_millis(1500);

#[derive(Subcommand)]
pub enum Question {
    /// Find the best moves of a position
    Analyze {
        #[command(flatten)]
        common: Common,
        /// Stop after this depth
        #[arg(long)]
        depth: Option<u64>,
        /// How many moves to report
        #[arg(long)]
        lines: Option<u64>,
        /// From 1, a beginner, to 10
        #[arg(long)]
        level: Option<u64>,
        /// Picks among moves of about equal worth
        #[arg(long)]
        seed: Option<u64>,
        /// The only moves to consider, like h8,i9
        #[arg(long, value_name = "MOVES")]
        only: Option<String>,
        /// Moves to leave out
        #[arg(long, value_name = "MOVES")]
        exclude: Option<String>,
        /// Of the moves that a symmetry makes the same, report one
        #[arg(long)]
        distinct: bool,
        /// Give the same lines and node count every time. Needs --depth or --nodes
        #[arg(long)]
        deterministic: bool,
    },
    /// Prove a forced win of the side to move's
    Solve {
        #[command(flatten)]
        common: Common,
        /// vcf for a win by fours, or vct for one by threes and fours [default: vct]
        #[arg(long)]
        kind: Option<String>,
        /// The only first moves to try, like h8,i9
        #[arg(long, value_name = "MOVES")]
        only: Option<String>,
        /// Count only wins of at most so many plies
        #[arg(long)]
        max_plies: Option<u64>,
        /// Give the same proof and node count every time. Needs --nodes or --max-plies
        #[arg(long)]
        deterministic: bool,
        /// Find every first move that wins
        #[arg(long)]
        all: bool,
        /// Give the whole proof, which implies --json
        #[arg(long)]
        tree: bool,
    },
    /// Judge every move of a game
    Review {
        #[command(flatten)]
        common: Common,
        /// Stop each search after this depth
        #[arg(long)]
        depth: Option<u64>,
        /// Give the same review every time. Needs --depth or --nodes
        #[arg(long)]
        deterministic: bool,
        /// How many of the first moves were placed under an opening rule
        #[arg(long)]
        opening_plies: Option<u64>,
        /// Print the game as SGF, with comments and the better lines
        #[arg(long)]
        sgf: bool,
    },
    /// Find the positions of a game, or of each in a file, where one move alone starts the quickest win
    Puzzles {
        #[command(flatten)]
        common: Common,
        /// vcf for wins by fours, or vct for those by threes and fours [default: either]
        #[arg(long)]
        kind: Option<String>,
        /// The shortest win that makes a puzzle [default: 5]
        #[arg(long)]
        min_plies: Option<u64>,
        /// The longest [default: 15]
        #[arg(long)]
        max_plies: Option<u64>,
        /// Give the same puzzles every time
        #[arg(long)]
        deterministic: bool,
    },
}

#[derive(Args)]
pub struct Common {
    #[command(flatten)]
    game: Game,
    #[command(flatten)]
    effort: Effort,
    /// Print the service's reply, for a script
    #[arg(long)]
    json: bool,
}

impl Question {
    pub fn answer(self) -> Result<(), String> {
        match self {
            Question::Analyze {
                common,
                depth,
                lines,
                level,
                seed,
                only,
                exclude,
                distinct,
                deterministic,
            } => {
                let search = json!({
                    "depth": depth, "lines": lines, "level": level, "seed": seed, "only": only,
                    "exclude": exclude, "distinct": distinct, "deterministic": deterministic
                });
                common.ask::<Analysis>("analyze", json!({"search": search}))
            }
            Question::Solve { common, kind, only, max_plies, deterministic, all, tree } => {
                let search =
                    json!({"only": only, "max_plies": max_plies, "deterministic": deterministic});
                let rest = json!({"search": search, "kind": kind, "all": all, "tree": tree});
                Common { json: common.json || tree, ..common }.ask::<Solution>("solve", rest)
            }
            Question::Review { common, depth, deterministic, opening_plies, sgf } => {
                let search = json!({"depth": depth, "deterministic": deterministic});
                let export = sgf.then_some("sgf");
                let rest =
                    json!({"search": search, "opening_plies": opening_plies, "export": export});
                common.ask::<Review>("review", rest)
            }
            Question::Puzzles { common, kind, min_plies, max_plies, deterministic } => {
                let rest = json!({
                    "search": {"deterministic": deterministic}, "kind": kind,
                    "min_plies": min_plies, "max_plies": max_plies
                });
                common.ask::<Puzzles>("puzzles", rest)
            }
        }
    }
}

impl Common {
    /// `request` has the command's own fields, and `T` is the result of the route's job.
    fn ask<T: Reply + Show>(&self, route: &str, mut request: Value) -> Result<(), String> {
        let (position, games) = self.game.position(T::TAKES_MANY_GAMES)?;
        request["position"] = position;
        for (limit, value) in self.effort.search().as_object().into_iter().flatten() {
            request["search"][limit] = value.clone();
        }
        if !games.is_empty() {
            return self.ask_of_each::<T>(route, request, games);
        }
        let body = std::mem::take(&mut request).to_string();
        let text = self.run::<T>(&engine(None)?, route, body).map_err(|error| error.to_string())?;
        print(&text).map(drop)
    }

    /// A game that cannot be read does not stop the others.
    fn ask_of_each<T: Reply + Show>(
        &self,
        route: &str,
        mut request: Value,
        games: Vec<String>,
    ) -> Result<(), String> {
        let (engine, mut refused) = (engine(None)?, 0);
        for (game, number) in games.into_iter().zip(1..) {
            request["position"]["record"] = game.into();
            let text = match self.run::<T>(&engine, route, request.to_string()) {
                Ok(json) if self.json => format!("{{\"game\":{number},{}", &json[1..]),
                Ok(words) => format!("Game {number}\n{words}\n"),
                Err(error @ (ApiError::InvalidRecord(_) | ApiError::InvalidPosition(_))) => {
                    say(&format!("wuzi: game {number}: {error}"));
                    refused += 1;
                    continue;
                }
                Err(error) => return Err(format!("game {number}: {error}")),
            };
            if !print(&text)? || is_interrupted() {
                break;
            }
        }
        if refused == 0 { Ok(()) } else { Err(format!("{refused} of the games could not be read")) }
    }

    fn run<T: Reply + Show>(
        &self,
        engine: &Local,
        route: &str,
        body: String,
    ) -> Result<String, ApiError> {
        let (plan, subject) =
            match Route::named(route)?.answer(body.as_bytes(), &Caps::LOCAL, Instant::now())? {
                Answer::Reply(json) => return Ok(json + "\n"),
                Answer::Job(plan, subject) => (plan, subject),
            };
        drop(body);
        subject.warnings.iter().for_each(|warning| say(&format!("wuzi: warning: {warning}")));
        catch_interrupt();
        let said_at = Cell::new(Instant::now());
        let reply = engine.run(&plan, || {
            if said_at.get().elapsed() >= PROGRESS_EVERY
                && let Some(result) = (plan.result)().as_result::<T>()
            {
                say(&result.so_far(&subject));
                said_at.set(Instant::now());
            }
            !is_interrupted()
        });
        let result = reply.as_result::<T>().ok_or(ApiError::Internal)?;
        if self.json {
            return Ok(result.to_json(&subject) + "\n");
        }
        Ok(result.file(&subject).unwrap_or_else(|| result.with_boards(&subject)))
    }
}
