//! A game's tree in an inspection: as rows, or packed for a library of millions of moves.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Write;

use serde::{Serialize, Serializer};
use utoipa::ToSchema;

use crate::api::error::{ApiError, Fault};
use crate::api::reason::Reason;
use crate::game::{Move, Size};
use crate::notation::{Export, Node, Properties};

/// A row takes fifteen times the bytes of a library's node.
const MOST_ROWS: usize = 100_000;
/// One for each 64 bytes of the largest file that the service takes.
const MOST_NOTES: usize = 250_000;

/// A move of a game's tree, or the position before the first.
#[derive(Serialize, ToSchema)]
#[schema(as = Node)]
pub struct NodeReply {
    /// The index of the node before it. Null only for the root.
    #[schema(required, examples(0))]
    parent: Option<usize>,
    /// A point or `pass`. Null only for the root.
    #[serde(rename = "move")]
    #[schema(required, examples("h8"))]
    played: Option<String>,
    #[serde(flatten)]
    #[schema(value_type = NoteReply, inline)]
    note: Note,
}

/// A tree in a few bytes a node.
#[derive(Serialize, ToSchema)]
pub struct PackedTree {
    /// The nodes, depth first. Each is its move, which the root lacks; a colon and an index into
    /// `notes`, if it has a note; a space; its children; and `)`.
    #[schema(examples(":0 h8 i9:1 )h9 pass ))))"))]
    moves: String,
    /// Each distinct note once.
    #[schema(value_type = Vec<NoteReply>)]
    notes: Vec<Note>,
}

/// A node's properties as SGF, which is far smaller than the reply that they become as it is written.
#[derive(Clone, Serialize)]
#[serde(into = "NoteReply")]
struct Note(String);

/// What a record says of a node.
#[derive(Serialize, ToSchema)]
#[schema(as = Note)]
struct NoteReply {
    /// Its comment, as plain text: the properties `C`, `GC` and `N`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(examples("The only move."))]
    comment: Option<String>,
    /// `hotspot`, `doubtful`, `bad`, `very_bad`, `interesting`, `good` or `very_good`. Later releases
    /// may add more.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(examples("bad"))]
    mark: Option<&'static str>,
    /// All its SGF properties but the move. The root has the header that `export` writes.
    #[serde(skip_serializing_if = "Option::is_none")]
    properties: Option<PropertiesReply>,
}

/// SGF properties by their names, each with its values in plain text.
#[derive(ToSchema)]
#[schema(
    as = Properties,
    value_type = HashMap<String, Vec<String>>,
    examples(json!({"BM": ["1"], "C": ["The only move."]}))
)]
struct PropertiesReply(Properties);

/// One value at a time, since in memory a short one is many times its text.
impl Serialize for PropertiesReply {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        struct Values<I>(I);

        impl<I: Iterator<Item = String> + Clone> Serialize for Values<I> {
            fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
                json.collect_seq(self.0.clone())
            }
        }

        json.collect_map(self.0.iter().map(|(name, values)| (name, Values(values))))
    }
}

impl From<Note> for NoteReply {
    fn from(Note(text): Note) -> NoteReply {
        let properties = Properties::parse(&text);
        NoteReply {
            comment: properties.comment(),
            mark: properties.mark().map(Into::into),
            properties: (!properties.is_empty()).then_some(PropertiesReply(properties)),
        }
    }
}

impl NodeReply {
    pub fn rows(export: Export<'_>) -> Result<Vec<NodeReply>, ApiError> {
        if export.tree.node_count() > MOST_ROWS {
            let detail = format!("the tree has over {MOST_ROWS} moves: ask for packed_tree");
            return Err(ApiError::InvalidRecord(
                Fault::at("/tree", detail).because(Reason::TreeTooLarge { max: MOST_ROWS }),
            ));
        }
        let mut path = Vec::new();
        let row = |(index, node): (usize, Node<'_>)| {
            path.truncate(node.depth);
            let parent = path.last().copied();
            path.push(index);
            let played = node.played.map(|played| played.name(export.game.size()));
            NodeReply { parent, played, note: Note(node.properties.into_owned()) }
        };
        Ok(nodes_with_header(export).enumerate().map(row).collect())
    }
}

impl PackedTree {
    pub fn new(export: Export<'_>) -> Result<PackedTree, ApiError> {
        let (mut moves, mut notes) = (String::new(), Vec::new());
        let (mut indices, mut open) = (HashMap::new(), 0);
        let names = Vec::from_iter(Size::MAX.points().map(|point| point.name(export.game.size())));
        for Node { depth, played, properties, .. } in nodes_with_header(export) {
            (depth..open).for_each(|_| moves.push(')'));
            open = depth + 1;
            match played.map(Move::stone) {
                Some(Some(point)) => moves.push_str(&names[point.index()]),
                Some(None) => moves.push_str(Move::PASS),
                None => {}
            }
            if !properties.is_empty() {
                let index = *indices.entry(properties).or_insert_with_key(|text| {
                    notes.push(Note(text.to_string()));
                    notes.len() - 1
                });
                if index == MOST_NOTES {
                    let detail = format!("the tree has over {MOST_NOTES} different notes");
                    return Err(ApiError::InvalidRecord(
                        Fault::at("/packed_tree", detail)
                            .because(Reason::TreeTooLarge { max: MOST_NOTES }),
                    ));
                }
                let _ = write!(moves, ":{index}");
            }
            moves.push(' ');
        }
        (0..open).for_each(|_| moves.push(')'));
        Ok(PackedTree { moves, notes })
    }
}

fn nodes_with_header(export: Export<'_>) -> impl Iterator<Item = Node<'_>> {
    export.tree.nodes().map(move |node| match node.depth {
        0 => Node { properties: Cow::Owned(export.header().to_string()), ..node },
        _ => node,
    })
}
