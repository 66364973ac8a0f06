//! The board page, whose files are in the binary.

use actix_web::http::header;
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse};

use super::Service;
use super::response::not_found;
use crate::api::error::ApiError;

/// The page loads only its own files and calls only this server, and no script can turn text into
/// markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'; trusted-types 'none'";

struct File {
    name: &'static str,
    media_type: &'static str,
    text: &'static str,
}

macro_rules! files {
    ($($media_type:literal => $($name:literal),+;)*) => {
        [$($(File {
            name: $name,
            media_type: concat!($media_type, "; charset=utf-8"),
            text: include_str!(concat!("files/", $name)),
        },)+)*]
    };
}

const INDEX: &str = "index.html";
static FILES: &[File] = &files! {
    "text/html" => "index.html";
    "image/svg+xml" => "icon.svg";
    "text/css" =>
        "styles/board.css", "styles/controls.css", "styles/layout.css", "styles/panels.css";
    "text/javascript" =>
        "api.js", "app.js", "facts.js", "main.js", "query.js", "storage.js",
        "languages/en.js", "languages/ja.js", "languages/ko.js", "languages/openings.js",
        "languages/refusals.js", "languages/vi.js", "languages/words.js", "languages/zh.js",
        "state/history.js", "state/link.js", "state/match.js", "state/points.js", "state/proof.js",
        "state/protocol.js", "state/record.js", "state/reviews.js", "state/sgf.js",
        "state/stored.js", "state/study.js", "state/tree.js",
        "views/address.js", "views/analyse.js", "views/board.js", "views/candidates.js",
        "views/chart.js", "views/clocks.js", "views/dom.js", "views/games.js", "views/header.js",
        "views/hint.js", "views/key.js", "views/maps.js", "views/moves.js", "views/notation.js",
        "views/notice.js", "views/opening.js", "views/opponent.js", "views/picker.js",
        "views/play.js", "views/prover.js", "views/records.js", "views/report.js",
        "views/retry.js", "views/review.js", "views/rules.js", "views/stage.js";
};

/// The index at `/`, and any other file by its name.
pub async fn file(service: Data<Service>, request: HttpRequest) -> Result<HttpResponse, ApiError> {
    let name = request.match_info().get("file");
    let is_asked_for = |file: &&File| name == (file.name != INDEX).then_some(file.name);
    let file = FILES.iter().find(is_asked_for).filter(|_| service.has_page);
    let file = file.ok_or_else(|| not_found(&request))?;
    Ok(HttpResponse::Ok()
        .content_type(file.media_type)
        .insert_header((header::CONTENT_SECURITY_POLICY, POLICY))
        .insert_header((header::X_CONTENT_TYPE_OPTIONS, "nosniff"))
        // After an upgrade, a kept script could meet new ones.
        .insert_header((header::CACHE_CONTROL, "no-cache"))
        .body(file.text))
}
