//! What the brain writes.

use super::refusal::Refusal;
use super::wire::coordinates;
use crate::budget::Stats;
use crate::game::Point;
use crate::search::Line;

/// Managers show a message on one line, and may cut a long one.
const PV_PLIES: usize = 12;

pub enum Reply {
    Nothing,
    Ok,
    Move(Line, Stats),
    /// Stones to put down. With none, the brain takes Black in Swap2.
    Stones(Vec<Point>),
    About,
    /// Whole lines.
    Text(String),
    Unknown(String),
    Error(Refusal),
    /// Nothing more may be written.
    Exit,
}

impl Reply {
    /// The lines to write, or `None` if it is time to exit.
    pub fn text(&self) -> Option<String> {
        Some(match self {
            Reply::Nothing => String::new(),
            Reply::Text(lines) => lines.clone(),
            Reply::Ok => "OK\n".to_owned(),
            Reply::Move(line, stats) => {
                format!("MESSAGE {}\n{}\n", summary(line, stats), coordinates(line.point))
            }
            Reply::Stones(stones) if stones.is_empty() => "SWAP\n".to_owned(),
            Reply::Stones(stones) => {
                format!("{}\n", Vec::from_iter(stones.iter().copied().map(coordinates)).join(" "))
            }
            Reply::About => {
                let version = env!("CARGO_PKG_VERSION");
                format!("name=\"wuzi\", version=\"{version}\", author=\"the wuzi authors\"\n")
            }
            Reply::Unknown(word) => format!("UNKNOWN {word:?} is not a command of this brain\n"),
            Reply::Error(refusal) => format!("ERROR {refusal}\n"),
            Reply::Exit => return None,
        })
    }
}

fn summary(line: &Line, stats: &Stats) -> String {
    let Stats { depth, seldepth, nodes, time, .. } = stats;
    let score = match line.score.mate() {
        Some(plies) => format!("mate {plies}"),
        None => line.score.value().to_string(),
    };
    let speed = u128::from(*nodes) * 1_000_000 / time.as_micros().max(1);
    let pv: Vec<String> = line.pv.iter().copied().take(PV_PLIES).map(coordinates).collect();
    format!(
        "depth {depth} seldepth {seldepth} score {score} nodes {nodes} nps {speed} time {} pv {}",
        time.as_millis(),
        pv.join(" ")
    )
}
