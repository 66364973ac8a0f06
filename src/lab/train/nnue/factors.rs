//! The factors of the model's weights: what a window shares with its kin, a rule with the other
//! rules, and White with Black.
//!
//! Half of the trunk's channels are Black's view, and half are White's, which are what Black's
//! would be with the stones' colours swapped.

use fastrand::Rng;

use super::model::{self, Model};
use crate::eval::nnue::CHANNELS;
use crate::eval::nnue::features::{REACH, WINDOW_ROWS, possible_windows, row_of};
use crate::eval::nnue::layout::{head, trunk};
use crate::game::{Color, Rule, ShapeTable, WALL};
use crate::lab::train::factoriser::Factoriser;
use crate::lab::train::linear::factors as tables;
use crate::lab::train::soap::Matrix;

/// Parameters are shared in runs of this many: one view of a row.
const HALF: usize = CHANNELS / 2;
/// The rarer a parameter's topic, the less it moves, or it would learn its few games by heart.
const SHAPES_SHARE: f32 = 0.5;
const STONE_SHARE: f32 = 0.3;
const WINDOW_SHARE: f32 = 0.2;
const RULE_SHARE: f32 = 0.1;
/// Gates lie between -1 and 1, so they take smaller steps.
const GATE_SHARE: f32 = 0.5;
/// The first window's row.
const WINDOWS: usize = 0;
/// A unit is dead if none of its weights is further from 0.
const DEAD: f32 = 0.005;
const LOW_BITS: usize = 0x5555;

/// What a run of parameters is about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Topic {
    /// A row of the trunk, as Black sees it.
    Row(usize),
    /// The viewer's shape in a window, and the other's, for the rows from this one.
    Shapes(usize, u8),
    /// The same for the shape of one of them.
    Shape(usize, bool, u8),
    /// A stone of one of them, at this distance.
    Stone(usize, u32),
    /// A head's row and its half, as Black has it.
    Head(usize, usize),
    /// The same for one rule, and for one colour where it treats them differently.
    RuleHead(usize, usize, Rule, Option<Color>),
}

type RowFactors = Factoriser<Topic, HALF>;

/// The linear map from the parameters to what they add to a model. The network's come first.
pub struct Factors {
    rows: RowFactors,
    tables: tables::Factors,
}

impl Factors {
    pub fn new() -> Factors {
        let mut rows = RowFactors::new();
        for viewer in Color::BOTH {
            let mut add =
                |row: usize, topic, share| rows.add(2 * row + viewer as usize, topic, share);
            windows(viewer, &mut add);
            gates(viewer, &mut add);
            for row in [trunk::POINT_BIAS, trunk::LINE_BIAS, trunk::REGION_BIAS] {
                add(row, Topic::Row(row), 1.0);
            }
        }
        for &rule in Rule::ALL {
            Color::BOTH.into_iter().for_each(|color| head(&mut rows, rule, color));
        }
        Factors { rows, tables: tables::factoriser() }
    }

    /// The model that these parameters make of `base`, with its network rounded.
    pub fn expand(&self, base: &Model, parameters: &[f32]) -> Model {
        let (of_rows, of_tables) = parameters.split_at(self.rows.runs.len() * HALF);
        let mut model = base.clone();
        self.rows.expand(model.rows.as_flattened_mut(), of_rows);
        self.tables.expand(&mut model.tables, of_tables);
        model.round();
        model
    }

    /// The parameters' gradient, from the model's times `scale`.
    pub fn collect(&self, gradient: &Model, scale: f32) -> Vec<f32> {
        let by_rows = self.rows.collect(gradient.rows.as_flattened(), scale);
        [by_rows, self.tables.collect(&gradient.tables, scale)].concat()
    }

    /// A 0 for each parameter.
    pub fn zeros(&self) -> Vec<f32> {
        [self.rows.zeros(), self.tables.zeros()].concat()
    }

