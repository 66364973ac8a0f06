//! The two handlers that serve every row of `api`'s table.

use actix_web::{HttpRequest, HttpResponse};

use super::body::Body;
use super::call::Call;
use super::{outbox, stream};
use crate::api::error::ApiError;
use crate::api::{Answer, Route};

pub async fn plain(route: &'static Route, body: Body) -> Result<HttpResponse, ApiError> {
    let service = body.service.clone();
    match body.ask(route).await? {
        (Answer::Reply(json), room) => outbox::json(&service, json, Some(room)),
        (Answer::Job(plan, subject), room) => {
            Call::spawn(service, plan, subject, Some(room))?.reply().await
        }
    }
}

pub async fn stream(
    route: &'static Route,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse, ApiError> {
    let service = body.service.clone();
    let (Answer::Job(plan, subject), room) = body.ask(route).await? else {
        unreachable!("only a job has progress");
    };
    let call = Call::spawn(service, plan, subject, Some(room))?.admitted().await?;
    Ok(stream::follow(call, request.version()))
}
