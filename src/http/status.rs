//! The routes that speak of the server. A handler's doc comment is its description in OpenAPI.

use actix_web::web::{Data, Json};
use actix_web::{HttpRequest, HttpResponse};

use crate::api::error::ApiError;
use crate::api::reply::{Capacity, Health, Info};
use crate::http::Service;
use crate::http::metrics::{self, MetricsText};

/// Describe this server
///
/// Its version, the rules and sizes that it plays, and the limits in force.
#[utoipa::path(
    get, path = "/v1/info", tag = "server", operation_id = "get_info",
    responses((status = 200, description = "The server's version and limits.", body = Info))
)]
pub async fn info(service: Data<Service>) -> Json<Info> {
    let engine = &service.engine;
    let capacity = Capacity {
        threads: engine.threads(),
        table_mb: engine.table_mb(),
        searches: engine.searches.limit,
        private_searches: engine.private_searches.limit,
    };
    Json(Info::new(capacity, &service.caps, service.guards.rate()))
}

/// Check that the server is alive
///
/// Answers at once, however many searches are running.
#[utoipa::path(
    get, path = "/healthz", tag = "server", operation_id = "get_health",
    responses((status = 200, description = "The server is alive.", body = Health))
)]
pub async fn health() -> Json<Health> {
    Json(Health::OK)
}

/// Check that the server wants requests
///
/// A 503 once it has been told to stop. A server that is merely full stays ready.
#[utoipa::path(
    get, path = "/readyz", tag = "server", operation_id = "get_readiness",
    responses((status = 200, description = "The server wants requests.", body = Health))
)]
pub async fn readiness(service: Data<Service>) -> Result<Json<Health>, ApiError> {
    if service.shutdown.has_begun() { Err(ApiError::Stopping) } else { Ok(Json(Health::OK)) }
}

/// Read the metrics
///
/// Requests, latency, deadline overrun, searches, refusals, cancellations, nodes, depth and the
/// table's fill, for Prometheus.
#[utoipa::path(
    get, path = "/metrics", tag = "server", operation_id = "get_metrics",
    responses((status = 200, description = "The metrics.", body = MetricsText, content_type = "text/plain"))
)]
pub async fn read_metrics(
    service: Data<Service>,
    request: HttpRequest,
) -> Result<HttpResponse, ApiError> {
    service.guards.check_key(&request).await?;
    let MetricsText(text) =
        service.metrics.text(&service.engine).map_err(|_| ApiError::Internal)?;
    Ok(HttpResponse::Ok().content_type(metrics::CONTENT_TYPE).body(text))
}
