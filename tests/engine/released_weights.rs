//! Files of weights in each released format still open, and mean what they meant.
//!
//! The bytes are made here, from the released layout alone. The numbers that they must give come
//! from the code that first wrote each format, so they are never to be brought up to date.

use wuzi::unstable::eval::{Evaluator, Weights, last_moves};
use wuzi::unstable::game::Board;
use wuzi::{Point, Position, Rule, Setup, Size};

const TABLE_WEIGHTS: usize = 65_536;
/// Version 2 has 7,536 rows of 32 after the tables.
const NETWORK_WEIGHTS: usize = 7_536 * 32;

/// An empty board, a quiet one, a three to answer, a fight at the edge, and a small board.
const POSITIONS: [(Rule, usize, &str); 5] = [
    (Rule::Freestyle, 15, ""),
    (Rule::Freestyle, 15, "h8 i9 g6 j7"),
    (Rule::Renju, 15, "h8 h9 i8 g10 j8"),
    (Rule::Caro, 20, "a1 b1 b2 c1 c3 d1 a3 e5 a2 t20"),
    (Rule::Standard, 7, "d4 c3 d5 d3 e3 c5 c4"),
];

/// A file with weights from -128 to 127, drawn by a linear congruential generator.
fn file(version: u8, weights: usize) -> Vec<u8> {
    let (mut bytes, mut state) = ([b"WUZIWGTS".as_slice(), &[version]].concat(), 1_u32);
    for _ in 0..weights {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        bytes.extend(((state >> 24) as i16 - 128).to_le_bytes());
    }
    bytes
}

fn setup((rule, size, moves): (Rule, usize, &str)) -> Setup {
    let mut setup = Setup::new(rule, Size::new(size).unwrap());
    let point = |name| Point::parse(name, Size::new(size).unwrap()).unwrap();
    setup.moves.extend(moves.split_whitespace().map(point));
    setup
}

/// For each position: the value, the policies of f6 and e4, and the sum of all policies.
fn evaluate(file: &[u8]) -> [[i32; 4]; POSITIONS.len()] {
    let weights = Weights::from_bytes(file).unwrap();
    POSITIONS.map(|position| {
        let setup = setup(position);
        let point = |name| Point::parse(name, setup.size).unwrap();
        let board = Board::from(&Position::new(&setup).unwrap());
        let (mut evaluator, last) = (Evaluator::new(&weights, &board), last_moves(&setup.moves));
        let [f6, e4] = ["f6", "e4"].map(|name| [point(name)].into_iter().collect());
        let [f6, e4, all] = [f6, e4, board.empty_points()].map(|points| {
            let mut sum = 0;
            evaluator.policies(&board, last, points, |_, policy| sum += policy);
            sum
        });
        [evaluator.value(&board), f6, e4, all]
    })
}

#[test]
fn version_1_has_the_tables_alone() {
    let released = [
        [-271, -207, 29, 1605],
        [-723, -19, -256, -3516],
        [1011, -68, 161, 3308],
        [601, 200, -306, -3537],
        [206, -107, -210, -1896],
    ];
    assert_eq!(evaluate(&file(1, TABLE_WEIGHTS)), released);
}

#[test]
fn version_2_adds_the_network() {
    let released = [
        [-575, -226, 97, 14698],
        [-889, -62, -170, 7932],
        [1197, -58, 252, 21640],
        [-270, 26, -146, 17873],
        [224, -98, -221, -1461],
    ];
    assert_eq!(evaluate(&file(2, TABLE_WEIGHTS + NETWORK_WEIGHTS)), released);
}

fn file_of_version_3(head_rows: u16) -> Vec<u8> {
    let mut file = file(3, TABLE_WEIGHTS + (7_897 + 2 * usize::from(head_rows)) * 32);
    file.splice(9..9, [32, 4, 7_897, head_rows].into_iter().flat_map(u16::to_le_bytes));
    // Gates are in 32,768ths, so small ones would let nothing through.
    let gates = 17 + 2 * (TABLE_WEIGHTS + 7_384 * 32);
    file[gates..][..2 * 513 * 32].chunks_mut(2).for_each(|weight| weight.swap(0, 1));
    file
}

#[test]
fn version_3_gives_the_shape_and_adds_lines_regions_and_a_second_hidden_layer() {
    let file = file_of_version_3(210);
    let released = [
        [55, -1705, 461, 25251],
        [-580, -416, -194, 21660],
        [1159, -172, 29, -9920],
        [1204, -1071, -155, -62335],
        [120, -66, -228, -729],
    ];
    assert_eq!(evaluate(&file), released);
}

#[test]
fn a_head_of_276_rows_adds_the_pools_of_maxima() {
    let released = [
        [-841, -119, 207, 43113],
        [-1110, -105, -222, 8849],
        [914, -461, 81, -26074],
        [-264, -210, -352, 105192],
        [155, -136, -236, -2631],
    ];
    assert_eq!(evaluate(&file_of_version_3(276)), released);
}

#[test]
fn a_head_of_293_rows_adds_the_uncertainty() {
    let file = file_of_version_3(293);
    let released = [
        [-813, -239, 365, 58792],
        [-1083, -177, -113, 17507],
        [1128, -130, 354, 7844],
        [-249, -304, -415, 115769],
        [195, -199, -186, -3929],
    ];
    assert_eq!(evaluate(&file), released);
    let weights = Weights::from_bytes(&file).unwrap();
    let uncertainties = POSITIONS.map(|position| {
        let board = Board::from(&Position::new(&setup(position)).unwrap());
        let uncertainty = Evaluator::new(&weights, &board).evaluate(&board).uncertainty;
        [uncertainty.upside, uncertainty.downside]
    });
    assert_eq!(uncertainties, [[7, 0], [7, 2], [-8, -5], [7, -3], [-1, -2]]);
}

#[test]
fn version_4_adds_the_calibration() {
    let (older, mut file) = (file_of_version_3(210), file_of_version_3(210));
    file[8] = 4;
    let terms: [[i16; 5]; 4] =
        [[100, 0, 0, 0, 0], [-500, 0, 0, 0, 0], [0, 0, 0, 693, 0], [0, 9000, 0, 0, 0]];
    file.extend(terms.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()));
    assert_eq!(evaluate(&file), evaluate(&older));
    let board = Board::from(&Position::empty(Rule::Renju, Size::default()));
    let curve = Weights::from_bytes(&file).unwrap().curve(&board);
    assert_eq!((curve.shift, curve.scale, curve.margin, curve.bend), (-80, 100, 69, 0));
}

#[test]
fn version_5_adds_the_bend() {
    let mut file = file_of_version_3(210);
    file[8] = 5;
    let terms = [0, 0, 0, 2000, 1099].map(|constant: i16| [constant, 0, 0, 0, 0]);
    file.extend(terms.as_flattened().iter().flat_map(|weight| weight.to_le_bytes()));
    let board = Board::from(&Position::empty(Rule::Renju, Size::default()));
    let curve = Weights::from_bytes(&file).unwrap().curve(&board);
    assert_eq!((curve.shift, curve.scale, curve.margin, curve.bend), (0, 200, 425, 319));
}
