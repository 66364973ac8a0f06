//! The flags that say what to ask, as the parts of a request.

use std::io::{self, Read};
use std::path::Path;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use clap::Args;
use encoding_rs::Encoding;
use serde_json::{Value, json};

use crate::api::caps::Caps;
use crate::game::Size;
use crate::notation::{Choices, Record};

const STANDARD_INPUT: &str = "-";

#[derive(Args)]
pub struct Game {
    /// Moves like h8 i9, a link, or a saved game's file, which is - for standard input
    #[arg(value_name = "MOVES OR FILE")]
    words: Vec<String>,
    /// freestyle, standard, renju, omok, caro or caro_overline [default: the file's, or freestyle]
    #[arg(long)]
    rule: Option<String>,
    /// The points along a side [default: the file's, or 15]
    #[arg(long)]
    size: Option<u64>,
    /// Stop after so many moves
    #[arg(long)]
    ply: Option<u64>,
    /// Which game of a file of several, from 1
    #[arg(long)]
    game: Option<u64>,
    /// Like gbk, big5 or windows-1251, for a file that states none [default: UTF-8, or a guess]
    #[arg(long)]
    encoding: Option<String>,
}

#[derive(Args)]
pub struct Effort {
    /// Stop after so many milliseconds [default: 1000, and 10000 for a review]
    #[arg(long)]
    time_ms: Option<u64>,
    /// Stop after about so many moves tried
    #[arg(long)]
    nodes: Option<u64>,
    /// The most threads to use [default: all the cores]
    #[arg(long)]
    threads: Option<u64>,
}

impl Game {
    /// A request's `position`.
    ///
    /// If it `takes_many` and no game of a file of several is chosen, the position lacks its `record`,
    /// and comes with that of each game.
    pub fn position(&self, takes_many: bool) -> Result<(Value, Vec<String>), String> {
        let mut position = json!({"rule": self.rule, "size": self.size, "ply": self.ply, "game": self.game, "encoding": self.encoding});
        match &self.words[..] {
            [] => {}
            [path] if is_file(path) => {
                let bytes = read(path).map_err(|cause| format!("cannot read {path:?}: {cause}"))?;
                let games = if takes_many { self.games_in(&bytes) } else { None };
                if let Some(games) = games {
                    position["encoding"].take();
                    return Ok((position, games));
                }
                position["record_base64"] = STANDARD.encode(bytes).into();
            }
            // The flags' parser drops it, which would give the later stones the other colour.
            [_, _, ..] if std::env::args_os().any(|word| word == "--") => {
                return Err("write pass in place of --, or put the moves in quotes".to_owned());
            }
            words => position["record"] = words.join(" ").into(),
        }
        Ok((position, Vec::new()))
    }

    /// `None` too if a flag is bad, which the route then says.
    fn games_in(&self, file: &[u8]) -> Option<Vec<String>> {
        let size =
            self.size.map_or(Some(Size::default()), |side| Size::new(side.try_into().ok()?))?;
        let encoding = match &self.encoding {
            Some(label) => Some(Encoding::for_label_no_replacement(label.as_bytes())?),
            None => None,
        };
        let games = Record::split(file, Choices { size, encoding, ..Choices::default() });
        (self.game.is_none() && games.len() > 1).then_some(games)
    }
}

impl Effort {
    /// A request's `search`.
    pub fn search(&self) -> Value {
        json!({"time_ms": self.time_ms, "nodes": self.nodes, "threads": self.threads})
    }
}

/// A name like `game.sgf` is taken for a file even if there is none, so that the error says so.
fn is_file(word: &str) -> bool {
    let has_extension = Path::new(word)
        .extension()
        .and_then(|it| it.to_str())
        .is_some_and(|it| it.len() == 3 && it.chars().all(|c| c.is_ascii_alphabetic()));
    word == STANDARD_INPUT
        || Path::new(word).exists()
        || has_extension && !word.contains(['?', '#', '[', ' '])
}

fn read(path: &str) -> io::Result<Vec<u8>> {
    let most = Caps::LOCAL.file_bytes as u64;
    let too_large = || io::Error::other(format!("it is over the limit of {} MiB", most >> 20));
    let file: Box<dyn Read> = match path {
        STANDARD_INPUT => Box::new(io::stdin()),
        _ if std::fs::metadata(path)?.len() > most => return Err(too_large()),
        _ => Box::new(std::fs::File::open(path)?),
    };
    let mut bytes = Vec::new();
    if file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        Err(too_large())
    } else {
        Ok(bytes)
    }
}
