//! The manager's commands, read from its lines.

use std::time::Instant;

use super::refusal::Refusal;
use super::wire::{MAX_LINE_BYTES, keyword, numbers};
use crate::game::Size;
use crate::notation::{excerpt, split_unescaped};
use crate::score::Value;

const MAX_STONES: usize = Size::MAX.get().pow(2);
/// The commands that cut a `BOARD` short, so that a lost `DONE` cannot leave the brain deaf.
const KEYWORDS: [&str; 11] = [
    "START",
    "RECTSTART",
    "RESTART",
    "BEGIN",
    "TURN",
    "BOARD",
    "YXBOARD",
    "SWAP2BOARD",
    "TAKEBACK",
    "ABOUT",
    "END",
];

/// Yixin-Board's commands that have a file's name on their next line.
const WITH_A_FILE: [&str; 10] = [
    "YXHASHDUMP",
    "YXHASHLOAD",
    "YXSETDATABASE",
    "YXDBTOPOS",
    "YXDBTOTXT",
    "YXDBTOTXTALL",
    "YXTXTTODB",
    "YXLIBTODB",
    "YXDBMERGE",
    "YXDBSPLIT",
];

/// An x and a y, not yet checked against the board.
pub type Coordinates = [usize; 2];
/// A stone, or `None` for a pass.
pub type Step = Option<Coordinates>;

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
    Turn(Step),
    Board(Vec<(Step, Owner)>),
    Swap2Board(Vec<Coordinates>),
    Takeback(Step),
    Info { key: String, value: String },
    About,
    End,
    Yixin(Yixin),
    Unknown(String),
}

/// What Yixin-Board adds to the protocol.
#[derive(Debug)]
pub enum Yixin {
    /// With a width and a height.
    Start(Size),
    /// Sets the position, and asks for no move.
    Board(Vec<(Step, Owner)>),
    Stop,
    ShowForbidden,
    ShowInfo,
    /// Asks for a move, after a search of so many lines.
    BestMoves(usize),
    /// The same, with a line for every move.
    Defences,
    /// Asks for the move, and perhaps its answer, that leaves the mover nearest to this value.
    Balance {
        with_answer: bool,
        target: Value,
    },
    /// Asks for a turn of Swap2: the first, or one in the position that was set.
    Swap2 {
        is_first: bool,
    },
    Block(Vec<Coordinates>),
    Unblock(Vec<Coordinates>),
    ClearBlocks,
    ClearTable,
    /// One that the brain does not do. Any points and `DONE` after it are yet to come.
    Skipped(String),
}

/// A command, or why it cannot be read, and when its first line arrived.
pub struct Request {
    pub command: Result<Command, Refusal>,
    pub arrived: Instant,
}

/// Turns lines into requests.
pub struct Requests<Lines> {
    lines: Lines,
    /// What was read, but belongs to the next command.
    ahead: Option<String>,
}

impl<Lines: Iterator<Item = String>> Requests<Lines> {
    pub fn new(lines: Lines) -> Self {
        Requests { lines, ahead: None }
    }

    fn line(&mut self) -> Option<String> {
        self.ahead.take().or_else(|| self.lines.next())
    }

