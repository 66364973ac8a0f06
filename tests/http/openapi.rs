//! The OpenAPI document: up to date, complete, and true to the replies.

use std::{env, fs};

use serde_json::{Value, json};

use crate::support::{ANALYZE, Api, INSPECT};

const COMMITTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/openapi/openapi.json");

fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

fn items(array: &Value) -> impl Iterator<Item = &Value> {
    array.as_array().into_iter().flatten()
}

fn document() -> Value {
    Api::new().get("/openapi.json").ok()
}

#[test]
fn the_committed_copy_is_current() {
    let served = Api::new().get("/openapi.json");
    if env::var_os("UPDATE_OPENAPI").is_some() {
        fs::write(COMMITTED, served.text()).unwrap();
    }
    let committed: Value = serde_json::from_str(&fs::read_to_string(COMMITTED).unwrap()).unwrap();
    assert!(
        committed == served.ok(),
        "stale: run `UPDATE_OPENAPI=1 cargo test --test http openapi`"
    );
}

/// Whether a reader is shown a value: the schema's own, or one made up from its parts' examples.
fn has_example(schema: &Value) -> bool {
    let properties = entries(&schema["properties"]).map(|(_, property)| property);
    let mut parts = properties.chain(items(&schema["oneOf"])).chain(schema.get("items")).peekable();
    // A named schema is checked under its own name.
    schema.get("examples").or(schema.get("$ref")).is_some()
        || schema["type"] == "null"
        || (parts.peek().is_some() && parts.all(has_example))
}

#[test]
fn everything_has_a_description_and_an_example() {
    let document = document();
    for (name, schema) in entries(&document["components"]["schemas"]) {
        assert!(schema["description"].is_string() && has_example(schema), "{name}");
        assert!(schema.get("allOf").is_none(), "{name} is composed, which makes poor clients");
        let has_fields =
            schema["properties"].is_object() || schema["additionalProperties"].is_object();
        assert_eq!(schema["type"] == "object", has_fields, "{name}");
        for (field, property) in entries(&schema["properties"]) {
            assert!(property["description"].is_string() && has_example(property), "{name}.{field}");
            assert!(property["items"].get("examples").is_none(), "{name}.{field}");
            // openapi-typescript makes a field with a default required, in requests too.
            assert!(property.get("default").is_none(), "{name}.{field}");
            assert_ne!(property["type"], "object", "{name}.{field} has no named schema");
        }
    }
    for (path, operation) in entries(&document["paths"]) {
        for (_, operation) in entries(operation) {
            let texts = ["operationId", "summary", "description"];
            assert!(texts.iter().all(|text| operation[text].is_string()), "{path}");
            let responses = entries(&operation["responses"]).map(|(_, response)| response);
            for body in responses.chain(operation.get("requestBody")) {
                assert!(
                    body["description"].as_str().is_some_and(|text| !text.is_empty()),
                    "{path}"
                );
                assert!(
                    entries(&body["content"]).all(|(_, form)| form["schema"]["$ref"].is_string())
                );
            }
        }
    }
}

#[test]
fn to_send_every_stated_default_is_to_send_none() {
    let (api, document) = (Api::new(), document());
    let properties = entries(&document["components"]["schemas"]["Search"]["properties"]);
    let defaults = properties
        .filter_map(|(name, it)| Some((name.clone(), it["oneOf"][0].get("default")?.clone())));
    let mut search = Value::from_iter(defaults);
    assert_eq!(search, json!({"lines": 1, "distinct": false, "deterministic": false, "level": 10}));
    (search["depth"], search["threads"]) = (3.into(), 1.into());
    let lines = |api: Api, search| {
        api.post(ANALYZE, json!({"position": {"moves": "h8"}, "search": search})).ok()["lines"]
            .take()
    };
    assert_eq!(lines(api, search), lines(Api::new(), json!({"depth": 3, "threads": 1})));
}

#[test]
fn the_request_examples_are_accepted() {
    let (api, document) = (Api::new(), document());
    let examples =
        |name: &str| items(&document["components"]["schemas"][name]["examples"]).cloned();
    let inspect = |position: Value| (INSPECT, json!({"position": position}));
    let requests: Vec<(&str, Value)> = (examples("AnalyzeRequest").map(|body| (ANALYZE, body)))
        .chain(
            examples("Search").map(|search| (ANALYZE, json!({"position": {}, "search": search}))),
        )
        .chain(examples("InspectRequest").map(|body| (INSPECT, body)))
        .chain(examples("SolveRequest").map(|body| ("/v1/solve", body)))
        .chain(examples("DefencesRequest").map(|body| ("/v1/defences", body)))
        .chain(examples("PuzzlesRequest").map(|body| ("/v1/puzzles", body)))
        .chain(examples("EvaluateRequest").map(|body| ("/v1/evaluate", body)))
        .chain(examples("ReviewRequest").map(|body| ("/v1/review", body)))
        .chain(examples("Position").map(inspect))
        .chain(examples("Points").map(|moves| inspect(json!({"moves": moves}))))
        .collect();
    assert!(requests.len() >= 5);
    for (path, body) in requests {
        assert_eq!(api.post(path, body).ok()["status"], "ongoing");
    }
    for (name, path) in [("Swap2Request", "/v1/swap2"), ("OpeningRequest", "/v1/opening")] {
        assert!(examples(name).all(|body| api.post(path, body).ok()["action"].is_string()));
    }
}

#[test]
fn the_page_needs_no_other_server() {
    let api = Api::new();
    assert_eq!(api.get("/docs").header("location"), "/docs/");
    let page = api.get("/docs/");
    assert_eq!(page.header("content-type"), "text/html");
    let links = ["src=\"", "href=\""].into_iter().flat_map(|key| page.text().split(key).skip(1));
    let files: Vec<&str> = links.filter_map(|rest| rest.split('"').next()).collect();
    assert!(files.contains(&"./swagger-initializer.js"));
    for file in files {
        assert_eq!(
            api.get(&format!("/docs/{}", file.trim_start_matches("./"))).status,
            200,
            "{file}"
        );
    }
    let settings = api.get("/docs/swagger-initializer.js");
    assert!(settings.text().contains(r#""validatorUrl": "none""#), "{}", settings.text());
}
