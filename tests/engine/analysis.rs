//! What the engine promises of an analysis.

use std::collections::{BTreeSet, HashSet};
use std::time::Duration;

use wuzi::Color::{Black, White};
use wuzi::unstable::engine::{Inline, Resources};
use wuzi::unstable::notation::parse_moves;
use wuzi::unstable::search::{Params, Technique};
use wuzi::{AnalysisError, Limits, Line, Point, Position, Rule, Setup, Size, Status, StoppedBy};

use crate::fixtures::{engine, game, mirror, mirror_point, point, points, random_positions, setup};
use crate::referee::Referee;

/// A line is legal throughout. With a mate it ends in the five, the loser blocking each four.
fn assert_sound(position: &Position, line: &Line) {
    let context = format!("{line:?} in {position:?}");
    assert_eq!(line.pv[0], line.point, "{context}");
    assert_ne!(line.score.value().abs(), 20_000, "a mate was not played out: {context}");
    let mate = line.score.mate();
    let winner = mate.map(|plies| if plies > 0 { position.to_move() } else { !position.to_move() });
    let mut position = position.clone();
    for (ply, &point) in line.pv.iter().enumerate() {
        let (mut referee, mover) = (Referee::new(&position), position.to_move());
        assert!(referee.is_legal(point, mover), "{context}");
        if ply > 0 && winner == Some(!mover) {
            assert!(referee.resists(point, mover), "{context}");
        }
        position.play(point).unwrap();
    }
    if let (Some(plies), Some(winner)) = (mate, winner) {
        assert_eq!(position.status(), Status::Won(winner), "{context}");
        assert!(line.pv.len() <= plies.unsigned_abs() as usize, "{context}");
    }
}

#[test]
fn lines_are_legal_distinct_ordered_and_played_out() {
    let (engine, mut long_mates) = (engine(2), 0);
    for (index, position) in random_positions(10, &[5, 8, 15, 22], 40).iter().enumerate() {
        let mut limits = Limits::depth(1 + index as u32 % 6);
        limits.lines = 1 + index % 3;
        let lines = engine.analyze(position, &limits).unwrap().lines;
        let legal = wuzi::unstable::game::Board::from(position).legal_points().count();
        let distinct: HashSet<_> = lines.iter().map(|line| line.point).collect();
        assert_eq!(
            (lines.len(), distinct.len()),
            (limits.lines.min(legal), limits.lines.min(legal))
        );
        assert!(lines.is_sorted_by(|a, b| a.score >= b.score));
        lines.iter().for_each(|line| assert_sound(position, line));
        long_mates += usize::from(lines[0].pv.len() > 7 && lines[0].score.mate().is_some());
    }
    assert!(long_mates > 10);
}

#[test]
fn a_search_cut_short_anywhere_claims_no_false_loss() {
    // Black's open three can be held, though most of White's moves lose to it.
    let position = game(Rule::Freestyle, "g8 h9 h8 h7 i8");
    for nodes in 1..200 {
        let analysis = Inline::new(0).analyze(&position, &Limits::nodes(nodes)).unwrap();
        assert_eq!((analysis.stats.nodes, analysis.stats.stopped_by), (nodes, StoppedBy::Nodes));
        assert!(points("f8 j8 e8 k8").contains(&analysis.lines[0].point));
        assert_eq!(analysis.lines[0].score.mate(), None);
    }
}

#[test]
fn with_no_time_at_all_it_takes_a_five_or_blocks_a_four() {
    let engine = engine(1);
    let best = |moves| {
        engine.analyze(&game(Rule::Renju, moves), &Limits::time(Duration::ZERO)).unwrap().lines[0]
            .point
    };
    assert_eq!(best("h8 g8 i8 a1 j8 a3 k8"), point("l8"));
    assert_eq!(best("h8 g8 i8 a1 j8 a2 k8 a3 o15 a4"), point("l8"));
}

