//! An error as JSON, with its status code.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use grundy_engine::{Error, ErrorKind};
use serde_json::{Value, json};

use crate::body::json_response;

#[derive(Debug)]
pub(crate) struct Failure {
    status: StatusCode,
    error: Value,
}

impl Failure {
    pub fn new(status: StatusCode, kind: &str, message: impl AsRef<str>) -> Self {
        let error = json!({ "kind": kind, "message": message.as_ref(), "place": null, "notes": [], "hint": null });
        Self { status, error }
    }

    /// `{"error": ...}`.
    pub fn to_json(&self) -> Vec<u8> {
        json!({ "error": self.error }).to_string().into_bytes()
    }
}

impl From<Error> for Failure {
    fn from(cause: Error) -> Self {
        let mut failure = match cause.kind() {
            ErrorKind::Invalid => Self::new(StatusCode::BAD_REQUEST, "invalid", cause.message()),
            _ => Self::new(StatusCode::UNPROCESSABLE_ENTITY, "limit", cause.message()),
        };
        if let Some(place) = cause.place() {
            failure.error["place"] =
                json!({ "source": place.source, "line": place.line, "column": place.column, "length": place.length });
        }
        failure.error["notes"] = cause.notes().into();
        failure.error["hint"] = cause.reworded(crate::remedies::for_a_request).hint().into();
        failure
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, json_response(self.to_json())).into_response()
    }
}
