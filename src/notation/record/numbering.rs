//! The numbers in a list of moves, which show where some are missing or another game starts.

use super::error::Cause;

/// Follows a list that numbers each move, each pair of moves, or only some of either.
#[derive(Default)]
pub struct Numbering {
    last: Option<usize>,
    /// The moves, passes and swap choices since the last number.
    turns: usize,
    counts_pairs: bool,
}

impl Numbering {
    pub fn count_turn(&mut self) {
        self.turns += 1;
    }

    /// Takes in the number at the start of a text.
    pub fn check(&mut self, text: &str) -> Result<(), Cause> {
        let digits = text.split(|c: char| !c.is_ascii_digit()).next().unwrap_or(text);
        let number = digits.parse().unwrap_or(usize::MAX);
        let (last, turns) = (self.last.replace(number), std::mem::take(&mut self.turns));
        // A number with no move after it was a title's.
        let Some(last) = last.filter(|_| turns > 0) else { return Ok(()) };
        let most = if self.counts_pairs { turns.div_ceil(2) } else { turns };
        match number.checked_sub(last) {
            None => Err(Cause::SeveralGames),
            Some(0) if number == 1 && turns > 1 => Err(Cause::SeveralGames),
            Some(step) if step > most => Err(Cause::MovesMissing { last, number }),
            Some(step) => {
                self.counts_pairs |= (step, turns) == (1, 2);
                Ok(())
            }
        }
    }
}
