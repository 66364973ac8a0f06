//! A review as the comments, marks and variations of a game's tree.

use crate::game::{Move, Size};
use crate::jobs::{ReviewedMove, Verdict};
use crate::notation::{Annotation, Annotations, Mark};
use crate::search::Line;

pub fn annotate(annotations: &mut Annotations, moves: &[ReviewedMove], size: Size) {
    for reviewed @ ReviewedMove { ply, played, best, .. } in moves {
        let Some(word) = verdict_in_words(reviewed.verdict()) else { continue };
        let mark = match reviewed.verdict() {
            Verdict::Inaccuracy => Mark::Doubtful,
            Verdict::Mistake => Mark::Bad,
            _ => Mark::VeryBad,
        };
        let [own, better] = [played, best].map(worth);
        let remark = format!("{word}: {own}. Better is {}: {better}.", best.point.name(size));
        let better = best.pv.iter().copied().map(Move::Stone).collect();
        annotations.insert(*ply, Annotation { mark, remark, better });
    }
}

/// What an error is called. A good move needs no word.
pub fn verdict_in_words(verdict: Verdict) -> Option<&'static str> {
    match verdict {
        Verdict::Best | Verdict::Good => None,
        Verdict::Inaccuracy => Some("Inaccuracy"),
        Verdict::Mistake => Some("Mistake"),
        Verdict::Blunder => Some("Blunder"),
        Verdict::MissedWin => Some("Missed win"),
    }
}

/// A line's score in a few words.
pub fn worth(line: &Line) -> String {
    match line.score.mate() {
        Some(1) => "wins in 1 ply".to_owned(),
        Some(plies @ 2..) => format!("wins in {plies} plies"),
        Some(plies) => format!("loses in {} plies", -plies),
        None => format!("win rate {:.0}%", 100.0 * line.score.win_rate()),
    }
}
