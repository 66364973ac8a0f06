//! Backpropagation through the whole network: its losses, and their gradient.

use fearless_simd::{Level, Simd, dispatch};

use super::head::Head;
use super::model::{self, Model};
use super::objective::Objective;
use super::threat_points::ThreatPoints;
use super::trunk::{Lines, Points, Regions};
use super::vector::{Rows, Vector, rounder};
use crate::eval::nnue::grid::Grid;
use crate::eval::nnue::layout::head::QUERIES;
use crate::eval::nnue::layout::trunk;
use crate::eval::threats::threats_held;
use crate::lab::train::linear::backprop::Linear;
use crate::lab::train::losses::{Losses, logistic};
use crate::lab::train::sample::Sample;

/// The tables judge a handicap setup with no network, so their own value's loss counts too, for this
/// share. Without it they drift away from the truth, and leave the network to make up for that.
const TABLES_ALONE_SHARE: f32 = 0.05;
/// The same for their policy, which also draws up the search's shortlists.
const SHORTLIST_SHARE: f32 = 0.25;

/// The losses and the gradient, summed over samples.
pub struct Sums {
    pub losses: Losses,
    /// Of the losses as the [`Objective`] weighs them. It takes those weights, and the errors that the
    /// uncertainty learns, for constants.
    pub gradient: Model,
}

impl Sums {
    pub fn merge(mut self, other: Sums) -> Sums {
        self.losses += other.losses;
        self.gradient.add(&other.gradient);
        self
    }
}

