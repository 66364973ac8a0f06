//! `wuzi-lab`, run as a user runs it.

#![cfg(feature = "lab")]

mod learn;
mod support;

use std::collections::HashSet;
use std::fs;

use wuzi::unstable::lab::games;
use wuzi::{Position, Rule, Setup, Status};

use crate::support::Lab;

#[test]
fn openings_differ_and_do_not_depend_on_jobs_or_kills() {
    let lab = Lab::new();
    let command = "openings --filter-nodes 100 --nodes 400";
    lab.succeeds(&format!("{command} --count 8 --out whole.txt --jobs 1"), "8 openings");
    lab.succeeds(&format!("{command} --count 4 --out parts.txt --jobs 3"), "4 openings");
    lab.tear("parts.txt.log");
    lab.succeeds(&format!("{command} --count 8 --out parts.txt --jobs 2"), "resuming after 3");
    assert_eq!(lab.text("parts.txt"), lab.text("whole.txt"));
    assert_eq!(HashSet::<_>::from_iter(lab.text("whole.txt").lines()).len(), 8);

    lab.fails(&format!("{command} --count 9 --out parts.txt --size 9"), "size=15, not size=9");
    lab.fails(&format!("{command} --count 7 --out parts.txt"), "has more openings");
    lab.fails(&format!("{command} --count 1 --out book.txt"), "book.txt exists");
}

#[test]
fn selfplay_does_not_depend_on_jobs_or_kills() {
    let lab = Lab::new();
    let command = "selfplay --nodes 300";
    lab.succeeds(&format!("{command} --games 6 --out whole --jobs 1"), "6 games");
    lab.succeeds(&format!("{command} --games 3 --out parts --jobs 3"), "3 games");
    lab.tear("parts");
    let error = games::read(lab.path("parts")).unwrap_err();
    assert!(format!("{error:#}").contains("cut off after 2 games"));
    lab.succeeds(&format!("{command} --games 6 --out parts --jobs 2"), "resuming after 2");
    lab.fails(&format!("{command} --games 9 --out parts --seed 2"), "seed=1, not seed=2");
    assert_eq!(lab.read("parts"), lab.read("whole"));

    let book = lab.read("book.txt");
    lab.fails(&format!("{command} --games 1 --out book.txt"), "not a file of wuzi-lab games");
    assert_eq!(lab.read("book.txt"), book);
}

#[test]
fn selfplay_games_are_legal_and_end_at_the_first_short_mate() {
    let lab = Lab::new();
    lab.succeeds(
        "selfplay --rule Renju --games 3 --nodes 500 --openings book.txt --out g",
        "3 games",
    );
    lab.fails("selfplay --games 4 --openings book.txt --out more", "has 3 openings");
    let games = games::read(lab.path("g")).unwrap();
    let openings = HashSet::from_iter(games.iter().map(|game| game.opening.len()));
    assert_eq!(openings, HashSet::from([2, 3, 4]));
    assert!(games.iter().any(|game| game.winner.is_some()));
    for game in games {
        assert_eq!(game.rule, Rule::Renju);
        let (&(_, last_score), earlier) = game.moves.split_last().unwrap();
        assert!(earlier.iter().all(|(_, score)| score.mate().is_none_or(|plies| plies.abs() > 7)));
        let mut setup = Setup::new(game.rule, game.size);
        setup.moves.extend(game.opening.iter().chain(earlier.iter().map(|(point, _)| point)));
        let position = Position::new(&setup).unwrap();
        assert_eq!(position.status(), Status::Ongoing);
        let mover = position.to_move();
        assert_eq!(game.winner, last_score.mate().map(|n| if n > 0 { mover } else { !mover }));
    }
}

#[test]
fn selfplay_from_the_standard_openings_begins_at_the_centre() {
    let lab = Lab::new();
    let command = "selfplay --rule renju --nodes 200 --threshold 900 --out g";
    lab.succeeds(&format!("{command} --games 4 --starts standard"), "4 games");
    for game in games::read(lab.path("g")).unwrap() {
        assert!((3..=6).contains(&game.opening.len()));
        for (reach, point) in (0..3).zip(&game.opening) {
            assert!(point.x().abs_diff(7).max(point.y().abs_diff(7)) <= reach);
        }
    }
    lab.fails(&format!("{command} --games 5"), "standard-starts");
}

