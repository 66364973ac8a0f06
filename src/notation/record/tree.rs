//! A game with its variations and their properties, in about the memory that a file of it takes.

use std::borrow::Cow;

use super::forks::Forks;
use super::properties::Properties;
use super::warning::Warning;
use crate::game::{Move, Point, PointSet, Size};

/// The most moves, words or lines in a game: ten for each point of the largest board.
pub const MOST_PARTS: usize = 10 * Size::MAX.get() * Size::MAX.get();
/// No property's text has one.
const END_OF_NOTE: char = '\0';

/// A position, and the lines from it.
#[derive(Clone, Debug)]
pub struct GameTree {
    /// Depth first, from the root.
    nodes: Vec<PackedNode>,
    /// In the order of their nodes. A node may have none, or several.
    notes: Vec<Note>,
    text: String,
    /// The moves of the game. They are the first branch, which may go on as a variation.
    main_plies: usize,
}

/// A move, or the position before the first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node<'a> {
    /// The moves from the root, this one included.
    pub depth: usize,
    /// Only the root has none.
    pub played: Option<Move>,
    /// Whether its parent has a later child.
    pub has_sibling: bool,
    /// As [`Properties`] are displayed.
    pub properties: Cow<'a, str>,
}

/// A point's index, and flags above it.
#[derive(Clone, Copy, Debug)]
struct PackedNode(u16);

impl PackedNode {
    const NO_STONE: u16 = Point::SLOTS as u16;
    const HAS_CHILD: u16 = PackedNode::NO_STONE << 1;
    const HAS_SIBLING: u16 = PackedNode::NO_STONE << 2;

    fn new(stone: Option<Point>) -> PackedNode {
        PackedNode(stone.map_or(PackedNode::NO_STONE, |point| point.index() as u16))
    }

    fn has(self, flag: u16) -> bool {
        self.0 & flag != 0
    }

    fn stone(self) -> Option<Point> {
        let index = usize::from(self.0) % Point::SLOTS;
        (!self.has(PackedNode::NO_STONE)).then(|| Point::from_index(index))
    }
}

/// Where some of a node's properties start in the tree's text. The limit on a record's bytes keeps
/// both numbers in range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Note {
    node: u32,
    start: u32,
}

impl GameTree {
    /// One line, with these properties at its root.
    pub fn of(moves: &[Move], root: &Properties) -> GameTree {
        let mut builder = TreeBuilder::new([]);
        builder.note(&root.to_string());
        moves.iter().for_each(|&next| builder.play(Some(next)));
        builder.finish(moves.len()).0
    }

    /// Its nodes, the root included.
    pub fn node_count(&self) -> usize {
        self.nodes.len()
    }

    /// Depth first, from the root. So the game's moves come next.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        let (mut forks, mut notes) = (Forks::starting_at(0), &self.notes[..]);
        self.nodes.iter().zip(0..).map_while(move |(node, index)| {
            let has_sibling = node.has(PackedNode::HAS_SIBLING);
            let depth = forks.step(node.has(PackedNode::HAS_CHILD), has_sibling)?;
            let own;
            (own, notes) = notes.split_at(notes.iter().take_while(|it| it.node == index).count());
            let played = (depth > 0).then(|| node.stone().map_or(Move::Pass, Move::Stone));
            Some(Node { depth, played, has_sibling, properties: self.properties(own) })
        })
    }

    /// The root, and the game's moves.
    pub fn main_line(&self) -> impl Iterator<Item = Node<'_>> {
        self.nodes().take(self.main_plies + 1)
    }

    /// Whether these moves are its game.
    pub fn is_of(&self, moves: &[Move]) -> bool {
        self.main_line().filter_map(|node| node.played).eq(moves.iter().copied())
    }

    /// The same if these moves are its game. Otherwise they alone, with the properties of the part
    /// that they share with it, but for its result.
    pub fn with_main_line(&self, moves: &[Move]) -> Cow<'_, GameTree> {
        if self.is_of(moves) {
            return Cow::Borrowed(self);
        }
        let (mut builder, mut shared) = (TreeBuilder::new([]), Some(self.main_line()));
        for next in [None].into_iter().chain(moves.iter().copied().map(Some)) {
            if next.is_some() {
                builder.play(next);
            }
            let Some(old) = shared.as_mut().and_then(Iterator::next).filter(|it| it.played == next)
            else {
                shared = None;
                continue;
            };
            let mut properties = Properties::parse(&old.properties);
            properties.remove("RE");
            builder.note(&properties.to_string());
        }
        Cow::Owned(builder.finish(moves.len()).0)
    }

    fn properties(&self, notes: &[Note]) -> Cow<'_, str> {
        let text = |note: &Note| {
            let rest = &self.text[note.start as usize..];
            rest.split_once(END_OF_NOTE).map_or(rest, |(text, _)| text)
        };
        match notes {
            [] => "".into(),
            [note] => text(note).into(),
            _ => Properties::parse(&String::from_iter(notes.iter().map(text))).to_string().into(),
        }
    }
}

