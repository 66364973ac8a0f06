//! Who may call, and how often. Every guard is off until the operator turns it on.

pub mod cors;
mod keys;
mod proxies;
mod rate;

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use actix_web::{Error, HttpRequest};

pub use keys::Keys;
pub use proxies::Proxies;
pub use rate::RateLimit;

use super::{ApiError, Service};
use rate::Caller;

#[derive(Default)]
pub struct Guards {
    pub keys: Option<Keys>,
    pub rate_limit: Option<RateLimit>,
    pub proxies: Proxies,
    pub origins: cors::Origins,
}

impl Guards {
    /// The number of the request's key, or `None` if no key is needed.
    pub fn check_key(&self, request: &HttpRequest) -> Result<Option<usize>, ApiError> {
        self.keys.as_ref().map(|keys| keys.check(request.headers())).transpose()
    }

    fn check(&self, request: &ServiceRequest) -> Result<(), ApiError> {
        let key = self.check_key(request.request());
        // Before a wrong key is refused, so that callers without one are limited too.
        if let Some(rate_limit) = &self.rate_limit {
            rate_limit.check(match key {
                Ok(Some(number)) => Caller::Key(number),
                _ => Caller::at(self.proxies.client(request)),
            })?;
        }
        key.map(drop)
    }
}

/// Refuses a request that fails a guard, before its body is read.
pub async fn enforce(
    request: ServiceRequest,
    next: Next<impl MessageBody + 'static>,
) -> Result<ServiceResponse<impl MessageBody>, Error> {
    match Service::of(request.request()).guards.check(&request) {
        Ok(()) => Ok(next.call(request).await?.map_into_left_body()),
        Err(refusal) => Ok(request.error_response(refusal).map_into_right_body()),
    }
}

/// The items of a setting that is a list, separated by commas or spaces.
fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(|c: char| c == ',' || c.is_whitespace()).filter(|item| !item.is_empty())
}
