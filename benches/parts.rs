//! The cost of each part of a node, and the nodes a second of the whole search.

use std::hint::black_box;
use std::time::Duration;

use criterion::{Criterion, Throughput};
use wuzi::unstable::bench::positions;
use wuzi::unstable::eval::nnue::{Accumulator, Backend, Network};
use wuzi::unstable::eval::{Evaluator, Ranked, Weights};
use wuzi::unstable::game::{Board, PointSet};
use wuzi::unstable::search::{Bound, Entry, Table, neighborhood};
use wuzi::{Engine, EngineOptions, Limits, Position};

const NODES_PER_SEARCH: u64 = 500_000;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    moves(&mut criterion);
    network(&mut criterion);
    table(&mut criterion);
    search(&mut criterion);
    criterion.final_summary();
}

/// The empty points near a stone.
fn candidates(position: &Position, board: &Board) -> PointSet {
    let near = position.stones().map(|(stone, _)| neighborhood().of(stone));
    near.fold(PointSet::EMPTY, |a, b| a | b) & board.empty_points()
}

fn boards() -> Vec<(Board, PointSet)> {
    let with_candidates = |position: Position| {
        let board = Board::from(&position);
        let points = candidates(&position, &board);
        (board, points)
    };
    positions().map(with_candidates).collect()
}

fn moves(criterion: &mut Criterion) {
    let mut boards = boards();
    let weights: Vec<_> = boards.iter().map(|(board, _)| Weights::builtin(board.rule())).collect();
    let mut evaluators: Vec<Evaluator> = boards
        .iter()
        .zip(&weights)
        .map(|((board, _), weights)| Evaluator::new(weights, board))
        .collect();

    let mut group = criterion.benchmark_group("move");
    group.throughput(Throughput::Elements(
        boards.iter().map(|(_, points)| points.len() as u64).sum(),
    ));
    for (name, evaluates) in [("make and undo", false), ("make, evaluate and undo", true)] {
        group.bench_function(name, |bencher| {
            bencher.iter(|| {
                for ((board, points), evaluator) in boards.iter_mut().zip(&mut evaluators) {
                    for point in *points {
                        board.play(point);
                        black_box(evaluates.then(|| evaluator.value(board)));
                        board.undo();
                        evaluator.undone(board);
                    }
                }
            });
        });
    }
}

/// The network alone, on vectors and not. The board keeps its move while the accumulator sees it anew.
fn network(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("network");
    // Nothing branches on a weight, so any will do.
    let network = Network::from_fn(|row, channel| ((row + channel) % 100) as i16);
    for backend in Backend::available() {
        let boards = boards();
        let mut cases = Vec::new();
        for (before, points) in &boards {
            for point in points.into_iter().step_by(8) {
                let mut after = before.clone();
                after.play(point);
                let accumulator = Accumulator::new(&network, backend, before);
                let points = (*points & after.empty_points()).into_iter();
                let moves = Vec::from_iter(points.map(|point| Ranked { point, rank: 0 }));
                cases.push((before, moves, after, accumulator));
            }
        }
        group.throughput(Throughput::Elements(cases.len() as u64));
        group.bench_function(format!("value after a move, {}", backend.name()), |bencher| {
            bencher.iter(|| {
                for (before, _, after, accumulator) in &mut cases {
                    accumulator.undone(before);
                    black_box(accumulator.evaluate(after));
                }
            });
        });
        group.bench_function(format!("policy of all moves, {}", backend.name()), |bencher| {
            bencher.iter(|| {
                for (_, moves, after, accumulator) in &mut cases {
                    moves.iter_mut().for_each(|it| it.rank = 0);
                    accumulator.add_policies(after, black_box(moves));
                }
            });
        });
    }
}

/// Random hashes over a table of the default size, with no prefetch: nearly all are cache misses.
fn table(criterion: &mut Criterion) {
    let table = Table::new(EngineOptions::default().table_mb).expect("memory for the table");
    table.warm();
    let mut rng = fastrand::Rng::with_seed(1);
    let entry = Entry { point: None, value: 0, bound: Bound::Exact, depth: 64 };
    let mut group = criterion.benchmark_group("table");
    group.bench_function("store", |bencher| bencher.iter(|| table.store(rng.u64(..), entry, 0)));
    group.bench_function("probe", |bencher| bencher.iter(|| table.probe(rng.u64(..))));
}

/// One element is one node.
fn search(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("search");
    group.throughput(Throughput::Elements(1)).sample_size(10);
    for threads in [1, 2] {
        let mut options = EngineOptions::default();
        options.threads = threads;
        group.bench_function(format!("{threads} threads"), |bencher| {
            bencher.iter_custom(|iterations| {
                let engine = Engine::new(&options).expect("an engine");
                // Its table warms on a thread of its own, which would take a core from the search.
                std::thread::sleep(Duration::from_millis(300));
                let (mut nodes, mut time) = (0, Duration::ZERO);
                for position in positions() {
                    let analysis = engine.analyze(&position, &Limits::nodes(NODES_PER_SEARCH));
                    let stats = analysis.expect("valid limits").stats;
                    (nodes, time) = (nodes + stats.nodes, time + stats.time);
                }
                time.mul_f64(iterations as f64 / nodes as f64)
            });
        });
    }
}
