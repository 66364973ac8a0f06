//! What a game teaches: the loss of the value and of the policy on its positions, and the gradient.

use std::ops::AddAssign;

use super::terms::place;
use crate::eval::features::{self, MoveFeatures, Role, Slot};
use crate::game::{Board, Color, Point, PointSet, Threat};
use crate::lab::games::Game;
use crate::search::{Score, neighborhoods};

/// A mate this short is the leaf search's to find, so the value need not know of it.
const SHORT_MATE: u32 = 11;

/// Cross-entropies, summed over positions.
#[derive(Clone, Copy, Default)]
pub struct Losses {
    pub value: f64,
    pub value_positions: usize,
    pub policy: f64,
    pub policy_positions: usize,
    /// How often the policy's first choice was the move played.
    pub policy_hits: usize,
}

impl AddAssign for Losses {
    fn add_assign(&mut self, other: Losses) {
        self.value += other.value;
        self.value_positions += other.value_positions;
        self.policy += other.policy;
        self.policy_positions += other.policy_positions;
        self.policy_hits += other.policy_hits;
    }
}

impl std::fmt::Display for Losses {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let moves = self.policy_positions.max(1) as f64;
        let value = self.value / self.value_positions.max(1) as f64;
        let (policy, hits) = (self.policy / moves, 100.0 * self.policy_hits as f64 / moves);
        write!(f, "value loss {value:.4}, policy loss {policy:.4}, first choice right {hits:.1}%")
    }
}

/// Goes through games with one set of weights.
pub struct Student<'a> {
    pub weights: &'a [f32],
    pub losses: Losses,
    /// Of the summed losses, by weight.
    pub gradient: &'a mut [f32],
}

/// The game's result for one side, from 0 to 1.
pub fn result(game: &Game, color: Color) -> f32 {
    game.winner.map_or(0.5, |winner| f32::from(winner == color))
}

/// A game, with the mover's expected result at each searched move.
#[derive(Clone)]
pub struct Lesson {
    pub game: Game,
    targets: Vec<f32>,
}

impl Lesson {
    /// A target is the move's own score, read at `scale`, blended with a `hindsight` share of the
    /// next move's target. The last move's next is the game's result.
    ///
    /// Scores alone are biased by the weights that made them, and results alone are noisy.
    pub fn new(game: Game, scale: u32, hindsight: f32) -> Lesson {
        let last_mover = Color::BOTH[(game.opening.len() + game.moves.len() + 1) % 2];
        let mut outcome = result(&game, last_mover);
        let mut targets = vec![0.0; game.moves.len()];
        for (target, &(point, score)) in targets.iter_mut().zip(&game.moves).rev() {
            // What follows a stray move says nothing of the position before it.
            let hindsight = if game.strays.contains(point) { 0.0 } else { hindsight };
            *target = hindsight * outcome
                + (1.0 - hindsight) * logistic(score.value() as f32 / scale as f32);
            outcome = 1.0 - *target;
        }
        Lesson { game, targets }
    }
}

