//! Play below full strength, and play that varies with a seed.

use std::collections::HashSet;

use fastrand::Rng;
use wuzi::unstable::engine::Inline;
use wuzi::unstable::game::{Board, Shape};
use wuzi::{AnalysisError, Color, Limits, Line, Point, Position, Rule, Size, Status};

use crate::fixtures::{engine, game, random_positions};
use crate::referee::Referee;

fn at_level(level: u8, seed: u64) -> Limits {
    // With a depth there is no time limit.
    let mut limits = Limits::depth(Limits::MAX_DEPTH);
    (limits.level, limits.seed) = (level, Some(seed));
    limits
}

fn choose(position: &Position, limits: &Limits) -> Line {
    Inline::new(0).analyze(position, limits).unwrap().lines.remove(0)
}

#[test]
fn no_level_fouls_strays_or_misses_its_own_five() {
    let mut fives = 0;
    for (index, position) in random_positions(14, &[7, 15, 22], 60).iter().enumerate() {
        let line = choose(position, &at_level(1 + index as u8 % 7, index as u64));
        let (mut referee, us) = (Referee::new(position), position.to_move());
        let is_near = |(stone, _): (Point, Color)| {
            stone.x().abs_diff(line.point.x()).max(stone.y().abs_diff(line.point.y())) <= 2
        };
        assert!(referee.is_legal(line.point, us), "{line:?} in {position:?}");
        assert!(position.stones().any(is_near), "{line:?} in {position:?}");
        if !referee.five_points(us).is_empty() {
            assert!(referee.makes_five(line.point, us), "{line:?} in {position:?}");
            fives += 1;
        }
    }
    assert!(fives > 10);
}

#[test]
fn a_level_that_overlooks_the_defence_claims_no_loss() {
    let position = game(Rule::Freestyle, "g8 h9 h8 h7 i8");
    let lines = Vec::from_iter((0..40).map(|seed| choose(&position, &at_level(1, seed))));
    assert!(lines.iter().all(|line| line.score.mate().is_none()));
    assert!(lines.iter().any(|line| line.point.y() != 7), "it always blocked");
}

#[test]
fn a_level_repeats_with_its_seed_whatever_else_was_searched_and_varies_without() {
    let (engine, position) = (engine(2), game(Rule::Renju, "h8 i9"));
    let lines = |limits: &Limits| engine.analyze(&position, limits).unwrap().lines;
    for level in [1, 5, 9] {
        let first = lines(&at_level(level, 7));
        lines(&Limits::depth(8));
        assert_eq!(lines(&at_level(level, 7)), first);
    }
    let mut unseeded = at_level(3, 0);
    unseeded.seed = None;
    let moves: HashSet<Point> = (0..40).map(|_| lines(&unseeded)[0].point).collect();
    assert!(moves.len() > 1);
}

#[test]
fn at_full_strength_a_seed_picks_among_moves_of_about_equal_worth() {
    let position = game(Rule::Freestyle, "h8");
    let seeded = |seed| {
        let mut limits = Limits::depth(1);
        (limits.seed, limits.lines) = (seed, 3);
        let lines = Inline::new(0).analyze(&position, &limits).unwrap().lines;
        assert!(lines.is_sorted_by(|a, b| a.score >= b.score));
        (lines[0].point, lines[0].score.value())
    };
    let (best, picks) = (seeded(None).1, HashSet::<_>::from_iter((0..30).map(Some).map(seeded)));
    assert!(picks.len() > 2 && picks.iter().all(|pick| (best - 20..=best).contains(&pick.1)));
}

/// Takes the point with the best shapes for itself and, worth a little less, for the opponent.
fn pattern_player(position: &Position, rng: &mut Rng) -> Point {
    let (board, us) = (Board::from(position), position.to_move());
    let worth = |shape| match shape {
        Shape::Five => 100_000,
        Shape::OpenFour => 10_000,
        Shape::Four | Shape::OpenThree | Shape::SplitThree => 1_000,
        Shape::Three | Shape::WideTwo | Shape::OpenTwo | Shape::NarrowTwo => 100,
        Shape::Two => 10,
        _ => 0,
    };
    let made = |point, color| board.shapes(point, color).all().map(worth).iter().sum::<u32>();
    let points = board
        .legal_points()
        .map(|point| (10 * made(point, us) + 8 * made(point, !us) + rng.u32(..10), point));
    points.max().unwrap().1
}

