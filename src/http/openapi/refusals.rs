//! The error replies that the operations share.

use actix_web::ResponseError;
use utoipa::openapi::header::HeaderBuilder;
use utoipa::openapi::schema::{ObjectBuilder, Type};
use utoipa::openapi::{ContentBuilder, Ref, ResponseBuilder};
use utoipa::{Modify, ToSchema};

use crate::http::Service;
use crate::http::error::{ApiError, Fault, PROBLEM_JSON, Problem};

/// Adds the error replies to the operations that take a body, with real problems as examples.
pub struct Refusals;

impl Modify for Refusals {
    fn modify(&self, api: &mut utoipa::openapi::OpenApi) {
        for post in api.paths.paths.values_mut().filter_map(|path| path.post.as_mut()) {
            let searches = post.operation_id.as_deref() != Some("inspect");
            for (error, description) in Refusals::examples() {
                if searches || !matches!(error, ApiError::Busy) {
                    let status = error.status_code().as_str().to_owned();
                    let response = Refusals::response(&error, description).build();
                    post.responses.responses.insert(status, response.into());
                }
            }
        }
    }
}

impl Refusals {
    fn examples() -> [(ApiError, &'static str); 6] {
        let cut_off = "the body is not JSON: EOF while parsing an object at line 1 column 14";
        let occupied = Fault::at("/position/moves/2", "move 3, h8, is on an occupied point");
        [
            (ApiError::MalformedJson(cut_off.to_owned()), "`malformed_json`: not JSON in UTF-8."),
            (
                ApiError::BodyTimeout(Service::BODY_TIMEOUT),
                "`body_timeout`: the body was too slow.",
            ),
            (ApiError::BodyTooLarge, "`body_too_large`: the body is over 1 MiB."),
            (
                ApiError::InvalidPosition(occupied),
                "`invalid_field`: a field is unknown, of the wrong type or in conflict with \
                another. `invalid_position`: the stones or moves make no position. `over_limit`: \
                more was asked for than the server allows.",
            ),
            (ApiError::Internal, "`internal`: a fault in the server."),
            (ApiError::Busy, "`busy`: the server is running as many searches as it can."),
        ]
    }

    fn response(error: &ApiError, description: &str) -> ResponseBuilder {
        let content = ContentBuilder::new()
            .schema(Some(Ref::from_schema_name(Problem::name())))
            .example(serde_json::to_value(error.problem()).ok());
        let response =
            ResponseBuilder::new().description(description).content(PROBLEM_JSON, content.build());
        if !matches!(error, ApiError::Busy) {
            return response;
        }
        let retry_after = HeaderBuilder::new()
            .schema(Some(ObjectBuilder::new().schema_type(Type::Integer).examples([1])))
            .description(Some("The seconds to wait before trying again."));
        response.header("Retry-After", retry_after.build())
    }
}
