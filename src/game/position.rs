//! An unchecked setup, and the checked position that it becomes.

use super::{Board, Color, Direction, Foul, Point, PointSet, Rule, Size, Threat};

/// A position as a caller describes it: setup stones, then moves. [`Position::new`] checks it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The rule in play.
    pub rule: Rule,
    /// The board's size.
    pub size: Size,
    /// Black's setup stones, in any order. They are never judged for fouls.
    pub black: Vec<Point>,
    /// White's setup stones, in any order.
    pub white: Vec<Point>,
    /// The moves after the setup, colours alternating.
    pub moves: Vec<Point>,
    /// Who is to move after `moves`. By default Black goes on from a setup with equal counts, and
    /// White if Black has one stone more.
    pub to_move: Option<Color>,
}

/// Why a setup is no position, or a move cannot be played. Moves are numbered from 1, passes
/// included.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum PositionError {
    #[error("the {color} stone at x {}, y {} is off the {size}×{size} board", point.x(), point.y())]
    #[non_exhaustive]
    StoneOffBoard { color: Color, point: Point, size: Size },
    #[error("{name} is listed twice in the setup")]
    #[non_exhaustive]
    StoneListedTwice { color: Color, name: String },
    #[error("both sides have a five in the setup")]
    TwoWinners,
    #[error("with {black} black and {white} white stones in the setup, to_move must be given")]
    #[non_exhaustive]
    UnclearTurn { black: usize, white: usize },
    #[error("to_move disagrees with the moves: Black moves first, so it is {actual}'s turn")]
    #[non_exhaustive]
    WrongTurn { actual: Color },
    #[error("move {number}, at x {}, y {}, is off the {size}×{size} board", point.x(), point.y())]
    #[non_exhaustive]
    MoveOffBoard { number: usize, point: Point, size: Size },
    #[error("move {number}, {name}, is on an occupied point")]
    #[non_exhaustive]
    Occupied { number: usize, name: String },
    #[error("move {number}, {name}, comes after the end of the game{}", foul.as_deref().unwrap_or(""))]
    #[non_exhaustive]
    AfterTheEnd {
        number: usize,
        name: String,
        foul: Option<String>,
        #[doc(hidden)]
        fouled: Option<(String, Foul)>,
    },
}

/// What a side does with its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// Puts a stone down.
    Stone(Point),
    /// Hands the turn over.
    Pass,
}

impl Move {
    /// How a pass is written.
    pub const PASS: &str = "pass";

    /// Its point, unless it is a pass.
    pub fn stone(self) -> Option<Point> {
        if let Move::Stone(point) = self { Some(point) } else { None }
    }

    /// Its point's name, or `pass`.
    pub fn name(self, size: Size) -> String {
        match self {
            Move::Stone(point) => point.name(size),
            Move::Pass => Move::PASS.to_owned(),
        }
    }
}

/// Whether a game is over, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// The side to move has a legal point, or [must pass](Position::must_pass).
    Ongoing,
    /// By a five, or by the opponent's foul.
    Won(Color),
    /// Neither side has a legal point left, or both have just passed.
    Drawn,
}

/// A checked position: a setup and the moves played from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    rule: Rule,
    size: Size,
    /// The setup's stones, then the moves'.
    stones: Vec<(Point, Color)>,
    moves: Vec<Point>,
    /// The same, with the passes.
    plies: Vec<Move>,
    to_move: Color,
    status: Status,
    must_pass: bool,
}

impl Position {
    /// The empty board, with Black to move.
    pub fn empty(rule: Rule, size: Size) -> Position {
        Position {
            rule,
            size,
            stones: Vec::new(),
            moves: Vec::new(),
            plies: Vec::new(),
            to_move: Color::Black,
            status: Status::Ongoing,
            must_pass: false,
        }
    }

    /// Checks a setup and plays its moves.
    pub fn new(setup: &Setup) -> Result<Position, PositionError> {
        Position::continued(setup, &[])
    }

    /// The same, with more moves after the setup's. Its `to_move` speaks of their end.
    pub(crate) fn continued(setup: &Setup, more: &[Move]) -> Result<Position, PositionError> {
        let mut position = Position::empty(setup.rule, setup.size);
        position.stones = setup.stones()?;
        let winner = match Color::BOTH.map(|color| !position.five(color).is_empty()) {
            [true, true] => return Err(PositionError::TwoWinners),
            [black, white] => black.then_some(Color::Black).or(white.then_some(Color::White)),
        };
        position.to_move = match (setup.first_to_move(setup.moves.len() + more.len()), winner) {
            // Nobody moves in a won game, so an unclear turn is no reason to refuse it.
            (Err(PositionError::UnclearTurn { .. }), Some(winner)) => !winner,
            (first, _) => first?,
        };
        let mut board = position.board();
        position.judge(winner, &board);
        for &point in &setup.moves {
            position.play_on(&mut board, point)?;
        }
        for &next in more {
            match next {
                Move::Stone(point) => position.play_on(&mut board, point)?,
                Move::Pass => position.pass_on(&mut board)?,
            }
        }
        Ok(position)
    }

