//! Prints what more threads cost in nodes, to the same depth. It needs no more than one core.

use wuzi::unstable::bench::positions;
use wuzi::unstable::engine::{Context, Plan, Resources};
use wuzi::unstable::search::Table;
use wuzi::{Analyze, Job, Limits, Position};

const DEPTH: u32 = 14;
/// Threads never do the same twice.
const ROUNDS: usize = 5;
/// Enough that hardly an entry is replaced.
const TABLE_MB: usize = 8;

struct Cost {
    nodes: f64,
    /// The table fills with the different positions, so this falls as work is repeated.
    fill_per_node: f64,
    is_mate: bool,
}

fn main() {
    // A mate ends a search before its depth.
    let (positions, alone): (Vec<Position>, Vec<Cost>) = positions()
        .map(|position| (search(&position, 1), position))
        .filter_map(|(cost, position)| (!cost.is_mate).then_some((position, cost)))
        .unzip();
    println!("| threads | nodes, against one thread's | repeated | speed-up, given the cores |");
    println!("|---:|---:|---:|---:|");
    for threads in [2, 4, 8, 16] {
        let rounds = (0..ROUNDS).flat_map(|_| &positions);
        let together = Vec::from_iter(rounds.map(|position| search(position, threads)));
        let ratio = |part: fn(&Cost) -> f64| mean(&together, part) / mean(&alone, part);
        let nodes = ratio(|cost| cost.nodes);
        let repeated = 100.0 * (1.0 - ratio(|cost| cost.fill_per_node));
        println!("| {threads} | {nodes:.2} | {repeated:.0}% | {:.1} |", f64::from(threads) / nodes);
    }
}

fn search(position: &Position, threads: u32) -> Cost {
    let job = Analyze::new(position, &Limits::depth(DEPTH)).expect("valid limits");
    let Plan { work, result, .. } = job.plan(&Resources::default(), std::time::Instant::now());
    let table = Table::new(TABLE_MB).expect("memory for the table");
    table.warm();
    // By giving way at every poll, all advance at one pace, as if each had a core.
    let take_turns = || {
        std::thread::yield_now();
        true
    };
    std::thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| work.run(Context { table: &table, poll: &take_turns }));
        }
    });
    let analysis = result();
    let nodes = analysis.stats.nodes as f64;
    let is_mate = analysis.lines[0].score.mate().is_some();
    Cost { nodes, fill_per_node: table.fill() / nodes, is_mate }
}

/// The geometric mean, so that no one position decides it.
fn mean(costs: &[Cost], part: fn(&Cost) -> f64) -> f64 {
    (costs.iter().map(|cost| part(cost).ln()).sum::<f64>() / costs.len() as f64).exp()
}
