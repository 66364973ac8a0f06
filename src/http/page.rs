//! Serves the board page.

use actix_web::http::header;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};

use super::Service;
use super::response::not_found;
use crate::api::error::ApiError;
use crate::page::{self, INDEX};

/// The page loads only its own files and calls only this server, and no script can turn text into
/// markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

/// The index at `/`, where alone its links hold, and any other file by its name.
pub async fn file(service: Data<Service>, request: HttpRequest) -> Result<HttpResponse, ApiError> {
    let name = request.match_info().get("file");
    let file =
        page::file(name.unwrap_or(INDEX)).filter(|_| service.has_page && name != Some(INDEX));
    let (media_type, bytes) = file.ok_or_else(|| not_found(&request))?;
    Ok(HttpResponse::Ok()
        .content_type(media_type)
        .insert_header((header::CONTENT_SECURITY_POLICY, POLICY))
        .insert_header((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        // After an upgrade, a kept script could meet new ones.
        .insert_header((header::CACHE_CONTROL, "no-cache"))
        .body(bytes))
}
