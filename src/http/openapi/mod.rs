//! The OpenAPI document, generated from the types and routes, and the page that shows it.

mod plain;
mod refusals;
mod routes;
mod tidy;

use std::sync::{Arc, LazyLock};

use actix_web::http::header::ContentType;
use actix_web::web::{Path, Redirect};
use actix_web::{HttpRequest, HttpResponse};
use serde_json::json;
use utoipa::OpenApi;
use utoipa_swagger_ui::Config;

use super::response::not_found;
use super::status;
use crate::api::error::{ApiError, Problem};
use refusals::Refusals;
use routes::Routes;

#[derive(OpenApi)]
#[openapi(
    info(
        title = "wuzi",
        description = "Gomoku, Renju, Caro and Omok analysis.\n\n\
            A point's name is a column letter, from a at the left, and a row, from 1 at the \
            bottom: `h8` is the centre of 15×15. `{\"x\": 7, \"y\": 7}` counts from 0 at the top \
            left. Requests take either, though a list of points is declared as an array of names.\n\n\
            A body is read as JSON whatever its content type. An unknown field is an error, and \
            `null` stands for an optional field's default. Every error, 404 and 405 included, is \
            a `Problem`. Later releases may add fields to replies.\n\n\
            Replies have an `X-Request-Id`, which the server's log has too. It is the \
            request's own, if that has 1 to 128 letters, digits or `-_.:+/=@`."
    ),
    tags(
        (name = "analysis", description = "Questions about a position or a game."),
        (name = "server", description = "Questions about this server.")
    ),
    paths(
        status::info, status::health, status::readiness, status::read_metrics
    ),
    components(schemas(Problem)),
    modifiers(&Routes, &Refusals)
)]
struct Api;

pub async fn document() -> HttpResponse {
    static JSON: LazyLock<String> = LazyLock::new(|| {
        let mut document = json!(Api::openapi());
        tidy::tidy(&mut document);
        plain::declare_plainly(&mut document);
        format!("{document:#}\n")
    });
    HttpResponse::Ok().content_type(ContentType::json()).body(JSON.as_str())
}

/// The page's links are relative, so it needs the slash.
pub async fn to_page() -> Redirect {
    Redirect::to("/docs/")
}

/// One of Swagger UI's files, all of which are in the binary.
pub async fn page(request: HttpRequest, file: Path<String>) -> Result<HttpResponse, ApiError> {
    // Left on, the validator would send the document's address to swagger.io.
    let config = Config::from("../openapi.json").validator_url("none").use_base_layout();
    let file = utoipa_swagger_ui::serve(&file, Arc::new(config)).map_err(|_| ApiError::Internal)?;
    let file = file.ok_or_else(|| not_found(&request))?;
    Ok(HttpResponse::Ok().content_type(file.content_type).body(file.bytes))
}