#[test]
fn white_wins_by_a_four_that_black_may_not_block() {
    let position = Position::new(&setup(Rule::Renju, "h8 f6 f7 h7 g3", "g6 g5 g4", White)).unwrap();
    let analysis = engine(1).analyze(&position, &Limits::depth(4)).unwrap();
    assert_eq!(analysis.lines[0].score.mate(), Some(3));
    assert_sound(&position, &analysis.lines[0]);
}

#[test]
fn in_caro_a_four_is_stopped_from_its_far_end_too() {
    let best = |white, only: &str, nodes| {
        let position = Position::new(&setup(Rule::Caro, "d8 e8 f8 g8", white, White)).unwrap();
        let mut limits = Limits::nodes(nodes);
        limits.only = Some(points(only));
        let line = engine(1).analyze(&position, &limits).unwrap().lines.remove(0);
        (line.point, line.score.mate())
    };
    for nodes in [1, 2000] {
        assert_eq!(best("c8 a1 a15", "o1 i8", nodes), (point("i8"), None));
        // Taking c8 shuts the five at h8 as well, but taking h8 leaves the one at c8.
        assert_eq!(best("i8 a1 a15", "h8 c8", nodes), (point("c8"), None));
    }
}

#[test]
fn a_lost_side_takes_the_longest_way() {
    let position =
        Position::new(&setup(Rule::Freestyle, "g8 h8 i8 c3 d4 e5", "a15 b15 c15 o1", White))
            .unwrap();
    let analysis = engine(1).analyze(&position, &Limits::depth(12)).unwrap();
    assert!(points("d15 e15").contains(&analysis.lines[0].point));
    assert_eq!(analysis.lines[0].score.mate(), Some(-6));
}

#[test]
fn an_empty_board_gets_its_center_however_many_lines_are_asked_for() {
    let engine = engine(2);
    for (side, &rule) in [5, 6, 15, 20].into_iter().zip(Rule::ALL.iter().cycle()) {
        for (lines, depth) in [(1, 3), (3, 1), (3, 4)] {
            let (size, mut limits) = (Size::new(side).unwrap(), Limits::depth(depth));
            limits.lines = lines;
            let found = engine.analyze(&Position::empty(rule, size), &limits).unwrap().lines;
            assert_eq!(
                (found[0].point.x(), found[0].point.y(), found.len()),
                (side / 2, side / 2, lines)
            );
            assert!(found.is_sorted_by(|a, b| a.score >= b.score));
        }
    }
}

#[test]
fn what_the_threats_prove_needs_no_nodes() {
    let mate = |moves| {
        let position = game(Rule::Freestyle, moves);
        let analysis = Inline::new(0).analyze(&position, &Limits::nodes(1)).unwrap();
        assert_sound(&position, &analysis.lines[0]);
        analysis.lines[0].score.mate()
    };
    assert_eq!(mate("h8 a1 i8 a3 j8 a5 k8"), Some(-2));
    assert_eq!(mate("h8 a1 i8 a3 j8 a5"), Some(3));
}

#[test]
fn a_depth_limit_is_reported_as_such_on_any_thread() {
    let (engine, position) = (engine(3), game(Rule::Freestyle, "h8 i9 j6"));
    for depth in (0..300).map(|run| 2 + run % 3) {
        let stats = engine.analyze(&position, &Limits::depth(depth)).unwrap().stats;
        assert_eq!((stats.stopped_by, stats.depth), (StoppedBy::Depth, depth));
    }
}

#[test]
fn a_restricted_root_leaves_later_searches_alone() {
    let position = Position::new(&setup(Rule::Freestyle, "g8 h8 i8", "a1 a3 o15", Black)).unwrap();
    let (engine, mut limits) = (engine(1), Limits::depth(5));
    limits.only = Some(points("a15 f8 a15"));
    limits.exclude = points("f8 a1");
    assert_eq!(engine.analyze(&position, &limits).unwrap().lines[0].point, point("a15"));
    assert_eq!(
        engine.analyze(&position, &Limits::depth(5)).unwrap().lines[0].score.mate(),
        Some(3)
    );
}

