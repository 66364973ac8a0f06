//! Every way in which a request fails, and the problem document (RFC 9457) that says so.

use std::time::Duration;

use http::StatusCode;
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::reason::{Params, Reason};
use super::reply;
use crate::AnalysisError;
use crate::notation::RecordError;

pub const PROBLEM_JSON: &str = "application/problem+json";
const RETRY_WHEN_BUSY: Duration = Duration::from_secs(1);

/// A refusal. Its message is the problem's `detail`.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it")]
pub enum ApiError {
    #[error("{0}")]
    MalformedJson(String),
    #[error("{}", .0.detail)]
    InvalidField(Fault),
    #[error("{}", .0.detail)]
    InvalidPosition(Fault),
    #[error("{}", .0.detail)]
    InvalidRecord(Fault),
    #[error("{}", .0.detail)]
    OverLimit(Fault),
    #[error("this server needs an API key: send the header Authorization: Bearer <key>")]
    NoKey,
    #[error("the API key is not one of this server's")]
    WrongKey,
    #[error("too many wrong API keys have come from this address, so this one was not checked")]
    TooManyWrongKeys { wait: Duration },
    #[error("this server does not let that page call it: {0}")]
    CorsRefused(String),
    #[error("this caller is over the limit of {per_minute} requests a minute")]
    RateLimited { per_minute: u32, wait: Duration },
    #[error("there is nothing at {path}: /docs/ lists the routes")]
    NotFound { path: String },
    #[error("this route takes {allow}, not {method}")]
    MethodNotAllowed { method: String, allow: &'static str },
    #[error("the body did not arrive within {} ms", .0.as_millis())]
    BodyTimeout(Duration),
    #[error("the connection was closed before the body's end")]
    HungUp,
    #[error(
        "the body is over the limit of {body_bytes} bytes, beside a file in record_base64 of up to \
        {file_bytes} bytes"
    )]
    BodyTooLarge { body_bytes: usize, file_bytes: usize },
    #[error("the body is encoded as {0:?}: send plain JSON, with no Content-Encoding")]
    Encoded(String),
    #[error("the server failed on this request, and its log says why")]
    Internal,
    #[error("the server is {0} as it can: try again shortly")]
    Busy(&'static str),
    #[error("the server is stopping: try another, or again shortly")]
    Stopping,
    #[error("the call was cancelled before this request began")]
    Cancelled,
}

/// What is wrong with one field of a request.
#[derive(Debug)]
pub struct Fault {
    pointer: String,
    detail: String,
    /// Boxed, so that the results that could hold one stay small.
    reason: Box<Reason>,
    /// The line and the column in a record.
    place: Option<[usize; 2]>,
}

impl Fault {
    /// Its reason is only that the value is bad, unless `because` gives a finer one.
    pub fn at(pointer: impl Into<String>, detail: impl ToString) -> Fault {
        let pointer = pointer.into();
        let field = pointer.trim_start_matches('/').replace('/', ".");
        let reason = Box::new(Reason::BadValue { field });
        Fault { pointer, detail: detail.to_string(), reason, place: None }
    }

    /// With a finer reason.
    pub(crate) fn because(self, reason: impl Into<Reason>) -> Fault {
        Fault { reason: Box::new(reason.into()), ..self }
    }

    /// With the reason and the place of this error.
    pub(crate) fn in_record(self, error: &RecordError) -> Fault {
        Fault { place: error.line_and_column(), ..self.because(error.cause()) }
    }
}

/// Why a request was refused, as RFC 9457 lays it out.
#[derive(Serialize, ToSchema)]
pub struct Problem {
    /// The HTTP status.
    #[schema(examples(422), minimum = 400, maximum = 599)]
    status: u16,
    /// The status in words.
    #[schema(examples("Unprocessable Entity"))]
    title: &'static str,
    /// The cause, in a sentence for people. Its wording may change.
    #[schema(examples("move 3, h8, is on an occupied point"))]
    detail: String,
    /// The kind of error, for programs.
    code: ErrorCode,
    /// The JSON pointer (RFC 6901) of the field at fault, if one is.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(examples("/position/moves/2"), nullable = false)]
    pointer: Option<String>,
    /// The cause, finer than `code`, for a client that words it itself. Later releases may add more.
    #[schema(examples("occupied"))]
    reason: &'static str,
    /// The strings and numbers in that cause's sentence.
    params: Params,
}

/// The kind of an error. Later releases may add more.
#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(examples("invalid_position"))]
pub enum ErrorCode {
    MalformedJson,
    InvalidField,
    InvalidPosition,
    InvalidRecord,
    OverLimit,
    Unauthorized,
    CorsRefused,
    RateLimited,
    NotFound,
    MethodNotAllowed,
    BodyTimeout,
    BodyTooLarge,
    Internal,
    Busy,
}

impl ApiError {
    pub(crate) const NO_PERMIT: ApiError = ApiError::Busy("running as many searches");

