//! The loop, and the weights that it gives.

use std::fs;
use std::process::Stdio;
use std::time::Duration;

use wuzi::unstable::lab::games;

use crate::support::Lab;

/// The bytes at the end of a file of weights.
const CALIBRATION: usize = 50;

/// So few games need a high rate to move the network at all.
const SMALL: &str = "--games 20 --branches 2 --pairs 4 --nodes 100 --rate 0.05";

/// Runs the loop in `run` until it has promoted a generation, and gives its number.
fn first_promoted(lab: &Lab) -> usize {
    let is_promoted = |number: &usize| {
        let command = format!("learn run {SMALL} --generations {number}");
        lab.succeeds(&command, "against the best: score");
        lab.text("run/log").contains("gain=")
    };
    (1..=30).find(is_promoted).expect("such candidates often win by luck")
}

#[test]
fn a_candidate_that_wins_is_calibrated_and_becomes_the_best_weights() {
    let lab = Lab::new();
    let number = first_promoted(&lab);
    let [best, first, candidate] = ["best", "0000/promoted", &format!("{number:04}/candidate")]
        .map(|folder| lab.read(&format!("run/{folder}/renju.bin")));
    let (network, calibration) = (132_000..candidate.len(), candidate.len()..);
    assert!(
        best[9..candidate.len()] == candidate[9..] && best.len() == candidate.len() + CALIBRATION
    );
    assert!(best[network.clone()] != first[network]);
    assert_ne!(best[calibration.clone()], first[calibration.clone()]);

    let positions = (1..=number).flat_map(|number| {
        let files = ["self-play", "branches", "test", "calibration", "gain"]
            .map(|name| lab.path(&format!("run/{number:04}/{name}.games")));
        files.into_iter().flat_map(games::read).flatten().map(|game| game.moves.len())
    });
    let summary =
        format!("{} positions; the best is number {number}, with score", positions.sum::<usize>());
    lab.succeeds("learn run --generations 0", &summary);

    let player = "self:weights=run/best/freestyle.bin";
    lab.succeeds(&format!("match {player} self --openings book.txt --nodes 200"), "3 pairs");
    lab.succeeds("embed run/best --out all", "new for freestyle, standard");
    assert!(lab.read("all").windows(CALIBRATION).any(|part| part == &best[calibration.clone()]));

    lab.succeeds("learn next --base run/best --generations 0", "0 generations");
    assert!(lab.read("next/best/renju.bin") == best);
    lab.fails("learn run --base run/best --generations 0", "begun with other weights");
}

#[test]
fn the_loop_gives_the_same_weights_wherever_it_is_killed() {
    let lab = Lab::new();
    let last = first_promoted(&lab) + 1;
    let [whole, parts] =
        ["run", "parts"].map(|it| format!("learn {it} {SMALL} --generations {last}"));
    lab.succeeds(&format!("{whole} --jobs 1"), "against the best");

    let files = [
        "self-play.games",
        "branches.games",
        "candidate/freestyle.bin",
        "test.games",
        "calibration.games",
        "promoted/freestyle.bin",
        "gain.games",
    ];
    for file in files.map(|name| lab.path(&format!("parts/{:04}/{name}", last - 1))) {
        let mut run =
            lab.command(&parts).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while !file.exists() && run.try_wait().unwrap().is_none() {
            std::thread::sleep(Duration::from_millis(1));
        }
        run.kill().unwrap();
        run.wait().unwrap();
    }
    lab.succeeds(&format!("{parts} --jobs 3"), &format!("{last} generations"));
    for file in ["log", "best/omok.bin", &format!("{last:04}/candidate/renju.bin")] {
        assert!(lab.read(&format!("run/{file}")) == lab.read(&format!("parts/{file}")), "{file}");
    }
}

