//! Which handler and which middleware a request goes to.

use actix_web::dev::{ServiceFactory, ServiceRequest, ServiceResponse};
use actix_web::middleware::{Compat, from_fn};
use actix_web::web::{self, Data};
use actix_web::{
    App, Error, FromRequest, Handler, HttpRequest, HttpResponse, Resource, Responder, Scope,
};

use super::body::Body;
use super::response::not_found;
use super::{Service, answer, middleware, openapi, page, status};
use crate::api::error::ApiError;
use crate::api::{ROUTES, Route};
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
    let api = ROUTES
        .iter()
        .fold(web::scope("/v1"), add_route)
        .service(get("/info", status::info))
        .wrap(from_fn(middleware::enforce_guards));
    App::new()
        .app_data(service)
        .service(api)
        .service(get(HEALTH_PATH, status::health))
        .service(get("/readyz", status::readiness))
        .service(get("/metrics", status::read_metrics))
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

fn add_route(scope: Scope, route: &'static Route) -> Scope {
    let (path, plain) = (route.name(), move |body: Body| answer::plain(route, body));
    let stream = move |request, body: Body| answer::stream(route, request, body);
    let scope = scope.service(post(&format!("/{path}"), plain));
    if route.stream.is_some() {
        scope.service(post(&format!("/{path}/stream"), stream))
    } else {
        scope
    }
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
