//! The router and the handlers. A handler's doc comment is its description in the OpenAPI document.

pub mod analyze;
pub mod questions;
pub mod review;
pub mod server;

use actix_web::body::MessageBody;
use actix_web::dev::{ServiceFactory, ServiceRequest, ServiceResponse};
use actix_web::http::header::ContentType;
use actix_web::middleware::from_fn;
use actix_web::web::{self, Data};
use actix_web::{App, Error, FromRequest, Handler, HttpRequest, HttpResponse, Resource, Responder};

use super::error::ApiError;
use super::guard::{self, cors};
use super::{Service, observe, openapi, page, panics, unread};
use crate::notation::excerpt;

pub const HEALTH_PATH: &str = "/healthz";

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
        .service(post("/analyze", analyze::analyze))
        .service(post("/analyze/stream", analyze::stream_analysis))
        .service(post("/inspect", questions::inspect))
        .service(post("/solve", questions::solve))
        .service(post("/review", review::review))
        .service(post("/review/stream", review::stream_review))
        .service(post("/swap2", questions::swap2))
        .service(get("/info", server::info))
        .wrap(from_fn(guard::enforce));
    App::new()
        .app_data(service)
        .service(api)
        .service(get(HEALTH_PATH, server::health))
        .service(get("/readyz", server::readiness))
        .service(get("/metrics", server::read_metrics))
        .service(get("/openapi.json", openapi::document))
        .service(get("/docs", openapi::to_page))
        .service(get("/docs/{file:.*}", openapi::page))
        .service(get("/", page::index))
        .service(get("/page/{file}", page::file))
        .default_service(web::to(async |request: HttpRequest| {
            Err::<HttpResponse, _>(not_found(&request))
        }))
        .wrap(from_fn(panics::contain))
        .wrap(cors)
        .wrap(from_fn(cors::explain_refusal))
        .wrap(from_fn(unread::hold))
        .wrap(from_fn(observe::observe))
}

fn json_response(json: String) -> HttpResponse {
    HttpResponse::Ok().content_type(ContentType::json()).body(json)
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