    /// Plays a move for the side to move. A foul is played, and loses.
    pub fn play(&mut self, point: Point) -> Result<(), PositionError> {
        self.play_on(&mut self.board(), point)
    }

    /// Hands the turn over. Two passes in a row draw the game.
    ///
    /// ```
    /// use wuzi::{Color, Position, Rule, Size, Status};
    ///
    /// let mut game = Position::empty(Rule::Renju, Size::default());
    /// game.pass()?;
    /// assert_eq!(game.to_move(), Color::White);
    /// game.pass()?;
    /// assert_eq!(game.status(), Status::Drawn);
    /// # Ok::<(), wuzi::PositionError>(())
    /// ```
    pub fn pass(&mut self) -> Result<(), PositionError> {
        self.pass_on(&mut self.board())
    }

    /// The rule in play.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whose turn it is, or would be if the game went on.
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    /// Whether the game is over, and how.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether the game goes on, but every empty point is a foul of the side to move's.
    pub fn must_pass(&self) -> bool {
        self.must_pass
    }

    /// Whether the game goes on, and the side to move has a legal point.
    pub(crate) fn has_a_move(&self) -> bool {
        self.status == Status::Ongoing && !self.must_pass
    }

    /// The stones played after the setup. Their colours alternate unless a side has passed.
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    /// Every stone on the board: the setup's, then the moves'.
    pub fn stones(&self) -> impl Iterator<Item = (Point, Color)> {
        self.stones.iter().copied()
    }

    /// The winning row from one end to the other. Empty unless a five ended the game.
    pub fn winning_line(&self) -> Vec<Point> {
        match self.status {
            Status::Won(winner) => self.five(winner),
            Status::Ongoing | Status::Drawn => Vec::new(),
        }
    }

    /// The moves played after the setup, passes included.
    pub(crate) fn plies(&self) -> &[Move] {
        &self.plies
    }

    /// The stones played since the setup or the last pass, whose colours alternate.
    pub(crate) fn moves_since_a_pass(&self) -> &[Point] {
        let count = self.plies.iter().rev().take_while(|&&ply| ply != Move::Pass).count();
        &self.moves[self.moves.len() - count..]
    }

    /// The plies that came before the stone at `index` of [`moves`](Position::moves).
    pub(crate) fn plies_before(&self, index: usize) -> usize {
        self.plies.iter().take_while(|&&ply| ply != Move::Stone(self.moves[index])).count()
    }

    pub(crate) fn stones_of(&self, color: Color) -> PointSet {
        self.stones().filter(|stone| stone.1 == color).map(|stone| stone.0).collect()
    }

    /// The position in which the move at `index` was played.
    pub(crate) fn before(&self, index: usize) -> Position {
        let mut before = Position {
            stones: self.stones[..self.stones.len() - self.moves.len() + index].to_vec(),
            moves: self.moves[..index].to_vec(),
            plies: self.plies[..self.plies_before(index)].to_vec(),
            to_move: self.mover(index),
            status: Status::Ongoing,
            ..*self
        };
        // Any other move shows that there was a legal point.
        let is_a_foul = index + 1 == self.moves.len() && self.ended_by_foul();
        before.must_pass = is_a_foul && !before.board().can_move();
        before
    }

    /// The same game with each point replaced by its image under a symmetry.
    pub(crate) fn mapped(&self, image: impl Fn(Point) -> Point) -> Position {
        let ply = |ply: &Move| ply.stone().map_or(Move::Pass, |point| Move::Stone(image(point)));
        Position {
            stones: self.stones().map(|(point, color)| (image(point), color)).collect(),
            moves: self.moves.iter().copied().map(&image).collect(),
            plies: self.plies.iter().map(ply).collect(),
            ..*self
        }
    }

    /// Who played the move at `index`.
    pub(crate) fn mover(&self, index: usize) -> Color {
        self.stones[self.stones.len() - self.moves.len() + index].1
    }

    /// Whether the last move was a foul, which is the only way to lose by one's own move.
    pub(crate) fn ended_by_foul(&self) -> bool {
        !self.moves.is_empty() && self.status == Status::Won(self.to_move)
    }

    pub(crate) fn board(&self) -> Board {
        Board::new(self.rule, self.size, &self.stones, self.to_move)
    }

