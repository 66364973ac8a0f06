//! Wins and defences that are read off the threats, against brute force.

use wuzi::unstable::engine::Inline;
use wuzi::unstable::game::{Board, Threat};
use wuzi::{Limits, Rule};

use crate::fixtures::random_positions;
use crate::referee::Referee;

const SIZES: &[usize] = &[5, 7, 11, 15, 22];

/// Brute force on a large board is slow, so each kind of case is checked only so many times.
#[derive(Default)]
struct Tally(std::collections::HashMap<(Rule, usize, usize), usize>);

impl Tally {
    fn wants(&mut self, board: &Board, plies: usize) -> bool {
        let seen = self.0.entry((board.rule(), board.size().get(), plies)).or_default();
        *seen += 1;
        *seen <= if board.size().get() > 11 { 3 } else { 16 }
    }

    fn assert_covers(&self, plies: [usize; 3]) {
        for &rule in Rule::ALL {
            for key in plies.into_iter().flat_map(|plies| [(rule, 11, plies), (rule, 22, plies)]) {
                assert!(self.0.contains_key(&key), "no case of {key:?}");
            }
        }
    }
}

#[test]
fn a_static_win_holds_against_every_reply() {
    let mut tally = Tally::default();
    for position in random_positions(4, SIZES, 300) {
        let board = Board::from(&position);
        if let Some(win) = board.static_win().filter(|win| tally.wants(&board, win.plies)) {
            let holds = Referee::new(&position).wins_with(win.point, position.to_move(), win.plies);
            assert!(holds, "{win:?} in {position:?}");
        }
    }
    tally.assert_covers([1, 3, 5]);
}

#[test]
fn every_move_outside_a_defence_loses() {
    let mut tally = Tally::default();
    for position in random_positions(5, SIZES, 300) {
        let (mut board, us) = (Board::from(&position), position.to_move());
        let defence = board.defence().filter(|_| !board.has(Threat::Five, us));
        let Some(defence) = defence.filter(|defence| tally.wants(&board, defence.plies)) else {
            continue;
        };
        let mut referee = Referee::new(&position);
        for point in board.empty_points() - defence.points {
            if referee.is_legal(point, us) {
                // The board's own win is only a hint of where to look first.
                board.play(point);
                let (hint, plies) = (board.static_win(), defence.plies - 1);
                board.undo();
                let loses = referee.with(point, us, |referee| {
                    hint.is_some_and(|hint| referee.wins_with(hint.point, !us, plies))
                        || referee.wins(!us, plies)
                });
                assert!(loses, "{point:?} holds in {position:?}");
            }
        }
    }
    tally.assert_covers([2, 4, 6]);
}

#[test]
fn a_four_s_follow_ups_are_the_points_that_it_raises() {
    let mut seen = 0;
    for position in random_positions(6, SIZES, 60) {
        let (mut board, us) = (Board::from(&position), position.to_move());
        for four in board.four_points(us) {
            let follow_ups = board.follow_ups(four, Threat::FourPlus);
            let before = board.clone();
            board.play(four);
            for point in board.empty_points() {
                let is_useful = board.threat(point, us) >= Threat::FourPlus;
                assert!(is_useful || !follow_ups.contains(point));
                let is_new_four = before.threat(point, us) < Threat::Suspect && is_useful;
                let shares_the_four_s_line =
                    before.five_points_after(four, us).iter().copied().any(|five| {
                        let [a, b] = [five, point].map(|p| {
                            (p.x() as i32 - four.x() as i32, p.y() as i32 - four.y() as i32)
                        });
                        a.0 * b.1 == a.1 * b.0
                    });
                if is_new_four
                    && !shares_the_four_s_line
                    && before.threat(four, us) != Threat::Suspect
                {
                    assert!(
                        follow_ups.contains(point),
                        "{four:?} raises {point:?} in {position:?}"
                    );
                    seen += 1;
                }
            }
            board.undo();
        }
    }
    assert!(seen > 100);
}

#[test]
fn short_mates_of_the_whole_search_hold_against_brute_force() {
    let (searcher, mut checked) = (Inline::new(1), 0);
    for position in random_positions(7, &[5, 6, 7], 120) {
        let analysis = searcher.analyze(&position, &Limits::nodes(3000)).unwrap();
        let (best, us) = (analysis.best().unwrap(), position.to_move());
        let mut referee = Referee::new(&position);
        let holds = match best.score.mate() {
            Some(plies @ 1..=7) => referee.wins_with(best.point, us, plies as usize),
            Some(plies @ -6..=-1) => referee.loses(us, -plies as usize),
            _ => continue,
        };
        assert!(holds, "{best:?} in {position:?}");
        checked += 1;
    }
    assert!(checked > 100);
}

#[test]
fn the_static_win_is_the_quickest_of_those_by_each_move() {
    for position in crate::fixtures::random_positions(31, &[9, 15], 300) {
        let board = Board::from(&position);
        let quickest = board.legal_points().filter_map(|point| board.static_win_by(point)).min();
        assert_eq!(quickest, board.static_win().map(|win| win.plies), "{position:?}");
    }
}