    /// The main layers that all rules and many windows share, each with a row for each output or topic.
    pub fn matrices(&self) -> Vec<Matrix> {
        let matrix = |runs: Vec<u32>, columns| {
            let places = |run| run as usize * HALF..(run as usize + 1) * HALF;
            Matrix { places: runs.into_iter().flat_map(places).collect(), columns }
        };
        let of_head = |first: usize, inputs: usize, outputs: usize| {
            let rows =
                (0..outputs).flat_map(|it| (0..inputs).map(move |input| it + input * outputs));
            let halves = |row| [0, 1].map(|half| self.rows.runs[&Topic::Head(first + row, half)]);
            matrix(rows.flat_map(halves).collect(), inputs * CHANNELS)
        };
        let of_trunk = |first| {
            let runs = self.rows.runs.iter().filter(|(topic, _)| match **topic {
                Topic::Shapes(row, _) | Topic::Shape(row, ..) => row == first,
                Topic::Stone(..) => first == WINDOWS,
                Topic::Row(_) | Topic::Head(..) | Topic::RuleHead(..) => false,
            });
            let mut runs = Vec::from_iter(runs.map(|(_, &run)| run));
            runs.sort_unstable();
            matrix(runs, HALF)
        };
        let output =
            |number| of_head(head::OUTPUT + number * head::OUTPUT_INPUTS, head::OUTPUT_INPUTS, 1);
        let layers = [
            of_trunk(WINDOWS),
            of_trunk(trunk::INPUT_GATES),
            of_trunk(trunk::POLICY_GATES),
            of_trunk(trunk::THREAT_GATES),
            of_head(head::THREAT, 1, CHANNELS),
            of_head(head::THREAT + CHANNELS, 1, CHANNELS),
            of_head(head::HIDDEN, head::POOLS, CHANNELS),
            of_head(head::SECOND, 1, CHANNELS),
            of_head(head::QUERY, 1, CHANNELS),
            of_head(head::QUERY + CHANNELS, 1, CHANNELS),
        ];
        layers.into_iter().chain((0..head::OUTPUTS).map(output)).collect()
    }

    /// `base` with random weights for its dead units, which could not start to learn from zeros.
    /// What reads a dead unit is about 0 too, so the network gives what it gave.
    pub fn revived(&self, base: &Model, rng: &mut Rng) -> Model {
        let (mut parameters, mut runs) = (self.zeros(), Vec::from_iter(&self.rows.runs));
        runs.sort_unstable_by_key(|&(_, run)| run);
        for (&topic, &run) in runs {
            for (channel, parameter) in
                parameters[run as usize * HALF..][..HALF].iter_mut().enumerate()
            {
                if let Some((mean, spread)) = redraw(base, topic, channel) {
                    *parameter = mean + spread * (2.0 * rng.f32() - 1.0);
                }
            }
        }
        self.expand(base, &parameters)
    }
}

/// If this parameter belongs to a dead unit and starts at random: its mean and its spread.
fn redraw(base: &Model, topic: Topic, channel: usize) -> Option<(f32, f32)> {
    let is_dead = |weight: &f32| weight.abs() < DEAD;
    let in_trunk =
        |first, count| base.rows[first..][..count].iter().all(|row| is_dead(&row[channel]));
    let in_heads = |row: usize| {
        let heads =
            Rule::ALL.iter().flat_map(|&rule| Color::BOTH.map(|it| model::head_of(rule, it)));
        heads.flat_map(|first| &base.rows[first + row]).all(is_dead)
    };
    let (is_dead, mean, spread) = match topic {
        Topic::Shape(WINDOWS, ..) => (in_trunk(WINDOWS, WINDOW_ROWS), 0.0, 0.3),
        Topic::Shape(gates, ..) => (in_trunk(gates, trunk::SHAPE_PAIRS), 0.2, 0.3),
        Topic::Row(trunk::LINE_BIAS) => {
            (in_trunk(trunk::INPUT_GATES, trunk::SHAPE_PAIRS), 0.1, 0.05)
        }
        Topic::Row(trunk::REGION_GATE) => (in_trunk(trunk::REGION_GATE, 1), 0.3, 0.2),
        Topic::Row(trunk::OWN_GATE) => (in_trunk(trunk::OWN_GATE, 1), 0.6, 0.6),
        Topic::Row(trunk::REGION_BIAS) => (in_trunk(trunk::REGION_GATE, 1), 0.1, 0.05),
        Topic::Head(row, _) if row < head::HIDDEN + CHANNELS => (in_heads(row), 0.0, 0.3),
        Topic::Head(row @ (head::SECOND..head::QUERY | head::THREAT..head::OUTPUT), _) => {
            (in_heads(row), 0.0, 0.25)
        }
        _ => return None,
    };
    is_dead.then_some((mean, spread))
}