#[test]
fn a_deterministic_search_ignores_what_else_the_engine_does() {
    let (position, mut limits) = (game(Rule::Standard, "h8 i9 j6"), Limits::nodes(20_000));
    limits.deterministic = true;
    let alone = engine(1).analyze(&position, &limits).unwrap();
    let busy = engine(3);
    busy.analyze(&position, &Limits::nodes(30_000)).unwrap();
    let again = busy.analyze(&position, &limits).unwrap();
    assert_eq!((again.lines, again.stats.nodes, again.stats.threads), (alone.lines, 20_000, 1));
}

#[test]
fn impossible_limits_are_refused() {
    let (engine, position) = (engine(1), game(Rule::Renju, "f8 a1 g8 a3 h9 a5 h10 a7"));
    let refusal = |edit: fn(&mut Limits)| {
        let mut limits = Limits::default();
        edit(&mut limits);
        engine.analyze(&position, &limits).unwrap_err()
    };
    assert_eq!(refusal(|limits| limits.lines = 0), AnalysisError::Zero("lines"));
    assert_eq!(refusal(|limits| limits.depth = Some(101)), AnalysisError::TooDeep);
    assert_eq!(refusal(|limits| limits.deterministic = true), AnalysisError::NeedsDepthOrNodes);
    assert_eq!(refusal(|limits| limits.only = Some(Vec::new())), AnalysisError::NoMoveLeft);
    assert_eq!(
        refusal(|limits| limits.only = Some(points("h8"))).to_string(),
        "only names h8, which is forbidden"
    );
}

#[test]
fn the_loser_of_a_mate_takes_the_block_that_lasts_longest() {
    // After g13 Black can take g17 or g12. Only g12 stops both fives, by shutting the upper one.
    let size = Size::MAX;
    let named =
        |names: &str| Vec::from_iter(names.split(' ').map(|it| Point::parse(it, size).unwrap()));
    let mut setup = Setup::new(Rule::Caro, size);
    (setup.black, setup.white) =
        (named("f17 f16 h16 f15 h15 i14 j13"), named("g16 i16 g15 i15 g14 h14"));
    setup.to_move = Some(Black);
    for symmetry in 0..8 {
        let position = mirror(&Position::new(&setup).unwrap(), symmetry);
        let [only, block] = ["g18", "g12"].map(|it| mirror_point(named(it)[0], size, symmetry));
        let mut limits = Limits::depth(1);
        limits.only = Some(vec![only]);
        let line = Inline::new(0).analyze(&position, &limits).unwrap().lines.remove(0);
        assert_sound(&position, &line);
        assert_eq!((line.score.mate(), line.pv.len(), line.pv[2]), (Some(-6), 6, block));
    }
}

#[test]
fn the_lines_behind_a_preferred_move_keep_their_own_scores() {
    let lines = |position: &Position, seed, only: Option<Point>| {
        let mut limits = Limits::depth(2);
        (limits.lines, limits.seed, limits.only) = (30, seed, only.map(|point| vec![point]));
        let params = Some(Params::only([Technique::Neighborhood]));
        let searcher = Inline::with_resources(0, Resources { params, ..Resources::default() });
        searcher.analyze(position, &limits).unwrap().lines
    };
    let (empty, opened) = (game(Rule::Renju, ""), game(Rule::Renju, "h8 i9"));
    let seeded = (0..4).map(|seed| (&opened, Some(seed)));
    for (position, seed) in seeded.chain([(&empty, None)]) {
        let all = lines(position, seed, None);
        let own =
            Vec::from_iter(all.iter().map(|it| lines(position, None, Some(it.point))[0].score));
        assert!(all.is_sorted_by(|a, b| a.score >= b.score) && all[1].score > all[29].score);
        assert_eq!(Vec::from_iter(all[1..].iter().map(|line| line.score)), own[1..]);
        assert_eq!(Some(&all[0].score), own.iter().max());
    }
}

