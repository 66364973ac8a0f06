//! `wuzi-lab selfplay`: the engine's games against itself, to fit its weights on.

use std::fmt;
use std::num::{NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use fastrand::Rng;

use super::balanced::{self, Filter};
use super::book::Book;
use super::games::{self, Game};
use super::starts::Starts;
use crate::engine::Inline;
use crate::eval::{Evaluator, Weights, last_moves};
use crate::game::{Color, Point, PointSet, Position, Status};
use crate::lab::adjudication::Adjudicator;
use crate::lab::engine::{best_line, candidates};
use crate::lab::flags::{Common, Variant};
use crate::lab::journal::Recipe;
use crate::lab::parallel;
use crate::lab::progress::Progress;
use crate::play::Limits;

/// A fresh opening is filtered with one part in this many of a move's nodes, then searched like a
/// move. That search is not wasted: the first move finds it in the table.
const FILTER_DIVISOR: u64 = 16;
/// A longer mate is played on, so that the policy learns how to attack and to resist.
const PLAIN_MATE: i32 = 7;
/// Above 1, unlikely random moves come up more often than the policy expects them to be best.
const TEMPERATURE: f64 = 1.5;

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
    let (total, book, variant) = (args.games.get(), args.book()?, args.common.variant);
    let (mut file, stored) = games::resume(&args.out, variant, &args.recipe(book.as_ref()))?;
    let (done, mut tally) = (stored.len(), Tally::default());
    stored.into_iter().for_each(|game| tally.add(&game));

    let mut progress = Progress::new("games", done, total);
    let collect = |game: Game| {
        file.append(&game.encode())?;
        tally.add(&game);
        progress.advance(tally.to_string());
        Ok(ControlFlow::Continue(()))
    };
    parallel::run(args.common.jobs, done..total, || Ok(args.worker(book.as_ref())), collect)?;
    drop(progress);
    println!("{} games in {}: {tally}", total.max(done), args.out.display());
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
    }

    fn worker(&self, book: Option<&Book>) -> impl FnMut(usize) -> Result<Game> {
        let (nodes, threshold) = (self.nodes.get(), self.threshold);
        let filters =
            [nodes.div_ceil(FILTER_DIVISOR), nodes].map(|nodes| Filter { nodes, threshold });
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
            self.play(opening, &searcher, &mut rng)
        }
    }

    fn play(&self, mut position: Position, searcher: &Inline, rng: &mut Rng) -> Result<Game> {
        let (opening, limits) = (position.moves().to_vec(), Limits::nodes(self.nodes.get()));
        let (mut moves, mut random_moves, mut adjudicator) =
            (Vec::new(), PointSet::EMPTY, Adjudicator::default());
        let Variant { rule, size } = self.common.variant;
        let weights = self.common.player.weights(rule);
        let winner = loop {
            let (mover, stones) = (position.to_move(), position.moves().len());
            match position.status() {
                Status::Won(winner) => break Some(winner),
                Status::Drawn => break None,
                // A stored game has no passes.
                _ if position.must_pass() => break None,
                _ if stones >= self.draw_at.get() || adjudicator.is_dead() => break None,
                Status::Ongoing => {}
            }
            let line = best_line(searcher, &position, &limits)?;
            let is_random = line.score.mate().is_none() && rng.u8(..100) < self.random_moves;
            let point = if is_random { random_move(&position, &weights, rng) } else { None };
            let point = point.unwrap_or(line.point);
            random_moves.insert_if(point, point != line.point);
            moves.push((point, line.score));
            if let Some(plies) = line.score.mate().filter(|plies| plies.abs() <= PLAIN_MATE) {
                break Some(if plies > 0 { mover } else { !mover });
            }
            adjudicator.record(mover, Some(line.score), stones);
            position.play(point)?;
        };
        Ok(Game { rule, size, opening, moves, random_moves, winner })
    }
}

/// A legal move that does not ignore a threat, drawn with the policy's odds.
///
/// Most positions in a search follow a poor move. Games of good moves alone show the weights
/// none of those, and the policy no refutations.
pub fn random_move(position: &Position, weights: &Weights, rng: &mut Rng) -> Option<Point> {
    let (board, mut noisy) = (position.board(), Vec::new());
    // The largest of log-odds plus Gumbel noise is a draw from their softmax.
    let add = |point, policy| {
        let log_odds = f64::from(policy) / f64::from(Weights::POLICY_STEP) / TEMPERATURE;
        noisy.push((log_odds - (-rng.f64().ln()).ln(), point));
    };
    let (last_moves, points) = (last_moves(position.moves()), candidates(&board).collect());
    Evaluator::new(weights, &board).policies(&board, last_moves, points, add);
    noisy.into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, point)| point)
}

#[derive(Default)]
struct Tally {
    wins: [usize; 2],
    draws: usize,
    positions: usize,
}

impl Tally {
    fn add(&mut self, game: &Game) {
        match game.winner {
            Some(winner) => self.wins[winner] += 1,
            None => self.draws += 1,
        }
        self.positions += game.moves.len();
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Tally { wins, draws, positions } = self;
        let (black, white) = (wins[Color::Black], wins[Color::White]);
        write!(f, "{positions} positions, Black won {black}, White won {white}, {draws} drawn")
    }
}
