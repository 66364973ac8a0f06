//! The samples of a game: at each position, what the value and the policy should have said.

use super::losses::logistic;
use crate::eval::{LastMoves, Weights, last_moves};
use crate::game::{Board, Color, Point, Threat};
use crate::lab::data::games::Game;
use crate::lab::engine::candidates;
use crate::score::Score;

/// A mate this short is the quiescence search's to find, so the value need not know of it.
const SHORT_MATE: u32 = 11;

/// One position, with its labels.
pub struct Sample<'a> {
    pub board: &'a Board,
    pub last_moves: LastMoves,
    /// The mover's expected result, if the value should know it.
    pub target: Option<f32>,
    /// The search's score, in log-odds.
    pub score: f32,
    /// Whether the mover wins by fours alone, as far as the game was played. Quiescence finds
    /// that, so it is no upside.
    pub is_vcf: bool,
    /// The legal moves that a search would rank, if the policy should know which is best.
    pub choices: Vec<Point>,
    /// The place of the best among them.
    pub best: Option<usize>,
}

/// A game, with the mover's expected result at each searched move.
#[derive(Clone)]
pub struct LabelledGame {
    pub game: Game,
    targets: Vec<f32>,
    /// The index from which the winner's moves are all fours.
    fours_from: usize,
}

/// `lambda` is in percent.
pub fn label(games: Vec<Game>, lambda: u8) -> impl Iterator<Item = LabelledGame> {
    games.into_iter().map(move |game| LabelledGame::new(game, f32::from(lambda) / 100.0))
}

fn log_odds(score: Score) -> f32 {
    score.value() as f32 / Weights::VALUE_STEP as f32
}

fn fours_from(game: &Game) -> usize {
    let (mut board, mut first) =
        (Board::new(game.rule, game.size, &game.handicap, Color::Black), 0);
    game.opening.iter().for_each(|&point| board.play(point));
    for (index, &(point, _)) in game.moves.iter().enumerate() {
        let mover = board.to_move();
        if game.winner.is_none_or(|winner| winner == mover)
            && board.threat(point, mover) < Threat::Four
        {
            first = index + 1;
        }
        board.play(point);
    }
    first
}

impl LabelledGame {
    /// A target is the move's own score, blended with a `lambda` share of the
    /// next move's target, as in TD(λ). The last move's next is the game's result, but for a draw,
    /// which may have been called at any score.
    ///
    /// Scores alone are biased by the weights that made them, and results alone are noisy.
    pub fn new(game: Game, lambda: f32) -> LabelledGame {
        let last_mover = Color::BOTH[(game.opening.len() + game.moves.len() + 1) % 2];
        let expected = |score: Score| logistic(log_odds(score));
        let mut outcome = match game.moves.last() {
            Some(&(_, score)) if game.winner.is_none() => expected(score),
            _ => game.result(last_mover),
        };
        let mut targets = vec![0.0; game.moves.len()];
        for (target, &(point, score)) in targets.iter_mut().zip(&game.moves).rev() {
            // What follows a random move says nothing of the position before it.
            let lambda = if game.random_moves.contains(point) { 0.0 } else { lambda };
            *target = lambda * outcome + (1.0 - lambda) * expected(score);
            outcome = 1.0 - *target;
        }
        LabelledGame { fours_from: fours_from(&game), game, targets }
    }

    /// Shows `visit` the position before each searched move that is `wanted` by its index, unless
    /// it is forced or plainly won.
    pub fn visit(&self, wanted: impl Fn(usize) -> bool, mut visit: impl FnMut(&Sample)) {
        let game = &self.game;
        let mut board = Board::new(game.rule, game.size, &game.handicap, Color::Black);
        let searched = game.moves.iter().map(|&(point, _)| point);
        let moves = Vec::from_iter(game.opening.iter().copied().chain(searched));
        for (ply, &point) in moves.iter().enumerate() {
            if let Some(index) = ply.checked_sub(game.opening.len()).filter(|&index| wanted(index))
                && !board.has(Threat::Five, !board.to_move())
                && board.static_win().is_none()
            {
                let is_short = |plies: i32| plies.unsigned_abs() <= SHORT_MATE;
                let score = game.moves[index].1;
                let is_open = !score.mate().is_some_and(is_short);
                let choices = Vec::from_iter(candidates(&board));
                let best = choices.iter().position(|&choice| choice == point);
                visit(&Sample {
                    board: &board,
                    last_moves: last_moves(&moves[..ply]),
                    target: is_open.then_some(self.targets[index]),
                    score: log_odds(score),
                    is_vcf: score.mate() > Some(0) && index >= self.fours_from,
                    best: best.filter(|_| !game.random_moves.contains(point)),
                    choices,
                });
            }
            board.play(point);
        }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::bench::positions;
    use crate::notation::parse_moves;
    use crate::score::win_in;

    /// A bench game, as if each move after the second had been searched.
    pub fn labelled_game(random_moves: &[usize]) -> LabelledGame {
        let position = positions().next().unwrap();
        let (opening, moves) = position.moves().split_at(2);
        let game = Game {
            rule: position.rule(),
            size: position.size(),
            handicap: Vec::new(),
            opening: opening.to_vec(),
            moves: moves.iter().map(|&point| (point, Score::new(0))).collect(),
            random_moves: random_moves.iter().map(|&index| moves[index]).collect(),
            winner: Some(Color::Black),
        };
        LabelledGame::new(game, 0.5)
    }

    #[test]
    fn a_game_that_was_cut_short_ends_on_its_last_score() {
        let mut game = Game { winner: None, ..labelled_game(&[]).game };
        game.moves.last_mut().unwrap().1 = Score::new(15_000);
        assert_eq!(LabelledGame::new(game, 0.5).targets[16..], [0.25, 1.0]);
    }

    #[test]
    fn a_score_means_the_same_whichever_games_come_with_it() {
        let mut game = labelled_game(&[]).game;
        game.moves[0].1 = Score::new(Weights::VALUE_STEP);
        for winner in Color::BOTH.map(Some) {
            let labelled = label(vec![Game { winner, ..game.clone() }], 0).next().unwrap();
            assert!((labelled.targets[0] - 0.731).abs() < 0.001);
        }
    }

    #[test]
    fn a_win_is_a_vcf_once_the_winner_plays_only_fours() {
        let game = labelled_game(&[]).game;
        let moves = parse_moves("h8 g8 i8 a1 j8 a3 c12 o1 k8", game.size).unwrap();
        let (opening, searched) = moves.split_at(6);
        let labels = |values: [i32; 3]| {
            let moves = searched.iter().copied().zip(values.map(Score::new)).collect();
            let (game, mut labels) =
                (Game { opening: opening.to_vec(), moves, ..game.clone() }, Vec::new());
            LabelledGame::new(game, 0.5).visit(|_| true, |sample| labels.push(sample.is_vcf));
            labels
        };
        assert_eq!(labels([win_in(9), -win_in(8), win_in(7)]), [false, false, true]);
        assert_eq!(labels([0; 3]), [false; 3]);
    }

    #[test]
    fn a_result_fades_backwards_and_stops_at_a_random_move() {
        let targets = labelled_game(&[14]).targets;
        assert_eq!(targets[13..], [0.5, 0.5, 0.4375, 0.625, 0.25]);
    }
}