    fn kind(&self) -> (StatusCode, ErrorCode) {
        use {ErrorCode as Code, StatusCode as Status};
        match self {
            Self::MalformedJson(_) | Self::HungUp => (Status::BAD_REQUEST, Code::MalformedJson),
            Self::InvalidField(_) => (Status::UNPROCESSABLE_ENTITY, Code::InvalidField),
            Self::InvalidPosition(_) => (Status::UNPROCESSABLE_ENTITY, Code::InvalidPosition),
            Self::InvalidRecord(_) => (Status::UNPROCESSABLE_ENTITY, Code::InvalidRecord),
            Self::OverLimit(_) => (Status::UNPROCESSABLE_ENTITY, Code::OverLimit),
            Self::NoKey | Self::WrongKey => (Status::UNAUTHORIZED, Code::Unauthorized),
            Self::CorsRefused(_) => (Status::FORBIDDEN, Code::CorsRefused),
            Self::RateLimited { .. } | Self::TooManyWrongKeys { .. } => {
                (Status::TOO_MANY_REQUESTS, Code::RateLimited)
            }
            Self::NotFound { .. } => (Status::NOT_FOUND, Code::NotFound),
            Self::MethodNotAllowed { .. } => (Status::METHOD_NOT_ALLOWED, Code::MethodNotAllowed),
            Self::BodyTimeout(_) => (Status::REQUEST_TIMEOUT, Code::BodyTimeout),
            Self::BodyTooLarge { .. } => (Status::PAYLOAD_TOO_LARGE, Code::BodyTooLarge),
            Self::Encoded(_) => (Status::UNSUPPORTED_MEDIA_TYPE, Code::MalformedJson),
            Self::Internal => (Status::INTERNAL_SERVER_ERROR, Code::Internal),
            Self::Busy(_) | Self::Stopping | Self::Cancelled => {
                (Status::SERVICE_UNAVAILABLE, Code::Busy)
            }
        }
    }

    /// The problem document.
    pub fn to_json(&self) -> String {
        reply::json(self.problem())
    }

    /// The status that it has over HTTP.
    pub fn status(&self) -> StatusCode {
        self.kind().0
    }

    pub(crate) fn code(&self) -> ErrorCode {
        self.kind().1
    }

    /// The whole seconds after which the same request may succeed.
    pub(crate) fn retry_after(&self) -> Option<u64> {
        let wait = match self {
            Self::RateLimited { wait, .. } | Self::TooManyWrongKeys { wait } => *wait,
            Self::Busy(_) | Self::Stopping => RETRY_WHEN_BUSY,
            _ => return None,
        };
        Some((wait.as_secs_f64().ceil() as u64).max(1))
    }

    pub(crate) fn problem(&self) -> Problem {
        let (status, code) = self.kind();
        let (reason, fault) = self.reason();
        let mut params = Params::of(&reason);
        let place = fault.and_then(|fault| fault.place).into_iter().flatten();
        params
            .0
            .extend(["line", "column"].map(String::from).into_iter().zip(place.map(Value::from)));
        Problem {
            status: status.as_u16(),
            title: status.canonical_reason().unwrap_or_default(),
            detail: self.to_string(),
            code,
            pointer: fault.map(|fault| fault.pointer.clone()),
            reason: reason.into(),
            params,
        }
    }

    fn reason(&self) -> (Reason, Option<&Fault>) {
        let reason = match self {
            Self::InvalidField(fault)
            | Self::InvalidPosition(fault)
            | Self::InvalidRecord(fault)
            | Self::OverLimit(fault) => return ((*fault.reason).clone(), Some(fault)),
            Self::MalformedJson(_) => Reason::NotJson,
            Self::NoKey => Reason::NoKey,
            Self::WrongKey => Reason::WrongKey,
            Self::TooManyWrongKeys { .. } => Reason::TooManyWrongKeys,
            Self::CorsRefused(_) => Reason::CorsRefused,
            &Self::RateLimited { per_minute, .. } => Reason::RateLimited { per_minute },
            Self::NotFound { path } => Reason::NotFound { path: path.clone() },
            Self::MethodNotAllowed { method, allow } => {
                Reason::MethodNotAllowed { method: method.clone(), allow }
            }
            Self::BodyTimeout(time) => Reason::BodyTimeout { ms: time.as_millis() },
            Self::HungUp => Reason::BodyCutOff,
            &Self::BodyTooLarge { body_bytes, file_bytes } => {
                Reason::BodyTooLarge { max_bytes: body_bytes, max_file_bytes: file_bytes }
            }
            Self::Encoded(encoding) => Reason::BodyEncoded { encoding: encoding.clone() },
            Self::Internal => Reason::Internal,
            Self::Busy(_) => Reason::Busy,
            Self::Stopping | Self::Cancelled => Reason::Stopping,
        };
        (reason, None)
    }
}

/// For a search whose limits have been accepted.
impl From<AnalysisError> for ApiError {
    fn from(error: AnalysisError) -> ApiError {
        if error == AnalysisError::Busy { ApiError::NO_PERMIT } else { ApiError::Internal }
    }
}
