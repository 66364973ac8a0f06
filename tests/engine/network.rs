//! The network, move by move and on vectors, against a plain reading of its definition.

use std::array::from_fn;
use std::collections::HashMap;

use fastrand::Rng;
use wuzi::unstable::eval::nnue::features::{WINDOW_ROWS, row_of, shapes_by_row};
use wuzi::unstable::eval::nnue::layout::{head, head_of, trunk};
use wuzi::unstable::eval::nnue::{Accumulator, Backend, CHANNELS, Network, layout::Unit};
use wuzi::unstable::eval::threats::{THREAT_BITS, threats_held};
use wuzi::unstable::eval::{Evaluation, Evaluator, Ranked, Uncertainty, Weights, last_moves};
use wuzi::unstable::game::{Board, Direction, Threat};
use wuzi::{Color, Point, Position, Rule, Size};

use crate::fixtures::random_positions;

type Layer = [i32; CHANNELS];
/// With the policy of every empty point.
type Opinion = (Evaluation, Vec<(Point, i32)>);

fn random_network(most: i16) -> Network {
    let mut rng = Rng::with_seed(1);
    Network::from_fn(|row, _| match Unit::of(row) {
        Unit::Gate => rng.i16(..),
        _ => rng.i16(-most..=most),
    })
}

fn opinion(accumulator: &mut Accumulator, board: &Board) -> Opinion {
    let points = board.empty_points().into_iter();
    let mut moves = Vec::from_iter(points.map(|point| Ranked { point, rank: 0 }));
    accumulator.add_policies(board, &mut moves);
    (accumulator.evaluate(board), moves.iter().map(|it| (it.point, it.rank)).collect())
}

fn sum(layers: impl IntoIterator<Item = Layer>) -> Layer {
    layers.into_iter().fold([0; _], |sum, layer| from_fn(|it| sum[it] + layer[it]))
}

fn max(layers: impl IntoIterator<Item = Layer>) -> Layer {
    layers.into_iter().fold([0; _], |max, layer| from_fn(|it| max[it].max(layer[it])))
}

fn minus(a: Layer, b: Layer) -> Layer {
    from_fn(|it| a[it] - b[it])
}

fn clip(layer: Layer, limit: i32) -> Layer {
    layer.map(|it| it.clamp(0, limit))
}

fn gated(layer: Layer, gate: Layer) -> Layer {
    from_fn(|it| (layer[it] * gate[it] + (1 << 14)) >> 15)
}

fn dot(a: Layer, b: Layer) -> i32 {
    (0..CHANNELS).map(|it| a[it] * b[it]).sum()
}

/// The row of a point's window in each direction.
fn windows(size: Size, stones: &[(Point, Color)], point: Point) -> [usize; 4] {
    let cell = |x: i32, y: i32| match Point::new(x as usize, y as usize) {
        Some(point) if size.contains(point) => {
            stones.iter().find(|stone| stone.0 == point).map_or(0, |stone| 1 + stone.1 as usize)
        }
        _ => 3,
    };
    Direction::ALL.map(|direction| {
        let ((dx, dy), x, y) = (direction.delta(), point.x() as i32, point.y() as i32);
        let cells = [4, 3, 2, 1, -1, -2, -3, -4].map(|step| cell(x + step * dx, y + step * dy));
        row_of(cells.into_iter().fold(0, |window, cell| 4 * window + cell)).into()
    })
}

/// What tells the line through a point from the others. All that are too short for a five are one.
fn line(size: Size, point: Point, direction: usize) -> Option<(usize, i32)> {
    let ((dx, dy), x, y) = (Direction::ALL[direction].delta(), point.x() as i32, point.y() as i32);
    let is_inside = |at: i32| (0..size.get() as i32).contains(&at);
    let cells = (-4..=4).filter(|step| is_inside(x + step * dx) && is_inside(y + step * dy));
    (cells.count() >= 5).then_some((direction, x * dy - y * dx))
}

