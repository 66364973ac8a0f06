//! The library's way to read a record.

use super::error::{Cause, RecordError};
use super::game::Record;
use crate::game::{Position, Rule, Size};

impl Position {
    /// Reads a saved game, and plays its main line to the end. Needs the feature `records`.
    ///
    /// The format is detected: SGF, Piskvork's psq, PlayOK's text, a renju.net `<game>`, C5, Yixin's
    /// sav, a link that holds moves, or plain moves. A link is never followed. `rule` and `size` serve
    /// only where the record states none.
    ///
    /// ```
    /// use wuzi::{Position, Rule, Size};
    ///
    /// let read = |text| Position::from_record(text, Rule::Standard, Size::default());
    ///
    /// let game = read("(;GM[4]SZ[15]RU[Renju];B[hh];W[ig])")?;
    /// assert_eq!(game.rule(), Rule::Renju);
    /// assert_eq!(game.moves()[1].name(game.size()), "i9");
    ///
    /// assert_eq!(read("1. h8 i9 2. j10")?.rule(), Rule::Standard);
    /// assert_eq!(read("h8 h8").unwrap_err().to_string(), "move 2, h8, is on an occupied point");
    /// # Ok::<(), wuzi::RecordError>(())
    /// ```
    pub fn from_record(text: &str, rule: Rule, size: Size) -> Result<Position, RecordError> {
        let mut record = Record::read(text, size)?;
        record.rule.get_or_insert(rule);
        let position = record.position().map_err(Cause::Position)?;
        record.obstacle.map_or(Ok(position), Err)
    }
}
