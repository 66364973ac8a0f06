//! What every reader gives.

use encoding_rs::Encoding;

use super::error::RecordError;
use super::properties::Properties;
use super::rules;
use super::tree::{GameTree, TreeBuilder};
use super::warning::{Doubt, Warning};
use crate::game::{Color, Move, Point, Position, PositionError, Rule, Setup, Size};
use crate::notation::excerpt;

/// The most stones that the usual opening rules confine, offer or swap.
const OPENING_PLIES: usize = 5;

/// What is wanted of a file.
#[derive(Clone, Copy, Debug, Default)]
pub struct Choices {
    /// Serves if the record states none.
    pub size: Size,
    /// Which game, from 1. Without one, a file of several is refused.
    pub game: Option<usize>,
    /// Whether to read the variations and their properties too.
    pub with_tree: bool,
    /// Serves for bytes that state none.
    pub encoding: Option<&'static Encoding>,
}

/// A saved game: its main line, and what else it says.
///
/// Whether it makes a game is for [`position`](Record::position) to say.
#[derive(Clone, Debug)]
pub struct Record {
    /// The size that the record states, or else the one that it was read with.
    pub size: Size,
    /// The rule, if the record states one or its source makes one likely.
    pub rule: Option<Rule>,
    /// Why the rule is in doubt, if it is.
    pub doubt: Option<Doubt>,
    /// The other assumptions that were made.
    pub warnings: Vec<Warning>,
    /// Whether it names an opening rule, such as Swap2 or Soosõrv-8.
    pub has_opening_rule: bool,
    /// The moves of its opening, if it states them or shows a choice of colour after them.
    pub moves_before_swap: Option<usize>,
    /// Black's name, then White's.
    pub players: [Option<String>; 2],
    /// What else a format with no tree says of its game, such as the result and the date.
    pub details: Properties,
    /// Black's setup stones, then White's.
    pub stones: [Vec<Point>; 2],
    /// Who goes on from the setup stones, if there are some and the record says so.
    pub first: Option<Color>,
    /// The moves, colours alternating, up to the end or the `obstacle`.
    pub moves: Vec<Move>,
    /// What follows `moves`, if the game goes on in a way that they cannot hold, as out of turn.
    pub obstacle: Option<RecordError>,
    /// The variations and their properties, if they were asked for and the format has them.
    pub tree: Option<GameTree>,
}

impl Record {
    /// The setup stones alone, under the record's rule or else the default.
    pub fn start(&self) -> Setup {
        let [black, white] = self.stones.clone();
        let empty = Setup::new(self.rule.unwrap_or_default(), self.size);
        Setup { black, white, to_move: self.first, ..empty }
    }

    /// The position after all of `moves`.
    pub fn position(&self) -> Result<Position, PositionError> {
        let to_move = self.first.map(|first| first.across(self.moves.len()));
        Position::continued(&Setup { to_move, ..self.start() }, &self.moves)
    }

    /// How many of the first moves were placed under an opening rule. After setup stones, none.
    pub fn opening_plies(&self) -> usize {
        let has_setup = self.stones.iter().any(|stones| !stones.is_empty());
        self.moves_before_swap.unwrap_or(usual_opening_plies(self.has_opening_rule, has_setup))
    }

    /// Takes the tree that was grown beside its moves.
    pub(super) fn plant(&mut self, builder: TreeBuilder) {
        let (tree, warning) = builder.finish(self.moves.len());
        self.tree = Some(tree);
        self.warnings.extend(warning);
    }

    /// The same, under whatever rule and opening rule this name states.
    pub(super) fn under(self, name: Option<&str>) -> Record {
        let Some(name) = name else { return self };
        let rule = rules::named(name);
        let doubt = || Doubt::Unknown(excerpt(name));
        let has_opening_rule = rules::names_an_opening(name);
        Record { rule, doubt: rule.is_none().then(doubt), has_opening_rule, ..self }
    }

    pub(super) fn empty(size: Size) -> Record {
        Record {
            size,
            rule: None,
            doubt: None,
            warnings: Vec::new(),
            has_opening_rule: false,
            moves_before_swap: None,
            players: [None, None],
            details: Properties::default(),
            stones: [Vec::new(), Vec::new()],
            first: None,
            moves: Vec::new(),
            obstacle: None,
            tree: None,
        }
    }

    /// The number of the move that comes next, counted from 1.
    pub(super) fn next_number(&self) -> usize {
        self.moves.len() + 1
    }
}

/// The opening plies of a record that does not count them.
pub fn usual_opening_plies(names_an_opening: bool, has_setup: bool) -> usize {
    if names_an_opening && !has_setup { OPENING_PLIES } else { 0 }
}

/// Changes the error of a reading, or its obstacle.
pub fn map_errors(
    result: Result<Record, RecordError>,
    change: impl Fn(RecordError) -> RecordError,
) -> Result<Record, RecordError> {
    let record = result.map_err(&change)?;
    Ok(Record { obstacle: record.obstacle.map(change), ..record })
}