/// The trunk's pools, and for each empty point its channels, its lines', and its input as a threat point.
fn plain_trunk(
    network: &Network,
    board: &Board,
    stones: &[(Point, Color)],
) -> ([Layer; head::TRUNK_POOLS], Vec<(Point, [Layer; 3])>) {
    let (size, row) = (board.size(), |row: usize| network[row].0.map(i32::from));
    let windows: HashMap<_, _> = size.points().map(|it| (it, windows(size, stones, it))).collect();
    let windows = |point| windows[&point];
    let channels =
        |point| clip(sum(windows(point).map(row).into_iter().chain([row(trunk::POINT_BIAS)])), 512);
    let signal = |point| minus(channels(point), clip(row(trunk::POINT_BIAS), 512));
    let signals = Vec::from_iter(board.empty_points().into_iter().map(|it| (it, signal(it))));
    let gate = |gates, point, direction: usize| {
        row(gates + usize::from(shapes_by_row()[windows(point)[direction]]))
    };

    let all_lines = size.points().flat_map(|it| (0..4).map(move |along| line(size, it, along)));
    let mut lines: HashMap<_, _> = all_lines.map(|line| (line, row(trunk::LINE_BIAS))).collect();
    for &(point, signal) in &signals {
        for direction in 0..4 {
            let line = lines.get_mut(&line(size, point, direction)).unwrap();
            *line = sum([*line, gated(signal, gate(trunk::INPUT_GATES, point, direction))]);
        }
    }
    let line_pool =
        sum(lines.values().map(|&it| minus(clip(it, 512), clip(row(trunk::LINE_BIAS), 512))));

    // Squares of 6×6 points, every third point, in a pattern that is centred on the board.
    let side = size.get() as i32;
    let first = (-5..-2).find(|first| (side - 2 * first) % 3 == 0).unwrap();
    let region = |total: Layer| {
        clip(sum([gated(total, row(trunk::REGION_GATE)), row(trunk::REGION_BIAS)]), 512)
    };
    let square = |region: Layer| region.map(|it| (it * it + 512) / 1024 * 2);
    let corners =
        (first..side).step_by(3).flat_map(|x| (first..side).step_by(3).map(move |y| (x, y)));
    let regions = Vec::from_iter(corners.map(|(x, y)| {
        let is_inside = |it: Point| {
            (x..x + 6).contains(&(it.x() as i32)) && (y..y + 6).contains(&(it.y() as i32))
        };
        region(sum(signals.iter().filter(|it| is_inside(it.0)).map(|it| it.1)))
    }));
    let region_pool = sum(regions.iter().map(|&it| minus(square(it), square(region([0; _])))));

    let lines_through = |gates, point| {
        sum((0..4).map(|direction| {
            let channels = clip(lines[&line(size, point, direction)], 512);
            gated(channels, gate(gates, point, direction))
        }))
    };
    let sums = [sum(signals.iter().map(|it| it.1)), line_pool, region_pool];
    let [all_points, all_lines, all_regions] = sums.map(|pool| pool.map(|it| it >> 3));
    let (top_line, top_region) = (max(lines.values().map(|&it| clip(it, 512))), max(regions));
    let points = signals.iter().map(|&(point, signal)| {
        let own = gated(signal, row(trunk::OWN_GATE));
        let as_threat = sum([own, lines_through(trunk::THREAT_GATES, point)]);
        (point, [channels(point), lines_through(trunk::POLICY_GATES, point), as_threat])
    });
    ([all_points, all_lines, all_regions, top_line, top_region], points.collect())
}

/// Good for weights too small to overflow anything.
fn plain_opinion(network: &Network, board: &Board, stones: &[(Point, Color)]) -> Opinion {
    let (pools, points) = plain_trunk(network, board, stones);
    let row = |row: usize| network[head_of(board.to_move()) + row].0.map(i32::from);
    let dense = |inputs: &[Layer], first: usize, bias: usize| -> Layer {
        let product = |it| {
            (0..inputs.len()).map(|n| dot(inputs[n], row(first + n * CHANNELS + it))).sum::<i32>()
        };
        from_fn(|it| (product(it) >> 10).clamp(-16384, 16384) + row(bias)[it])
    };
    let threat_points = Vec::from_iter(points.iter().filter_map(|&(point, [.., input])| {
        let threats = [board.to_move(), !board.to_move()].map(|it| board.threat(point, it));
        let role = threats.iter().position(|&threat| threat != Threat::None)?;
        let [ours, theirs] = threats.map(|threat| head::POINT_BIASES + threat as usize);
        let layer = dense(&[input], head::THREAT + role * CHANNELS, ours);
        Some(clip(sum([layer, row(theirs + Threat::ALL.len())]), 1024))
    }));
    let all_threats = sum(threat_points.iter().map(|layer| layer.map(|it| (it + 2) / 4)));
    let pools = [&pools[..], &[all_threats, max(threat_points)]].concat();
    let held = (0..THREAT_BITS).filter(|bit| threats_held(board) >> bit & 1 == 1);
    let biases = sum(held.map(|bit| row(head::THREAT_BIASES + bit)));
    let hidden = clip(sum([dense(&pools, head::HIDDEN, head::HIDDEN_BIAS), biases]), 4096);
    let second = clip(dense(&[hidden], head::SECOND, head::SECOND_BIAS), 4096);
    let inputs = [&pools[..], &[hidden, second, [64; _]]].concat();
    let [value, upside, downside] = [0, 1, 2].map(|output| {
        let rows = head::OUTPUT + output * inputs.len()..;
        inputs.iter().zip(rows).map(|(&input, it)| dot(input, row(it))).sum::<i32>() >> 10
    });
    let steps = |output| (3.0 * f64::from(output) / 512.0 + 0.5).floor().clamp(-8.0, 7.0) as i32;
    let uncertainty = Uncertainty { upside: steps(upside), downside: steps(downside) };
    let queries =
        [0, 1].map(|n| dense(&[hidden], head::QUERY + n * CHANNELS, head::QUERY_BIASES + n));
    let policy =
        |[own, lines, _]: [Layer; 3]| (dot(queries[0], own) + dot(queries[1], lines)) >> 12;
    let policies = points.into_iter().map(|(point, channels)| (point, policy(channels)));
    (Evaluation { value: (value * 200) >> 9, uncertainty }, policies.collect())
}

