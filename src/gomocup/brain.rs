//! What each command does.

use std::time::Instant;

use super::command::{Command, Coordinates, Request, Yixin};
use super::game::Game;
use super::options::{Options, cores};
use super::refusal::Refusal;
use super::reply::Reply;
use super::thinker::Thinker;
use super::{wire, yixin};
use crate::game::{Point, PointSet, Position, Size};
use crate::jobs::{Analysis, Analyze, Balance, Job, Resources, Swap2, Swap2Action};
use crate::play::{AnalysisError, Limits};
use crate::score::Value;

const EVERY_MOVE: usize = Size::MAX.get().pow(2);

pub struct Brain {
    game: Option<Game>,
    options: Options,
    thinker: Thinker,
    /// The points that the manager has ruled out as moves.
    blocked: PointSet,
    /// A command that was sent ahead is not on the clock until the move before it is answered.
    last_move_at: Instant,
}

impl Brain {
    pub fn new(thinker: Thinker) -> Brain {
        Brain {
            game: None,
            options: Options::default(),
            thinker,
            blocked: PointSet::EMPTY,
            last_move_at: Instant::now(),
        }
    }

    pub fn answer(&mut self, Request { command, arrived }: Request) -> Reply {
        command.and_then(|command| self.obey(command, arrived)).unwrap_or_else(Reply::Error)
    }

    fn obey(&mut self, command: Command, arrived: Instant) -> Result<Reply, Refusal> {
        match command {
            Command::Start(size) => self.start(size),
            Command::Restart => self.start(self.game()?.size()),
            Command::Begin if self.game()?.plies() > 0 => Err(Refusal::NotEmpty),
            Command::Begin => self.move_in(self.game()?, 1, arrived),
            Command::Turn(at) => {
                let mut game = self.game()?;
                game.play(at)?;
                self.move_in(game, 1, arrived)
            }
            Command::Board(stones) => {
                self.move_in(Game::of_board(self.game()?.size(), &stones)?, 1, arrived)
            }
            Command::Swap2Board(stones) => self.swap2(&stones, arrived),
            Command::Takeback(at) => {
                self.game.as_mut().ok_or(Refusal::NotStarted)?.take_back(at)?;
                Ok(Reply::Ok)
            }
            Command::Info { key, value } => {
                self.options.set(&key, &value);
                Ok(Reply::Nothing)
            }
            Command::About => Ok(Reply::About),
            Command::End => Ok(Reply::Exit),
            Command::Yixin(command) => self.obey_yixin(command, arrived),
            Command::Unknown(word) if self.options.is_yixin && yixin::is_of_a_list(&word) => {
                Ok(Reply::Nothing)
            }
            Command::Unknown(word) => Ok(Reply::Unknown(word)),
        }
    }

    fn obey_yixin(&mut self, command: Yixin, arrived: Instant) -> Result<Reply, Refusal> {
        self.options.is_yixin = true;
        let points = |list: Vec<Coordinates>| {
            list.into_iter().filter_map(|[x, y]| Point::new(x, y)).collect()
        };
        match command {
            Yixin::Start(size) => return self.start(size),
            Yixin::BestMoves(lines) => return self.move_in(self.game()?, lines, arrived),
            Yixin::Defences => return self.move_in(self.game()?, EVERY_MOVE, arrived),
            Yixin::Balance { with_answer, target } => {
                return self.balance(with_answer, target, arrived);
            }
            Yixin::Swap2 { is_first } => {
                let game = self.game()?;
                let game = if is_first { Game::new(game.size()) } else { game };
                let stones = game.plies();
                let reply = |action| Reply::Text(yixin::swap2(stones, &action));
                return Ok(self.swap2_action(game, arrived)?.map_or(Reply::Exit, reply));
            }
            Yixin::Skipped(word) => return Ok(Reply::Text(yixin::skipped(&word))),
            Yixin::ShowInfo => return Ok(Reply::Text(yixin::limits(cores()))),
            Yixin::ShowForbidden => {
                return Ok(Reply::Text(yixin::forbidden(
                    &self.game()?.board(self.options.rule()?),
                )));
            }
            Yixin::Board(steps) => self.game = Some(Game::of_board(self.game()?.size(), &steps)?),
            Yixin::Block(list) => self.blocked = self.blocked | points(list),
            Yixin::Unblock(list) => self.blocked = self.blocked - points(list),
            Yixin::ClearBlocks => self.blocked = PointSet::EMPTY,
            Yixin::ClearTable => self.thinker.forget(),
            // The thinker has heard of it already.
            Yixin::Stop => {}
        }
        Ok(Reply::Nothing)
    }

