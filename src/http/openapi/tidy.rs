//! Mends what utoipa's derives leave awkward for readers and for client generators.

use serde_json::{Map, Value};

type Schema = Map<String, Value>;

/// Tidies every schema in a document, the innermost first.
pub fn tidy(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Object(schema) => {
            schema.values_mut().for_each(tidy);
            merge_flattened(schema);
            // A nullable field's description is put on its first choice, where pages do not look.
            if !schema.contains_key("description") {
                lift(schema, "oneOf", "/0", "description");
            }
            // An array's examples are put on its items, which they are no examples of.
            lift(schema, "items", "", "examples");
            // So are a map's on its values, and on its keys, of which only strings can be said.
            lift(schema, "additionalProperties", "", "examples");
            lift(schema, "propertyNames", "", "examples");
            schema.shift_remove("propertyNames");
            unwrap_description(schema);
        }
        _ => {}
    }
}

/// `#[serde(flatten)]` comes out as an `allOf` of objects, though the reply is one plain object.
fn merge_flattened(schema: &mut Schema) {
    let Some(Value::Array(parts)) = schema.shift_remove("allOf") else { return };
    let required = parts.iter().filter_map(|part| part["required"].as_array()).flatten();
    let properties = parts.iter().filter_map(|part| part["properties"].as_object().cloned());
    schema.insert("type".into(), "object".into());
    schema.insert("required".into(), required.cloned().collect());
    schema.insert("properties".into(), properties.flatten().collect());
}

/// Moves a keyword up from the schema at `pointer` under `child`.
fn lift(schema: &mut Schema, child: &str, pointer: &str, keyword: &str) {
    let inner = schema.get_mut(child).and_then(|child| child.pointer_mut(pointer)?.as_object_mut());
    if let Some(value) = inner.and_then(|inner| inner.shift_remove(keyword)) {
        schema.insert(keyword.into(), value);
    }
}

/// A doc comment's line ends would show as breaks.
fn unwrap_description(schema: &mut Schema) {
    if let Some(Value::String(text)) = schema.get_mut("description") {
        let paragraphs: Vec<String> = text.split("\n\n").map(|p| p.replace('\n', " ")).collect();
        *text = paragraphs.join("\n\n");
    }
}
