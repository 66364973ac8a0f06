//! Points, and the checks that turn a setup into a position.

use wuzi::Color::{Black, White};
use wuzi::{Point, PointError, Position, PositionError, Rule, Setup, Size, Status};

use crate::fixtures::{game, point, points, setup};

#[test]
fn names_are_read_back_on_every_size() {
    for size in (5..=22).filter_map(Size::new) {
        for point in size.points() {
            assert_eq!(Point::parse(&point.name(size).to_uppercase(), size), Ok(point));
        }
    }
    assert_eq!(Some(point("i9")), Point::new(8, 6));
}

#[test]
fn bad_names_are_refused() {
    let parse = |name| Point::parse(name, Size::default());
    for name in ["", "h", "8", "8h", "h8i", "h-1", "h+8", "é8", "h８"] {
        assert!(matches!(parse(name), Err(PointError::Malformed(_))), "{name}");
    }
    for name in ["h0", "h16", "p8", "z1", "h99999999999999999999999"] {
        assert!(matches!(parse(name), Err(PointError::OffBoard(..))), "{name}");
    }
}

#[test]
fn an_overline_means_something_else_in_each_rule() {
    let moves = "c8 a1 d8 c1 e8 e1 g8 a3 h8 o15 f8";
    let statuses =
        [Rule::Freestyle, Rule::Standard, Rule::Renju].map(|rule| game(rule, moves).status());
    assert_eq!(statuses, [Status::Won(Black), Status::Ongoing, Status::Won(White)]);
    assert_eq!(game(Rule::Freestyle, moves).winning_line(), points("c8 d8 e8 f8 g8 h8"));
    assert_eq!(game(Rule::Renju, moves).winning_line(), []);
}

#[test]
fn in_caro_two_stones_shut_a_five_and_the_edge_does_not() {
    let status = |moves| game(Rule::Caro, moves).status();
    assert_eq!(status("d8 c8 e8 i8 f8 a1 g8 a3 h8"), Status::Ongoing);
    assert_eq!(status("d8 c8 e8 j8 f8 a1 g8 a3 h8"), Status::Won(Black));
    assert_eq!(status("a8 f8 b8 j8 c8 a1 d8 a3 e8"), Status::Won(Black));
    assert_eq!(status("c8 a1 d8 c1 e8 e1 g8 a3 h8 o15 f8"), Status::Ongoing);
    let shut = setup(Rule::Caro, "d8 e8 f8 g8 h8", "c8 i8", White);
    assert_eq!(Position::new(&shut).unwrap().status(), Status::Ongoing);
}

#[test]
fn in_caro_with_overlines_six_win_even_if_they_are_shut() {
    let status = |moves| game(Rule::CaroOverline, moves).status();
    assert_eq!(status("c8 b8 d8 i8 e8 a5 g8 a7 h8 a9 f8"), Status::Won(Black));
    assert_eq!(status("c8 b8 d8 h8 e8 a5 g8 a7 f8"), Status::Ongoing);
}

#[test]
fn in_omok_either_side_loses_by_a_double_three_and_by_nothing_else() {
    let status = |moves| game(Rule::Omok, moves).status();
    assert_eq!(status("f8 a1 g8 a3 h9 a5 h10 a7 h8"), Status::Won(White));
    assert_eq!(status("a1 f8 a3 g8 a5 h9 a7 h10 c1 h8"), Status::Won(Black));
    assert_eq!(status("e8 d8 f8 a1 g8 a3 h9 a5 h10 h12 h11 a7 h8"), Status::Ongoing);
    assert_eq!(status("c8 a1 d8 a3 e8 a5 g8 a7 h8 a9 f8"), Status::Ongoing);
}

#[test]
fn a_setup_with_a_five_is_won_whatever_the_counts() {
    let mut five = setup(Rule::Renju, "a1 b2 c3 d4 e5", "", Black);
    five.to_move = None;
    assert_eq!(Position::new(&five).unwrap().status(), Status::Won(Black));
    five.white = points("o1 o2 o3 o4 o5");
    assert_eq!(Position::new(&five), Err(PositionError::TwoWinners));
}

#[test]
fn to_move_speaks_of_the_final_position() {
    let mut puzzle = setup(Rule::Freestyle, "a1 a2 a3", "", Black);
    puzzle.moves = points("h8");
    assert_eq!(Position::new(&puzzle).unwrap().stones().last(), Some((point("h8"), White)));
    puzzle.to_move = None;
    assert!(matches!(
        Position::new(&puzzle),
        Err(PositionError::UnclearTurn { black: 3, white: 0, .. })
    ));
    (puzzle.black, puzzle.to_move) = (Vec::new(), Some(Black));
    assert!(matches!(Position::new(&puzzle), Err(PositionError::WrongTurn { actual: White, .. })));
}

#[test]
fn a_refused_move_is_named_and_changes_nothing() {
    let mut position = game(Rule::Freestyle, "h8 i9");
    let error = position.play(point("h8")).unwrap_err();
    assert_eq!(error.to_string(), "move 3, h8, is on an occupied point");
    assert!(matches!(
        position.play(Point::new(15, 0).unwrap()),
        Err(PositionError::MoveOffBoard { .. })
    ));
    assert_eq!(position, game(Rule::Freestyle, "h8 i9"));
}

#[test]
fn black_must_pass_when_only_forbidden_points_are_left() {
    let rows = ["xxx.xx", "ooxoox", "xxooxo", "ooxxox", "xxooxo", "oxoxoo"];
    let mut setup = Setup::new(Rule::Renju, Size::new(6).unwrap());
    let cell = |point: &Point| rows[point.y()].as_bytes()[point.x()];
    setup.black = setup.size.points().filter(|point| cell(point) == b'x').collect();
    setup.white = setup.size.points().filter(|point| cell(point) == b'o').collect();
    for to_move in [Black, White] {
        setup.to_move = Some(to_move);
        let position = Position::new(&setup).unwrap();
        assert_eq!((position.status(), position.must_pass()), (Status::Ongoing, to_move == Black));
    }
}