/// Grows a tree depth first, as files store it, and cuts off each line that no game could take.
pub(super) struct TreeBuilder {
    tree: GameTree,
    /// The nodes from the root to the last one read, as far as they are in the tree.
    path: Vec<usize>,
    /// The last child of the path's last node.
    last_child: Option<usize>,
    occupied: PointSet,
    /// The moves read past the place where this line was cut.
    cut_moves: usize,
    cut_lines: usize,
}

impl TreeBuilder {
    pub fn new(setup: impl IntoIterator<Item = Point>) -> TreeBuilder {
        let nodes = vec![PackedNode::new(None)];
        TreeBuilder {
            tree: GameTree { nodes, notes: Vec::new(), text: String::new(), main_plies: 0 },
            path: vec![0],
            last_child: None,
            occupied: setup.into_iter().collect(),
            cut_moves: 0,
            cut_lines: 0,
        }
    }

    /// The moves read since the root, on this line.
    pub fn depth(&self) -> usize {
        self.path.len() - 1 + self.cut_moves
    }

    /// Takes in the next move, or `None` for a step that a game cannot hold.
    pub fn play(&mut self, next: Option<Move>) {
        let is_free = |next: &Move| !next.stone().is_some_and(|it| self.occupied.contains(it));
        let goes_on = self.cut_moves == 0 && self.path.len() <= MOST_PARTS;
        let Some(next) = next.filter(|next| goes_on && is_free(next)) else {
            self.cut_lines += usize::from(self.cut_moves == 0);
            self.cut_moves += 1;
            return;
        };
        let nodes = &mut self.tree.nodes;
        match self.last_child.take() {
            Some(sibling) => nodes[sibling].0 |= PackedNode::HAS_SIBLING,
            None => nodes[self.path[self.path.len() - 1]].0 |= PackedNode::HAS_CHILD,
        }
        self.occupied.extend(next.stone());
        self.path.push(nodes.len());
        nodes.push(PackedNode::new(next.stone()));
    }

    /// Goes back along this line until so many moves are left.
    pub fn back_to(&mut self, depth: usize) {
        let kept = (depth + 1).min(self.path.len());
        self.cut_moves = self.cut_moves.min(depth + 1 - kept);
        self.last_child = self.path.get(kept).copied().or(self.last_child);
        for index in self.path.drain(kept..) {
            if let Some(point) = self.tree.nodes[index].stone() {
                self.occupied.remove(point);
            }
        }
    }

    /// Gives the last node on this line more properties, as [`Properties`] are displayed.
    pub fn note(&mut self, properties: &str) {
        if self.cut_moves == 0 && !properties.is_empty() {
            let GameTree { notes, text, .. } = &mut self.tree;
            let node = self.path[self.path.len() - 1];
            notes.push(Note { node: node as u32, start: text.len() as u32 });
            text.push_str(properties);
            text.push(END_OF_NOTE);
        }
    }

    /// The tree of a game of so many moves, and a warning if any of it was left out.
    pub fn finish(self, main_plies: usize) -> (GameTree, Option<Warning>) {
        let TreeBuilder { mut tree, cut_lines, .. } = self;
        tree.notes.sort_unstable();
        // A review holds it for as long as it runs.
        tree.nodes.shrink_to_fit();
        tree.notes.shrink_to_fit();
        tree.text.shrink_to_fit();
        let first_branch = tree.nodes.iter().take_while(|node| node.has(PackedNode::HAS_CHILD));
        tree.main_plies = first_branch.take(main_plies).count();
        (tree, (cut_lines > 0).then_some(Warning::LinesCut { count: cut_lines }))
    }
}
