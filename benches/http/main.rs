//! The service's figures, each held to its floor if it has one. Needs `wrk` and Linux.

mod server;

use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use wuzi::unstable::engine::Inline;
use wuzi::{EngineOptions, Limits, Point, Position, Rule, Setup, Size};

use server::{SECONDS, Server};

const NODES: u64 = 2000;
/// What is compared takes turns, so that a change in the machine's speed touches both.
const ROUNDS: u32 = 4;
/// Enough that the shared table cannot learn them all by heart.
const OPENINGS: usize = 2000;
const TIMED_OPENINGS: usize = 24;
const GAMES: u64 = 40;
const CROWD: usize = 200;
const REVIEWS: usize = 8;
const HANG_UPS: usize = 50;

/// Of the direct rate.
const LEAST_SHARE: f64 = 0.7;
/// A level, and the least share of the rate of `/v1/evaluate` at which its moves are served.
const LEVELS: [(u8, f64); 2] = [(1, 1.0 / 4.0), (5, 1.0 / 8.0)];
const LONGEST_STOP: Duration = Duration::from_millis(50);

type Moves = Vec<String>;

fn main() {
    let (openings, began) = (openings(), Instant::now());
    let server = Server::start();
    server.analyze(&openings[0], json!({"depth": 3}));
    println!("first reply: {:.0?} after the start", began.elapsed());

    nodes_a_second(&server, &openings);
    let are_met = [small_searches(&server, &openings), levels(&server)];
    let full = server.load("analyze", &bodies(&openings, json!({"time_ms": 100})), admitted());
    println!("overrun when full: {:.1} ms at the 99th percentile", full.slow_ms - 100.0);
    let slowest = (0..HANG_UPS).map(|_| server.time_to_stop()).max().unwrap_or_default();
    println!("the slowest of {HANG_UPS} hang-ups had its threads asleep in {slowest:.1?}");
    println!(
        "memory beyond the table: {} MiB",
        server.peak_mb() - EngineOptions::default().table_mb
    );
    assert!(are_met == [true; 2] && slowest <= LONGEST_STOP, "a figure is short of its floor");
}

fn nodes_a_second(server: &Server, openings: &[Moves]) {
    let cores = EngineOptions::default().threads;
    for (threads, openings) in [1, cores].into_iter().zip(openings.chunks(TIMED_OPENINGS)) {
        let search = |moves| server.analyze(moves, json!({"time_ms": 500, "threads": threads}));
        let replies = Vec::from_iter(openings.iter().map(Vec::as_slice).map(search));
        let sum = |name| replies.iter().filter_map(|it| it["stats"][name].as_u64()).sum::<u64>();
        println!("nodes a second on {threads} threads: {}", 1000 * sum("nodes") / sum("time_ms"));
    }
}

/// Against the same searches called directly.
fn small_searches(server: &Server, openings: &[Moves]) -> bool {
    let is_met = |(table, deterministic)| {
        let bodies = bodies(openings, json!({"nodes": NODES, "deterministic": deterministic}));
        let served = || server.load("analyze", &bodies, admitted()).per_second;
        let [direct, served] = in_turns([&|| direct_rate(openings, deterministic), &served]);
        let share = served / direct;
        println!(
            "{NODES} nodes, {table} table: {served:.0} a second, {share:.2} of the direct rate"
        );
        share >= LEAST_SHARE
    };
    [("shared", false), ("private", true)].map(is_met) == [true; 2]
}

/// A game app's crowd, over the positions of games between levels.
fn levels(server: &Server) -> bool {
    let positions = Vec::from_iter((0..GAMES).flat_map(|seed| game(server, seed)));
    let evaluations = Vec::from_iter(positions.iter().map(|it| json!({"position": {"moves": it}})));
    let is_met = |(level, least_share)| {
        let moves = bodies(&positions, json!({"level": level}));
        let rate = |route, bodies| server.load(route, bodies, CROWD).per_second;
        let [evaluated, served] =
            in_turns([&|| rate("evaluate", &evaluations), &|| rate("analyze", &moves)]);
        let review = json!({"position": {"moves": positions[8]}, "search": {"time_ms": 60_000}});
        let _reviews = [(); REVIEWS].map(|()| server.send("review", &review));
        let (share, beside) = (served / evaluated, rate("analyze", &moves));
        println!(
            "level {level}: {served:.0} a second, {share:.2} of evaluate's {evaluated:.0}, \
            and {beside:.0} beside {REVIEWS} reviews"
        );
        share >= least_share
    };
    LEVELS.map(is_met) == [true; 2]
}

/// Each position of a game at one of the levels from 1 to 5.
fn game(server: &Server, seed: u64) -> impl Iterator<Item = Moves> {
    let mut moves = Moves::new();
    std::iter::from_fn(move || {
        let before = moves.clone();
        let reply = server.analyze(&moves, json!({"level": 1 + seed % 5, "seed": seed}));
        moves.push(reply["best_move"]["point"].as_str()?.to_owned());
        Some(before)
    })
}

fn in_turns(rates: [&dyn Fn() -> f64; 2]) -> [f64; 2] {
    let add_round = |[one, other]: [f64; 2], _| [one + rates[0](), other + rates[1]()];
    (0..ROUNDS).fold([0.0; 2], add_round).map(|sum| sum / f64::from(ROUNDS))
}

fn bodies(positions: &[Moves], search: Value) -> Vec<Value> {
    positions.iter().map(|moves| json!({"position": {"moves": moves}, "search": search})).collect()
}

/// The searches that a server takes at once.
fn admitted() -> usize {
    8 * EngineOptions::default().threads
}

/// Four stones near the centre.
fn openings() -> Vec<Moves> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut points =
        Vec::from_iter(('e'..='k').flat_map(|x| (5..=11).map(move |y| format!("{x}{y}"))));
    let opening = |_| {
        rng.shuffle(&mut points);
        points[..4].to_vec()
    };
    (0..OPENINGS).map(opening).collect()
}

fn position(moves: &[String]) -> Position {
    let mut setup = Setup::new(Rule::Freestyle, Size::default());
    setup.moves =
        moves.iter().map(|name| Point::parse(name, setup.size).expect("a point")).collect();
    Position::new(&setup).expect("a valid game")
}

/// One plain loop on each core, with no pool and no lock.
fn direct_rate(openings: &[Moves], deterministic: bool) -> f64 {
    let EngineOptions { threads, table_mb, .. } = EngineOptions::default();
    let positions = Vec::from_iter(openings.iter().map(|moves| position(moves)));
    let searches = || {
        let (inline, mut limits) = (Inline::new(table_mb / threads), Limits::nodes(NODES));
        limits.deterministic = deterministic;
        let began = Instant::now();
        let in_time = positions.iter().cycle().take_while(|_| began.elapsed().as_secs() < SECONDS);
        in_time.fold(0, |count, position| {
            inline.analyze(position, &limits).expect("valid limits");
            count + 1
        })
    };
    let total: u32 = thread::scope(|scope| {
        let loops = Vec::from_iter((0..threads).map(|_| scope.spawn(searches)));
        loops.into_iter().map(|count| count.join().expect("no panic")).sum()
    });
    f64::from(total) / SECONDS as f64
}
