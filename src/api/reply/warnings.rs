//! What had to be assumed in reading a record, for people and for programs.

use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use crate::api::reason::Params;
use crate::api::subject::Subject;
use crate::notation::Warning;

/// The fields that every reply has for them.
#[derive(Default, Serialize, ToSchema)]
pub struct Warnings {
    /// The assumptions in reading a record that could change the game, a sentence each.
    #[schema(examples(json!([]), json!(["A RenLib library states no rule, so renju is assumed."])))]
    warnings: Vec<String>,
    /// The same in the same order, for a client that words them itself.
    warning_reasons: Vec<WarningReason>,
}

/// A warning, apart from its wording.
#[derive(Serialize, ToSchema)]
struct WarningReason {
    /// What was assumed. Later releases may add more.
    #[schema(examples("rule_unstated"))]
    reason: &'static str,
    /// The strings and numbers in its sentence.
    params: Params,
}

impl From<&Subject> for Warnings {
    fn from(Subject { warnings, .. }: &Subject) -> Warnings {
        Warnings {
            warnings: warnings.iter().map(ToString::to_string).collect(),
            warning_reasons: warnings.iter().map(WarningReason::from).collect(),
        }
    }
}

impl From<&Warning> for WarningReason {
    fn from(warning: &Warning) -> WarningReason {
        use Warning::*;
        let params = match warning {
            RuleUnknown { name, rule } => json!({"name": name, "rule": rule.name()}),
            RuleUnstated { rule } => json!({"rule": rule.name()}),
            SwapAssumed { ply } => json!({"ply": ply}),
            LinesJoined { count } | LinesCut { count } => json!({"count": count}),
            EncodingGuessed { encoding } | EncodingMismatch { encoding } => {
                json!({"encoding": encoding})
            }
            LinkJoined | LinkShowsVariation | LibraryOpenEnded => Value::Null,
        };
        WarningReason { reason: warning.into(), params: Params::of(params) }
    }
}
