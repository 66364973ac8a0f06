//! The messages of Yixin-Board's additions to the protocol.
//!
//! It sends the row first and then the column. The rules are symmetrical, so only names show that.

use std::fmt::Write;

use super::wire::coordinates;
use crate::game::{Board, Color, Point, Position};
use crate::jobs::{Analysis, Swap2Action};

/// The largest table that its menu is to offer, as a power of two in KiB: 16 GiB.
pub const MOST_HASH_SIZE: u32 = 24;
/// From this `show_detail` on it reads `INFO` lines. One that never sends it would take them for moves.
const DETAIL_WITH_INFO: u64 = 2;

/// The stones at the last choice of Swap2.
const SWAP2_STONES: usize = 5;

/// The answer to `YXSHOWINFO`.
pub fn limits(cores: u64) -> String {
    format!("MESSAGE INFO MAX_THREAD_NUM {cores}\nMESSAGE INFO MAX_HASH_SIZE {MOST_HASH_SIZE}\n")
}

/// The answer to `YXSHOWFORBID`: two digits for each coordinate of Black's forbidden points.
pub fn forbidden(board: &Board) -> String {
    let points =
        board.empty_points().into_iter().filter(|&it| board.foul(it, Color::Black).is_some());
    format!(
        "FORBID {}.\n",
        String::from_iter(points.map(|it| format!("{:02}{:02}", it.x(), it.y())))
    )
}

/// What a search has found so far.
pub fn progress(
    position: &Position,
    Analysis { lines, stats, .. }: &Analysis,
    show_detail: u64,
) -> String {
    let mut text = String::new();
    let name =
        |point: &Point| Point::new(point.y(), point.x()).unwrap_or(*point).name(position.size());
    for (index, line) in lines.iter().enumerate() {
        let pv = Vec::from_iter(line.pv.iter().map(name)).join(" ");
        let value = line.score.mate().map_or(line.score.value().to_string(), |plies| {
            format!("{}M{}", if plies > 0 { '+' } else { '-' }, plies.abs())
        });
        let _ = writeln!(
            text,
            "MESSAGE ({}) depth {} score {value} nodes {} pv {pv}",
            index + 1,
            stats.depth,
            stats.nodes
        );
        if index == 0 {
            let _ = writeln!(text, "MESSAGE REALTIME BEST {}", coordinates(line.point));
            let _ = writeln!(
                text,
                "MESSAGE REALTIME VAL {}\nMESSAGE REALTIME PV {pv}",
                line.score.value()
            );
        }
        if lines.len() > 1 && line.score.mate().is_some_and(|plies| plies < 0) {
            let _ = writeln!(text, "MESSAGE REALTIME LOSE {}", coordinates(line.point));
        }
        if show_detail >= DETAIL_WITH_INFO {
            let facts = [
                format!("PV {index}"),
                format!("NUMPV {}", lines.len()),
                format!("DEPTH {}", stats.depth),
                format!("EVAL {value}"),
                format!("WINRATE {:.4}", line.score.win_rate()),
                format!("BESTLINE {}", coordinates(line.point)),
                "PV DONE".to_owned(),
            ];
            text.extend(facts.map(|fact| format!("INFO {fact}\n")));
        }
    }
    text
}

/// A turn of Swap2, taken with so many stones on the board. The board asks for White's move itself.
pub fn swap2(stones: usize, action: &Swap2Action) -> String {
    let choice = if stones < SWAP2_STONES { "SWAP1" } else { "SWAP2" };
    let placed = |(number, point): (usize, &Point)| {
        format!("MESSAGE SWAP2 MOVE{number} {} {}\n", point.x(), point.y())
    };
    match action {
        Swap2Action::Place(points) => (stones + 1..).zip(points).map(placed).collect(),
        Swap2Action::TakeBlack => format!("MESSAGE SWAP2 {choice} YES\n"),
        Swap2Action::TakeWhite(_) => format!("MESSAGE SWAP2 {choice} NO\n"),
    }
}

/// The answer to a command that the brain does not do, which is none if the board sends it unasked.
pub fn skipped(word: &str) -> String {
    let is_unasked = ["YXQUERYDATABASE", "YXEDITTEXTDATABASE", "YXBLOCKPATHRESET"];
    match is_unasked.iter().any(|start| word.starts_with(start)) {
        true => String::new(),
        false => format!("MESSAGE {word:?} is not supported\n"),
    }
}

/// Whether a word is of the list of points that follows many a skipped command. The board does not
/// always send their `DONE`, and may run the command's name into the line before, so they are not
/// tied to it.
pub fn is_of_a_list(word: &str) -> bool {
    word == "DONE" || word.starts_with(|c: char| c.is_ascii_digit() || c == '-')
}
