//! The whole tree of an SGF game: its variations, and each node's properties.

use std::collections::BTreeSet;

use super::super::error::{Cause, RecordError};
use super::super::game::Record;
use super::super::properties::Properties;
use super::super::tree::TreeBuilder;
use super::header::OPENING_PLIES;
use super::moves::{is_move, moves_of, read_move};
use super::syntax::{Event, Name, Property, walk};
use crate::game::{Color, Move};

/// Those that the writer makes anew from the position.
const REWRITTEN: [&str; 6] = ["FF", "GM", "CA", "SZ", "PL", OPENING_PLIES];
/// Those that speak of the whole game, even in a node that has its first move.
const OF_THE_GAME: [&str; 25] = [
    "AN", "AP", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "HA", "KM", "ON", "OT", "PB", "PC", "PW",
    "RE", "RO", "RU", "SO", "ST", "TM", "US", "WR", "WT",
];
/// The standard has 67.
const MOST_NAMES: usize = 1000;

/// A node with no move adds its properties to the move before it, unless it opens a variation. They
/// then speak of that, and go to its first move.
struct Reader<'a> {
    /// The main line. It gives the setup, which every variation shares.
    record: &'a Record,
    builder: TreeBuilder,
    /// The depth at which each open variation began.
    forks: Vec<usize>,
    is_main_line: bool,
    /// The properties that are read, but whose move may be yet to come.
    held: Properties,
    has_moved: bool,
    opens_a_variation: bool,
    names: BTreeSet<Name>,
}

pub fn read(text: &str, record: &Record) -> Result<TreeBuilder, RecordError> {
    let mut reader = Reader {
        record,
        builder: TreeBuilder::new(record.stones.concat()),
        forks: Vec::new(),
        is_main_line: true,
        held: Properties::default(),
        has_moved: false,
        opens_a_variation: false,
        names: BTreeSet::new(),
    };
    walk(text, |event| reader.take(event))?;
    Ok(reader.builder)
}

impl Reader<'_> {
    fn take(&mut self, event: Event<'_>) -> Result<(), RecordError> {
        match event {
            Event::Node if self.opens_a_variation => {}
            Event::Node => self.end_node(),
            Event::Open => {
                self.end_node();
                self.forks.push(self.builder.depth());
                self.opens_a_variation = true;
            }
            Event::Close => {
                self.end_node();
                self.builder.back_to(self.forks.pop().unwrap_or(0));
                self.is_main_line = false;
            }
            Event::Property(property) if property.is_setup() => {
                if !(property.value.is_empty() || self.is_at_the_start()) {
                    self.builder.play(None);
                }
            }
            Event::Property(property) if is_move(&property) => {
                moves_of(&property).for_each(|(color, value)| self.play(color, value, &property));
            }
            Event::Property(property) => return self.keep(&property),
        }
        Ok(())
    }

    fn is_at_the_start(&self) -> bool {
        self.is_main_line && self.builder.depth() == 0
    }

    fn end_node(&mut self) {
        if !self.held.is_empty() {
            self.builder.note(&std::mem::take(&mut self.held).to_string());
        }
        self.has_moved = false;
    }

    fn play(&mut self, color: Color, value: &str, property: &Property<'_>) {
        let Record { moves, first, size, obstacle, .. } = self.record;
        // The main line has left out the passes that ORC closes a game with.
        if self.is_main_line && obstacle.is_none() && self.builder.depth() >= moves.len() {
            return;
        }
        // Some programs leave out the semicolons.
        if self.has_moved {
            self.end_node();
        }
        (self.has_moved, self.opens_a_variation) = (true, false);
        let first = first.unwrap_or(Color::Black);
        // Where White begins on an empty board, the main line has a pass for Black.
        if self.builder.depth() == 0 && color != first && moves.first() == Some(&Move::Pass) {
            self.builder.play(Some(Move::Pass));
        }
        let is_in_turn = color == first.across(self.builder.depth());
        self.builder.play(read_move(value, property, *size).ok().filter(|_| is_in_turn));
    }

    fn keep(
        &mut self,
        &Property { name, written, rest, .. }: &Property<'_>,
    ) -> Result<(), RecordError> {
        if self.names.insert(name) && self.names.len() > MOST_NAMES {
            return Err(
                Cause::Damaged("it has more kinds of property than any program writes").at(rest)
            );
        }
        if self.is_at_the_start() && OF_THE_GAME.contains(&name.as_str()) {
            let mut property = Properties::default();
            property.add_written(&name, written);
            self.builder.note(&property.to_string());
        } else if !REWRITTEN.contains(&name.as_str()) {
            self.held.add_written(&name, written);
        }
        Ok(())
    }
}
