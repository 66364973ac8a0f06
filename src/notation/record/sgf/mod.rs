//! The Smart Game Format: the setup stones and the moves of the main line.

mod header;
mod moves;
mod syntax;
mod variations;
mod write;

use super::error::{Cause, RecordError};
use super::game::{Choices, Record};
use super::text::unexpected;
use super::tree::MOST_PARTS;
use crate::game::{Color, Move, Point, Size};
use header::Header;
pub use moves::letters;
use moves::{OLD_PASS, is_move, moves_of, read_move, read_point};
use syntax::{Event, Property, walk};
pub use syntax::{after_tree, starts};
pub use write::{Annotation, Annotations, Export};

/// One colour's setup stones, with a bit for each column, so that a rectangle costs only its rows.
type Rows = [u32; Size::MAX.get()];

/// A main line as far as it has been read.
struct MainLine<'a> {
    record: Record,
    stones: [Rows; 2],
    /// The colour of the first move.
    opener: Option<Color>,
    /// Whose turn `PL` says it is, unless a move has followed.
    turn: Option<(Color, Property<'a>)>,
}

pub fn read(text: &str, choices: Choices) -> Result<Record, RecordError> {
    let mut properties = main_line(text)?;
    // First, since the size may come after the stones that it bounds.
    let header = Header::read(&properties)?;
    // ORC ends a game that was agreed drawn with passes that nobody played.
    while header.is_of_orc
        && properties.last().is_some_and(|it| it.value.eq_ignore_ascii_case(OLD_PASS))
    {
        properties.pop();
    }
    let record = Record {
        players: header.players.clone(),
        moves_before_swap: header.opening_plies,
        ..Record::empty(header.size.unwrap_or(choices.size))
    };
    let record = record.under(header.rule);
    let mut line = MainLine { record, stones: Default::default(), opener: None, turn: None };
    let added = properties.iter().try_for_each(|&property| line.add(property));
    let record = added.map(|()| line.finish());
    header.check_not_go(record.as_ref().ok())?;
    let mut record = record?;
    if choices.with_tree {
        record.plant(variations::read(text, &record)?);
    }
    Ok(record)
}

/// The properties of the main line that bear on the position.
fn main_line(text: &str) -> Result<Vec<Property<'_>>, RecordError> {
    let (mut properties, mut is_over) = (Vec::new(), false);
    walk(text, |event| {
        is_over |= matches!(event, Event::Close);
        let Event::Property(property) = event else { return Ok(()) };
        match property.name.as_str() {
            _ if is_over => {}
            _ if properties.len() > MOST_PARTS => return Err(Cause::TooLong.at(property.rest)),
            _ if is_move(&property) || property.is_setup() => properties.push(property),
            name if name == "PL" || Header::reads(name) => properties.push(property),
            _ => {}
        }
        Ok(())
    })?;
    Ok(properties)
}

impl<'a> MainLine<'a> {
    fn add(&mut self, property: Property<'a>) -> Result<(), RecordError> {
        match property.name.as_str() {
            _ if self.record.obstacle.is_some() => Ok(()),
            "AB" => self.set_up(Some(Color::Black), &property),
            "AW" => self.set_up(Some(Color::White), &property),
            "AE" => self.set_up(None, &property),
            "PL" => self.set_turn(property),
            _ => moves_of(&property)
                .try_for_each(|(color, value)| self.play(color, value, &property)),
        }
    }

    fn play(
        &mut self,
        color: Color,
        value: &str,
        property: &Property<'_>,
    ) -> Result<(), RecordError> {
        self.give_turn(color, property);
        if self.record.obstacle.is_none() {
            let played = read_move(value, property, self.record.size);
            self.record.moves.push(played.map_err(|cause| cause.at(property.rest))?);
        }
        Ok(())
    }

    /// Gives `color` the next move, or notes the obstacle if that cannot be.
    fn give_turn(&mut self, color: Color, property: &Property<'_>) {
        let has_stones = self.stones != [Rows::default(); 2];
        let is_stated = self.turn.take().is_some_and(|(stated, _)| stated == color);
        // On an empty board Black moves first, so White can begin only after a pass.
        if self.opener.is_none() && !has_stones && is_stated && color == Color::White {
            self.record.moves.push(Move::Pass);
        }
        let opener = *self.opener.get_or_insert(if has_stones { color } else { Color::Black });
        if color != opener.across(self.record.moves.len()) {
            let cause = Cause::OutOfTurn { number: self.record.next_number(), color };
            self.record.obstacle = Some(cause.at(property.rest));
        }
    }

    /// Fills or clears a point, or a rectangle like `aa:cc`.
    fn set_up(&mut self, color: Option<Color>, property: &Property<'_>) -> Result<(), RecordError> {
        let value = property.value;
        if value.is_empty() {
            return Ok(());
        }
        if !self.record.moves.is_empty() {
            let cause = Cause::LateSetup(self.record.moves.len());
            self.record.obstacle = Some(cause.at(property.rest));
            return Ok(());
        }
        let (from, to) = value.split_once(':').unwrap_or((value, value));
        let (from, to) = (self.point(from, property)?, self.point(to, property)?);
        let columns = (2 << from.x().max(to.x())) - (1 << from.x().min(to.x()));
        for y in from.y().min(to.y())..=from.y().max(to.y()) {
            match color {
                Some(color) if self.stones[!color][y] & columns != 0 => {
                    return Err(Cause::BothColors(property.quote()).at(property.rest));
                }
                Some(color) => self.stones[color][y] |= columns,
                None => self.stones.iter_mut().for_each(|rows| rows[y] &= !columns),
            }
        }
        Ok(())
    }

    fn set_turn(&mut self, property: Property<'a>) -> Result<(), RecordError> {
        let color = match property.value.as_bytes() {
            [] => return Ok(()),
            [b'B' | b'b', ..] | b"1" => Color::Black,
            [b'W' | b'w', ..] | b"2" => Color::White,
            _ => return Err(unexpected("PL[B] or PL[W]", property.rest)),
        };
        self.turn = Some((color, property));
        Ok(())
    }

    fn point(&self, letters: &str, property: &Property<'_>) -> Result<Point, RecordError> {
        read_point(letters, property, self.record.size).map_err(|cause| cause.at(property.rest))
    }

    fn finish(mut self) -> Record {
        if let Some((color, property)) = self.turn.filter(|_| self.record.obstacle.is_none()) {
            self.give_turn(color, &property);
        }
        let size = self.record.size;
        let points = |rows: Rows| size.points().filter(move |at| rows[at.y()] >> at.x() & 1 == 1);
        let stones = self.stones.map(|rows| points(rows).collect::<Vec<_>>());
        let first = self.opener.filter(|_| stones.iter().any(|stones| !stones.is_empty()));
        Record { stones, first, ..self.record }
    }
}
