//! The stones that the manager has told of. The rule can change under them at any time, so they
//! become a [`Position`] only when a move is asked for.

use super::command::{Coordinates, Owner, Step};
use super::refusal::Refusal;
use crate::game::{Board, Color, Move, Point, Position, Rule, Setup, Size, Status};

#[derive(Clone, Debug)]
pub struct Game {
    size: Size,
    moves: Vec<(Move, Color)>,
    to_move: Color,
}

impl Game {
    pub fn new(size: Size) -> Game {
        Game { size, moves: Vec::new(), to_move: Color::Black }
    }

    /// The game of a `BOARD` command, in which the brain is to move.
    pub fn of_board(size: Size, steps: &[(Step, Owner)]) -> Result<Game, Refusal> {
        let own_color = own_color(steps);
        let mut game = Game { to_move: own_color, ..Game::new(size) };
        for &(step, owner) in steps {
            let color = if owner == Owner::Own { own_color } else { !own_color };
            game.moves.push((game.new_move(step)?, color));
        }
        Ok(game)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The moves so far, passes included.
    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    pub fn play(&mut self, step: Step) -> Result<(), Refusal> {
        self.moves.push((self.new_move(step)?, self.to_move));
        self.to_move = !self.to_move;
        Ok(())
    }

    /// Any stone can go, since the order of a `BOARD` need not be that of the moves.
    pub fn take_back(&mut self, step: Step) -> Result<(), Refusal> {
        let index = match step {
            Some(at @ [x, y]) => {
                self.index_of(Move::Stone(self.point(at)?)).ok_or(Refusal::NoStone(x, y))?
            }
            None => self.index_of(Move::Pass).ok_or(Refusal::NoPass)?,
        };
        self.moves.remove(index);
        self.to_move = if self.moves.is_empty() { Color::Black } else { !self.to_move };
        Ok(())
    }

    /// The stones as moves where they make a game in their order, and otherwise as a setup.
    pub fn position(&self, rule: Rule) -> Result<Position, Refusal> {
        let empty = Setup { to_move: Some(self.to_move), ..Setup::new(rule, self.size) };
        let moves = Vec::from_iter(self.moves.iter().map(|it| it.0));
        let [black, white] = Color::BOTH.map(|color| {
            self.stones().filter(|stone| stone.1 == color).map(|stone| stone.0).collect()
        });
        let ongoing = |setup: &Setup, moves| {
            Position::continued(setup, moves).ok().filter(|it| it.status() == Status::Ongoing)
        };
        ongoing(&empty, &moves)
            .filter(|position| position.stones().eq(self.stones()))
            .or_else(|| ongoing(&Setup { black, white, ..empty }, &[]))
            .ok_or(Refusal::GameOver)
            .and_then(|it| if it.must_pass() { Err(Refusal::OnlyFouls) } else { Ok(it) })
    }

    /// The stones, even if the game is over.
    pub fn board(&self, rule: Rule) -> Board {
        Board::new(rule, self.size, &Vec::from_iter(self.stones()), self.to_move)
    }

    fn point(&self, [x, y]: Coordinates) -> Result<Point, Refusal> {
        Point::new(x, y).filter(|&point| self.size.contains(point)).ok_or(Refusal::OffBoard(x, y))
    }

    fn stones(&self) -> impl Iterator<Item = (Point, Color)> {
        self.moves.iter().filter_map(|&(played, color)| Some((played.stone()?, color)))
    }

    fn new_move(&self, step: Step) -> Result<Move, Refusal> {
        let Some(at @ [x, y]) = step else { return Ok(Move::Pass) };
        let stone = Move::Stone(self.point(at)?);
        self.index_of(stone).map_or(Ok(stone), |_| Err(Refusal::Occupied(x, y)))
    }

    fn index_of(&self, played: Move) -> Option<usize> {
        self.moves.iter().rposition(|it| it.0 == played)
    }
}

/// The counts tell, unless a pass is left out or it is a puzzle. Then the first stone is Black's:
/// colour matters only in Renju, where a manager must send the stones in order.
fn own_color(stones: &[(Step, Owner)]) -> Color {
    let own = stones.iter().filter(|stone| stone.1 == Owner::Own).count();
    match (stones.len() - own).checked_sub(own) {
        Some(0) => Color::Black,
        Some(1) => Color::White,
        _ if stones[0].1 == Owner::Own => Color::Black,
        _ => Color::White,
    }
}

#[cfg(test)]
mod tests {
    use super::Owner::{Opponent, Own};
    use super::*;

    fn position(owners: &[Owner]) -> Position {
        let stones: Vec<_> =
            owners.iter().zip(0..).map(|(&owner, x)| (Some([x, 0]), owner)).collect();
        Game::of_board(Size::default(), &stones).unwrap().position(Rule::Renju).unwrap()
    }

    #[test]
    fn the_counts_give_the_colour_and_only_alternating_stones_are_moves() {
        let cases: [(&[Owner], Color, usize); 7] = [
            (&[], Color::Black, 0),
            (&[Own, Opponent], Color::Black, 2),
            (&[Opponent, Own], Color::Black, 0),
            (&[Opponent, Own, Opponent], Color::White, 3),
            (&[Own, Opponent, Opponent], Color::White, 0),
            (&[Own, Opponent, Own], Color::Black, 0),
            (&[Opponent, Opponent], Color::White, 0),
        ];
        for (owners, color, moves) in cases {
            let position = position(owners);
            assert_eq!((position.to_move(), position.moves().len()), (color, moves), "{owners:?}");
            for ((_, stone), &owner) in position.stones().filter(|_| moves > 0).zip(owners) {
                assert_eq!(stone == color, owner == Own);
            }
        }
    }

    #[test]
    fn an_order_that_would_have_ended_the_game_is_read_as_a_setup() {
        // In this order Black's row is five long before it is six.
        let stones = (0..6).flat_map(|x| [(Some([x, 0]), Own), (Some([2 * x, 9]), Opponent)]);
        let game = Game::of_board(Size::default(), &Vec::from_iter(stones)).unwrap();
        assert_eq!(game.position(Rule::Standard).unwrap().stones().count(), 12);
        assert!(matches!(game.position(Rule::Freestyle), Err(Refusal::GameOver)));
    }
}
