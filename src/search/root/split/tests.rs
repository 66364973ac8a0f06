//! The split alone, with the tests in the part of the threads.

use super::*;
use crate::score::{LIKELY_WIN, Score, loss_in, win_in};
use crate::search::{Goal, Params};

/// Moves 0 to 3, of which the last is far.
fn split(lines: usize, depth: u32) -> Split {
    let root_move =
        |it| RootMove { point: Point::from_index(it), offset: 0, deficit: 0, is_far: it == 3 };
    let goal = Goal { lines, depth, move_only: false, optimum: None, enough: INFINITE };
    let deepening =
        Deepening::new(goal, Some(line(Point::from_index(0), 1)), &Params::default(), 100);
    Split::new((0..4).map(root_move).collect(), deepening, true)
}

fn line(point: Point, value: Value) -> Line {
    Line::new(Score::new(value), vec![point])
}

fn claim(split: &Split, expected: usize) -> Task {
    let task = split.claim().unwrap();
    assert_eq!(task.root_move.point.index(), expected);
    task
}

/// Answers as alpha-beta would for a move of this value.
fn answer(split: &Split, task: Task, value: Value) -> Option<StoppedBy> {
    let exact = Outcome::Exact(value, line(task.root_move.point, value));
    let outcome = if value > split.alpha() { exact } else { Outcome::AtMost(value) };
    split.finish(task, outcome, Duration::default)
}

fn search(split: &Split, expected: usize, value: Value) -> Option<StoppedBy> {
    answer(split, claim(split, expected), value)
}

fn published(split: &Split) -> (u32, Vec<(usize, Value)>) {
    let Published { lines, depth } = &*split.published();
    (*depth, lines.iter().map(|it| (it.line.point.index(), it.value)).collect())
}

#[test]
fn threads_share_the_first_move_then_take_one_each_then_help() {
    let split = split(1, 1);
    let [first, helper] = [0, 0].map(|index| claim(&split, index));
    answer(&split, helper, 10);
    assert!(!split.is_pending(first));
    assert_eq!((answer(&split, first, 99), split.alpha()), (None, 10));

    let [one, two, also_one] = [1, 2, 1].map(|index| claim(&split, index));
    assert!(first.is_pv && !one.is_pv && !also_one.is_pv);
    assert_eq!(answer(&split, two, 20), None);
    assert_eq!(answer(&split, one, 15), Some(StoppedBy::Depth));
    assert_eq!(published(&split), (1, vec![(2, 20)]));
    assert!(split.claim().is_none());
}

#[test]
fn a_free_thread_helps_with_a_move_that_has_failed_high_before_it_takes_another() {
    let split = split(1, 1);
    search(&split, 0, 10);
    let task = claim(&split, 1);
    split.call_for_help(task, 40);
    let helper = claim(&split, 1);
    assert_eq!((helper.is_pv, helper.expected), (true, Some(40)));
    answer(&split, helper, 45);
    assert!(!split.is_pending(task) && !claim(&split, 2).is_pv);
}

#[test]
fn an_abandoned_move_goes_to_the_next_thread() {
    let split = split(1, 1);
    search(&split, 0, 10);
    let [_, two] = [1, 2].map(|index| claim(&split, index));
    split.abandon(two);
    claim(&split, 2);
}

#[test]
fn the_next_iteration_starts_with_the_best_move_and_widens_its_window_on_a_fail_low() {
    let (split, window) = (split(1, 9), Params::default().aspiration_window);
    for (index, value) in [(0, 10), (1, 30), (2, 20)] {
        search(&split, index, value);
    }
    assert_eq!(split.alpha(), 30 - window);
    for index in [1, 0, 2] {
        search(&split, index, -window);
    }
    // It widens from the most that a move can still be worth.
    assert_eq!((split.alpha(), published(&split)), (-4 * window, (1, vec![(1, 30)])));
    search(&split, 1, -window);
    assert_eq!(published(&split), (2, vec![(1, -window)]));
}

#[test]
fn once_every_near_move_has_lost_the_window_opens_at_once() {
    let split = split(1, 9);
    for value in [10, -LIKELY_WIN] {
        (0..3).for_each(|index| _ = search(&split, index, value));
    }
    assert_eq!(split.alpha(), -INFINITE);
}

#[test]
fn with_several_lines_alpha_is_the_last_one_s_value_and_the_first_move_is_awaited() {
    let split = split(2, 1);
    let [zero, one] = [0, 1].map(|index| claim(&split, index));
    answer(&split, one, 30);
    assert_eq!((split.alpha(), published(&split)), (-INFINITE, (0, vec![(0, 1)])));
    answer(&split, zero, 10);
    assert_eq!(split.alpha(), 10);
    search(&split, 2, 20);
    assert_eq!(published(&split), (1, vec![(1, 30), (2, 20)]));
}

#[test]
fn a_loss_is_published_only_when_the_far_moves_lose_too() {
    let split = split(1, 1);
    for index in 0..3 {
        assert_eq!(search(&split, index, loss_in(2)), None);
    }
    assert_eq!(published(&split), (0, vec![(0, 1)]));
    assert_eq!(search(&split, 3, loss_in(4)), Some(StoppedBy::Depth));
    assert_eq!(published(&split), (1, vec![(3, loss_in(4))]));
}

#[test]
fn a_proved_win_outlasts_iterations_that_lose_track_of_it() {
    let split = split(1, 99);
    let value = |task: Task| if task.depth == 1 && task.index == 0 { win_in(21) } else { 0 };
    let end = std::iter::from_fn(|| split.claim()).find_map(|it| answer(&split, it, value(it)));
    assert_eq!((end, published(&split)), (Some(StoppedBy::Decided), (1, vec![(0, win_in(21))])));
}

/// In the second iteration, with the first move finished at this value after 10 in the first.
fn after_first_move(value: Value) -> Split {
    let split = split(1, 9);
    for (index, value) in [(0, 10), (1, 0), (2, 0), (0, value)] {
        search(&split, index, value);
    }
    split
}

fn fail_high(split: &Split, task: Task, at_least: Value) {
    split.fail_high(task, at_least, line(task.root_move.point, at_least));
}

#[test]
fn a_move_that_fails_high_is_published_until_it_fails_low() {
    for (first, before) in [(20, (2, vec![(0, 20)])), (-900, (1, vec![(0, 10)]))] {
        let split = after_first_move(first);
        let (task, alpha) = (claim(&split, 1), split.alpha());
        fail_high(&split, task, 70);
        assert_eq!((published(&split), split.alpha()), ((2, vec![(1, 70)]), alpha));
        answer(&split, task, loss_in(6));
        assert_eq!(published(&split), before);
    }
}

#[test]
fn a_fail_high_gives_way_only_to_a_higher_value() {
    for (value, best) in [(65, (1, 300)), (310, (2, 310))] {
        let split = after_first_move(20);
        let [one, two] = [1, 2].map(|index| claim(&split, index));
        fail_high(&split, one, 300);
        fail_high(&split, two, 60);
        assert_eq!(published(&split), (2, vec![(1, 300)]));
        answer(&split, two, value);
        assert_eq!(published(&split), (2, vec![best]));
    }
}
