//! Which address does what.

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::Response;
use axum::routing::{MethodRouter, get, post};
use grundy_api::{About, ProblemKind, ROUTES, Route, Status};

use crate::body::{json_response, to_json};
use crate::failure::Failure;
use crate::jobs::{Jobs, PROGRESS_TYPE};

pub(crate) fn router(jobs: Arc<Jobs>) -> Router {
    let add =
        |router: Router<_>, route: &'static Route| router.route(&format!("/api/{}", route.name), computing(route));
    ROUTES
        .iter()
        .fold(crate::page::routes(), add)
        .route("/api/about", get(async || json_response(to_json(&About::default()))))
        .route("/api/status", get(status))
        .fallback(async || Failure::new(StatusCode::NOT_FOUND, ProblemKind::Invalid, "there is no such route"))
        .method_not_allowed_fallback(async || {
            Failure::new(StatusCode::METHOD_NOT_ALLOWED, ProblemKind::Invalid, "this route takes another method")
        })
        .with_state(jobs)
}

/// A route that parses, computes and writes its answer on a thread of its own.
fn computing(route: &'static Route) -> MethodRouter<Arc<Jobs>> {
    post(move |State(jobs): State<Arc<Jobs>>, headers: HeaderMap, body: Body| async move {
        let job = jobs.start(body, route).await?;
        let wants_progress = headers.get(header::ACCEPT).is_some_and(|accepted| accepted == PROGRESS_TYPE);
        if wants_progress { Ok(job.answer_with_progress()) } else { job.answer().await }
    })
}

async fn status(State(jobs): State<Arc<Jobs>>) -> Response {
    let max_time = jobs.limits.max_time.map(|time| time.as_secs_f64());
    json_response(to_json(&Status { running: jobs.running(), max_time, max_memory: jobs.limits.max_memory }))
}