/// Makes and takes back random moves, and now and then gives each back end's
/// opinions to `check`.
fn wander(
    network: &Network,
    start: &Position,
    check: impl Fn(&Board, &[(Point, Color)], Vec<Opinion>),
) {
    let (mut board, mut stones) = (Board::from(start), Vec::from_iter(start.stones()));
    let mut rng = Rng::with_seed(board.hash());
    let mut accumulators =
        Vec::from_iter(Backend::available().map(|it| Accumulator::new(network, it, &board)));
    for _ in 0..60 {
        if board.empty_count() == 0 || board.ply() > 0 && rng.u8(..5) < 2 {
            board.undo();
            accumulators.iter_mut().for_each(|accumulator| accumulator.undone(&board));
            stones.pop();
        } else {
            // Fours are rare among random moves, and the accumulator joins each with the next move.
            let fours = board.four_points(board.to_move());
            let points = if rng.bool() && !fours.is_empty() { fours } else { board.empty_points() };
            let point = points.into_iter().nth(rng.usize(..points.len()));
            stones.push((point.unwrap(), board.to_move()));
            board.play(point.unwrap());
        }
        if rng.u8(..3) == 0 {
            check(
                &board,
                &stones,
                accumulators.iter_mut().map(|accumulator| opinion(accumulator, &board)).collect(),
            );
        }
    }
}

#[test]
fn moves_and_take_backs_agree_with_the_definition() {
    let network = random_network(200);
    for start in random_positions(21, &[5, 15, 22], 1) {
        wander(&network, &start, |board, stones, opinions| {
            let plain = plain_opinion(&network, board, stones);
            assert!(opinions.iter().all(|opinion| *opinion == plain), "{stones:?}");
        });
    }
}

#[test]
fn vectors_give_the_same_bits_even_where_the_sums_overflow() {
    let network = random_network(i16::MAX);
    for start in random_positions(22, &[5, 15, 22], 2) {
        wander(&network, &start, |_, stones, opinions| {
            assert!(opinions.iter().all(|it| Some(it) == opinions.last()), "{stones:?}");
        });
    }
}

#[test]
fn a_shortlist_has_the_whole_policy_of_the_moves_that_the_tables_and_the_bonus_like() {
    let bonus = |point: Point| 20 * point.x() as i32;
    for position in random_positions(23, &[5, 15, 22], 2) {
        let (board, last) = (Board::from(&position), last_moves(position.moves()));
        let (weights, points) = (Weights::builtin(position.rule()), board.empty_points());
        let [whole, of_tables] = [weights.network.clone(), None].map(|network| {
            let (weights, mut moves) = (Weights { network, ..(*weights).clone() }, Vec::new());
            let add = |point, policy| moves.push(Ranked { point, rank: policy + bonus(point) });
            Evaluator::new(&weights, &board).policies(&board, last, points, add);
            moves
        });
        for margin in [0, 100, 300] {
            let is_liked = |it: &Ranked| of_tables.iter().all(|top| it.rank >= top.rank - margin);
            let expected = whole.iter().zip(&of_tables).filter(|(_, it)| is_liked(it));
            let (mut evaluator, mut found) = (Evaluator::new(&weights, &board), Vec::new());
            evaluator.shortlist(&board, last, points, margin, bonus, |it| found.push(it));
            assert_eq!(found, Vec::from_iter(expected.map(|(&it, _)| it)));
        }
    }
}

#[test]
fn a_bias_does_not_switch_off_a_channel_that_is_fully_on() {
    let network = |hidden_bias| {
        Network::from_fn(|row, _| match row.wrapping_sub(head_of(Color::White)) {
            head::HIDDEN..CHANNELS => 100,
            head::HIDDEN_BIAS => hidden_bias,
            it if it == head::OUTPUT + head::POOLS => 10,
            _ if row < WINDOW_ROWS => 100,
            _ => 0,
        })
    };
    let stones = [(Point::new(7, 7).unwrap(), Color::Black)];
    let board = Board::new(Rule::Freestyle, Size::MAX, &stones, Color::White);
    let [plain, biased] = [0, 500].map(|bias| {
        Accumulator::new(&network(bias), Backend::best(), &board).evaluate(&board).value
    });
    assert_eq!((plain, biased), (500, 500));
}

#[test]
fn more_handicap_stones_are_worth_more() {
    let points = "l11 o12 i10 m15 j14 n8 k7 g13 q9 k18 r13 f9".split(' ');
    let points = Vec::from_iter(points.map(|name| {
        let (x, y) = (name.as_bytes()[0] - b'a', name[1..].parse::<usize>().unwrap());
        Point::new(x.into(), y).unwrap()
    }));
    let weights = Weights::builtin(Rule::Freestyle);
    for color in Color::BOTH {
        let values = [1, 4, 8, 12].map(|count| {
            let stones = Vec::from_iter(points[..count].iter().map(|&point| (point, color)));
            let board = Board::new(Rule::Freestyle, Size::MAX, &stones, !color);
            -Evaluator::new(&weights, &board).value(&board)
        });
        assert!(values.is_sorted(), "{color:?}: {values:?}");
    }
}
