//! The rows of `api`'s table, as paths of the document.

use utoipa::Modify;
use utoipa::openapi::path::{HttpMethod, OperationBuilder, PathItem};
use utoipa::openapi::request_body::RequestBodyBuilder;
use utoipa::openapi::{Content, OpenApi, Ref, Required, ResponseBuilder};

use crate::api::{Operation, ROUTES, Route, Schemas};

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
    let Operation { id, summary, description, reply } = operation;
    let content = |name: String| Content::new(Some(Ref::from_schema_name(name)));
    let request = RequestBodyBuilder::new()
        .description(Some(route.request.description))
        .content(JSON, content((route.request.schema)(schemas)))
        .required(Some(Required::True));
    let response = ResponseBuilder::new()
        .description(reply.description)
        .content(media_type, content((reply.schema)(schemas)));
    let operation = OperationBuilder::new()
        .tag("analysis")
        .summary(Some(*summary))
        .description(Some(*description))
        .operation_id(Some(*id))
        .request_body(Some(request.build()))
        .response("200", response);
    PathItem::new(HttpMethod::Post, operation)
}
