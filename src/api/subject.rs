//! What a request is about: its position, and what a record says beyond the stones.

use std::borrow::Cow;

use crate::game::Position;
use crate::notation::{Annotations, Export, GameTree, Properties, Warning};

/// A position as it was read, and how the reply is to give it back.
pub struct Subject {
    /// After `ply` and `moves`.
    pub position: Position,
    /// What had to be assumed in reading it.
    pub warnings: Vec<Warning>,
    /// How many of the first moves were placed under an opening rule.
    pub opening_plies: usize,
    /// Black's name, then White's.
    pub players: [Option<String>; 2],
    /// The record's variations and properties, if they were asked for.
    pub tree: Option<GameTree>,
    /// Whether the reply is to have the game as SGF.
    pub exports: bool,
}

impl From<Position> for Subject {
    fn from(position: Position) -> Subject {
        Subject {
            position,
            warnings: Vec::new(),
            opening_plies: 0,
            players: [None, None],
            tree: None,
            exports: false,
        }
    }
}

impl Subject {
    /// The record's tree, or else the moves played.
    pub fn tree(&self) -> Cow<'_, GameTree> {
        let line = || Cow::Owned(GameTree::of(self.position.plies(), &Properties::default()));
        self.tree.as_ref().map_or_else(line, Cow::Borrowed)
    }

    /// What it takes to write the game with this tree.
    pub fn export<'a>(&'a self, tree: &'a GameTree) -> Export<'a> {
        let Subject { position: game, players, opening_plies, .. } = self;
        Export { game, players, opening_plies: *opening_plies, tree }
    }

    /// The game as SGF, if that is wanted, with what `annotate` says of its moves.
    pub fn sgf(&self, annotate: impl FnOnce(&mut Annotations)) -> Option<String> {
        self.exports.then(|| {
            let mut annotations = Annotations::new();
            annotate(&mut annotations);
            self.export(&self.tree()).write(&annotations)
        })
    }
}
