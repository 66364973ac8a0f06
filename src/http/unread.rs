//! Closes a connection whose chunked body was not read to its end.
//!
//! Once a handler has dropped such a body, actix reads on and discards it, with no limit on size
//! or time. If the body is still held when the reply leaves, actix closes the connection instead.

use std::cell::RefCell;
use std::rc::Rc;

use actix_web::Error;
use actix_web::body::MessageBody;
use actix_web::dev::{Payload, ServiceRequest, ServiceResponse};
use actix_web::http::header::TRANSFER_ENCODING;
use actix_web::middleware::Next;
use futures_util::{StreamExt, stream};

/// A connection's latest chunked body.
#[derive(Default)]
pub struct Held(RefCell<Option<Rc<RefCell<Payload>>>>);

pub async fn hold(
    mut request: ServiceRequest,
    next: Next<impl MessageBody>,
) -> Result<ServiceResponse<impl MessageBody>, Error> {
    if request.headers().contains_key(TRANSFER_ENCODING) {
        let body = Rc::new(RefCell::new(request.parts_mut().1.take()));
        if let Some(Held(held)) = request.conn_data() {
            held.replace(Some(Rc::clone(&body)));
        }
        let lent = stream::poll_fn(move |context| body.borrow_mut().poll_next_unpin(context));
        request.set_payload(Payload::Stream { payload: Box::pin(lent) });
    }
    next.call(request).await
}
