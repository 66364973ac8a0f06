//! The rows of `api`'s table, as paths of the document.

use utoipa::Modify;
use utoipa::openapi::path::{HttpMethod, OperationBuilder, PathItem};
use utoipa::openapi::request_body::RequestBodyBuilder;
use utoipa::openapi::{Content, OpenApi, Ref, Required, ResponseBuilder};

use crate::api::{BodySchema, Operation, ROUTES, Route, Schemas};

const JSON: &str = "application/json";
const EVENTS: &str = "text/event-stream";

/// Puts them before the server's own.
pub struct Routes;

impl Modify for Routes {
    fn modify(&self, api: &mut OpenApi) {
        let (of_server, mut schemas) = (std::mem::take(&mut api.paths.paths), Schemas::new());
        for route in ROUTES {
            let path = format!("/v1/{}", route.name());
            api.paths.paths.insert(path.clone(), post(route, &route.plain, JSON, &mut schemas));
            if let Some(stream) = &route.stream {
                api.paths.paths.insert(path + "/stream", post(route, stream, EVENTS, &mut schemas));
            }
        }
        api.paths.paths.extend(of_server);
        api.components.get_or_insert_default().schemas.extend(schemas);
    }
}

fn post(route: &Route, operation: &Operation, media_type: &str, schemas: &mut Schemas) -> PathItem {
    // A body is described by the first sentence of its schema's description.
    let mut body = |add: BodySchema| {
        add(schemas);
        let (name, schema) = schemas.last().expect("it has just been added");
        let schema = serde_json::json!(schema);
        let text = schema["description"].as_str().unwrap_or_default();
        let sentence = text.split_inclusive(". ").next().unwrap_or_default().trim().to_owned();
        (sentence, Content::new(Some(Ref::from_schema_name(name))))
    };
    let ((asked, request), (answered, reply)) = (body(route.request), body(operation.reply));
    let request = RequestBodyBuilder::new().description(Some(asked)).content(JSON, request);
    let doc = Vec::from_iter(operation.doc.iter().map(|line| line.trim()));
    let operation = OperationBuilder::new()
        .tag("analysis")
        .summary(Some(doc[0]))
        .description(Some(doc[2..].join(" ")))
        .operation_id(Some(operation.id))
        .request_body(Some(request.required(Some(Required::True)).build()))
        .response("200", ResponseBuilder::new().description(answered).content(media_type, reply));
    PathItem::new(HttpMethod::Post, operation)
}