/// `feed` gets a function that takes a sample.
pub fn backpropagate(
    model: &Model,
    objective: Objective,
    feed: impl FnOnce(&mut dyn FnMut(&Sample)),
) -> Sums {
    dispatch!(Level::new(), simd => {
        let mut backprop = Backprop::new(simd, model, objective);
        feed(&mut |sample| simd.vectorize(#[inline(always)] || backprop.add(sample)));
        let rows = backprop.gradient.into_iter().map(Vector::store).collect();
        Sums { losses: backprop.losses, gradient: Model { tables: backprop.tables.gradient, rows, is_rounded: false } }
    })
}

struct Backprop<'a, S: Simd> {
    tables: Linear<'a>,
    weights: Vec<Vector<S>>,
    gradient: Vec<Vector<S>>,
    rounder: Vector<S>,
    objective: Objective,
    losses: Losses,
    points: Points<S>,
    lines: Lines<S>,
    regions: Regions<S>,
    threat_points: ThreatPoints<S>,
}

impl<'a, S: Simd> Backprop<'a, S> {
    fn new(simd: S, model: &'a Model, objective: Objective) -> Self {
        let zero = Vector::splat(simd, 0.0);
        Backprop {
            tables: Linear::new(&model.tables),
            weights: model.rows.iter().map(|row| Vector::load(simd, row)).collect(),
            gradient: vec![zero; model.rows.len()],
            rounder: rounder(simd, model.is_rounded),
            objective,
            losses: Losses::default(),
            points: Points::new(zero),
            lines: Lines::new(zero),
            regions: Regions::new(zero),
            threat_points: ThreatPoints::new(zero),
        }
    }

    #[inline(always)]
    fn add(&mut self, sample: &Sample) {
        let (rounder, objective) = (self.rounder, self.objective);
        let Backprop {
            tables,
            weights,
            gradient,
            losses,
            points,
            lines,
            regions,
            threat_points,
            ..
        } = self;
        let (board, grid) = (sample.board, Grid::of(sample.board.size()));
        let first = model::head_of(board.rule(), board.to_move());
        let (by_trunk, by_head) = gradient.split_at_mut(first);
        let trunk = &mut Rows { weights: &weights[..trunk::ROWS], gradient: by_trunk, rounder };
        let head_rows = &mut Rows { weights: &weights[first..], gradient: by_head, rounder };

        let all_points = points.forward(trunk, sample, grid);
        let [all_lines, top_line] = lines.forward(trunk, points, grid);
        let [all_regions, top_region] = regions.forward(trunk, points, grid);
        let [all_threats, top_threat] =
            threat_points.forward([trunk, head_rows], points, lines, board);
        let pools =
            [all_points, all_lines, all_regions, top_line, top_region, all_threats, top_threat];
        let head = Head::forward(head_rows, pools, threats_held(board));

        let of_tables = tables.value(board);
        let [added, uncertainty @ ..] = head.outputs;
        let value = of_tables + added;
        let by_value = sample.target.map_or(0.0, |target| {
            let slope = losses.add_value(value, target);
            let alone = TABLES_ALONE_SHARE * (logistic(of_tables) - target);
            tables.back_from_value(board, objective.value_weight * (slope + alone));
            objective.value_weight * slope
        });
        let [by_upside, by_downside] = if sample.is_vcf {
            [0.0; 2]
        } else {
            let slopes = losses.add_uncertainty(uncertainty, sample.score - value);
            slopes.map(|slope| objective.uncertainty_weight * slope)
        };
        let by_queries = match sample.best {
            Some(best) => {
                let mut policies = tables.policies(sample);
                let mut alone = policies.clone();
                Losses::default().add_policy(&mut alone, best);
                add_to_policies(trunk, points, lines, head.queries, sample, &mut policies);
                losses.add_policy(&mut policies, best);
                let weight = objective.policy_weight(sample.score, value);
                for (slope, alone) in policies.iter_mut().zip(&mut alone) {
                    *slope *= weight;
                    *alone = *slope + weight * SHORTLIST_SHARE * *alone;
                }
                tables.back_from_policies(sample, &alone);
                back_from_policies(trunk, points, lines, head.queries, sample, &policies)
            }
            None => [trunk.zero(); _],
        };

        let [by_points, by_lines, by_regions, by_top_line, by_top_region, by_threats @ ..] =
            head.backward(head_rows, [by_value, by_upside, by_downside], by_queries);
        threat_points.backward(trunk, head_rows, points, lines, by_threats);
        regions.backward(trunk, points, grid, [by_regions, by_top_region]);
        lines.backward(trunk, points, [by_lines, by_top_line]);
        points.backward(trunk, by_points);
    }
}

/// Of the sample's choices, in log-odds. A point's signal stands in for its channels, which shifts
/// all alike.
#[inline(always)]
fn add_to_policies<S: Simd>(
    rows: &Rows<S>,
    points: &Points<S>,
    lines: &Lines<S>,
    [own_query, line_query]: [Vector<S>; QUERIES],
    sample: &Sample,
    policies: &mut [f32],
) {
    for (&point, policy) in sample.choices.iter().zip(policies) {
        let number = points.number(point);
        let of_lines =
            line_query.dot(lines.through(rows, trunk::POLICY_GATES, &points.inputs[number]));
        *policy += own_query.dot(points.signal(number)) + of_lines;
    }
}

/// Gives the slopes by the queries.
#[inline(always)]
fn back_from_policies<S: Simd>(
    rows: &mut Rows<S>,
    points: &mut Points<S>,
    lines: &mut Lines<S>,
    [own_query, line_query]: [Vector<S>; QUERIES],
    sample: &Sample,
    by_policies: &[f32],
) -> [Vector<S>; QUERIES] {
    let [mut by_own_query, mut by_line_query] = [rows.zero(); _];
    for (&point, &slope) in sample.choices.iter().zip(by_policies) {
        let number = points.number(point);
        by_own_query.add_scaled(slope, points.signal(number));
        points.by_signals[number].add_scaled(slope, own_query);
        by_line_query
            .add_scaled(slope, lines.through(rows, trunk::POLICY_GATES, &points.inputs[number]));
        lines.back_through(rows, trunk::POLICY_GATES, &points.inputs[number], line_query * slope);
    }
    [by_own_query, by_line_query]
}

#[cfg(test)]
mod tests {
    use std::array::from_fn;
    use std::mem::take;
    use std::ops::Range;

    use super::*;
    use crate::eval::nnue::CHANNELS;
    use crate::eval::nnue::features::{possible_windows, row_of};
    use crate::eval::nnue::layout::head;
    use crate::eval::{Evaluator, Weights};
    use crate::game::{Board, Color, Position, Rule, Status};
    use crate::lab::data::games::Game;
    use crate::lab::data::play::random_move;
    use crate::lab::train::linear;
    use crate::lab::train::nnue::factors::stones;
    use crate::lab::train::sample::LabelledGame;
    use crate::lab::train::sample::tests::labelled_game;
    use crate::score::Score;

    /// The plain sum of the value's and the policy's losses.
    const PLAIN: Objective = Objective { value_weight: 1.0, uncertainty_weight: 0.0, optimism: 0 };

    /// Those of the windows with no stone, which are never trained.
    fn bare_rows() -> impl Iterator<Item = usize> {
        possible_windows().filter(|&it| stones(it) == 0).map(|it| row_of(it).into())
    }

    /// A random network over a rule's tables.
    fn random_model(rule: Rule, size: f32) -> Model {
        let (mut model, mut rng) = (Model::zeros(), fastrand::Rng::with_seed(1));
        model.insert_tables(rule, &Weights::builtin(rule).tables);
        model.rows.fill_with(|| from_fn(|_| (rng.f32() - 0.5) * size));
        bare_rows().for_each(|row| model.rows[row] = [0.0; _]);
        model
    }

    fn sums(model: &Model, game: &LabelledGame) -> Sums {
        backpropagate(model, PLAIN, |add| game.visit(|_| true, add))
    }

    /// Those of some rows, or else those of the tables.
    fn numbers(model: &mut Model, rows: Option<Range<usize>>) -> &mut [f32] {
        rows.map_or(&mut model.tables, |rows| model.rows[rows].as_flattened_mut())
    }

    #[test]
    fn each_layer_s_gradient_is_the_slope_of_the_losses() {
        use trunk::*;
        const STEP: f32 = 0.001;
        /// Each weight's part of a random direction.
        const SPREAD: f32 = 0.1;
        let (mut model, game) = (random_model(Rule::Freestyle, 0.4), labelled_game(&[]));
        (model.rows[REGION_BIAS], model.rows[OWN_GATE]) = ([0.3; _], [0.3; _]);
        // There are few threat points, and their gates' slopes would be lost in the rounding.
        for first in Color::BOTH.map(|color| model::head_of(Rule::Freestyle, color)) {
            let over_threats = &mut model.rows[first + head::THREAT..first + head::OUTPUT];
            over_threats.as_flattened_mut().iter_mut().for_each(|weight| *weight *= 8.0);
        }
        let (mut gradient, mut rng) = (sums(&model, &game).gradient, fastrand::Rng::with_seed(2));
        let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
        let in_head = [
            head::HIDDEN,
            head::HIDDEN + CHANNELS,
            head::HIDDEN + 2 * CHANNELS,
            head::HIDDEN + 3 * CHANNELS,
            head::HIDDEN + 4 * CHANNELS,
            head::HIDDEN + 5 * CHANNELS,
            head::HIDDEN + 6 * CHANNELS,
            head::SECOND,
            head::QUERY,
            head::QUERY + CHANNELS,
            head::THREAT,
            head::THREAT + CHANNELS,
            head::OUTPUT,
            head::QUERY_BIASES,
            head::SECOND_BIAS,
            head::HIDDEN_BIAS,
            head::THREAT_BIASES,
            head::POINT_BIASES,
            head::ROWS,
        ];
        let in_trunk = [
            0,
            POINT_BIAS,
            LINE_BIAS,
            REGION_BIAS,
            REGION_GATE,
            INPUT_GATES,
            POLICY_GATES,
            THREAT_GATES,
            OWN_GATE,
        ];
        let starts = [&in_trunk[..], &in_head.map(|row| ROWS + row)].concat();
        for layer in starts.windows(2).map(|pair| Some(pair[0]..pair[1])).chain([None]) {
            let slopes = &*numbers(&mut gradient, layer.clone());
            let length = dot(slopes, slopes).sqrt();
            let steepest = Vec::from_iter(slopes.iter().map(|slope| slope / length));
            // Only a direction of its own shows a slope that was wrongly left at 0.
            let random =
                Vec::from_iter(slopes.iter().map(|_| if rng.bool() { SPREAD } else { -SPREAD }));
            for (direction, scale) in [(steepest, length), (random, SPREAD * length)] {
                let [above, below] = [STEP, -STEP].map(|step| {
                    let mut model = model.clone();
                    let weights = numbers(&mut model, layer.clone()).iter_mut();
                    weights.zip(&direction).for_each(|(weight, along)| *weight += step * along);
                    let losses = sums(&model, &game).losses;
                    let alone = linear::backprop::tests::backpropagate(&model.tables, [&game]).0;
                    losses.value
                        + losses.policy
                        + f64::from(TABLES_ALONE_SHARE) * alone.value
                        + f64::from(SHORTLIST_SHARE) * alone.policy
                });
                let (found, given) =
                    ((above - below) as f32 / (2.0 * STEP), dot(slopes, &direction));
                assert!((found - given).abs() < 0.05 * scale, "{found} and {given} in {layer:?}");
            }
        }
    }

    #[test]
    fn the_uncertainty_s_gradient_is_the_slope_of_its_loss() {
        const STEP: f32 = 0.01;
        let (model, game) = (random_model(Rule::Freestyle, 0.4), labelled_game(&[]));
        let objective = Objective { uncertainty_weight: 1.0, ..PLAIN };
        let gradient = backpropagate(&model, objective, |add| game.visit(|_| true, add)).gradient;
        let first = trunk::ROWS + head::OUTPUT + head::OUTPUT_INPUTS;
        for row in first..first + 2 * head::OUTPUT_INPUTS {
            let [above, below] = [STEP, -STEP].map(|step| {
                let mut model = model.clone();
                model.rows[row].iter_mut().for_each(|weight| *weight += step);
                sums(&model, &game).losses.uncertainty
            });
            let found = (above - below) as f32 / (2.0 * STEP);
            let given: f32 = gradient.rows[row].iter().sum();
            let rounding = 0.002;
            assert!(
                (found - given).abs() < 0.02 * given.abs() + rounding,
                "{found} and {given} in {row}"
            );
        }
    }

    #[test]
    fn an_optimistic_policy_learns_from_a_found_win_and_not_from_a_found_loss() {
        let (model, game) = (random_model(Rule::Freestyle, 0.4), labelled_game(&[]).game);
        let slope = |optimism, score| {
            let moves = game.moves.iter().map(|&(point, _)| (point, Score::new(score))).collect();
            let game = LabelledGame::new(Game { moves, ..game.clone() }, 0.5);
            let objective = Objective { optimism, ..PLAIN };
            let sums = backpropagate(&model, objective, |add| game.visit(|_| true, add));
            // Only the policy reads this row.
            sums.gradient.rows[trunk::ROWS + head::QUERY_BIASES][0]
        };
        assert!((slope(100, 15_000) / slope(0, 15_000) - 2.5).abs() < 0.01);
        assert_eq!(slope(100, -15_000), 0.0);
    }

    /// A game of moves drawn by the policy, labelled as if they had been searched.
    fn seeded_game(rule: Rule, seed: u64) -> LabelledGame {
        let (mut labelled, weights) = (labelled_game(&[]), Weights::builtin(rule));
        let (game, mut rng) = (&mut labelled.game, fastrand::Rng::with_seed(seed));
        let mut position = Position::empty(rule, game.size);
        game.opening.iter().for_each(|&point| position.play(point).unwrap());
        game.moves.clear();
        while game.moves.len() < 40
            && position.status() == Status::Ongoing
            && let Some(point) = random_move(&position, &weights, &mut rng)
        {
            position.play(point).unwrap();
            game.moves.push((point, Score::new(0)));
        }
        LabelledGame::new(Game { rule, ..labelled.game }, 0.5)
    }

    /// The losses of the engine's own arithmetic.
    fn in_integers(weights: &Weights, sample: &Sample) -> Losses {
        let (board, mut losses) = (sample.board, Losses::default());
        let start = Board::new(board.rule(), board.size(), &[], Color::Black);
        let mut evaluator = Evaluator::new(weights, &start);
        let value = evaluator.value(board) as f32 / Weights::VALUE_STEP as f32;
        sample.target.map(|target| losses.add_value(value, target));
        let (choices, mut policies) = (sample.choices.iter().copied().collect(), Vec::new());
        evaluator.policies(board, sample.last_moves, choices, |_, policy| {
            policies.push(policy as f32 / Weights::POLICY_STEP as f32);
        });
        sample.best.inspect(|&best| losses.add_policy(&mut policies, best));
        losses
    }

    fn compare(simd: impl Simd, floats: &Model, game: &LabelledGame) {
        let weights = floats.quantize(game.game.rule).unwrap();
        let mut backprop = Backprop::new(simd, floats, PLAIN);
        game.visit(
            |_| true,
            |sample| {
                backprop.add(sample);
                let (whole, exact) = (in_integers(&weights, sample), take(&mut backprop.losses));
                assert!((whole.value - exact.value).abs() < 0.03, "{whole} and {exact}");
                assert!((whole.policy - exact.policy).abs() < 0.03, "{whole} and {exact}");
            },
        );
    }

    #[test]
    fn the_engine_s_integers_lose_as_much_as_the_floats() {
        for &rule in Rule::ALL {
            let (random, mut built_in) = (random_model(rule, 0.3), random_model(rule, 0.0));
            built_in.insert_network(rule, Weights::builtin(rule).network.as_ref().unwrap());
            for mut model in [random, built_in] {
                model.round();
                for game in (1..=3).map(|seed| seeded_game(rule, seed)) {
                    dispatch!(Level::new(), simd => compare(simd, &model, &game));
                }
            }
        }
    }
}
