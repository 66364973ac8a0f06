//! What a record says of a move or of its game, as SGF's properties, whatever its own format.

use std::collections::BTreeMap;
use std::fmt;

use crate::notation::split_unescaped;

/// Those that hold prose, in the order in which a comment shows them. Each has one value.
const PROSE: [&str; 3] = ["C", "GC", "N"];
/// Those that judge a move. SGF lets a node have one.
const JUDGEMENTS: [&str; 4] = ["BM", "DO", "IT", "TE"];
/// Those that a reader needs before the others, and so are written first.
const LEADING: [&str; 5] = ["FF", "GM", "CA", "SZ", "RU"];

/// What an annotator makes of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Mark {
    /// Worth a look.
    Hotspot,
    Doubtful,
    Bad,
    VeryBad,
    Interesting,
    Good,
    VeryGood,
}

/// Each mark's property. The first that a node has is its mark, and any value but 2 counts as 1.
const MARKS: [(Mark, &str, &str); 7] = [
    (Mark::VeryBad, "BM", "2"),
    (Mark::Bad, "BM", "1"),
    (Mark::Doubtful, "DO", ""),
    (Mark::VeryGood, "TE", "2"),
    (Mark::Good, "TE", "1"),
    (Mark::Interesting, "IT", ""),
    (Mark::Hotspot, "HO", "1"),
];

/// One node's properties. They are displayed as SGF, like `C[Best]LB[aa:A][bb:B]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Properties {
    /// Each name's values, escaped and in their brackets.
    values: BTreeMap<String, String>,
}

impl Properties {
    /// Reads back what was displayed, or several such texts run together.
    pub fn parse(mut text: &str) -> Properties {
        let (mut properties, mut name) = (Properties::default(), "");
        while let Some((before, rest)) = text.split_once('[') {
            let Some((value, after)) = split_value(rest) else { break };
            name = if before.is_empty() { name } else { before };
            properties.add_written(name, value);
            text = after;
        }
        properties
    }

    /// Adds a value in plain text. Prose gets it as another paragraph.
    pub fn add(&mut self, name: &str, text: &str) {
        push_escaped(self.open(name, text), text.chars().map(|c| (c, false)));
    }

    /// Adds a value as a file has it.
    pub(super) fn add_written(&mut self, name: &str, value: &str) {
        push_escaped(self.open(name, value), resolve(value));
    }

    /// Replaces a property's values with one.
    pub fn set(&mut self, name: &str, text: &str) {
        self.remove(name);
        self.add(name, text);
    }

    /// Takes a property away.
    pub fn remove(&mut self, name: &str) {
        self.values.remove(name);
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty()
    }

    /// A property's first value, in plain text.
    pub fn get(&self, name: &str) -> Option<String> {
        plain_values(self.values.get(name)?).next()
    }

    /// Each name, and its values in plain text.
    pub fn iter(&self) -> impl Iterator<Item = (&str, impl Iterator<Item = String> + Clone)> {
        self.in_order().map(|(name, values)| (name, plain_values(values)))
    }

    /// All the prose, if there is any.
    pub fn comment(&self) -> Option<String> {
        let texts = Vec::from_iter(PROSE.iter().filter_map(|name| self.get(name)));
        let texts = Vec::from_iter(texts.iter().map(|it| it.trim()).filter(|it| !it.is_empty()));
        (!texts.is_empty()).then(|| texts.join("\n"))
    }

    /// The weightiest of its marks.
    pub fn mark(&self) -> Option<Mark> {
        let has = |name, degree| self.get(name).is_some_and(|it| degree != "2" || it.trim() == "2");
        MARKS.into_iter().find(|&(_, name, degree)| has(name, degree)).map(|(mark, ..)| mark)
    }

    /// In place of any other judgement of the move.
    pub fn set_mark(&mut self, mark: Mark) {
        JUDGEMENTS.iter().for_each(|name| self.remove(name));
        for (_, name, degree) in MARKS.into_iter().filter(|it| it.0 == mark) {
            self.set(name, degree);
        }
    }

    /// A property's values, up to where the next one's text goes.
    fn open(&mut self, name: &str, text: &str) -> &mut String {
        let values = self.values.entry(name.to_owned()).or_default();
        if values.is_empty() || !PROSE.contains(&name) {
            values.push('[');
        } else {
            values.pop();
            values.extend((values != "[" && !text.is_empty()).then_some('\n'));
        }
        values
    }

    fn in_order(&self) -> impl Iterator<Item = (&str, &str)> {
        let leading = LEADING.iter().filter_map(|&name| self.values.get_key_value(name));
        let others = self.values.iter().filter(|(name, _)| !LEADING.contains(&name.as_str()));
        leading.chain(others).map(|(name, values)| (name.as_str(), values.as_str()))
    }
}

impl fmt::Display for Properties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.in_order().try_for_each(|(name, values)| write!(f, "{name}{values}"))
    }
}

/// Writes one property as [`Properties`] would, at less cost: a library has one on every node.
pub(super) fn push_property(text: &mut String, name: &str, value: &str) {
    text.extend([name, "["]);
    push_escaped(text, value.chars().map(|c| (c, false)));
}

/// The value that a text starts with, and what follows its `]`.
pub(super) fn split_value(text: &str) -> Option<(&str, &str)> {
    split_unescaped(text, b']')
}

/// A written value in plain text.
pub(super) fn unescaped(value: &str) -> String {
    resolve(value).map(|(c, _)| c).collect()
}

fn plain_values(mut values: &str) -> impl Iterator<Item = String> + Clone {
    std::iter::from_fn(move || {
        let (value, after) = split_value(values.strip_prefix('[')?)?;
        values = after;
        Some(unescaped(value))
    })
}

/// Each character of a written value, and whether it was escaped. An escaped line end is none.
fn resolve(value: &str) -> impl Iterator<Item = (char, bool)> {
    let mut chars = value.chars().peekable();
    std::iter::from_fn(move || {
        loop {
            let is_escaped = chars.next_if_eq(&'\\').is_some();
            let mut c = chars.next()?;
            if c == '\r' {
                c = chars.next_if_eq(&'\n').unwrap_or('\n');
            }
            if !(is_escaped && c == '\n') {
                return Some((c, is_escaped));
            }
        }
    })
}

/// Writes a value and its `]`. A colon keeps its escape, since a bare one may part the value in two.
/// `[` needs none by the standard, but lenient readers take it for the start of a value.
fn push_escaped(text: &mut String, chars: impl Iterator<Item = (char, bool)>) {
    let mut previous = ' ';
    for (c, was_escaped) in chars.filter(|&(c, _)| c != '\0') {
        match (std::mem::replace(&mut previous, c), c) {
            ('\r', '\n') => {}
            (_, '\r') => text.push('\n'),
            (_, '[' | ']' | '\\') => text.extend(['\\', c]),
            (_, ':') if was_escaped => text.extend(['\\', c]),
            _ => text.push(c),
        }
    }
    text.push(']');
}
