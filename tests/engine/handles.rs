//! Following, cancelling and waiting for jobs, as a library user does.

use std::time::Duration;

use wuzi::{
    Analysis, AnalysisError, Analyze, Engine, Handle, Limits, Proof, Rule, Solve, StoppedBy,
    WinKind,
};

use crate::fixtures::{engine, game};

/// As many as an engine of one thread admits.
const PERMITS: usize = 8;

fn spawn(engine: &Engine, limits: &Limits) -> Result<Handle<Analysis>, AnalysisError> {
    engine.spawn(Analyze::new(&game(Rule::Renju, "h8 h9 h10"), limits)?)
}

fn endless() -> Limits {
    Limits::nodes(u64::MAX)
}

#[test]
fn a_job_has_a_move_from_the_start_and_keeps_its_progress_when_cancelled() {
    let handle = spawn(&engine(2), &endless()).unwrap();
    assert!(handle.progress().unwrap().best().is_some());
    while handle.progress().unwrap().stats.depth < 3 {
        assert!(!handle.wait_timeout(Duration::from_millis(1)));
    }
    handle.cancel();
    assert!(handle.wait_timeout(Duration::ZERO));
    let stats = handle.wait().unwrap().stats;
    assert!(stats.depth >= 3 && stats.stopped_by == StoppedBy::Shutdown, "{stats:?}");
}

#[test]
fn another_thread_s_cancel_ends_a_wait() {
    let handle = spawn(&engine(1), &endless()).unwrap();
    std::thread::scope(|scope| {
        let waiter = scope.spawn(|| handle.wait_timeout(Duration::MAX));
        handle.cancel();
        assert!(waiter.join().unwrap());
    });
}

#[test]
fn a_permit_is_free_once_its_job_has_ended_or_its_handle_is_dropped() {
    let engine = engine(1);
    let _finished = [(); 2 * PERMITS].map(|()| {
        let handle = spawn(&engine, &Limits::depth(1)).unwrap();
        assert!(handle.wait_timeout(Duration::MAX));
        handle
    });
    let mut running = Vec::from_iter((0..PERMITS).map(|_| spawn(&engine, &endless()).unwrap()));
    assert_eq!(spawn(&engine, &endless()).err(), Some(AnalysisError::Busy));
    running.pop();
    let stats = spawn(&engine, &Limits::depth(2)).unwrap().wait().unwrap().stats;
    assert_eq!(stats.stopped_by, StoppedBy::Depth);
}

#[test]
fn a_proof_stops_at_its_limit_and_refuses_limits_that_it_would_ignore() {
    let position = game(Rule::Freestyle, "h8 a1 i8 a3 h9 o1");
    let solve = |limits| Solve::new(&position, WinKind::Vct, &limits);
    let solution = engine(1).spawn(solve(Limits::nodes(1)).unwrap()).unwrap().wait().unwrap();
    assert_eq!((solution.proof, solution.stats.stopped_by), (Proof::Unknown, StoppedBy::Nodes));
    assert_eq!(solve(Limits::depth(3)).err(), Some(AnalysisError::NotTaken("depth")));
}

#[test]
fn a_job_s_time_stops_when_it_ends() {
    let handle = spawn(&engine(1), &Limits::depth(1)).unwrap();
    assert!(handle.wait_timeout(Duration::MAX));
    let at_the_end = handle.progress().unwrap();
    std::thread::sleep(Duration::from_millis(2));
    assert_eq!(handle.wait().unwrap(), at_the_end);
}

#[test]
fn long_deterministic_searches_take_turns_with_a_large_table() {
    let (engine, mut long) = (engine(1), endless());
    long.deterministic = true;
    let first = spawn(&engine, &long).unwrap();
    let second = spawn(&engine, &long).unwrap();
    let mut hurried = long.clone();
    hurried.time = Some(Duration::from_millis(1));
    assert_eq!(spawn(&engine, &hurried).unwrap().wait(), Err(AnalysisError::Busy));

    // A short one does not wait for them.
    let mut short = Limits::depth(4);
    short.deterministic = true;
    assert_eq!(spawn(&engine, &short).unwrap().wait().unwrap().stats.depth, 4);
    assert_eq!(second.progress().unwrap().stats.nodes, 0);
    drop(first);
    while second.progress().unwrap().stats.nodes == 0 {
        assert!(!second.wait_timeout(Duration::from_millis(1)));
    }
}
