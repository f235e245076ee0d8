//! Which address does what.

mod play;
mod positions;
mod values;

use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::Response;
use axum::routing::{MethodRouter, get, post};
use grundy_engine::{Budget, Result, explore};
use serde::Serialize;
use serde_json::json;

use crate::body::{json_response, to_json};
use crate::examples::EXAMPLES;
use crate::failure::Failure;
use crate::jobs::{Jobs, PROGRESS_TYPE};
use crate::request::Keys;
use crate::shelf::Shelf;

pub(crate) fn router(jobs: Arc<Jobs>) -> Router {
    crate::page::routes()
        .route("/api/about", get(about))
        .route("/api/status", get(status))
        .route("/api/solve", computing(positions::solve))
        .route("/api/read", computing(positions::read))
        .route("/api/random", computing(positions::random))
        .route("/api/play", computing(play::play))
        .route("/api/soldiers", computing(play::soldiers))
        .route("/api/table", computing(values::table))
        .route("/api/plot", computing(values::plot))
        .route("/api/period", computing(values::period))
        .route("/api/guess", computing(values::guess))
        .fallback(async || Failure::new(StatusCode::NOT_FOUND, "invalid", "there is no such route"))
        .method_not_allowed_fallback(async || {
            Failure::new(StatusCode::METHOD_NOT_ALLOWED, "invalid", "this route takes another method")
        })
        .with_state(jobs)
}

/// A route that parses, computes and writes its answer on a thread of its own.
fn computing<T: Serialize + 'static>(work: fn(Keys, &Shelf, &Budget) -> Result<T>) -> MethodRouter<Arc<Jobs>> {
    post(move |State(jobs): State<Arc<Jobs>>, headers: HeaderMap, body: Body| async move {
        let job =
            jobs.start(body, move |request, shelf, budget| to_json(&work(Keys::new(request)?, shelf, budget)?)).await?;
        let wants_progress = headers.get(header::ACCEPT).is_some_and(|accepted| accepted == PROGRESS_TYPE);
        if wants_progress { Ok(job.answer_with_progress()) } else { job.answer().await }
    })
}

async fn about() -> Result<Response, Failure> {
    let about = json!({
        "version": env!("CARGO_PKG_VERSION"),
        "games": grundy_engine::games().collect::<Vec<_>>(),
        "examples": EXAMPLES,
        "non_prime_digits": explore::non_prime_digits(),
    });
    Ok(json_response(to_json(&about)?))
}

async fn status(State(jobs): State<Arc<Jobs>>) -> Result<Response, Failure> {
    let max_time = jobs.limits.max_time.map(|time| time.as_secs_f64());
    let status = json!({ "running": jobs.running(), "max_time": max_time, "max_memory": jobs.limits.max_memory });
    Ok(json_response(to_json(&status)?))
}
