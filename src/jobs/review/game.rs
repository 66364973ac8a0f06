//! The game under review, and what can be said of its moves with no search.

use super::duty::Duty;
use super::verdict::ReviewedMove;
use crate::game::{Board, Point, PointSet, Position, Threat};
use crate::jobs::job::Resources;
use crate::score::Score;
use crate::search::{Line, Root};

pub struct Game {
    pub position: Position,
    opening_plies: usize,
    /// Of each move.
    duties: Vec<Duty>,
}

impl Game {
    pub fn new(position: &Position, opening_plies: usize) -> Game {
        // A foul where every point was one has no better move to be judged by.
        let last = position.moves().len().checked_sub(1).map(|last| position.before(last));
        let position = last.as_ref().filter(|it| it.must_pass()).unwrap_or(position);
        Game { position: position.clone(), opening_plies, duties: Duty::of_each_move(position) }
    }

    /// Whether the move at `index` is one of the opening's. No opening rule excuses a foul.
    pub fn is_in_opening(&self, index: usize) -> bool {
        index < self.opening_plies
            && self.position.plies_before(index) < self.opening_plies
            && self.foul(index).is_none()
    }

    /// The move at `index`, if it is a foul.
    pub fn foul(&self, index: usize) -> Option<Line> {
        let moves = self.position.moves();
        (index + 1 == moves.len() && self.position.ended_by_foul())
            .then(|| Line::new(Score::LOST, vec![moves[index]]))
    }

    /// The move at `index`, given its line and the best.
    pub fn reviewed(&self, index: usize, played: Line, best: Line, depth: u32) -> ReviewedMove {
        let is_in_opening = self.is_in_opening(index);
        // A search of one move can see more in it than the search of all did.
        let is_as_good = played.score > best.score || played.score == best.score && depth > 0;
        let best = if is_in_opening || is_as_good && self.foul(index).is_none() {
            played.clone()
        } else {
            best
        };
        let (ply, side) = (self.position.plies_before(index) + 1, self.position.mover(index));
        ReviewedMove { ply, side, played, best, depth, is_in_opening, duty: self.duties[index] }
    }

    /// Each move as the threats and the static evaluation see it, in one pass over the game.
    pub fn judge_statically(&self, resources: &Resources) -> Vec<ReviewedMove> {
        let game = &self.position;
        let Some(start) = (!game.moves().is_empty()).then(|| game.before(0)) else { return vec![] };
        let weights = resources.weights(game.rule());
        let root_at =
            |position: &Position| Root::new(position, &weights, resources.params.as_ref());
        let mut root = root_at(&start);
        let judge = |(index, &point)| {
            // The evaluation follows only moves whose colours alternate.
            if root.board.to_move() != game.mover(index) {
                root = root_at(&game.before(index));
            }
            let best = root.best_guess(plainly_legal(&root.board, point));
            let played = self.foul(index).unwrap_or_else(|| root.guess(point));
            root.play(point);
            self.reviewed(index, played, best, 0)
        };
        game.moves().iter().enumerate().map(judge).collect()
    }
}

/// The legal moves, less those that only the test for a foul could allow. That is slow on a crowded
/// board, so it is kept for the move played and for blocks.
fn plainly_legal(board: &Board, played: Point) -> PointSet {
    let us = board.to_move();
    let mut moves = board.empty_points() - board.points_of(Threat::Suspect, us);
    let tested = board.points_of(Threat::Five, !us).into_iter().chain([played]);
    moves.extend(tested.filter(|&point| board.is_legal(point)));
    if moves.is_empty() { board.legal_points().collect() } else { moves }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Rule, Size, Status};
    use crate::jobs::{Analyze, Job};
    use crate::play::Limits;

    #[test]
    fn one_pass_judges_each_move_as_a_search_with_no_time_would() {
        let (mut rng, resources) = (fastrand::Rng::with_seed(1), Resources::default());
        let guess = |position: &Position, only, exclude| {
            let job = Analyze::new(position, &Limits { only, exclude, ..Limits::default() });
            (job.unwrap().plan(&resources, std::time::Instant::now()).result)().lines.remove(0)
        };
        for &rule in Rule::ALL.iter().cycle().take(20) {
            let mut game = Position::empty(rule, Size::new(9).unwrap());
            while game.has_a_move() {
                let legal = Vec::from_iter(game.board().legal_points());
                game.play(rng.choice(legal).unwrap()).unwrap();
                if game.status() == Status::Ongoing && rng.u8(..8) == 0 {
                    game.pass().unwrap();
                }
            }
            let reviewed = Game::new(&game, 0);
            let moves = reviewed.judge_statically(&resources);
            // An empty board gets its centre from a search, whatever the policy says.
            for (index, &point) in game.moves().iter().enumerate().skip(1) {
                let before = game.before(index);
                let board = before.board();
                let suspects = Vec::from_iter(board.empty_points() - plainly_legal(&board, point));
                let played = guess(&before, Some(vec![point]), vec![]);
                let best = guess(&before, None, suspects);
                assert_eq!(moves[index], reviewed.reviewed(index, played, best, 0));
            }
        }
    }
}
