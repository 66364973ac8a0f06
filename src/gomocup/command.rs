//! The manager's commands, read from its lines.

use std::iter::Peekable;
use std::time::Instant;

use super::refusal::Refusal;
use super::wire::{keyword, numbers};
use crate::game::Size;
use crate::notation::excerpt;

const MAX_STONES: usize = Size::MAX.get().pow(2);
/// The commands that cut a `BOARD` short, so that a lost `DONE` cannot leave the brain deaf.
const KEYWORDS: [&str; 10] = [
    "START",
    "RECTSTART",
    "RESTART",
    "BEGIN",
    "TURN",
    "BOARD",
    "SWAP2BOARD",
    "TAKEBACK",
    "ABOUT",
    "END",
];

/// An x and a y, not yet checked against the board.
pub type Coordinates = [usize; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Own,
    Opponent,
}

#[derive(Debug)]
pub enum Command {
    Start(Size),
    Restart,
    Begin,
    Turn(Coordinates),
    Board(Vec<(Coordinates, Owner)>),
    Swap2Board(Vec<Coordinates>),
    Takeback(Coordinates),
    Info { key: String, value: String },
    About,
    End,
    Unknown(String),
}

/// A command, or why it cannot be read, and when its first line arrived.
pub struct Request {
    pub command: Result<Command, Refusal>,
    pub arrived: Instant,
}

/// Turns lines into requests.
pub struct Requests<Lines: Iterator>(Peekable<Lines>);

impl<Lines: Iterator<Item = String>> Requests<Lines> {
    pub fn new(lines: Lines) -> Self {
        Requests(lines.peekable())
    }

    fn command(&mut self, line: &str) -> Result<Command, Refusal> {
        let (word, rest) = keyword(line);
        let malformed = |form| Refusal::Malformed { form, given: excerpt(line) };
        Ok(match word.as_str() {
            "START" => {
                let [side] = numbers(rest).ok_or_else(|| malformed("START size"))?;
                start([side, side])?
            }
            "RECTSTART" => {
                start(numbers(rest).ok_or_else(|| malformed("RECTSTART width,height"))?)?
            }
            "RESTART" => Command::Restart,
            "BEGIN" => Command::Begin,
            "TURN" => Command::Turn(numbers(rest).ok_or_else(|| malformed("TURN x,y"))?),
            "BOARD" => {
                let stones = self.stones(stone);
                if !rest.is_empty() {
                    return Err(malformed("BOARD, then a stone a line"));
                }
                Command::Board(stones?)
            }
            "TAKEBACK" => {
                Command::Takeback(numbers(rest).ok_or_else(|| malformed("TAKEBACK x,y"))?)
            }
            "INFO" => {
                let (key, value) = keyword(rest);
                Command::Info { key: key.to_ascii_lowercase(), value: value.to_owned() }
            }
            "ABOUT" => Command::About,
            "END" => Command::End,
            "SWAP2BOARD" => {
                let stones = self.stones(swap2_stone);
                if !rest.is_empty() {
                    return Err(malformed("SWAP2BOARD, then a stone a line"));
                }
                Command::Swap2Board(stones?)
            }
            _ => Command::Unknown(excerpt(&word)),
        })
    }

    /// Reads up to `DONE`, even past a bad line, or the rest would pass for commands.
    fn stones<S>(&mut self, stone: fn(&str) -> Result<S, Refusal>) -> Result<Vec<S>, Refusal> {
        let mut stones = Ok(Vec::new());
        while let Some(line) = self.0.next_if(|line| !KEYWORDS.contains(&keyword(line).0.as_str()))
        {
            if line.eq_ignore_ascii_case("DONE") {
                return stones;
            }
            stones = stones.and_then(|mut stones| {
                stones.push(stone(&line)?);
                if stones.len() <= MAX_STONES { Ok(stones) } else { Err(Refusal::TooManyStones) }
            });
        }
        Err(Refusal::UnfinishedBoard)
    }
}

impl<Lines: Iterator<Item = String>> Iterator for Requests<Lines> {
    type Item = Request;

    fn next(&mut self) -> Option<Request> {
        let line = self.0.next()?;
        let arrived = Instant::now();
        Some(Request { command: self.command(&line), arrived })
    }
}

fn start([width, height]: [usize; 2]) -> Result<Command, Refusal> {
    Size::new(width).filter(|_| width == height).map(Command::Start).ok_or(Refusal::BoardSize)
}

fn swap2_stone(line: &str) -> Result<Coordinates, Refusal> {
    numbers(line).ok_or_else(|| Refusal::Malformed { form: "x,y or DONE", given: excerpt(line) })
}

fn stone(line: &str) -> Result<(Coordinates, Owner), Refusal> {
    match numbers(line) {
        Some([x, y, 1]) => Ok(([x, y], Owner::Own)),
        Some([x, y, 2]) => Ok(([x, y], Owner::Opponent)),
        _ => Err(Refusal::Malformed { form: "x,y,1 or x,y,2 or DONE", given: excerpt(line) }),
    }
}