#[test]
fn hopeless_lines_do_not_spoil_the_best_line_s_score() {
    let position = game(Rule::Renju, "h8 h9 j10 i9 g9 i7 i8");
    let [one, many] = [1, 100].map(|lines| {
        let mut limits = Limits::depth(10);
        limits.lines = lines;
        Inline::new(1).analyze(&position, &limits).unwrap().lines[0].score.value()
    });
    // Ten million nodes give about -76.
    assert!([one, many].iter().all(|it| (-188..=25).contains(it)), "{one} and {many}");
}

fn switched(technique: Technique, is_on: bool) -> Inline {
    let params = Some(Params::default().without((!is_on).then_some(technique)));
    Inline::with_resources(2, Resources { params, ..Resources::default() })
}

#[test]
fn early_cut_offs_change_neither_the_lines_nor_the_nodes() {
    for position in random_positions(17, &[9, 15], 6) {
        let [with, without] = [true, false].map(|is_on| {
            let found =
                switched(Technique::EarlyCutoff, is_on).analyze(&position, &Limits::depth(7));
            found.map(|found| (found.lines, found.stats.nodes))
        });
        assert_eq!(with, without, "{position:?}");
    }
}

#[test]
fn a_search_cut_short_plays_a_move_that_has_failed_high() {
    let (positions, mut changed) = (Vec::from_iter(wuzi::unstable::bench::positions()), 0);
    for (position, nodes) in positions.iter().cycle().zip((300..3300).step_by(15)) {
        let [with, without] = [true, false].map(|is_on| {
            let found =
                switched(Technique::FailHigh, is_on).analyze(position, &Limits::nodes(nodes));
            found.unwrap().lines.remove(0)
        });
        assert_sound(position, &with);
        changed += usize::from(with.point != without.point);
    }
    assert!(changed > 0);
}

fn small_board(black: &str, white: &str) -> Position {
    let size = Size::new(5).unwrap();
    let mut setup = Setup::new(Rule::Freestyle, size);
    [setup.black, setup.white] = [black, white].map(|names| parse_moves(names, size).unwrap());
    setup.to_move = Some(Black);
    Position::new(&setup).unwrap()
}

#[test]
fn a_dead_position_is_decided_at_once_as_a_draw() {
    let position = small_board("a1 b4 c3 d2 e5", "a2 a5 c4 d1 e3 b2");
    for level in [1, 10] {
        let mut limits = Limits::depth(20);
        (limits.level, limits.lines) = (level, usize::from(level));
        let analysis = engine(2).analyze(&position, &limits).unwrap();
        assert!(analysis.lines.iter().all(|line| line.score.value() == 0), "{analysis:?}");
        assert_eq!((analysis.stats.depth, analysis.stats.stopped_by), (1, StoppedBy::Decided));
    }
}

#[test]
fn the_search_scores_a_draw_where_a_move_leaves_a_dead_position() {
    // White has room on the left edge alone.
    let position = small_board("b1 b4 c3 d2 e5", "a2 a5 c4 d1 e3 b2");
    let mut limits = Limits::depth(1);
    limits.only = Some(parse_moves("a1", position.size()).unwrap());
    assert_eq!(engine(1).analyze(&position, &limits).unwrap().lines[0].score.value(), 0);
}

#[test]
fn distinct_moves_lead_to_every_position_once() {
    let stones_after = |position: &Position, point| {
        let mut after = position.clone();
        after.play(point).unwrap();
        let stones = |symmetry| {
            let image = mirror(&after, symmetry);
            BTreeSet::from_iter(image.stones().map(|(point, color)| (point, color == Black)))
        };
        (0..8).map(stones).min().unwrap()
    };
    let typed = ["", "h8", "h8 h9", "h8 i9", "h8 h9 h10 h11", "g8 h9 i8 h7", "h8 i9 j8"];
    let small = Position::empty(Rule::Caro, Size::new(6).unwrap());
    for position in typed.map(|moves| game(Rule::Renju, moves)).into_iter().chain([small]) {
        let mut limits = Limits::depth(1);
        (limits.lines, limits.distinct) = (225, true);
        let lines = Inline::new(1).analyze(&position, &limits).unwrap().lines;
        let legal = Referee::new(&position).legal_points(position.to_move());
        let all = HashSet::<_>::from_iter(legal.into_iter().map(|it| stones_after(&position, it)));
        let found = HashSet::from_iter(lines.iter().map(|it| stones_after(&position, it.point)));
        assert!(found == all && lines.len() == all.len(), "{position:?}");
        assert!(position.stones().count() > 0 || lines[0].point == position.size().center());
    }
}

