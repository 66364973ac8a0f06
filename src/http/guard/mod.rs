//! Who may call, and how often. Unless the operator says more, only other sites' pages may not.

mod cors;
mod guesses;
mod keys;
mod proxies;
mod rate;

use std::time::Instant;

use actix_web::HttpRequest;
use actix_web::rt::time::sleep;
use parking_lot::{Mutex, MutexGuard};

pub use cors::Origins;
pub use keys::Keys;
pub use proxies::Proxies;
pub use rate::Buckets;

use crate::api::caps::Rate;
use crate::api::error::ApiError;
use guesses::Guesses;
use rate::{Caller, Charge};

#[derive(Default)]
pub struct Guards {
    pub keys: Option<Keys>,
    pub guesses: Mutex<Guesses>,
    pub rate_limit: Option<Mutex<Buckets>>,
    pub proxies: Proxies,
    pub origins: Origins,
}

impl Guards {
    /// The number of the request's key, or `None` if no key is needed.
    pub async fn check_key(&self, request: &HttpRequest) -> Result<Option<usize>, ApiError> {
        let Some(keys) = &self.keys else { return Ok(None) };
        let key = keys::bearer(request.headers()).ok_or(ApiError::NoKey)?;
        let (number, address) = (keys.find(&key), Caller::at(self.proxies.client(request)));
        let admit = || self.guesses.lock().admit(address, key, number.is_some(), Instant::now());
        // One wait, so that a right key is refused only while the guessing goes on.
        if let Err(wait) = admit() {
            sleep(wait).await;
            admit().map_err(|wait| ApiError::TooManyWrongKeys { wait })?;
        }
        number.map(Some).ok_or(ApiError::WrongKey)
    }

    /// Lets a request in, with what it cost if there is a rate limit.
    pub async fn admit(&self, request: &HttpRequest) -> Result<Option<Charge>, ApiError> {
        // First, so that a page cannot use up its visitor's rate.
        self.origins.check(request.headers())?;
        let key = self.check_key(request).await;
        // Before a wrong key is refused, so that callers without one are limited too.
        let charge = self.charge(match key {
            Ok(Some(number)) => Caller::Key(number),
            Err(ApiError::TooManyWrongKeys { .. }) => return key.and(Ok(None)),
            _ => Caller::at(self.proxies.client(request)),
        })?;
        key.and(Ok(charge))
    }

    pub fn refund(&self, charge: Charge) {
        if let Some(mut buckets) = self.buckets() {
            buckets.refund(charge, Instant::now());
        }
    }

    pub fn rate(&self) -> Option<Rate> {
        self.buckets().map(|buckets| buckets.rate)
    }

    fn charge(&self, caller: Caller) -> Result<Option<Charge>, ApiError> {
        let Some(mut buckets) = self.buckets() else { return Ok(None) };
        let per_minute = buckets.rate.per_minute.get();
        let charge = buckets.charge(caller, Instant::now());
        charge.map(Some).map_err(|wait| ApiError::RateLimited { per_minute, wait })
    }

    fn buckets(&self) -> Option<MutexGuard<'_, Buckets>> {
        self.rate_limit.as_ref().map(Mutex::lock)
    }
}
