//! `wuzi-lab selfplay`: the engine's games against itself, in one variant.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::balanced::{self, Filter};
use super::book::Book;
use super::fill::{Tally, fill};
use super::games::Game;
use super::play::Play;
use super::starts::Starts;
use crate::lab::flags::Common;
use crate::lab::journal::Recipe;
use crate::lab::parallel;

#[derive(clap::Args)]
pub struct Args {
    /// How many games. A later run can raise it.
    #[arg(long)]
    games: NonZeroUsize,
    /// The file of games to write, or to go on with.
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Nodes a move.
    #[arg(long, default_value = "5000")]
    nodes: NonZeroU64,
    /// Start from these openings, each once, instead of fresh ones.
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// What a fresh opening is like.
    #[arg(long, value_enum, default_value_t = Starts::Clusters, conflicts_with = "openings")]
    starts: Starts,
    /// The largest score, either way, of a fresh opening.
    #[arg(long, default_value_t = 180, conflicts_with = "openings")]
    threshold: u16,
    /// The share of moves, in percent, that are drawn by the policy and not searched for.
    #[arg(long, default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=100))]
    random_moves: u8,
    /// Call a draw at this many stones.
    #[arg(long, value_name = "STONES", default_value = "160")]
    draw_at: NonZeroUsize,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> Result<()> {
    let book = args.book()?;
    let player = || {
        let mut play = args.worker(book.as_ref());
        move |number| play(number).map(|game| [game])
    };
    let recipe = args.recipe(book.as_ref());
    let games = fill(&args.out, &recipe, args.games.get(), args.common.jobs, player)?;
    println!("{} games in {}: {}", games.len(), args.out.display(), Tally::of(&games));
    Ok(())
}

impl Args {
    fn book(&self) -> Result<Option<Book>> {
        let Some(path) = &self.openings else { return Ok(None) };
        let mut book = Book::read(path, self.common.variant)?;
        let count = book.openings.len();
        ensure!(
            self.games.get() <= count,
            "{} has {count} openings, and each gives only one game: lower --games",
            path.display()
        );
        fastrand::Rng::with_seed(self.common.seed).shuffle(&mut book.openings);
        Ok(Some(book))
    }

    fn recipe(&self, book: Option<&Book>) -> Recipe {
        Recipe::new(self.common.variant)
            .with("nodes", self.nodes)
            .with("openings", book.map_or("fresh", |book| &book.fingerprint))
            .with("threshold", self.threshold)
            // Stored files have this name for it.
            .with("strays", self.random_moves)
            .with("draw-at", self.draw_at)
            .with("player", &self.common.player)
            .with("seed", self.common.seed)
            .with_flag("standard-starts", self.starts == Starts::Standard)
            .with_flag("handicap-starts", self.starts == Starts::Handicap)
    }

    fn worker(&self, book: Option<&Book>) -> impl FnMut(usize) -> Result<Game> {
        let (nodes, draw_at) = (self.nodes.get(), self.draw_at.get());
        let filters = Filter::for_play(nodes, self.threshold);
        let play = Play { nodes, random_moves: self.random_moves, draw_at };
        let weights = self.common.player.weights(self.common.variant.rule);
        let mut searcher = self.common.player.searcher(nodes);
        move |task| {
            searcher.table.clear();
            let mut rng = parallel::rng(self.common.seed, task);
            let opening = match book {
                Some(book) => book.openings[task].clone(),
                None => balanced::opening(
                    self.common.variant,
                    self.starts,
                    &filters,
                    &searcher,
                    &mut rng,
                )?,
            };
            play.game(opening, [&searcher; 2], &weights, &mut rng)
        }
    }
}
