//! What each command does.

use std::time::Instant;

use super::command::{Command, Request};
use super::game::Game;
use super::options::Options;
use super::refusal::Refusal;
use super::reply::Reply;
use super::thinker::Thinker;
use crate::game::Size;

pub struct Brain {
    game: Option<Game>,
    options: Options,
    thinker: Thinker,
    /// A command that was sent ahead is not on the clock until the move before it is answered.
    last_move_at: Instant,
}

impl Brain {
    pub fn new(thinker: Thinker) -> Brain {
        Brain { game: None, options: Options::default(), thinker, last_move_at: Instant::now() }
    }

    pub fn answer(&mut self, Request { command, arrived }: Request) -> Reply {
        command.and_then(|command| self.obey(command, arrived)).unwrap_or_else(Reply::Error)
    }

    fn obey(&mut self, command: Command, arrived: Instant) -> Result<Reply, Refusal> {
        match command {
            Command::Start(size) => self.start(size),
            Command::Restart => self.start(self.game()?.size()),
            Command::Begin if !self.game()?.is_empty() => Err(Refusal::NotEmpty),
            Command::Begin => self.move_in(self.game()?, arrived),
            Command::Turn(at) => {
                let mut game = self.game()?;
                game.play(at)?;
                self.move_in(game, arrived)
            }
            Command::Board(stones) => {
                self.move_in(Game::of_board(self.game()?.size(), &stones)?, arrived)
            }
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
            Command::Unknown(word) => Ok(Reply::Unknown(word)),
        }
    }

    /// A copy, which replaces the game only once a command has succeeded.
    fn game(&self) -> Result<Game, Refusal> {
        self.game.clone().ok_or(Refusal::NotStarted)
    }

    fn start(&mut self, size: Size) -> Result<Reply, Refusal> {
        self.thinker.warm_up()?;
        self.game = Some(Game::new(size));
        self.options.clock.new_game();
        Ok(Reply::Ok)
    }

    fn move_in(&mut self, mut game: Game, arrived: Instant) -> Result<Reply, Refusal> {
        let began = arrived.max(self.last_move_at);
        self.options.check()?;
        let position = game.position(self.options.rule()?)?;
        let (engine, limits) = (self.options.engine()?, self.options.limits(game.moves_left()));
        let Some(analysis) = self.thinker.think(engine, &position, &limits, began)? else {
            return Ok(Reply::Exit);
        };
        let line = analysis.best().ok_or(Refusal::GameOver)?.clone();
        game.play([line.point.x(), line.point.y()])?;
        self.game = Some(game);
        self.last_move_at = Instant::now();
        self.options.clock.spend(self.last_move_at - began);
        Ok(Reply::Move(line, analysis.stats))
    }
}