#[test]
fn a_deterministic_search_of_a_turned_position_gives_the_turned_answer() {
    let inline = Inline::new(0);
    for (index, position) in random_positions(31, &[8, 15, 20], 4).iter().enumerate() {
        let (size, mut limits) = (position.size(), Limits::nodes(2000));
        (limits.deterministic, limits.lines) = (true, 2);
        let first = inline.analyze(&mirror(position, 0), &limits).unwrap().lines[0].point;
        let answer = |symmetry| {
            let mut limits = limits.clone();
            limits.exclude = vec![mirror_point(first, size, symmetry)];
            let analysis = inline.analyze(&mirror(position, symmetry), &limits).ok()?;
            Some((
                Vec::from_iter(analysis.lines.into_iter().map(|it| (it.score, it.pv))),
                analysis.stats.nodes,
            ))
        };
        let (symmetry, mut expected) = (1 + index as u8 % 7, answer(0));
        for point in expected.iter_mut().flat_map(|it| &mut it.0).flat_map(|line| &mut line.1) {
            *point = mirror_point(*point, size, symmetry);
        }
        assert_eq!(answer(symmetry), expected, "{symmetry} of {position:?}");
    }
}

/// Black wins, but only by many threats.
fn a_long_win() -> Position {
    let size = Size::new(8).unwrap();
    let mut setup = Setup::new(Rule::Omok, size);
    [setup.black, setup.white] =
        ["c2 a4 f8 e6 f2 g4 e5", "e1 g2 c8 d3"].map(|it| parse_moves(it, size).unwrap());
    setup.to_move = Some(Black);
    Position::new(&setup).unwrap()
}

#[test]
fn a_win_is_shortened_before_the_search_ends_on_it() {
    let moves = "a7 c7 e8 e6 f6 d9 f9 d7 c8 f8 d8 e7 f7 h5 h7 i6 g4 i7 i8 i5 g7 k5";
    let position = game(Rule::Freestyle, moves);
    let [with, without] = [true, false].map(|is_on| {
        let found = switched(Technique::Prover, is_on).analyze(&position, &Limits::depth(40));
        found.unwrap().lines.remove(0)
    });
    assert_sound(&position, &with);
    assert!(
        with.score.mate() == Some(25) && without.score.mate() > Some(25),
        "{with:?} {without:?}"
    );
}

#[test]
fn pruning_under_a_window_among_the_mates_saves_nodes_and_keeps_the_win() {
    let moves = "a7 c7 e8 e6 f6 d9 f9 d7 c8 f8 d8 e7 f7 h5 h7 i6 g4 i7 i8 i5 g7 k5";
    let position = game(Rule::Freestyle, moves);
    let mut pruned = Params::default();
    pruned.set("prover", 0).unwrap();
    // No static value is that far below 0, so neither margin is ever met.
    let mut whole = pruned.clone();
    whole.set("mate_window", -10_000).unwrap();
    let [pruned, whole] = [pruned, whole].map(|params| {
        let resources = Resources { params: Some(params), ..Resources::default() };
        let found = Inline::with_resources(4, resources).analyze(&position, &Limits::depth(40));
        let found = found.unwrap();
        assert!(found.lines[0].score.mate() > Some(0));
        assert_sound(&position, &found.lines[0]);
        found.stats.nodes
    });
    assert!(2 * pruned < whole, "{pruned} and {whole}");
}

