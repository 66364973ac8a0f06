//! The error replies and the key that the operations share.

use std::time::Duration;

use utoipa::openapi::header::HeaderBuilder;
use utoipa::openapi::schema::{ObjectBuilder, Type};
use utoipa::openapi::security::{HttpAuthScheme, HttpBuilder, SecurityRequirement, SecurityScheme};
use utoipa::openapi::{ContentBuilder, OpenApi, Ref, ResponseBuilder};
use utoipa::{Modify, ToSchema};

use crate::api::caps::Caps;
use crate::api::error::{ApiError, Fault, PROBLEM_JSON, Problem};
use crate::api::reason::Reason;

const KEY: &str = "key";

/// Adds each operation's error replies, with real problems as examples.
pub struct Refusals;

impl Modify for Refusals {
    fn modify(&self, api: &mut OpenApi) {
        let key = HttpBuilder::new()
            .scheme(HttpAuthScheme::Bearer)
            .description(Some("An API key, needed only if the operator has set some."));
        let components = api.components.get_or_insert_default();
        components.add_security_scheme(KEY, SecurityScheme::Http(key.build()));

        for (path, item) in &mut api.paths.paths {
            for operation in item.get.iter_mut().chain(&mut item.post) {
                for (error, description) in Refusals::of(path, operation.request_body.is_some()) {
                    if matches!(error, ApiError::NoKey) {
                        let keyed = SecurityRequirement::new(KEY, [""; 0]);
                        operation.security = Some(vec![SecurityRequirement::default(), keyed]);
                    }
                    let status = error.status().as_str().to_owned();
                    let response = Refusals::response(&error, description).build();
                    operation.responses.responses.insert(status, response.into());
                }
            }
        }
    }
}

impl Refusals {
    fn of(path: &str, has_body: bool) -> impl Iterator<Item = (ApiError, &'static str)> {
        let cut_off = "the body is not JSON: EOF while parsing an object at line 1 column 14";
        let occupied = Fault::at("/position/moves/2", "move 3, h8, is on an occupied point")
            .because(Reason::Occupied { ply: 3, point: "h8".to_owned() });
        let is_guarded = path.starts_with("/v1/");
        let refusals = [
            (
                has_body,
                ApiError::MalformedJson(cut_off.to_owned()),
                "`malformed_json`: not JSON in UTF-8.",
            ),
            (
                is_guarded || path == "/metrics",
                ApiError::NoKey,
                "`unauthorized`: the operator has set keys, and the request bears none of them.",
            ),
            (
                is_guarded,
                ApiError::CorsRefused(r#"its origin, "https://example.com", is not listed"#.into()),
                "`cors_refused`: the page is of an origin that the operator has not listed.",
            ),
            (
                has_body,
                ApiError::BodyTimeout(Caps::DEFAULT.body_time),
                "`body_timeout`: the body was too slow.",
            ),
            (
                has_body,
                Caps::DEFAULT.too_large(),
                "`body_too_large`: the body is over 1 MiB, or its file over 16 MiB.",
            ),
            (
                has_body,
                ApiError::Encoded("gzip".to_owned()),
                "`malformed_json`: the body is compressed, or has another `Content-Encoding`.",
            ),
            (
                has_body,
                ApiError::InvalidPosition(occupied),
                "`invalid_field`: a field is unknown, of the wrong type or in conflict with \
                another. `invalid_position`: the stones or moves make no position. \
                `invalid_record`: `record` is not one whole game of Gomoku or Renju. \
                `over_limit`: more was asked for than the server allows.",
            ),
            (
                is_guarded,
                ApiError::RateLimited { per_minute: 600, wait: Duration::ZERO },
                "`rate_limited`: the caller is over the operator's rate limit, or too many wrong \
                keys have come from its address.",
            ),
            (
                path == "/metrics",
                ApiError::TooManyWrongKeys { wait: Duration::ZERO },
                "`rate_limited`: too many wrong keys have come from the caller's address.",
            ),
            (is_guarded, ApiError::Internal, "`internal`: a fault in the server."),
            (has_body, ApiError::NO_PERMIT, "`busy`: the server is full, or is stopping."),
            (path == "/readyz", ApiError::Stopping, "`busy`: the server is stopping."),
        ];
        refusals.into_iter().filter_map(|(applies, error, text)| applies.then_some((error, text)))
    }

    fn response(error: &ApiError, description: &str) -> ResponseBuilder {
        let content = ContentBuilder::new()
            .schema(Some(Ref::from_schema_name(Problem::name())))
            .example(serde_json::to_value(error.problem()).ok());
        let response =
            ResponseBuilder::new().description(description).content(PROBLEM_JSON, content.build());
        if error.retry_after().is_none() {
            return response;
        }
        let retry_after = HeaderBuilder::new()
            .schema(Some(ObjectBuilder::new().schema_type(Type::Integer).examples([1])))
            .description(Some("The seconds to wait before trying again."));
        response.header("Retry-After", retry_after.build())
    }
}