#[test]
fn a_promotion_stands_when_the_flags_or_the_built_in_weights_change_before_it_is_logged() {
    let lab = Lab::new();
    let number = first_promoted(&lab);
    let best = lab.read("run/best/renju.bin");
    lab.tear("run/log");
    let [test, gain] = ["test", "gain"].map(|it| lab.path(&format!("run/{number:04}/{it}.games")));
    fs::copy(test, gain).unwrap();
    let command =
        format!("learn run --games 20 --branches 2 --pairs 6 --nodes 50 --generations {number}");
    lab.succeeds(&command, "gain.games was played by other weights");
    assert!(lab.read("run/best/renju.bin") == best);
}

#[test]
fn training_does_not_go_on_from_a_ruined_candidate() {
    let lab = Lab::new();
    lab.succeeds(
        "learn run --games 20 --branches 2 --pairs 10 --nodes 100 --rate 80 --generations 1",
        "is number 0",
    );
    lab.succeeds(
        "learn run --games 1 --pairs 1 --nodes 50 --rate 1e-9 --generations 2",
        "2 generations",
    );
    let [first, ruined, next] = ["0000/promoted", "0001/candidate", "0002/candidate"]
        .map(|folder| lab.read(&format!("run/{folder}/renju.bin"))[17..131_000].to_vec());
    assert!(next == first && next != ruined);
}

#[test]
fn it_trains_on_released_games_too_and_goes_on_without_its_own() {
    let lab = Lab::new();
    lab.released("renju.games");
    lab.succeeds(
        &format!("learn with {SMALL} --generations 1 --extra renju.games"),
        "1 generations",
    );
    lab.succeeds(&format!("learn without {SMALL} --generations 1"), "1 generations");
    let [with, without] =
        ["with", "without"].map(|it| lab.read(&format!("{it}/0001/candidate/renju.bin")));
    assert!(with != without);

    fs::remove_file(lab.path("with/0001/self-play.games")).unwrap();
    lab.succeeds("learn with --games 5 --pairs 1 --nodes 50 --generations 2", "2 generations");
}

#[test]
fn it_says_what_is_wrong_with_its_folders_and_flags() {
    let lab = Lab::new();
    lab.fails("learn .", "has other files");
    lab.fails("learn book.txt", "cannot use book.txt as a folder");
    lab.fails("learn run --extra book.txt", "not a file of wuzi-lab games");
    lab.fails("learn run --base nowhere", "cannot read weights from nowhere");
    lab.fails("learn run --games 5 --nodes 100 --rate 1e7", "diverged");

    let mut other_trunk = lab.read("run/best/renju.bin");
    other_trunk[200_000] ^= 1;
    fs::write(lab.path("run/best/renju.bin"), other_trunk).unwrap();
    lab.fails("learn next --base run/best", "renju's trunk is not that of freestyle");
}

#[test]
fn embedding_keeps_the_rules_that_have_no_file_and_loses_no_weights() {
    let lab = Lab::new();
    lab.succeeds("learn run --generations 0", "0 generations");
    fs::create_dir(lab.path("one")).unwrap();
    let mut weights = lab.read("run/best/renju.bin");
    // Version 3 has no calibration.
    weights.truncate(weights.len() - CALIBRATION);
    (weights[8], weights[100]) = (3, !weights[100]);
    fs::write(lab.path("one/renju.bin"), &weights).unwrap();
    lab.succeeds("embed one --out all", "renju has no calibration, and keeps the old one");
    assert!(lab.read("all").windows(1000).any(|part| part == &weights[9..1009]));

    fs::rename(lab.path("one/renju.bin"), lab.path("one/omok.bin")).unwrap();
    lab.fails("embed one --out all", "rebuild wuzi-lab first");
    lab.fails("embed nowhere --out all", "nowhere has no weights");
    fs::write(lab.path("one/omok.bin"), [&b"WUZIWGTS\x01"[..], &[0; 1 << 17]].concat()).unwrap();
    lab.fails("embed one --out all", "no network");
    lab.succeeds("match self:weights=one/omok.bin self --openings book.txt --nodes 50", "3 pairs");
}