#[test]
fn in_caro_the_loser_blocks_an_open_four_and_does_not_just_shut_one_end() {
    let mut setup = Setup::new(Rule::CaroOverline, Size::default());
    [setup.black, setup.white] = ["g9 j6 m8 m6 l10 i6", "j8 j9 l8 k8 l7 l9 j7"]
        .map(|it| parse_moves(it, Size::default()).unwrap());
    setup.to_move = Some(White);
    let position = Position::new(&setup).unwrap();
    let found = Inline::new(1).analyze(&position, &Limits::depth(1)).unwrap();
    assert_eq!(found.lines[0].score.mate(), Some(7));
    assert_sound(&position, &found.lines[0]);
}

#[test]
fn a_proved_win_is_followed_where_the_search_sees_only_a_small_lead() {
    // Which of these show the case changes with the search, so it is enough that some do.
    let starts = ["j9 f7 h6 f10 g8 f9 f6", "j9 g9 j6 h7 g8 f8 h10 g7 f7"];
    let images = |moves| (0..8).map(move |symmetry| mirror(&game(Rule::Renju, moves), symmetry));
    let best = |searcher: &Inline, position: &Position, nodes| {
        searcher.analyze(position, &Limits::nodes(nodes)).unwrap().lines.remove(0)
    };
    let mut small_leads = 0;
    for mut position in starts.into_iter().flat_map(images) {
        let searcher = Inline::new(8);
        let announced = best(&searcher, &position, 100_000);
        let Some(plies) = announced.score.mate() else { continue };
        announced.pv[..2].iter().for_each(|&point| position.play(point).unwrap());
        small_leads += usize::from(best(&Inline::new(8), &position, 20_000).score.value() < 400);

        let followed = best(&searcher, &position, 20_000);
        let is_nearer = |later| (1..=plies - 2).contains(&later);
        assert!(followed.score.mate().is_some_and(is_nearer), "{followed:?} after {announced:?}");
        assert_sound(&position, &followed);
    }
    assert!(small_leads > 0);
}

#[test]
fn a_deep_search_finds_a_win_behind_a_position_that_the_network_is_sure_of() {
    let moves = "h8 h9 j9 i8 h11 j7 k6 i10 g10 i7 i9 g7 f7 k7 h7 i6 f9 e8 j11 i11 i12 j13";
    let position = game(Rule::Freestyle, moves);
    let found = Inline::new(16).analyze(&position, &Limits::nodes(2_000_000)).unwrap();
    assert!(found.lines[0].score.mate() > Some(0), "{found:?}");
    assert_sound(&position, &found.lines[0]);
}

#[test]
fn the_prover_gives_an_analysis_a_win_that_the_search_alone_has_not_found() {
    let (position, mut limits) = (a_long_win(), Limits::nodes(300_000));
    let mates = [switched(Technique::Prover, false), Inline::new(4)].map(|searcher| {
        searcher.analyze(&position, &Limits::nodes(20_000)).unwrap().lines[0].score.mate()
    });
    assert_eq!(mates, [None, Some(11)]);

    let analysis = Inline::new(4).analyze(&position, &limits).unwrap();
    let win = &analysis.lines[0];
    assert!(
        win.score.mate() > Some(0) && analysis.stats.stopped_by == StoppedBy::Decided,
        "{analysis:?}"
    );
    assert_sound(&position, win);

    limits.lines = 3;
    let lines = Inline::new(4).analyze(&position, &limits).unwrap().lines;
    assert!(lines[0].score.mate() > Some(0) && lines.is_sorted_by(|a, b| a.score >= b.score));
    assert_eq!(HashSet::<_>::from_iter(lines.iter().map(|line| line.point)).len(), 3);

    (limits.lines, limits.exclude) = (1, vec![win.point]);
    assert_ne!(Inline::new(4).analyze(&position, &limits).unwrap().lines[0].point, win.point);
}