#[test]
fn a_released_file_of_games_is_read_whole() {
    let lab = Lab::new();
    lab.released("renju.games");
    let spell = |game: &games::Game| {
        assert_eq!((game.rule, game.size.get()), (Rule::Renju, 12));
        let mut text = format!("{:?}: ", game.winner);
        text.extend(game.opening.iter().map(|point| point.name(game.size)));
        for &(point, score) in &game.moves {
            let mark = if game.random_moves.contains(point) { "?" } else { "" };
            text += &format!(" {}{mark}={}", point.name(game.size), score.value());
        }
        text
    };
    let games = games::read(lab.path("renju.games")).unwrap();
    let expected = [
        "Some(Black): c8d11d8d9b9 e8=-156 g6?=127 f9=39 e6?=-96 d7=-58 g10=-190 c6=208 b5=-54 \
         a6?=130 g8=386 b6?=-431 f6=29991 h6=-29992 g7=29993",
        "None: f5c3d6e4d3e6f6d5 f7=37 f4?=-78 e7=118 f8=-80 g7=80 h7=-95 g5=95 d8?=-95 h4=197 \
         i3=-114 h5=207 i5=98",
        "Some(White): i8g3g7 f3=-141 h7=149 h3=-149 i3=256 f4=20 f5=-18 e3=644 d3=-569 e5=644 \
         g6=274 j9=-274 d6=-389 e6=29995",
    ];
    assert_eq!(Vec::from_iter(games.iter().map(spell)), expected);
}

#[test]
fn runs_that_the_release_began_go_on() {
    let lab = Lab::new();
    for (file, command, saying) in [
        (
            "renju.games",
            "selfplay --rule renju --size 12 --nodes 300 --random-moves 30 --draw-at 20 --seed 17 \
             --games 4 --out renju.games",
            "resuming after 3 games",
        ),
        (
            "openings.txt.log",
            "openings --filter-nodes 100 --nodes 400 --count 3 --out openings.txt",
            "resuming after 2 openings",
        ),
        (
            "match.log",
            "match self self:razoring=0 --openings book.txt --nodes 200 --draw-at 12 --pairs 2 \
             --log match.log",
            "resuming after 2 games",
        ),
        (
            "tune.log",
            "tune razor_base=40 --openings book.txt --nodes 200 --pairs 3 --log tune.log",
            "resuming after 2 pairs",
        ),
    ] {
        let before = lab.released(file);
        lab.succeeds(command, saying);
        let after = lab.read(file);
        assert!(after.starts_with(&before) && after.len() > before.len(), "{file}");
    }
    assert_eq!(games::read(lab.path("renju.games")).unwrap().len(), 4);
}

#[test]
fn equal_players_split_every_pair_and_a_match_resumes() {
    let lab = Lab::new();
    let command = "match self self --openings book.txt --log log";
    lab.succeeds(&format!("{command} --nodes 200 --pairs 2"), "[0, 0, 2, 0, 0]");
    lab.tear("log");
    lab.succeeds(&format!("{command} --nodes 200 --jobs 2"), "score 50.0%  Elo +0");
    assert_eq!(lab.text("log").lines().count(), 1 + 6);
    lab.fails(&format!("{command} --nodes 200 --nodes-b 9"), "not B=self (9 nodes)");
}

#[test]
fn adjudication_ends_the_same_games_sooner() {
    let lab = Lab::new();
    // White has wasted his stones, and the searches are too short to see a mate.
    fs::write(lab.path("lopsided.txt"), "h8a1i8o15\nh8a1i9o15\n").unwrap();
    let command = "match self self --openings lopsided.txt --nodes 20";
    let [whole, short] = [("whole", ""), ("short", " --adjudicate")].map(|(log, flag)| {
        lab.succeeds(&format!("{command} --log {log}{flag}"), "0 faults");
        let moves = |line: &str| line.split('\t').next().unwrap().to_owned();
        Vec::from_iter(lab.text(log).lines().skip(1).map(moves))
    });
    assert!(whole != short && whole.iter().zip(&short).all(|(whole, it)| whole.starts_with(it)));
    lab.fails(&format!("{command} --log short"), "adjudicate");
}

