//! The running result of a match.

use std::time::Duration;

use super::elo::{Pentanomial, Sprt, Verdict};
use super::entrant::Entrant;
use super::record::{Outcome, Record, Side, Timing};

#[derive(Default)]
pub struct Standings {
    sprt: Option<Sprt>,
    games: [u32; Outcome::ALL.len()],
    pairs: Pentanomial,
    /// A pair's first game, until its second comes.
    unpaired: Option<Outcome>,
    timings: [Timing; 2],
    replays: usize,
}

impl Standings {
    pub fn new(sprt: Option<Sprt>) -> Standings {
        Standings { sprt, ..Standings::default() }
    }

    /// The games must come in order.
    pub fn add(&mut self, record: &Record) {
        self.games[record.outcome as usize] += 1;
        match self.unpaired.take() {
            Some(first) => self.pairs.0[first.half_points() + record.outcome.half_points()] += 1,
            None => self.unpaired = Some(record.outcome),
        }
        for side in Side::BOTH {
            self.timings[side].add(record.timings[side]);
        }
        self.replays +=
            record.faults.len().saturating_sub((record.outcome == Outcome::Fault).into());
    }

    pub fn faults(&self) -> u32 {
        self.games[Outcome::Fault as usize]
    }

    pub fn is_decided(&self) -> bool {
        self.sprt.is_some_and(|sprt| sprt.verdict(self.pairs).is_some())
    }

    /// One line, like `+30 =4 -26  score 53.3%  Elo +23 [-55, +104]`.
    pub fn brief(&self) -> String {
        let [wins, draws, losses, faults] = self.games;
        let mut line = format!("+{wins} ={draws} -{}", losses + faults);
        if self.pairs.pairs() > 0 {
            line += &format!("  {}", self.pairs);
            line.extend(self.sprt.map(|sprt| format!("  LLR {:+.2}", sprt.llr(self.pairs))));
        }
        line
    }

    pub fn report(&self, entrants: &[Entrant; 2]) -> String {
        let ms = |time: Duration| 1000.0 * time.as_secs_f64();
        let mut lines = Vec::from(Side::BOTH.map(|side| {
            let Timing { moves, total, longest } = self.timings[side];
            let (entrant, average, longest) =
                (&entrants[side], ms(total / moves.max(1)), ms(longest));
            format!("{side:?}: {entrant}: {average:.1} ms a move on average, {longest:.1} at most")
        }));
        let Pentanomial(counts) = self.pairs;
        lines.push(format!("{} pairs, by A's points from 0 to 2: {counts:?}", self.pairs.pairs()));
        lines.push(format!("{} faults by A, {} replays for B", self.faults(), self.replays));
        lines.extend(self.sprt.map(|sprt| {
            let verdict = match sprt.verdict(self.pairs) {
                Some(Verdict::H1) => "passed",
                Some(Verdict::H0) => "failed",
                None => "undecided",
            };
            format!("SPRT {sprt}, which ends at an LLR of ±{:.2}: {verdict}", Sprt::bound())
        }));
        lines.push(self.brief());
        lines.join("\n") + "\n"
    }
}
