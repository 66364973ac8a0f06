//! Turns a handler's panic into a 500, where actix would drop the connection.

use std::panic::AssertUnwindSafe;

use actix_web::Error;
use actix_web::body::MessageBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::middleware::Next;
use futures_util::FutureExt;

use super::ApiError;

pub async fn contain(
    request: ServiceRequest,
    next: Next<impl MessageBody>,
) -> Result<ServiceResponse<impl MessageBody>, Error> {
    // In a block, because some of the work is done by the call itself, before any poll.
    let handling = AssertUnwindSafe(async move { next.call(request).await });
    handling.catch_unwind().await.unwrap_or_else(|_| Err(ApiError::Internal.into()))
}