#[test]
fn the_sprt_stops_a_lopsided_match_early() {
    let lab = Lab::new();
    let command = "match self self --openings book.txt --pairs 24 --sprt -50,100 --log log";
    lab.succeeds(&format!("{command} --nodes-a 3000 --nodes-b 1"), "passed");
    let log = lab.text("log");
    assert!(log.lines().count() < 48);
    lab.succeeds(&format!("{command} --nodes-a 3000 --nodes-b 1"), "passed");
    assert_eq!(lab.text("log"), log);
}

#[test]
fn a_protocol_program_plays_a_match() {
    let command =
        "match BRAIN self --rule renju --openings book.txt --pairs 2 --nodes 200 --draw-at 30";
    Lab::new().succeeds(command, "0 faults by A, 0 replays for B");
}

#[cfg(unix)]
#[test]
fn a_crash_loses_for_a_and_wins_nothing_against_b() {
    let lab = Lab::new();
    let crasher = "/bin/sh\t-c\t'read\tline;echo\tOK;read\tline'";
    let flags = "--openings book.txt --pairs 1 --nodes 50";
    lab.fails(&format!("match {crasher} self {flags}"), "+0 =0 -2");
    lab.fails(&format!("match self {crasher} {flags}"), "B keeps failing");
}

#[test]
fn bad_arguments_are_named() {
    let lab = Lab::new();
    for (arguments, cause) in [
        ("self:wisdom=1 self", "wisdom"),
        ("self:wisdom self", "has no value"),
        ("self:defence_extension=2147483647 self", "from -100000 to 100000"),
        ("self self:defence_extension=-100001", "from -100000 to 100000"),
        ("self ./missing", "missing\" is no file"),
        ("self self --threads-a 0", "--threads-a"),
        ("self self --sprt 20,0", "lower Elo difference comes first"),
        ("self self --size 5", "line 1"),
        ("self self --pairs 25", "at most 24 pairs"),
        ("self self --log book.txt", "is no wuzi-lab match log"),
    ] {
        lab.fails(&format!("match {arguments} --openings book.txt"), cause);
    }
}

#[test]
fn selfplay_keeps_a_handicap_and_the_chances_can_be_tested_on_its_games() {
    let lab = Lab::new();
    let command = "selfplay --nodes 200 --threshold 900 --random-moves 0 --games 4 --out g";
    lab.succeeds(&format!("{command} --starts handicap"), "4 games");
    for game in games::read(lab.path("g")).unwrap() {
        assert!((1..=4).contains(&game.handicap.len()));
    }
    lab.fails(command, "handicap-starts");
    lab.succeeds("chances g", "freestyle: off by at most");
    lab.succeeds("selfplay --games 2 --draw-at 2 --out blank", "2 games");
    lab.fails("chances blank", "no scores");
}

#[test]
fn a_reduction_larger_than_the_depth_is_played_with() {
    Lab::new()
        .succeeds("match self:iir_reduction=999 self --openings book.txt --nodes 2000", "3 pairs");
}

#[test]
fn tuning_resumes_and_prints_margins_that_a_player_takes() {
    let lab = Lab::new();
    let tune = "tune razor_base=40 --openings book.txt --nodes 200 --log t --pairs";
    lab.succeeds(&format!("{tune} 3"), "razor_base=");
    lab.tear("t");
    lab.succeeds(&format!("{tune} 4"), "resuming after 2 pairs");
    assert_eq!(lab.text("t").lines().count(), 5);
    lab.fails("tune razoring=1 --openings book.txt --log u --pairs 1", "not a margin");
}

#[test]
fn announced_wins_are_won_in_every_rule() {
    for rule in Rule::ALL {
        Lab::new().succeeds(&format!("mates --rule {rule} --count 5 --nodes 1000"), "5 of 5");
    }
}