    fn command(&mut self, line: &str) -> Result<Command, Refusal> {
        let (word, rest) = keyword(line);
        let malformed = |form| Refusal::Malformed { form, given: excerpt(line) };
        Ok(match word.as_str() {
            "START" => match numbers(&Vec::from_iter(rest.split_whitespace()).join(",")) {
                Some(sides) => Command::Yixin(Yixin::Start(square(sides)?)),
                None => {
                    let [side] = numbers(rest).ok_or_else(|| malformed("START size"))?;
                    Command::Start(square([side, side])?)
                }
            },
            "RECTSTART" => Command::Start(square(
                numbers(rest).ok_or_else(|| malformed("RECTSTART width,height"))?,
            )?),
            "RESTART" => Command::Restart,
            "BEGIN" => Command::Begin,
            "TURN" => Command::Turn(step(rest).ok_or_else(|| malformed("TURN x,y"))?),
            "BOARD" => {
                let stones = self.stones(stone);
                if !rest.is_empty() {
                    return Err(malformed("BOARD, then a stone a line"));
                }
                Command::Board(stones?)
            }
            "TAKEBACK" => Command::Takeback(step(rest).ok_or_else(|| malformed("TAKEBACK x,y"))?),
            "INFO" => {
                let (key, value) = keyword(rest);
                Command::Info { key: excerpt(&key).to_ascii_lowercase(), value: excerpt(value) }
            }
            "ABOUT" => Command::About,
            "END" => Command::End,
            "SWAP2BOARD" => {
                let stones = self.stones(point);
                if !rest.is_empty() {
                    return Err(malformed("SWAP2BOARD, then a stone a line"));
                }
                Command::Swap2Board(stones?)
            }
            "YXBOARD" => Command::Yixin(Yixin::Board(self.stones(stone)?)),
            "YXSTOP" => Command::Yixin(Yixin::Stop),
            "YXSHOWFORBID" => Command::Yixin(Yixin::ShowForbidden),
            "YXSHOWINFO" => Command::Yixin(Yixin::ShowInfo),
            "YXNBEST" => {
                let [lines] = numbers(rest).ok_or_else(|| malformed("YXNBEST count"))?;
                Command::Yixin(Yixin::BestMoves(lines))
            }
            "YXSEARCHDEFEND" => Command::Yixin(Yixin::Defences),
            "YXBALANCEONE" | "YXBALANCETWO" => {
                let target = if rest.is_empty() { Ok(0) } else { rest.parse::<i16>() };
                let target = target.map_err(|_| malformed("YXBALANCEONE value"))?.into();
                Command::Yixin(Yixin::Balance { with_answer: word == "YXBALANCETWO", target })
            }
            "YXSWAP2STEP1" | "YXSWAP2STEP2" | "YXSWAP2STEP3" => {
                Command::Yixin(Yixin::Swap2 { is_first: word == "YXSWAP2STEP1" })
            }
            "YXBLOCK" => Command::Yixin(Yixin::Block(self.stones(point)?)),
            "YXBLOCKUNDO" => Command::Yixin(Yixin::Unblock(self.stones(point)?)),
            "YXBLOCKRESET" => Command::Yixin(Yixin::ClearBlocks),
            "YXHASHCLEAR" => Command::Yixin(Yixin::ClearTable),
            _ if word.starts_with("YX") => {
                if word == "YXEDITTEXTDATABASE" {
                    self.skip_quoted(rest);
                } else if WITH_A_FILE.contains(&word.as_str()) {
                    self.line();
                }
                Command::Yixin(Yixin::Skipped(excerpt(&word)))
            }
            _ => Command::Unknown(excerpt(&word)),
        })
    }

    /// Reads past a text in quotes, whose lines may begin with any word. No line end follows it.
    fn skip_quoted(&mut self, start: &str) {
        let Some(mut line) = start.strip_prefix('"').map(str::to_owned) else { return };
        let mut left = MAX_LINE_BYTES;
        loop {
            if let Some((_, after)) = split_unescaped(&line, b'"') {
                self.ahead = Some(after.trim().to_owned()).filter(|it| !it.is_empty());
                return;
            }
            // A lost quote must not leave the brain deaf for ever.
            left = left.saturating_sub(line.chars().count());
            let Some(next) = (left > 0).then(|| self.line()).flatten() else { return };
            line = next;
        }
    }

    /// Reads up to `DONE`, even past a bad line, or the rest would pass for commands.
    fn stones<S>(&mut self, stone: fn(&str) -> Result<S, Refusal>) -> Result<Vec<S>, Refusal> {
        let mut stones = Ok(Vec::new());
        while let Some(line) = self.line() {
            if KEYWORDS.contains(&keyword(&line).0.as_str()) {
                self.ahead = Some(line);
                break;
            }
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
        let line = self.line()?;
        let arrived = Instant::now();
        Some(Request { command: self.command(&line), arrived })
    }
}

fn square([width, height]: [usize; 2]) -> Result<Size, Refusal> {
    Size::new(width).filter(|_| width == height).ok_or(Refusal::BoardSize)
}

/// Reads `x,y`, or `-1,-1` for a pass.
fn step(text: &str) -> Option<Step> {
    if text.split(',').map(str::trim).eq(["-1", "-1"]) {
        Some(None)
    } else {
        numbers(text).map(Some)
    }
}

fn point(line: &str) -> Result<Coordinates, Refusal> {
    numbers(line).ok_or_else(|| Refusal::Malformed { form: "x,y or DONE", given: excerpt(line) })
}

fn stone(line: &str) -> Result<(Step, Owner), Refusal> {
    match line.rsplit_once(',').and_then(|(at, owner)| step(at).zip(numbers(owner))) {
        Some((step, [1])) => Ok((step, Owner::Own)),
        Some((step, [2])) => Ok((step, Owner::Opponent)),
        _ => Err(Refusal::Malformed { form: "x,y,1 or x,y,2 or DONE", given: excerpt(line) }),
    }
}
