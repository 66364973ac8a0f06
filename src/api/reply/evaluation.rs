//! The reply of `/v1/evaluate`.

use serde::Serialize;
use utoipa::ToSchema;

use super::game::Game;
use super::score::ScoreReply;
use crate::api::subject::Subject;
use crate::eval::Weights;
use crate::game::{Point, PointMap};
use crate::search::Root;

/// What the evaluation says of a position, with no search.
#[derive(Serialize, ToSchema)]
pub struct Evaluation {
    #[serde(flatten)]
    #[schema(inline)]
    game: Game,
    /// The static score, with a `mate` only where the threats on the board show one. Null only if
    /// the game is over, or with `must_pass`.
    #[schema(required)]
    score: Option<ScoreReply>,
    /// For each point, the chance that it is the best move: rows, top row first. They add up to 1,
    /// unless the game is over. An illegal point has 0. So has one that is far from the stones, or
    /// that ignores a plain win or threat.
    #[schema(examples(json!([[0.0, 0.25], [0.75, 0.0]])))]
    policy: Vec<Vec<f64>>,
}

impl From<&Subject> for Evaluation {
    fn from(subject: &Subject) -> Evaluation {
        let position = &subject.position;
        let (mut score, mut chances) = (None, PointMap::filled(0.0));
        if position.has_a_move() {
            let weights = Weights::builtin(position.rule());
            let mut root = Root::new(position, &weights, None);
            let legal = root.board.legal_points().collect();
            score = Some(ScoreReply::new(root.best_guess(legal).score));
            chances = root.chances(legal);
        }
        let side = position.size().get();
        let row =
            |y| (0..side).filter_map(|x| Point::new(x, y)).map(|point| chances[point]).collect();
        Evaluation { game: subject.into(), score, policy: (0..side).map(row).collect() }
    }
}