fn logistic(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

impl Student<'_> {
    pub fn study(&mut self, Lesson { game, targets }: &Lesson) {
        let mut board = Board::new(game.rule, game.size, &[], Color::Black);
        let (mut near, mut played) = (PointSet::EMPTY, Vec::new());
        let opening = game.opening.iter().map(|&point| (point, None));
        let searched = game.moves.iter().zip(targets);
        let searched = searched.map(|(&(point, score), &target)| (point, Some((score, target))));
        for (point, lesson) in opening.chain(searched) {
            let is_forced =
                board.has(Threat::Five, !board.to_move()) || board.static_win().is_some();
            if let Some((score, target)) = lesson.filter(|_| !is_forced) {
                self.study_value(&board, score, target);
                let choices =
                    board.defence().map_or(near & board.empty_points(), |defence| defence.points);
                if choices.contains(point) && !game.strays.contains(point) {
                    self.study_policy(&board, &played, choices, point);
                }
            }
            board.play(point);
            near = near | neighborhoods()[point];
            played.push(point);
        }
    }

    fn study_value(&mut self, board: &Board, score: Score, target: f32) {
        if score.mate().is_some_and(|plies| plies.unsigned_abs() <= SHORT_MATE) {
            return;
        }
        let value: f32 =
            value_slots(board).map(|slot| self.weights[place(board.rule(), slot)]).sum();
        let expected = logistic(value).clamp(1e-6, 1.0 - 1e-6);

        self.losses.value -=
            f64::from(target * expected.ln() + (1.0 - target) * (1.0 - expected).ln());
        self.losses.value_positions += 1;
        value_slots(board)
            .for_each(|slot| self.gradient[place(board.rule(), slot)] += expected - target);
    }

    fn study_policy(&mut self, board: &Board, played: &[Point], choices: PointSet, best: Point) {
        let features = MoveFeatures::new(board, features::last_moves(played));
        let places = |point| features.of(point).map(|slot| place(board.rule(), slot));
        let odds =
            |point| places(point).iter().map(|&place| self.weights[place]).sum::<f32>().exp();
        let odds: Vec<(Point, f32)> = choices
            .into_iter()
            .filter(|&point| board.is_legal(point))
            .map(|point| (point, odds(point)))
            .collect();
        let total: f32 = odds.iter().map(|&(_, odds)| odds).sum();
        let first_choice = odds.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|&(point, _)| point);
        self.losses.policy_positions += 1;
        self.losses.policy_hits += usize::from(first_choice == Some(best));
        for (point, odds) in odds {
            if point == best {
                self.losses.policy -= f64::from((odds / total).ln());
            }
            for place in places(point) {
                self.gradient[place] += odds / total - f32::from(point == best);
            }
        }
    }
}

/// The weights that a board's value is the sum of.
fn value_slots(board: &Board) -> impl Iterator<Item = Slot> {
    let us = board.to_move();
    let slot = move |point, color, role| {
        features::pattern_value(color, board.pattern(point, color).index(), role)
    };
    let patterns = board
        .empty_points()
        .into_iter()
        .flat_map(move |point| [slot(point, us, Role::Moving), slot(point, !us, Role::Waiting)]);
    patterns.chain([features::threats_held(board)])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bench::positions;
    use crate::eval::{Evaluator, Weights};
    use crate::lab::fit::terms::Terms;

    /// A bench game, as if each move after the second had been searched.
    fn lesson(strays: &[usize]) -> Lesson {
        let position = positions().next().unwrap();
        let (opening, moves) = position.moves().split_at(2);
        let game = Game {
            rule: position.rule(),
            size: position.size(),
            opening: opening.to_vec(),
            moves: moves.iter().map(|&point| (point, Score(0))).collect(),
            strays: strays.iter().map(|&index| moves[index]).collect(),
            winner: Some(Color::Black),
        };
        Lesson::new(game, 200, 0.5)
    }

    #[test]
    fn what_is_fitted_is_what_the_engine_adds_up() {
        for position in positions() {
            let (board, weights) = (position.board(), Weights::builtin(position.rule()));
            let sum: i32 = value_slots(&board).map(|slot| i32::from(weights[slot])).sum();
            assert_eq!(
                Evaluator::new(&weights, &board).value(&board),
                sum >> Weights::FRACTION_BITS
            );
        }
    }

    #[test]
    fn a_result_fades_backwards_and_stops_at_a_stray() {
        let targets = lesson(&[14]).targets;
        assert_eq!(targets[13..], [0.5, 0.5, 0.4375, 0.625, 0.25]);
    }

    #[test]
    fn the_gradient_is_the_slope_of_the_losses() {
        let (lesson, mut rng) = (lesson(&[]), fastrand::Rng::with_seed(1));
        let study = |weights: &[f32]| {
            let mut gradient = vec![0.0; Terms::WEIGHTS];
            let mut student =
                Student { weights, losses: Losses::default(), gradient: &mut gradient };
            student.study(&lesson);
            (student.losses.value + student.losses.policy, gradient)
        };
        let weights: Vec<f32> = (0..Terms::WEIGHTS).map(|_| (rng.f32() - 0.5) / 100.0).collect();
        let gradient = study(&weights).1;
        let touched = (0..Terms::WEIGHTS).filter(|&place| gradient[place].abs() > 0.1);
        assert!(touched.clone().count() > 100);
        for place in touched.step_by(20) {
            let [above, below] = [0.001, -0.001].map(|step| {
                let mut weights = weights.clone();
                weights[place] += step;
                study(&weights).0
            });
            let slope = ((above - below) / 0.002) as f32;
            assert!((slope / gradient[place] - 1.0).abs() < 0.05, "{slope} at {place}");
        }
    }
}
