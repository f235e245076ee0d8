//! Runs each computation on a thread under its own budget, a few at a time, and stops it when its client leaves.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use grundy_api::{PROGRESS_INTERVAL, ProblemKind, Route, Sessions};
use grundy_engine::{Budget, Limits, Result};
use serde_json::json;
use tokio::sync::Semaphore;
use tokio::task::JoinHandle;
use tokio::time::timeout;

use crate::body::{Capped, json_response, to_json};
use crate::failure::Failure;

pub(crate) const MOST_RUNNING: usize = 4;
pub(crate) const PROGRESS_TYPE: &str = "application/x-ndjson";
/// Those that are arriving, waiting or running.
const MOST_ADMITTED: usize = 64;
const LONGEST_WAIT: Duration = Duration::from_secs(5);

pub(crate) struct Jobs {
    pub limits: Limits,
    sessions: Sessions,
    admitted: Semaphore,
    running: Arc<Semaphore>,
}

/// A running computation. Dropping it, as a closed connection does, cancels it.
pub(crate) struct Job {
    budget: Budget,
    thread: JoinHandle<Result<Vec<u8>>>,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.budget.cancel();
    }
}

fn busy() -> Failure {
    let message = format!("the server is busy with {MOST_RUNNING} other computations; try again when one has ended");
    Failure::new(StatusCode::SERVICE_UNAVAILABLE, ProblemKind::Busy, message)
}

impl Jobs {
    pub fn new(limits: Limits) -> Self {
        let (admitted, running) = (Semaphore::new(MOST_ADMITTED), Arc::new(Semaphore::new(MOST_RUNNING)));
        Self { limits, sessions: Sessions::new(crate::remedies::for_a_request), admitted, running }
    }

    pub fn running(&self) -> usize {
        MOST_RUNNING - self.running.available_permits()
    }

    /// Reads `body`, waits for a turn, and gives it to the route. The clock starts with the work.
    pub async fn start(self: &Arc<Self>, body: Body, route: &'static Route) -> Result<Job, Failure> {
        let _admitted = self.admitted.try_acquire().map_err(|_| busy())?;
        let request = crate::body::read(body).await?;
        let Ok(Ok(turn)) = timeout(LONGEST_WAIT, Arc::clone(&self.running).acquire_owned()).await else {
            return Err(busy());
        };
        let budget = Budget::new(&self.limits)?;
        let (jobs, its_budget) = (Arc::clone(self), budget.clone());
        let thread = tokio::task::spawn_blocking(move || {
            // The turn lasts until the work has really stopped, not just until its client has left.
            let _turn = turn;
            let mut answer = Capped::default();
            (route.answer)(&request, &jobs.sessions, &its_budget, &mut answer).map(|()| answer.0)
        });
        Ok(Job { budget, thread })
    }
}

impl Job {
    async fn outcome(&mut self) -> Result<Vec<u8>, Failure> {
        let fault = |cause| {
            Failure::new(StatusCode::INTERNAL_SERVER_ERROR, ProblemKind::Fault, format!("a fault in grundy: {cause}"))
        };
        Ok((&mut self.thread).await.map_err(fault)??)
    }

    pub async fn answer(mut self) -> Result<Response, Failure> {
        self.outcome().await.map(json_response)
    }

    /// Lines of `{"progress": ...}`, then one line with the answer or the error.
    pub fn answer_with_progress(self) -> Response {
        let lines = stream::unfold(Some(self), async |job| {
            let mut job = job?;
            let (mut line, rest) = match timeout(PROGRESS_INTERVAL, job.outcome()).await {
                Ok(outcome) => (outcome.unwrap_or_else(|failure| failure.to_json()), None),
                Err(_) => (to_json(&json!({ "progress": job.budget.report() })), Some(job)),
            };
            line.push(b'\n');
            Some((Ok::<_, Infallible>(line), rest))
        });
        ([(header::CONTENT_TYPE, PROGRESS_TYPE)], Body::from_stream(lines)).into_response()
    }
}
