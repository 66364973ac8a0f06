//! The router and the handlers. A handler's doc comment is its description in the OpenAPI document.

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceFactory, ServiceRequest, ServiceResponse};
use actix_web::http::header::ContentType;
use actix_web::middleware::from_fn;
use actix_web::web::{self, Data, Json};
use actix_web::{App, Error, FromRequest, Handler, HttpRequest, HttpResponse, Resource, Responder};

use super::body::Body;
use super::error::ApiError;
use super::guard::{self, cors};
use super::metrics::MetricsText;
use super::reply::{AnalysisReply, Health, Info, Inspection};
use super::request::{AnalyzeRequest, InspectRequest, Question};
use super::{Service, metrics, observe, openapi, panics, unread};
use crate::Analysis;
use crate::notation::excerpt;

pub const HEALTH_PATH: &str = "/healthz";
/// With more lines, playing their mates out and writing them could make other replies late.
const FEW_LINES: usize = 8;

/// Every route. A request passes the middleware from the last to the first.
pub fn app(
    service: Data<Service>,
) -> App<
    impl ServiceFactory<
        ServiceRequest,
        Config = (),
        Response = ServiceResponse<impl MessageBody>,
        Error = Error,
        InitError = (),
    >,
> {
    let cors = service.guards.origins.middleware();
    let api = web::scope("/v1")
        .service(post("/analyze", analyze))
        .service(post("/inspect", inspect))
        .service(get("/info", info))
        .wrap(from_fn(guard::enforce));
    App::new()
        .app_data(service)
        .service(api)
        .service(get(HEALTH_PATH, health))
        .service(get("/readyz", readiness))
        .service(get("/metrics", read_metrics))
        .service(get("/openapi.json", openapi::document))
        .service(get("/docs", openapi::to_page))
        .service(get("/docs/{file:.*}", openapi::page))
        .default_service(web::to(async |request: HttpRequest| {
            Err::<HttpResponse, _>(not_found(&request))
        }))
        .wrap(from_fn(panics::contain))
        .wrap(cors)
        .wrap(from_fn(cors::explain_refusal))
        .wrap(from_fn(unread::hold))
        .wrap(from_fn(observe::observe))
}

/// Find the best moves
///
/// Searches a position and answers with the best move, its score and the play that is expected.
/// An ongoing game always gets a legal move, and a finished one a reply with no move. Which move
/// is chosen, and its score, may change whenever the engine improves.
#[utoipa::path(
    post, path = "/v1/analyze", tag = "analysis",
    request_body(content = AnalyzeRequest, description = "A position, and how to search it."),
    responses((status = 200, description = "The best moves.", body = AnalysisReply))
)]
async fn analyze(service: Data<Service>, body: Body) -> Result<HttpResponse, ApiError> {
    let (arrived, caps) = (body.arrived, service.caps);
    let Question { position, limits, search } =
        body.read(&service, move |json: AnalyzeRequest| json.check(&caps)).await?;
    let deadline = arrived + limits.time.unwrap_or(caps.time);
    let job = service.engine.plan(&position, &limits, arrived);
    let Some(job) = job.map_err(|error| search.refusal(error))? else {
        let finished = Analysis::of_finished_game(arrived);
        return Ok(HttpResponse::Ok().json(AnalysisReply::new(&position, &finished)));
    };
    let findings = service.run(job, (&limits).into(), deadline).await?;
    let write =
        move || serde_json::to_vec(&AnalysisReply::new(&position, &findings.analysis(&position)));
    let reply = if limits.lines <= FEW_LINES { write() } else { web::block(write).await? };
    Ok(HttpResponse::Ok()
        .content_type(ContentType::json())
        .body(reply.map_err(|_| ApiError::Internal)?))
}

/// Describe a position
///
/// Checks a position and lists its stones, its winner, its forbidden points and both sides'
/// threats. There is no search.
#[utoipa::path(
    post, path = "/v1/inspect", tag = "analysis",
    request_body(content = InspectRequest, description = "A position to describe."),
    responses((status = 200, description = "The position's facts.", body = Inspection))
)]
async fn inspect(service: Data<Service>, body: Body) -> Result<Json<Inspection>, ApiError> {
    let position = body.read(&service, InspectRequest::check).await?;
    // Fouls are recursive, and a crowded board has many to judge.
    Ok(Json(service.offload.run(move || Ok(Inspection::from(&position))).await?))
}

/// Describe this server
///
/// Its version, the rules and sizes that it plays, and the limits in force.
#[utoipa::path(
    get, path = "/v1/info", tag = "server", operation_id = "get_info",
    responses((status = 200, description = "The server's version and limits.", body = Info))
)]
async fn info(service: Data<Service>) -> Json<Info> {
    Json(service.get_ref().into())
}

/// Check that the server is alive
///
/// Answers at once, however many searches are running.
#[utoipa::path(
    get, path = "/healthz", tag = "server", operation_id = "get_health",
    responses((status = 200, description = "The server is alive.", body = Health))
)]
async fn health() -> Json<Health> {
    Json(Health::OK)
}

/// Check that the server wants requests
///
/// A 503 once it has been told to stop. A server that is merely full stays ready.
#[utoipa::path(
    get, path = "/readyz", tag = "server", operation_id = "get_readiness",
    responses((status = 200, description = "The server wants requests.", body = Health))
)]
async fn readiness(service: Data<Service>) -> Result<Json<Health>, ApiError> {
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
async fn read_metrics(
    service: Data<Service>,
    request: HttpRequest,
) -> Result<HttpResponse, ApiError> {
    service.guards.check_key(&request)?;
    let MetricsText(text) =
        service.metrics.text(&service.engine).map_err(|_| ApiError::Internal)?;
    Ok(HttpResponse::Ok().content_type(metrics::CONTENT_TYPE).body(text))
}

pub fn not_found(request: &HttpRequest) -> ApiError {
    ApiError::NotFound { path: excerpt(request.path()) }
}

fn get<A: FromRequest + 'static>(
    path: &str,
    handler: impl Handler<A, Output: Responder + 'static>,
) -> Resource {
    resource(path, "GET, HEAD").route(web::get().to(handler.clone())).route(web::head().to(handler))
}

fn post<A: FromRequest + 'static>(
    path: &str,
    handler: impl Handler<A, Output: Responder + 'static>,
) -> Resource {
    resource(path, "POST").route(web::post().to(handler))
}

/// A path that answers other methods with a problem, where actix would send an empty body.
fn resource(path: &str, allow: &'static str) -> Resource {
    web::resource(path).default_service(web::to(move |request: HttpRequest| async move {
        let method = excerpt(request.method().as_str());
        Err::<HttpResponse, _>(ApiError::MethodNotAllowed { method, allow })
    }))
}
