//! Errors as actix's responses.

use actix_web::error::BlockingError;
use actix_web::http::StatusCode;
use actix_web::http::header::{self, HeaderName};
use actix_web::{HttpRequest, HttpResponse, ResponseError};

use crate::api::error::{ApiError, PROBLEM_JSON};
use crate::notation::excerpt;

pub const REQUEST_ID: HeaderName = HeaderName::from_static("x-request-id");
/// RFC 6750's challenges. A request with no key is told of no error.
const NO_KEY: &str = r#"Bearer realm="wuzi""#;
const WRONG_KEY: &str = r#"Bearer realm="wuzi", error="invalid_token""#;

pub fn not_found(request: &HttpRequest) -> ApiError {
    ApiError::NotFound { path: excerpt(request.path()) }
}

impl ResponseError for ApiError {
    fn status_code(&self) -> StatusCode {
        self.status()
    }

    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.status_code());
        let advice = match self {
            Self::MethodNotAllowed { allow, .. } => Some((header::ALLOW, *allow)),
            Self::NoKey => Some((header::WWW_AUTHENTICATE, NO_KEY)),
            Self::WrongKey => Some((header::WWW_AUTHENTICATE, WRONG_KEY)),
            Self::Encoded(_) => Some((header::ACCEPT_ENCODING, "identity")),
            _ => None,
        };
        if let Some(header) = advice {
            response.insert_header(header);
        }
        if let Some(seconds) = self.retry_after() {
            response.insert_header((header::RETRY_AFTER, seconds));
        }
        response.content_type(PROBLEM_JSON).json(self.problem())
    }
}

impl From<BlockingError> for ApiError {
    fn from(_: BlockingError) -> ApiError {
        ApiError::Internal
    }
}
