//! Positions for the tests: typed, or seeded and random.

use fastrand::Rng;
use wuzi::unstable::game::{Board, Threat};
use wuzi::unstable::notation::parse_moves;
use wuzi::{Color, Engine, EngineOptions, Point, Position, Rule, Setup, Size, Status};

pub fn engine(threads: usize) -> Engine {
    let mut options = EngineOptions::default();
    (options.threads, options.table_mb) = (threads, 4);
    Engine::new(&options).unwrap()
}

pub fn points(names: &str) -> Vec<Point> {
    parse_moves(names, Size::default()).unwrap()
}

pub fn point(name: &str) -> Point {
    Point::parse(name, Size::default()).unwrap()
}

pub fn game(rule: Rule, moves: &str) -> Position {
    let mut setup = Setup::new(rule, Size::default());
    setup.moves = points(moves);
    Position::new(&setup).unwrap()
}

pub fn setup(rule: Rule, black: &str, white: &str, to_move: Color) -> Setup {
    let mut setup = Setup::new(rule, Size::default());
    (setup.black, setup.white, setup.to_move) = (points(black), points(white), Some(to_move));
    setup
}

/// `count` ongoing positions for each rule and size. Their stones are bunched, anywhere on the
/// board and often mostly black, so that threats and fouls are common. Fours are rare, because
/// they hide everything subtler.
pub fn random_positions(seed: u64, sizes: &[usize], count: usize) -> Vec<Position> {
    let mut rng = Rng::with_seed(seed);
    let mut positions = Vec::new();
    for &rule in Rule::ALL {
        for &size in sizes {
            let attempts = std::iter::repeat_with(|| {
                random_position(&mut rng, rule, Size::new(size).unwrap())
            });
            positions.extend(
                attempts.filter(|position| position.status() == Status::Ongoing).take(count),
            );
        }
    }
    positions
}

fn random_position(rng: &mut Rng, rule: Rule, size: Size) -> Position {
    let side = rng.usize(5..=size.get().min(10));
    let (left, top) = (rng.usize(..=size.get() - side), rng.usize(..=size.get() - side));
    let black_share = [0.35, 0.5, 0.5, 0.75][rng.usize(..4)];
    let allows_fours = rng.u8(..6) == 0;
    let most_stones = if size == Size::MIN { 3 * side * side } else { 2 * side * side / 3 };

    let mut stones = Vec::new();
    for _ in 0..rng.usize(2..most_stones) {
        let point = Point::new(left + rng.usize(..side), top + rng.usize(..side)).unwrap();
        let color = if rng.f64() < black_share { Color::Black } else { Color::White };
        let board = Board::new(rule, size, &stones, color);
        let makes_four = !board.five_points_after(point, color).is_empty();
        if board.empty_points().contains(point)
            && board.threat(point, color) != Threat::Five
            && (allows_fours || !makes_four)
        {
            stones.push((point, color));
        }
    }
    position_of(rule, size, stones, Color::BOTH[rng.usize(..2)])
}

pub fn position_of(
    rule: Rule,
    size: Size,
    stones: Vec<(Point, Color)>,
    to_move: Color,
) -> Position {
    let mut setup = Setup::new(rule, size);
    let of = |color| stones.iter().filter(|stone| stone.1 == color).map(|stone| stone.0).collect();
    (setup.black, setup.white, setup.to_move) = (of(Color::Black), of(Color::White), Some(to_move));
    Position::new(&setup).unwrap()
}

/// A point's image under one of the board's eight symmetries.
pub fn mirror_point(point: Point, size: Size, symmetry: u8) -> Point {
    let flip = |at: usize, bit: u8| if symmetry & bit == 0 { at } else { size.get() - 1 - at };
    let (x, y) = (flip(point.x(), 1), flip(point.y(), 2));
    if symmetry & 4 == 0 { Point::new(x, y) } else { Point::new(y, x) }.unwrap()
}

pub fn mirror(position: &Position, symmetry: u8) -> Position {
    let size = position.size();
    let stones =
        position.stones().map(|(point, color)| (mirror_point(point, size, symmetry), color));
    position_of(position.rule(), size, stones.collect(), position.to_move())
}