#[test]
fn level_one_loses_most_games_to_a_one_ply_pattern_player() {
    let (mut rng, mut losses) = (Rng::with_seed(15), 0);
    for seed in 0..100 {
        let beginner = Color::BOTH[seed % 2];
        let mut position = Position::empty(Rule::Freestyle, Size::default());
        position.play(Size::default().center()).unwrap();
        while position.status() == Status::Ongoing {
            let point = if position.to_move() == beginner {
                choose(&position, &at_level(1, seed as u64)).point
            } else {
                pattern_player(&position, &mut rng)
            };
            position.play(point).unwrap();
        }
        losses += usize::from(position.status() == Status::Won(!beginner));
    }
    println!("level 1 lost {losses} of 100");
    assert!((60..100).contains(&losses), "{losses}");
}

#[test]
fn levels_out_of_range_and_lines_below_full_strength_are_refused() {
    let refusal = |level, lines| {
        let mut limits = at_level(level, 0);
        limits.lines = lines;
        Inline::new(0).analyze(&game(Rule::Caro, "h8"), &limits).unwrap_err()
    };
    assert_eq!(refusal(0, 1), AnalysisError::NoSuchLevel);
    assert_eq!(refusal(11, 1), AnalysisError::NoSuchLevel);
    assert_eq!(refusal(9, 2), AnalysisError::LinesNeedFullStrength);
}

#[test]
fn a_level_is_sure_only_of_what_it_has_proved() {
    let wins_in_3 = game(Rule::Freestyle, "h8 j8 i9 g7 i10 i11 k10 h9 l9 j9 j7 g9 i6 k8 j10 g10");
    assert_eq!(choose(&wins_in_3, &Limits::depth(2)).score.mate(), Some(3));
    let scores = Vec::from_iter((0..20).map(|seed| choose(&wins_in_3, &at_level(1, seed)).score));
    assert!(
        scores.iter().any(|it| it.mate().is_none())
            && scores.iter().all(|it| it.mate().is_none_or(|plies| plies > 0))
    );

    let mut losses = 0;
    for (index, position) in random_positions(16, &[9, 15], 80).iter().enumerate() {
        let score = choose(position, &at_level(1 + index as u8 % 6, index as u64)).score;
        match score.mate() {
            None => assert!((0.05..=0.95).contains(&score.win_rate()), "{position:?}"),
            Some(..0) => {
                let deep = choose(position, &Limits::nodes(50_000)).score;
                assert!(deep.mate().is_some_and(|plies| plies < 0), "{position:?}");
                losses += 1;
            }
            Some(_) => {}
        }
    }
    assert!(losses > 5);
}

const SEEDS: u64 = 200;

/// How often a level plays each of these points.
fn plays(moves: &str, level: u8, names: &str) -> Vec<u64> {
    let position = game(Rule::Freestyle, moves);
    let chosen =
        Vec::from_iter((0..SEEDS).map(|seed| choose(&position, &at_level(level, seed)).point));
    let count = |name| chosen.iter().filter(|it| it.name(position.size()) == name).count() as u64;
    names.split(' ').map(count).collect()
}

#[test]
fn a_level_converts_its_three_at_either_end_and_at_least_as_often_as_it_blocks_one() {
    for level in 1..=6 {
        let ends = plays("h8 h9 i8 i9 j8 h10", level, "g8 k8");
        let blocks: u64 = plays("h8 h9 i8 i10 j8", level, "g8 k8").iter().sum();
        println!("level {level} converts at {ends:?} and blocks {blocks}, of {SEEDS}");
        assert!(ends[0] + ends[1] >= blocks && 2 * ends[0].min(ends[1]) > ends[0].max(ends[1]));
    }
}

#[test]
fn a_level_favours_no_direction_among_its_fives() {
    for (moves, ends) in
        [("f8 a1 g8 a15 h8 o1 i8 o15", "e8 j8"), ("h6 a1 h7 a15 h8 o1 h9 o15", "h5 h10")]
    {
        let counts = plays(moves, 1, ends);
        assert!(counts.iter().all(|&count| count > SEEDS / 3), "{counts:?} after {moves}");
    }
}
