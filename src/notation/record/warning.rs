//! What had to be assumed in reading a record.

use crate::game::Rule;

/// An assumption that could change the game or its texts. Its message is a sentence for people.
#[derive(
    Clone, Debug, PartialEq, Eq, thiserror::Error, strum::IntoStaticStr, strum::VariantNames,
)]
#[strum(serialize_all = "snake_case")]
#[allow(missing_docs, reason = "the messages say it")]
pub enum Warning {
    #[error("The record's rule, {name:?}, is not one that is known, so {rule} is assumed.")]
    RuleUnknown { name: String, rule: Rule },
    #[error("A RenLib library states no rule, so {rule} is assumed.")]
    RuleUnstated { rule: Rule },
    #[error("The -- after move {ply} is read as a swap, and not as a pass.")]
    SwapAssumed { ply: usize },
    #[error("The link is read as one that was wrapped over several lines.")]
    LinkJoined,
    #[error("The link shows a variation, but its main line is read.")]
    LinkShowsVariation,
    #[error(
        "The {count} lines of moves are read as one game. If they are several, end each with a result or *."
    )]
    LinesJoined { count: usize },
    #[error(
        "Lines of the tree are cut short where a move is out of turn or on no empty point, or \
        where stones are set up: {count} in all."
    )]
    LinesCut { count: usize },
    #[error("The text is not UTF-8, and is guessed to be {encoding}. If it is not, give encoding.")]
    EncodingGuessed { encoding: &'static str },
    #[error("The text is read as {encoding}, as is stated, but some of its bytes are not that.")]
    EncodingMismatch { encoding: &'static str },
    #[error("The library ends within a variation: it is a saved branch, or it is cut off.")]
    LibraryOpenEnded,
}

/// Why a record's rule is in doubt.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// It has this name or number for it, which is not known.
    Unknown(String),
    /// Its format has no place for one.
    Unstated,
}

impl Doubt {
    /// The warning that this rule is assumed.
    pub fn assuming(self, rule: Rule) -> Warning {
        match self {
            Doubt::Unknown(name) => Warning::RuleUnknown { name, rule },
            Doubt::Unstated => Warning::RuleUnstated { rule },
        }
    }
}