    fn play_on(&mut self, board: &mut Board, point: Point) -> Result<(), PositionError> {
        let (number, size) = (self.plies.len() + 1, self.size);
        if !size.contains(point) {
            return Err(PositionError::MoveOffBoard { number, point, size });
        }
        if self.status != Status::Ongoing {
            return Err(self.after_the_end(Move::Stone(point)));
        }
        if !board.empty_points().contains(point) {
            return Err(PositionError::Occupied { number, name: point.name(size) });
        }
        let mover = self.to_move;
        let winner = if board.threat(point, mover) == Threat::Five {
            Some(mover)
        } else {
            (!board.is_legal(point)).then_some(!mover)
        };
        board.play(point);
        self.stones.push((point, mover));
        self.moves.push(point);
        self.plies.push(Move::Stone(point));
        self.to_move = !mover;
        self.judge(winner, board);
        Ok(())
    }

    fn pass_on(&mut self, board: &mut Board) -> Result<(), PositionError> {
        if self.status != Status::Ongoing {
            return Err(self.after_the_end(Move::Pass));
        }
        let is_second = self.plies.last() == Some(&Move::Pass);
        board.pass();
        self.plies.push(Move::Pass);
        self.to_move = !self.to_move;
        self.judge(None, board);
        if is_second {
            (self.status, self.must_pass) = (Status::Drawn, false);
        }
        Ok(())
    }

    /// Says how the game stands on this board.
    fn judge(&mut self, winner: Option<Color>, board: &Board) {
        let is_stuck = winner.is_none() && !board.can_move();
        let is_legal_in_reply = |point| board.foul(point, !self.to_move).is_none();
        self.must_pass = is_stuck && board.empty_points().into_iter().any(is_legal_in_reply);
        self.status = match winner {
            Some(winner) => Status::Won(winner),
            None if is_stuck && !self.must_pass => Status::Drawn,
            None => Status::Ongoing,
        };
    }

    /// The refusal of a move in this finished game. A foul is easily overlooked, so it is named.
    fn after_the_end(&self, next: Move) -> PositionError {
        let fouled = self.moves.last().filter(|_| self.ended_by_foul()).and_then(|&last| {
            let foul = self.before(self.moves.len() - 1).board().foul(last, !self.to_move)?;
            Some((last.name(self.size), foul))
        });
        let foul = fouled.as_ref().map(|(name, foul)| {
            format!(", since move {}, {name}, is a foul ({foul})", self.plies.len())
        });
        PositionError::AfterTheEnd {
            number: self.plies.len() + 1,
            name: next.name(self.size),
            foul,
            fouled,
        }
    }

    /// A winning row of this colour's, or no points.
    fn five(&self, color: Color) -> Vec<Point> {
        let [own, theirs] = [color, !color].map(|color| self.stones_of(color));
        for start in own {
            for (dx, dy) in Direction::ALL.map(Direction::delta) {
                let stone = |of: &PointSet, i: i32| {
                    start.offset(i * dx, i * dy).filter(|&point| of.contains(point))
                };
                let row = (0..).map_while(|i| stone(&own, i));
                let length = row.clone().count();
                let is_shut = [-1, length as i32].iter().all(|&i| stone(&theirs, i).is_some());
                if stone(&own, -1).is_none() && self.rule.is_five(color, length, is_shut) {
                    return row.collect();
                }
            }
        }
        Vec::new()
    }
}

impl From<&Position> for Board {
    fn from(position: &Position) -> Board {
        position.board()
    }
}

impl Setup {
    /// The empty board, to which stones and moves can be added.
    pub fn new(rule: Rule, size: Size) -> Setup {
        Setup { rule, size, ..Setup::default() }
    }

    fn stones(&self) -> Result<Vec<(Point, Color)>, PositionError> {
        let black = self.black.iter().map(|&point| (point, Color::Black));
        let white = self.white.iter().map(|&point| (point, Color::White));
        let (mut seen, size) = (PointSet::EMPTY, self.size);
        let check = |(point, color)| {
            if !size.contains(point) {
                return Err(PositionError::StoneOffBoard { color, point, size });
            }
            if seen.contains(point) {
                return Err(PositionError::StoneListedTwice { color, name: point.name(size) });
            }
            seen.insert(point);
            Ok((point, color))
        };
        black.chain(white).map(check).collect()
    }

    /// Who plays the first of so many moves.
    fn first_to_move(&self, plies: usize) -> Result<Color, PositionError> {
        let (black, white) = (self.black.len(), self.white.len());
        match self.to_move.map(|color| color.across(plies)) {
            Some(Color::White) if black + white == 0 => {
                Err(PositionError::WrongTurn { actual: Color::Black.across(plies) })
            }
            Some(color) => Ok(color),
            None if black == white => Ok(Color::Black),
            None if black == white + 1 => Ok(Color::White),
            None => Err(PositionError::UnclearTurn { black, white }),
        }
    }
}