fn windows(viewer: Color, mut add: impl FnMut(usize, Topic, f32)) {
    let mut is_done = vec![false; WINDOW_ROWS];
    for window in possible_windows() {
        let row = usize::from(row_of(window));
        // A window with no stone adds nothing, or the pools would depend on the board's size.
        if stones(window) != 0 && !std::mem::replace(&mut is_done[row], true) {
            let swap = if viewer == Color::White { stones(window) * WALL as usize } else { 0 };
            view(window ^ swap, |topic, share| add(row, topic, share));
        }
    }
}

/// The factors of one view of a window, which has the viewer's stones as black ones.
fn view(window: usize, mut add: impl FnMut(Topic, f32)) {
    let shapes = ShapeTable::of(Rule::Freestyle).both(window);
    add(Topic::Row(row_of(window).into()), WINDOW_SHARE);
    pair(WINDOWS, shapes, &mut add);
    for cell in (0..2 * REACH).filter(|cell| stones(window) >> (2 * cell) & 1 == 1) {
        let distance = if cell < REACH { REACH - cell } else { cell + 1 - REACH };
        add(Topic::Stone(window >> (2 * cell) & WALL as usize, distance), STONE_SHARE);
    }
}

fn gates(viewer: Color, mut add: impl FnMut(usize, Topic, f32)) {
    for first in [trunk::INPUT_GATES, trunk::POLICY_GATES, trunk::THREAT_GATES] {
        for shapes in 0..=u8::MAX {
            let seen = shapes.rotate_left(4 * viewer as u32);
            pair(first, seen, |topic, share| {
                add(first + usize::from(shapes), topic, GATE_SHARE * share)
            });
        }
    }
    for row in [trunk::REGION_GATE, trunk::OWN_GATE] {
        add(row, Topic::Row(row), GATE_SHARE);
    }
}

/// The factors of the viewer's shape, in the low four bits, with the other's.
fn pair(first_row: usize, shapes: u8, mut add: impl FnMut(Topic, f32)) {
    add(Topic::Shapes(first_row, shapes), SHAPES_SHARE);
    add(Topic::Shape(first_row, true, shapes & 0xf), 1.0);
    add(Topic::Shape(first_row, false, shapes >> 4), 1.0);
}

/// White's head is Black's, with the two views swapped wherever it meets them.
fn head(factors: &mut RowFactors, rule: Rule, color: Color) {
    let (swap, owner) = (color as usize, (rule == Rule::Renju).then_some(color));
    for row in 0..head::ROWS {
        let is_over_the_trunk = row < head::HIDDEN + head::TRUNK_POOLS * CHANNELS
            || (head::THREAT..head::OUTPUT).contains(&row)
            || (head::OUTPUT..head::QUERY_BIASES).contains(&row)
                && (row - head::OUTPUT) % head::OUTPUT_INPUTS < head::TRUNK_POOLS
            || (head::QUERY_BIASES..head::SECOND_BIAS).contains(&row);
        for half in 0..2 {
            let (like, like_half) = match row {
                _ if is_over_the_trunk => (row, half ^ swap),
                head::QUERY..head::THREAT => {
                    (head::QUERY + ((row - head::QUERY) ^ (swap * HALF)), half)
                }
                _ => (row, half),
            };
            let run = 2 * (model::head_of(rule, color) + row) + half;
            factors.add(run, Topic::Head(like, like_half), 1.0);
            factors.add(run, Topic::RuleHead(like, like_half, rule, owner), RULE_SHARE);
        }
    }
}

