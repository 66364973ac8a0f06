//! Which handler and which middleware a request goes to.

use actix_web::dev::{ServiceFactory, ServiceRequest, ServiceResponse};
use actix_web::middleware::{Compat, from_fn};
use actix_web::web::{self, Data};
use actix_web::{App, Error, FromRequest, Handler, HttpRequest, HttpResponse, Resource, Responder};

use super::response::not_found;
use super::routes::{analysis, server};
use super::{Service, middleware, openapi, page};
use crate::api::error::ApiError;
use crate::notation::excerpt;

pub const HEALTH_PATH: &str = "/healthz";

/// Every route. A request passes the middleware from the last to the first.
pub fn app(
    service: Data<Service>,
) -> App<
    impl ServiceFactory<
        ServiceRequest,
        Config = (),
        Response = ServiceResponse,
        Error = Error,
        InitError = (),
    >,
> {
    let cors = service.guards.origins.middleware();
    let api = web::scope("/v1")
        .service(post("/analyze", analysis::analyze))
        .service(post("/analyze/stream", analysis::stream_analysis))
        .service(post("/inspect", analysis::inspect))
        .service(post("/solve", analysis::solve))
        .service(post("/defences", analysis::defences))
        .service(post("/evaluate", analysis::evaluate))
        .service(post("/review", analysis::review))
        .service(post("/review/stream", analysis::stream_review))
        .service(post("/swap2", analysis::swap2))
        .service(post("/opening", analysis::opening))
        .service(get("/info", server::info))
        .wrap(from_fn(middleware::enforce_guards));
    App::new()
        .app_data(service)
        .service(api)
        .service(get(HEALTH_PATH, server::health))
        .service(get("/readyz", server::readiness))
        .service(get("/metrics", server::read_metrics))
        .service(get("/openapi.json", openapi::document))
        .service(get("/docs", openapi::to_page))
        .service(get("/docs/{file:.*}", openapi::page))
        .service(get("/", page::file))
        .service(get("/page/{file:.*}", page::file))
        .default_service(web::to(async |request: HttpRequest| {
            Err::<HttpResponse, _>(not_found(&request))
        }))
        .wrap(from_fn(middleware::contain_panics))
        .wrap(Compat::new(cors))
        .wrap(from_fn(middleware::explain_cors_refusal))
        .wrap(from_fn(middleware::hold_unread_body))
        .wrap(from_fn(middleware::observe))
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
