//! With its guesses switched off, the search must equal plain minimax.

use strum::VariantArray;
use wuzi::unstable::engine::{Context, Inline, Plan, Resources};
use wuzi::unstable::eval::{Evaluator, Weights};
use wuzi::unstable::game::{Board, Threat};
use wuzi::unstable::search::{MATE, Params, Table, Technique};
use wuzi::{Analyze, Engine, EngineOptions, Job, Limits, Position};

use crate::fixtures::{mirror, random_positions};

/// The value of each legal move, best first.
fn minimax(board: &mut Board, evaluator: &mut Evaluator, depth: u32) -> Vec<i32> {
    let moves: Vec<_> = board.legal_points().collect();
    let mut values = Vec::new();
    for point in moves {
        let is_five = board.threat(point, board.to_move()) == Threat::Five;
        board.play(point);
        values.push(match depth {
            _ if is_five => MATE - board.ply() as i32,
            _ if board.legal_points().next().is_none() => 0,
            1 => -evaluator.value(board),
            _ => -minimax(board, evaluator, depth - 1)[0],
        });
        board.undo();
        evaluator.undone(board);
    }
    values.sort_by(|a, b| b.cmp(a));
    values
}

/// Positions, each with the greatest depth that minimax can afford and its values there.
fn solved_positions(seed: u64) -> impl Iterator<Item = (Position, u32, Vec<i32>)> {
    random_positions(seed, &[5, 6, 9, 22], 3).into_iter().map(|position| {
        let (mut board, weights) = (Board::from(&position), Weights::builtin(position.rule()));
        let depth = 150_000_usize.ilog(board.empty_count().max(6));
        let mut evaluator = Evaluator::new(&weights, &board);
        // A side with no room for a five is never reported to be ahead.
        let most_for = |side| if board.can_win(side) { MATE } else { 0 };
        let (least, most) = (-most_for(!board.to_move()), most_for(board.to_move()));
        let values = minimax(&mut board, &mut evaluator, depth);
        (position, depth, values.into_iter().map(|value| value.clamp(least, most)).collect())
    })
}

fn exact_techniques_but(off: &[Technique]) -> Resources {
    let all = Technique::VARIANTS.iter().copied();
    let on = all.filter(|technique| technique.is_exact() && !off.contains(technique));
    Resources { params: Some(Params::only(on)), ..Resources::default() }
}

#[test]
fn the_score_is_minimax_s_with_or_without_table_history_and_threads() {
    use Technique::*;
    let switched_off: [&[Technique]; 6] = [
        &[],
        &[Table],
        &[History],
        &[Table, History],
        &[Deepening, Aspiration, Helping],
        &[Pvs, Aspiration, Table, Policy, Killers, Abdada, ContinuationHistory, History],
    ];
    for (position, depth, values) in solved_positions(8) {
        for off in switched_off {
            for threads in [1, 3] {
                let mut options = EngineOptions::default();
                (options.threads, options.table_mb) = (threads, 1);
                let engine = Engine::with_resources(&options, exact_techniques_but(off)).unwrap();
                let analysis = engine.analyze(&position, &Limits::depth(depth)).unwrap();
                let value = analysis.lines[0].score.value();
                assert_eq!(
                    value, values[0],
                    "without {off:?} on {threads} at depth {depth}: {position:?}"
                );
            }
        }
    }
}

#[test]
fn the_score_is_minimax_s_when_many_threads_share_every_node() {
    let mut resources = exact_techniques_but(&[]);
    resources.params.as_mut().unwrap().set("abdada_depth", 0).unwrap();
    for (position, depth, values) in solved_positions(10) {
        let job = Analyze::new(&position, &Limits::depth(depth)).unwrap();
        let Plan { work, result, .. } = job.plan(&resources, std::time::Instant::now());
        let table = Table::new(1).unwrap();
        let take_turns = || {
            std::thread::yield_now();
            true
        };
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| work.run(Context { table: &table, poll: &take_turns }));
            }
        });
        assert_eq!(result().lines[0].score.value(), values[0], "{position:?}");
    }
}

#[test]
fn every_line_has_its_minimax_score_in_every_symmetry() {
    for (index, (position, depth, values)) in solved_positions(9).enumerate() {
        let mut limits = Limits::depth(depth);
        limits.lines = 4;
        let searcher = Inline::with_resources(1, exact_techniques_but(&[]));
        let analysis = searcher.analyze(&mirror(&position, index as u8 % 8), &limits).unwrap();
        let found: Vec<i32> = analysis.lines.iter().map(|line| line.score.value()).collect();
        assert_eq!(found, values[..values.len().min(4)], "{position:?}");
    }
}

#[test]
fn the_best_of_four_lines_has_the_score_of_one_ply_more() {
    let params = Params::only([Technique::Deepening, Technique::BestLineExtension]);
    let searcher =
        Inline::with_resources(1, Resources { params: Some(params), ..Resources::default() });
    for (position, depth, values) in solved_positions(9).filter(|it| it.1 > 1 && it.2.len() >= 4) {
        let mut limits = Limits::depth(depth - 1);
        limits.lines = 4;
        let best = searcher.analyze(&position, &limits).unwrap().lines.remove(0);
        assert!(values.contains(&best.score.value()), "{best:?} in {position:?}");
    }
}
