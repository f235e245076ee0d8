//! An error as JSON, with its status code.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use grundy_api::{Problem, ProblemKind};
use grundy_engine::Error;
use serde_json::json;

use crate::body::{json_response, to_json};

#[derive(Debug)]
pub(crate) struct Failure {
    status: StatusCode,
    problem: Problem,
}

impl Failure {
    pub fn new(status: StatusCode, kind: ProblemKind, message: impl Into<String>) -> Self {
        Self { status, problem: Problem::new(kind, message) }
    }

    pub fn to_json(&self) -> Vec<u8> {
        to_json(&json!({ "error": self.problem }))
    }
}

impl From<Error> for Failure {
    fn from(cause: Error) -> Self {
        let problem = Problem::of(cause, crate::remedies::for_a_request);
        let is_invalid = problem.kind == ProblemKind::Invalid;
        Self { status: if is_invalid { StatusCode::BAD_REQUEST } else { StatusCode::UNPROCESSABLE_ENTITY }, problem }
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        (self.status, json_response(self.to_json())).into_response()
    }
}
