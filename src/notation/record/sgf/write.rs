//! A game and its variations as SGF.

use std::collections::BTreeMap;

use super::super::game::usual_opening_plies;
use super::super::properties::{Mark, Properties};
use super::super::rules;
use super::super::tree::GameTree;
use super::header::OPENING_PLIES;
use super::moves::letters;
use crate::game::{Color, Move, Position, Rule, Status};

/// What a review has to say of a move.
pub struct Annotation {
    pub mark: Mark,
    pub remark: String,
    /// A line to play in its place.
    pub better: Vec<Move>,
}

/// By the number of the move, from 1.
pub type Annotations = BTreeMap<usize, Annotation>;

/// A game, and what is known of it beyond its stones.
#[derive(Clone, Copy)]
pub struct Export<'a> {
    /// Its rule, its setup and its moves.
    pub game: &'a Position,
    /// Black's name, then White's.
    pub players: &'a [Option<String>; 2],
    /// How many of the first moves were placed under an opening rule.
    pub opening_plies: usize,
    /// The variations and their properties.
    pub tree: &'a GameTree,
}

/// A node on the way to the one that is being written.
struct Open<'a> {
    /// Whether it is one of several branches, and so in parentheses.
    is_branch: bool,
    /// The line that comes after all that follows it.
    better: &'a [Move],
}

impl Export<'_> {
    /// The root's properties: the tree's own, and those that make it read back as the same game.
    pub fn header(&self) -> Properties {
        let (game, size) = (self.game, self.game.size().to_string());
        let root = self.tree.nodes().next().map(|root| root.properties);
        let mut root = Properties::parse(&root.unwrap_or_default());
        let rule = self.rule_name(root.get("RU"));
        for (name, value) in
            [("FF", "4"), ("GM", "4"), ("CA", "UTF-8"), ("SZ", &size), ("RU", &rule)]
        {
            root.set(name, value);
        }
        let setup = game.stones().count() - game.moves().len();
        let mut stones = Vec::from_iter(game.stones().take(setup));
        stones.sort_by_key(|&(point, _)| point);
        for (point, color) in stones {
            root.add(["AB", "AW"][color], &letters(point));
        }
        if setup > 0 {
            root.set("PL", letter(self.first()));
        }
        if self.opening_plies != usual_opening_plies(rules::names_an_opening(&rule), setup > 0) {
            root.set(OPENING_PLIES, &self.opening_plies.to_string());
        }
        let result = match game.status() {
            Status::Won(winner) => Some(["B+", "W+"][winner]),
            Status::Drawn => Some("0"),
            Status::Ongoing => None,
        };
        let [black, white] = self.players.each_ref().map(Option::as_deref);
        let result = result.filter(|_| self.tree.is_of(game.plies()));
        for (name, known) in [("PB", black), ("PW", white), ("RE", result)] {
            if let Some(value) = known.filter(|_| root.get(name).is_none_or(|it| it.is_empty())) {
                root.set(name, value);
            }
        }
        root
    }

    /// The whole file. If the tree is of other moves than the game's, their variations are left out.
    pub fn write(&self, annotations: &Annotations) -> String {
        let (tree, plies) = (self.tree.with_main_line(self.game.plies()), self.game.plies().len());
        let mut text = format!("(;{}", Export { tree: &tree, ..*self }.header());
        let mut path = Vec::new();
        for (index, node) in tree.nodes().enumerate().skip(1) {
            let follows_a_sibling = path.len() >= node.depth;
            self.close(&mut text, &mut path, node.depth - 1);
            // An empty first branch says that the game ends here, and the rest is a variation.
            let follows_the_end = index == plies + 1 && node.depth == index;
            text.push_str(if follows_the_end { "\n(;)" } else { "" });

            let annotation = annotations.get(&index).filter(|_| index <= plies);
            let better = annotation.map_or(&[][..], |it| &it.better);
            let is_branch =
                follows_a_sibling || follows_the_end || node.has_sibling || !better.is_empty();
            text.push_str(if is_branch { "\n(" } else { "" });
            path.push(Open { is_branch, better });
            self.write_moves(&mut text, node.depth, node.played.as_slice());
            match annotation {
                Some(annotation) => text.push_str(&annotation.added_to(&node.properties)),
                None => text.push_str(&node.properties),
            }
        }
        self.close(&mut text, &mut path, 0);
        text + ")\n"
    }

    /// Goes back along the path until so many moves are left.
    fn close(&self, text: &mut String, path: &mut Vec<Open<'_>>, depth: usize) {
        while path.len() > depth
            && let Some(Open { is_branch, better }) = path.pop()
        {
            text.extend(is_branch.then_some(')'));
            if !better.is_empty() {
                text.push_str("\n(");
                self.write_moves(text, path.len() + 1, better);
                text.push(')');
            }
        }
    }

    /// The first of them has this number.
    fn write_moves(&self, text: &mut String, number: usize, moves: &[Move]) {
        for (index, played) in moves.iter().enumerate() {
            let place = played.stone().map(letters).unwrap_or_default();
            text.extend([";", letter(self.first().across(number - 1 + index)), "[", &place, "]"]);
        }
    }

    fn first(&self) -> Color {
        self.game.to_move().across(self.game.plies().len())
    }

    /// The record's own words, as far as they agree with the rule in force.
    fn rule_name(&self, stated: Option<String>) -> String {
        let rule = self.game.rule();
        let own = capitalized(rule);
        let kept =
            stated.filter(|name| !name.trim().is_empty()).map(|name| match rules::named(&name) {
                Some(_) => name,
                None => format!("{own} ({name})"),
            });
        let opening = if self.opening_plies > 0 { ", swap opening" } else { "" };
        kept.filter(|name| rules::named(name) == Some(rule) && !rules::names_another_game(name))
            .unwrap_or(own + opening)
    }
}

impl Annotation {
    fn added_to(&self, properties: &str) -> String {
        let mut properties = Properties::parse(properties);
        properties.set_mark(self.mark);
        properties.add("C", &self.remark);
        properties.to_string()
    }
}

fn capitalized(rule: Rule) -> String {
    rule.name()[..1].to_uppercase() + &rule.name()[1..].replace('_', " ")
}

fn letter(color: Color) -> &'static str {
    ["B", "W"][color]
}