/// The low bit of each cell that has a stone.
pub fn stones(window: usize) -> usize {
    (window ^ window >> 1) & LOW_BITS
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::{Evaluator, Weights};
    use crate::game::{Board, Point};

    fn random_parameters(factors: &Factors, rng: &mut Rng) -> Vec<f32> {
        factors.zeros().iter().map(|_| 0.2 * (rng.f32() - 0.5)).collect()
    }

    #[test]
    fn collecting_is_the_transpose_of_expanding() {
        let (factors, mut rng) = (Factors::new(), Rng::with_seed(1));
        let parameters = random_parameters(&factors, &mut rng);
        let model = factors.expand(&Model::zeros(), &parameters);
        let dot =
            |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| f64::from(a * b)).sum::<f64>();
        let rows = model.rows.as_flattened();
        let squares = dot(rows, rows) + dot(&model.tables, &model.tables);
        let collected = dot(&factors.collect(&model, 1.0), &parameters);
        assert!((collected / squares - 1.0).abs() < 0.001, "{collected} and {squares}");
    }

    #[test]
    fn no_parameter_is_in_a_matrix_twice() {
        let matrices = Factors::new().matrices();
        assert!(matrices.iter().all(|it| it.places.len() % it.columns == 0));
        let places = Vec::from_iter(matrices.into_iter().flat_map(|it| it.places));
        assert_eq!(std::collections::HashSet::<_>::from_iter(&places).len(), places.len());
    }

    #[test]
    fn dead_units_are_drawn_anew_and_change_no_value() {
        let (factors, mut rng, rule) = (Factors::new(), Rng::with_seed(3), Rule::Freestyle);
        let mut base = factors.expand(&Model::zeros(), &random_parameters(&factors, &mut rng));
        let (region, unit) = (3, 5);
        for first in
            Rule::ALL.iter().flat_map(|&rule| Color::BOTH.map(|it| model::head_of(rule, it)))
        {
            let head = &mut base.rows[first..];
            let outputs_over =
                |input| (head::OUTPUT + input..head::QUERY_BIASES).step_by(head::OUTPUT_INPUTS);
            head[head::SECOND + unit] = [0.0; _];
            outputs_over(head::POOLS + 1).for_each(|row| head[row][unit] = 0.0);
            let readers = |pool| {
                (0..CHANNELS)
                    .map(move |it| head::HIDDEN + pool * CHANNELS + it)
                    .chain(outputs_over(pool))
            };
            // The regions' sum, and their maximum.
            for row in [2, 4].into_iter().flat_map(readers) {
                (head[row][region], head[row][region + HALF]) = (0.0, 0.0);
            }
        }
        base.rows[trunk::OWN_GATE] = [0.25; _];
        for channel in 0..CHANNELS {
            base.rows[trunk::REGION_GATE][channel] =
                if channel % HALF == region { 0.0 } else { 0.2 };
        }

        let redrawn = factors.revived(&base, &mut rng);
        let changed =
            (0..trunk::ROWS + head::ROWS).filter(|&row| redrawn.rows[row] != base.rows[row]);
        let expected = [trunk::REGION_BIAS, trunk::REGION_GATE, trunk::ROWS + head::SECOND + unit];
        assert_eq!(Vec::from_iter(changed), expected);
        let weights = [base, redrawn].map(|model| model.quantize(rule).unwrap());
        for board in crate::bench::positions().map(|position| position.board()) {
            let [before, after] =
                weights.each_ref().map(|it| Evaluator::new(it, &board).evaluate(&board));
            assert_eq!(before, after);
        }
    }

    #[test]
    fn swapping_the_colours_keeps_the_value() {
        let (rule, mut rng) = (Rule::Freestyle, Rng::with_seed(2));
        let factors = Factors::new();
        let model = factors.expand(&Model::zeros(), &random_parameters(&factors, &mut rng));
        let weights: Weights = model.quantize(rule).unwrap();
        let mut points = Vec::from_iter((0..49).flat_map(|it| Point::new(it % 7, it / 7)));
        let values = Vec::from_iter((0..20).map(|_| {
            rng.shuffle(&mut points);
            Color::BOTH.map(|first| {
                let stones = Vec::from_iter((0..8).map(|ply| (points[ply], first.across(ply))));
                let board = Board::new(rule, Default::default(), &stones, first);
                Evaluator::new(&weights, &board).evaluate(&board)
            })
        }));
        assert!(values.iter().all(|[black, white]| black == white), "{values:?}");
        assert!(values.iter().any(|pair| *pair != values[0]));
    }
}
