//! The numbers in a list of moves, which show where some are missing or another game starts.

use super::error::Cause;

/// Follows a list that numbers each move, each pair of moves, or only some of either.
#[derive(Default)]
pub struct Numbering {
    last: Option<usize>,
    /// The moves, passes and swap choices since the last number.
    turns: usize,
    counts_pairs: bool,
    has_begun: bool,
    /// Whether the last number is like `1...`, which stands before the second move of a pair.
    is_of_a_reply: bool,
}

impl Numbering {
    pub fn has_a_number(&self) -> bool {
        self.last.is_some()
    }

    pub fn count_turn(&mut self) -> Result<(), Cause> {
        self.turns += 1;
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        match self.last {
            Some(before) if is_first && (before > 1 || self.is_of_a_reply) => {
                Err(Cause::MovesMissing { after: 0, before })
            }
            _ => Ok(()),
        }
    }

    /// Takes in the number at the start of a text.
    pub fn check(&mut self, text: &str) -> Result<(), Cause> {
        let marks = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let number = text[..text.len() - marks.len()].parse().unwrap_or(usize::MAX);
        self.is_of_a_reply = ["..", ". ..", ".…", ". …"].iter().any(|it| marks.starts_with(it));
        let (last, turns) =
            (self.last.replace(number).unwrap_or(1), std::mem::take(&mut self.turns));
        // A number with no move after it was a title's.
        if turns == 0 {
            return Ok(());
        }
        let most = if self.counts_pairs { turns.div_ceil(2) } else { turns };
        match number.checked_sub(last) {
            None => Err(Cause::SeveralGames),
            Some(0) if number == 1 && turns > 1 => Err(Cause::SeveralGames),
            Some(step) if step > most => Err(Cause::MovesMissing { after: last, before: number }),
            Some(step) => {
                self.counts_pairs |= (step, turns) == (1, 2);
                Ok(())
            }
        }
    }
}
