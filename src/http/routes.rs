//! The router and the handlers. A handler's doc comment is its description in the OpenAPI document.

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceFactory, ServiceRequest, ServiceResponse};
use actix_web::middleware::from_fn;
use actix_web::web::{self, Data, Json};
use actix_web::{App, Error, FromRequest, Handler, HttpRequest, HttpResponse, Resource, Responder};

use super::body::Body;
use super::error::ApiError;
use super::reply::{AnalysisReply, Health, Info, Inspection};
use super::request::{AnalyzeRequest, InspectRequest, Question};
use super::{Service, openapi, trace};
use crate::notation::excerpt;

pub const HEALTH_PATH: &str = "/healthz";

/// Every route, behind the request log.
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
    App::new()
        .app_data(service)
        .service(post("/v1/analyze", analyze))
        .service(post("/v1/inspect", inspect))
        .service(get("/v1/info", info))
        .service(get(HEALTH_PATH, health))
        .service(get("/openapi.json", openapi::document))
        .service(get("/docs", openapi::to_page))
        .service(get("/docs/{file:.*}", openapi::page))
        .default_service(web::to(async |request: HttpRequest| {
            Err::<HttpResponse, _>(not_found(&request))
        }))
        .wrap(from_fn(trace::log_request))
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
async fn analyze(service: Data<Service>, body: Body) -> Result<Json<AnalysisReply>, ApiError> {
    let (arrived, max_time) = (body.arrived, service.max_time);
    let Question { position, limits, search } =
        body.read(move |json: AnalyzeRequest| json.check(max_time)).await?;
    let analysis = service.analyze(&position, &limits, arrived).await;
    let analysis = analysis.map_err(|error| search.refusal(error))?;
    Ok(Json(AnalysisReply::new(&position, &analysis)))
}

/// Describe a position
///
/// Checks a position and lists its stones, its winner, its forbidden points and both sides'
/// threats. There is no search, so it is never refused as `busy`.
#[utoipa::path(
    post, path = "/v1/inspect", tag = "analysis",
    request_body(content = InspectRequest, description = "A position to describe."),
    responses((status = 200, description = "The position's facts.", body = Inspection))
)]
async fn inspect(body: Body) -> Result<Json<Inspection>, ApiError> {
    let position = body.read(InspectRequest::check).await?;
    // Fouls are recursive, and a crowded board has many to judge.
    Ok(Json(web::block(move || Inspection::from(&position)).await?))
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
