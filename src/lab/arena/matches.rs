//! `wuzi-lab match`: A against B from a book of openings, each with both colours.

use std::num::{NonZeroU32, NonZeroU64, NonZeroUsize};
use std::ops::ControlFlow::{Break, Continue};
use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::clock;
use super::elo::Sprt;
use super::entrant::{Entrant, Spec};
use super::player::Allowance;
use super::record::{Record, Side};
use super::referee::{Ending, Referee};
use super::standings::Standings;
use crate::game::{Position, Symmetry};
use crate::lab::data::book::Book;
use crate::lab::flags::Variant;
use crate::lab::journal::{Journal, Recipe};
use crate::lab::parallel;
use crate::lab::progress::Progress;
use crate::play::Clock;
use crate::terminal::say;

const LOG_TITLE: &str = "wuzi-lab match log, version 1";
/// A move's time when no limit is given.
const DEFAULT_MS: NonZeroU32 = NonZeroU32::new(100).unwrap();

#[derive(clap::Args)]
pub struct Args {
    /// The player under test: self, self:name=value,... or a Gomocup-protocol command.
    a: Spec,
    /// Its opponent, in the same form.
    b: Spec,
    #[command(flatten)]
    variant: Variant,
    /// A text file with an opening a line.
    #[arg(long, value_name = "FILE")]
    openings: PathBuf,
    /// Pairs of games [default: one for each opening]. More go round the file again, mirrored.
    #[arg(long)]
    pairs: Option<NonZeroUsize>,
    /// Milliseconds a move [default: 100, unless nodes or a clock are given].
    #[arg(long)]
    ms: Option<NonZeroU32>,
    /// Nodes a move.
    #[arg(long)]
    nodes: Option<NonZeroU64>,
    /// Each side's milliseconds for the game, and those added after each move.
    #[arg(long, value_name = "MS+MS", value_parser = clock::parse)]
    clock: Option<Clock>,
    /// A's milliseconds, instead of --ms and --nodes.
    #[arg(long, value_name = "MS")]
    ms_a: Option<NonZeroU32>,
    /// B's milliseconds, instead of --ms and --nodes.
    #[arg(long, value_name = "MS")]
    ms_b: Option<NonZeroU32>,
    /// A's nodes, instead of --ms and --nodes.
    #[arg(long, value_name = "NODES")]
    nodes_a: Option<NonZeroU64>,
    /// B's nodes, instead of --ms and --nodes.
    #[arg(long, value_name = "NODES")]
    nodes_b: Option<NonZeroU64>,
    /// A's threads.
    #[arg(long, value_name = "THREADS", default_value = "1")]
    threads_a: NonZeroUsize,
    /// B's threads.
    #[arg(long, value_name = "THREADS", default_value = "1")]
    threads_b: NonZeroUsize,
    /// Stop once it is clear, with 5% errors, whether A is ELO0 or ELO1 stronger than B.
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true)]
    sprt: Option<Sprt>,
    /// Call a draw at this many stones.
    #[arg(long, value_name = "STONES", default_value = "200")]
    draw_at: NonZeroUsize,
    /// End a game between two of our own engines once both score it as decided, or as dead.
    #[arg(long)]
    adjudicate: bool,
    /// A text file of the games, from which the same command resumes.
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Shuffle the openings [default: the file's order].
    #[arg(long)]
    seed: Option<u64>,
    /// Games at a time.
    #[arg(long, default_value = "1")]
    jobs: NonZeroUsize,
}

pub fn run(args: &Args) -> Result<()> {
    let (entrants, book) = (args.entrants(), Book::read(&args.openings, args.variant)?);
    let openings = args.schedule(&book)?;
    let (mut log, played) = match &args.log {
        Some(path) => {
            let recipe = args.recipe(&entrants, &book);
            let (log, played) = Journal::open_text(path, LOG_TITLE, &recipe, Record::parse)?;
            (Some(log), played)
        }
        None => (None, Vec::new()),
    };
    let mut standings = Standings::new(args.sprt);
    for record in &played {
        standings.add(record);
    }

    let games = played.len()..2 * openings.len();
    if !standings.is_decided() {
        let mut progress = Progress::new("games", games.start, games.end);
        let (entrants, openings) = (&entrants, &openings);
        let ending = Ending { draw_at: args.draw_at.get(), adjudicates: args.adjudicate };
        let new_worker = || {
            let mut referee = Referee::new(entrants, args.variant, ending)?;
            Ok(move |game: usize| referee.play(&openings[game / 2], Side::BOTH[game % 2]))
        };
        let collect = |record: Record| {
            if let Some(log) = &mut log {
                log.append_line(&record)?;
            }
            standings.add(&record);
            for fault in &record.faults {
                progress.note(fault);
            }
            progress.advance(standings.brief());
            Ok(if standings.is_decided() { Break(()) } else { Continue(()) })
        };
        parallel::run(args.jobs, games, new_worker, collect)?;
    }

    print!("{}", standings.report(&entrants));
    ensure!(standings.faults() == 0, "A lost {} of the games by a fault", standings.faults());
    Ok(())
}

impl Args {
    fn entrants(&self) -> [Entrant; 2] {
        let entrant = |spec: &Spec, ms, nodes, threads| {
            let (ms, nodes) = match ((ms, nodes), (self.ms, self.nodes)) {
                ((None, None), (None, None)) if self.clock.is_none() => (Some(DEFAULT_MS), None),
                ((None, None), shared) => shared,
                (own, _) => own,
            };
            let allowance = Allowance { clock: self.clock, ..Allowance::new(ms, nodes, threads) };
            Entrant { spec: spec.clone(), allowance }
        };
        [
            entrant(&self.a, self.ms_a, self.nodes_a, self.threads_a.get()),
            entrant(&self.b, self.ms_b, self.nodes_b, self.threads_b.get()),
        ]
    }

    /// The opening of each pair.
    fn schedule(&self, book: &Book) -> Result<Vec<Position>> {
        let mut lap: Vec<&Position> = book.openings.iter().collect();
        if let Some(seed) = self.seed {
            fastrand::Rng::with_seed(seed).shuffle(&mut lap);
        }
        let (count, pairs) = (lap.len(), self.pairs.map_or(lap.len(), usize::from));
        let most = count * Symmetry::all().len();
        ensure!(
            pairs <= most,
            "{count} openings give at most {most} pairs, mirror images included"
        );
        if pairs > count {
            say(&format!(
                "warning: the {count} openings come round again, so the interval may be too narrow"
            ));
        }
        let laps = Symmetry::all().flat_map(|symmetry| {
            lap.iter().map(move |opening| symmetry.apply(opening.moves(), opening.size()))
        });
        laps.take(pairs).map(|moves| Ok(self.variant.position(&moves)?)).collect()
    }

    fn recipe(&self, [a, b]: &[Entrant; 2], book: &Book) -> Recipe {
        Recipe::new(self.variant)
            .with("A", a)
            .with("B", b)
            .with("openings", &book.fingerprint)
            .with("draw-at", self.draw_at)
            .with("seed", self.seed.map_or("none".to_owned(), |seed| seed.to_string()))
            .with_flag("adjudicate", self.adjudicate)
    }
}
