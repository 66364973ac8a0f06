//! Which other sites' pages may call from a browser.

use actix_cors::Cors;
use actix_web::http::header::{self, HeaderMap};
use actix_web::http::{Method, Uri};
use actix_web::middleware::Condition;

use crate::api::error::ApiError;
use crate::http::response::REQUEST_ID;
use crate::notation::excerpt;

const ANY: &str = "*";
const FETCH_SITE: &str = "sec-fetch-site";
const PREFLIGHT_KEPT_SECONDS: usize = 3600;

/// `*`, or origins as a browser writes them.
#[derive(Clone, Default)]
pub struct Origins(Vec<String>);

impl Origins {
    pub fn parse<'a>(items: impl Iterator<Item = &'a str>) -> Result<Origins, String> {
        let checked = |item| {
            origin(item).ok_or_else(|| format!("{item:?} is not * or like https://example.com"))
        };
        items.map(checked).collect::<Result<_, _>>().map(Origins)
    }

    /// Refuses a page of an origin that is not listed. CORS alone only keeps it from reading the
    /// reply: a browser sends a `text/plain` or form POST without asking first.
    pub fn check(&self, headers: &HeaderMap) -> Result<(), ApiError> {
        let Some(page) = headers.get(header::ORIGIN) else { return Ok(()) };
        let page = String::from_utf8_lossy(page.as_bytes());
        let is_listed = self.0.iter().any(|origin| origin == ANY || *origin == page);
        if is_listed || is_own(&page, headers) {
            return Ok(());
        }
        let page = excerpt(&page);
        Err(ApiError::CorsRefused(format!("its origin, {page:?}, is not listed")))
    }

    pub fn middleware(&self) -> Condition<Cors> {
        let cors = Cors::default()
            .allowed_methods([Method::GET, Method::HEAD, Method::POST])
            .allow_any_header()
            .expose_headers([REQUEST_ID, header::RETRY_AFTER])
            .max_age(PREFLIGHT_KEPT_SECONDS);
        let cors = if self.0.iter().any(|origin| origin == ANY) {
            cors.allow_any_origin().send_wildcard()
        } else {
            self.0.iter().fold(cors, |cors, origin| cors.allowed_origin(origin))
        };
        Condition::new(!self.0.is_empty(), cors)
    }
}

/// Whether a page came from where its request goes. The browser's word holds behind any proxy, but
/// is given only to HTTPS and localhost. `Host` has no scheme, so there the page's is taken.
fn is_own(page: &str, headers: &HeaderMap) -> bool {
    if let Some(site) = headers.get(FETCH_SITE) {
        return site == "same-origin";
    }
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    let parts = page.split_once("://").zip(host);
    let own = parts.and_then(|((scheme, _), host)| origin(&format!("{scheme}://{host}")));
    own.is_some_and(|own| own == page)
}

/// An origin copied from an address bar can have capitals, a default port or a slash, which would
/// keep it from ever matching.
fn origin(text: &str) -> Option<String> {
    if text == ANY {
        return Some(ANY.to_owned());
    }
    let uri: Uri = text.to_ascii_lowercase().parse().ok()?;
    let (scheme, authority) = (uri.scheme_str()?, uri.authority()?.as_str());
    let default_port = if scheme == "https" { ":443" } else { ":80" };
    let authority = authority.strip_suffix(default_port).unwrap_or(authority);
    let is_bare = uri.path() == "/" && uri.query().is_none() && !authority.contains(['*', '@']);
    is_bare.then(|| format!("{scheme}://{authority}"))
}