    /// A copy, which replaces the game only once a command has succeeded.
    fn game(&self) -> Result<Game, Refusal> {
        self.game.clone().ok_or(Refusal::NotStarted)
    }

    fn start(&mut self, size: Size) -> Result<Reply, Refusal> {
        self.thinker.warm_up()?;
        self.game = Some(Game::new(size));
        self.options.timeouts.new_game();
        Ok(Reply::Ok)
    }

    fn move_in(&mut self, game: Game, lines: usize, arrived: Instant) -> Result<Reply, Refusal> {
        let (position, limits, began) = self.question(&game, arrived)?;
        let (exclude, move_only) = (Vec::from_iter(self.blocked), lines == 1);
        let job = Analyze::new(&position, &Limits { lines, exclude, move_only, ..limits })?;
        let (options, mut shown) = (&self.options, None);
        let show = |so_far: &Analysis| {
            let news = Some((so_far.stats.depth, so_far.lines[0].point));
            if options.is_yixin && std::mem::replace(&mut shown, news) != news {
                // If the manager has gone, the reply will fail too.
                let _ = wire::send(&yixin::progress(&position, so_far, options.show_detail));
            }
        };
        let Some(Analysis { mut lines, stats, .. }) = self.thinker.think(
            options.engine()?,
            (job.plan(&Resources::default(), began), arrived),
            show,
        )?
        else {
            return Ok(Reply::Exit);
        };
        let line = lines.swap_remove(0);
        self.put_down(game, &[line.point], began)?;
        Ok(Reply::Move(line, stats))
    }

    fn swap2(&mut self, stones: &[Coordinates], arrived: Instant) -> Result<Reply, Refusal> {
        let mut game = Game::new(self.game()?.size());
        stones.iter().try_for_each(|&at| game.play(Some(at)))?;
        let reply = |action| Reply::Stones(stones_of(&action).to_vec());
        Ok(self.swap2_action(game, arrived)?.map_or(Reply::Exit, reply))
    }

    /// Takes a turn of Swap2. `None` if the manager has sent `END`.
    fn swap2_action(
        &mut self,
        game: Game,
        arrived: Instant,
    ) -> Result<Option<Swap2Action>, Refusal> {
        let (position, limits, began) = self.question(&game, arrived)?;
        let job = Swap2::new(&position, &limits)?;
        let Some((choice, _)) = self.think(job, began, arrived)? else { return Ok(None) };
        self.put_down(game, stones_of(&choice.action), began)?;
        Ok(Some(choice.action))
    }

    fn balance(
        &mut self,
        with_answer: bool,
        target: Value,
        arrived: Instant,
    ) -> Result<Reply, Refusal> {
        let game = self.game()?;
        let (position, limits, began) = self.question(&game, arrived)?;
        let limits = Limits { exclude: Vec::from_iter(self.blocked), ..limits };
        let job = match Balance::new(&position, with_answer, target, &limits) {
            // The board waits for a move, even if each one ends the game.
            Err(AnalysisError::NoMoveLeft) => return self.move_in(game, 1, arrived),
            job => job?,
        };
        let Some((choice, _)) = self.think(job, began, arrived)? else { return Ok(Reply::Exit) };
        self.put_down(game, &choice.action, began)?;
        Ok(Reply::Stones(choice.action))
    }

    /// Runs a job that has nothing to show on the way.
    fn think<J: Job>(
        &mut self,
        job: J,
        began: Instant,
        arrived: Instant,
    ) -> Result<Option<J::Output>, Refusal> {
        let plan = job.plan(&Resources::default(), began);
        self.thinker.think(self.options.engine()?, (plan, arrived), |_| {})
    }

    /// What to think about, within what limits, and since when.
    fn question(
        &mut self,
        game: &Game,
        arrived: Instant,
    ) -> Result<(Position, Limits, Instant), Refusal> {
        self.options.check()?;
        let position = game.position(self.options.rule()?)?;
        let began = arrived.max(self.last_move_at);
        let limits = self.options.limits(&position);
        Ok((position, limits, began))
    }

    /// Ends the brain's turn.
    fn put_down(
        &mut self,
        mut game: Game,
        stones: &[Point],
        began: Instant,
    ) -> Result<(), Refusal> {
        stones.iter().try_for_each(|point| game.play(Some([point.x(), point.y()])))?;
        self.game = Some(game);
        self.last_move_at = Instant::now();
        self.options.timeouts.spend(self.last_move_at - began);
        Ok(())
    }
}

fn stones_of(action: &Swap2Action) -> &[Point] {
    match action {
        Swap2Action::Place(stones) => stones,
        Swap2Action::TakeWhite(point) => std::slice::from_ref(point),
        Swap2Action::TakeBlack => &[],
    }
}
