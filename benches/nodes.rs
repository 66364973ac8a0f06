//! Prints the signature, and the nodes that each exact technique saves at equal depth.

use std::time::Instant;

use wuzi::unstable::bench::{DEPTH, signature};
use wuzi::unstable::engine::{Inline, Resources};
use wuzi::unstable::game::{Board, Threat};
use wuzi::unstable::notation::parse_moves;
use wuzi::unstable::search::{Params, Technique};
use wuzi::{Limits, Position, Rule, Setup, Size};

/// Small enough for minimax to reach depth 5.
const SIDE: usize = 8;
const GAMES: [&str; 4] =
    ["d4 e5 e4 f4", "d5 e4 d3 d4 c4 e6", "e5 d4 f4 d6 d5", "c3 d4 e4 d5 d3 e3 c5"];

fn main() {
    let began = Instant::now();
    let nodes = signature();
    println!("signature at depth {DEPTH}: {nodes} nodes in {:.2?}\n", began.elapsed());

    use Technique::*;
    let columns: [&[Technique]; 4] = [
        &[],
        &[Deepening, Table],
        &[Deepening, Table, History],
        &[Deepening, Table, History, Killers, Policy, Pvs, Aspiration],
    ];
    println!("| depth | minimax | alpha-beta | + table | + history | + all exact | 2√N |");
    println!("|---:|---:|---:|---:|---:|---:|---:|");
    let positions = GAMES.map(position);
    for depth in 2..=5 {
        let trees =
            positions.each_ref().map(|position| minimax_tree(&mut Board::from(position), depth));
        print!("| {depth} | {} |", trees.iter().map(|tree| tree.nodes).sum::<u64>());
        for techniques in columns {
            print!(
                " {} |",
                positions.iter().map(|position| searched(position, techniques, depth)).sum::<u64>()
            );
        }
        println!(
            " {:.0} |",
            trees.iter().map(|tree| 2.0 * (tree.leaves as f64).sqrt()).sum::<f64>()
        );
    }
}

fn position(moves: &str) -> Position {
    let mut setup = Setup::new(Rule::Freestyle, Size::new(SIDE).expect("a valid size"));
    setup.moves = parse_moves(moves, setup.size).expect("valid moves");
    Position::new(&setup).expect("a valid game")
}

fn searched(position: &Position, techniques: &[Technique], depth: u32) -> u64 {
    let params = Some(Params::only(techniques.iter().copied()));
    let searcher = Inline::with_resources(64, Resources { params, ..Resources::default() });
    searcher.analyze(position, &Limits::depth(depth)).expect("valid limits").stats.nodes
}

#[derive(Default)]
struct Tree {
    nodes: u64,
    leaves: u64,
}

/// The moves that minimax makes. The last ply is counted without being played.
fn minimax_tree(board: &mut Board, depth: u32) -> Tree {
    let moves = board.empty_count() as u64;
    if depth == 1 {
        return Tree { nodes: moves, leaves: moves };
    }
    let fives = board.points_of(Threat::Five, board.to_move());
    let mut tree = Tree { nodes: moves, leaves: fives.len() as u64 };
    for point in board.empty_points() - fives {
        board.play(point);
        let below = minimax_tree(board, depth - 1);
        board.undo();
        tree = Tree { nodes: tree.nodes + below.nodes, leaves: tree.leaves + below.leaves };
    }
    tree
}
