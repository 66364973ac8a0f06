//! The messages of Yixin-Board's additions to the protocol.
//!
//! It sends the row first and then the column. The rules are symmetrical, so only names show that.

use std::fmt::Write;

use super::wire::coordinates;
use crate::game::{Board, Color, Point, Position};
use crate::jobs::Analysis;
use crate::play::Drawishness;

/// The largest table that its menu is to offer, as a power of two in KiB: 16 GiB.
pub const MOST_HASH_SIZE: u32 = 24;
/// From this `show_detail` on it reads `INFO` lines. One that never sends it would take them for moves.
const DETAIL_WITH_INFO: u64 = 2;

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
    let (mut text, drawishness) = (String::new(), Drawishness::of(position));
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
        if show_detail >= DETAIL_WITH_INFO {
            let facts = [
                format!("PV {index}"),
                format!("NUMPV {}", lines.len()),
                format!("DEPTH {}", stats.depth),
                format!("EVAL {value}"),
                format!("WINRATE {:.4}", drawishness.wdl(line.score).win_rate()),
                format!("BESTLINE {}", coordinates(line.point)),
                "PV DONE".to_owned(),
            ];
            text.extend(facts.map(|fact| format!("INFO {fact}\n")));
        }
    }
    text
}

/// Whether a word that is no command belongs to one that it sends unasked, and expects no answer to
/// from an engine with no database.
pub fn is_ignored(word: &str) -> bool {
    word == "DONE"
        || word.starts_with(|c: char| c.is_ascii_digit())
        || word.starts_with("YXQUERYDATABASE")
}
