//! serde's errors, reworded for someone who writes JSON and not Rust.

use serde_path_to_error::{Path, Segment};

use crate::api::error::Fault;
use crate::api::reason::Reason;
use crate::notation::excerpt;

/// The fault that an error at this path stands for.
pub fn fault(path: &Path, error: &serde_json::Error) -> Fault {
    let message = error.to_string();
    let place = format!(" at line {} column {}", error.line(), error.column());
    let message = message.strip_suffix(&place).unwrap_or(&message);
    let mut field = Field(path.iter().filter_map(step).collect());
    // The caller's text comes before the last "expected", so it cannot pass for ours.
    let (found, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));

    let (complaint, reason): (String, fn(String) -> Reason) =
        if let Some(found) = found.strip_prefix("invalid type: ") {
            let found = excerpt(found);
            let (expected, found) = (in_json_words(expected), in_json_words(&found));
            (format!("must be {expected}, not {found}"), |field| Reason::WrongType { field })
        } else if found.starts_with("unknown field ") {
            let expected = expected.replace('`', "");
            (format!("is not a field: expected {expected}"), |_| Reason::UnknownField)
        } else if let Some(name) = message.strip_prefix("missing field ") {
            field.0.push(name.replace('`', ""));
            ("is missing".to_owned(), |field| Reason::MissingField { field })
        } else if let Some(name) = message.strip_prefix("duplicate field ") {
            field.0.push(name.replace('`', ""));
            ("is given twice".to_owned(), |field| Reason::RepeatedField { field })
        } else {
            (format!("is refused: {message}"), |field| Reason::BadValue { field })
        };
    let fault = Fault::at(field.pointer(), format!("{} {complaint}", field.name()));
    fault.because(reason(field.0.join(".")))
}

/// The keys and indices that lead from the body to a value.
struct Field(Vec<String>);

impl Field {
    fn pointer(&self) -> String {
        self.0.iter().map(|key| format!("/{}", key.replace('~', "~0").replace('/', "~1"))).collect()
    }

    fn name(&self) -> String {
        if self.0.is_empty() { "the body".to_owned() } else { self.0.join(".") }
    }
}

fn step(segment: &Segment) -> Option<String> {
    match segment {
        Segment::Seq { index } => Some(index.to_string()),
        Segment::Map { key } => Some(excerpt(key)),
        Segment::Enum { .. } | Segment::Unknown => None,
    }
}

fn in_json_words(kind: &str) -> &str {
    match kind {
        "sequence" | "a sequence" => "an array",
        "map" => "an object",
        "a boolean" => "true or false",
        _ => kind.split_once('`').map_or(kind, |(before, literal)| {
            let is_literal = matches!(before, "integer " | "floating point " | "boolean ");
            if is_literal { literal.trim_end_matches('`') } else { kind }
        }),
    }
}
