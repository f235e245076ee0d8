//! The routes of `grundy-api` as a WebAssembly module. `web/src/site/worker.ts` is its host.
//!
//! The host gives a request, and gets the lines that the server would send: progress, and then the answer or the error.
//! Nothing can reach the module while it works, so the host cancels by discarding it.
#![cfg(target_family = "wasm")]

mod host;
mod remedies;

use std::cell::RefCell;
use std::sync::LazyLock;
use std::time::Duration;

use grundy_api::{About, Problem, ROUTES, Sessions};
use grundy_engine::{Budget, Error, Limits, Result};
use serde_json::json;

const MAX_TIME: Duration = Duration::from_secs(30);
/// One computation and the kept games must fit in 32 bits, with room for the allocator's gaps.
const MAX_MEMORY: u64 = 512 << 20;
/// `stacker` knows how much room is left only on a stack that it has made.
const STACK_BYTES: usize = 16 << 20;

static SESSIONS: LazyLock<Sessions> = LazyLock::new(|| Sessions::new(remedies::in_a_browser));

thread_local! {
    /// The work in hand, and when its progress is next due.
    static RUNNING: RefCell<Option<(Budget, Duration)>> = const { RefCell::new(None) };
}

/// The work reads the clock often, which makes this the place to report from.
fn clock() -> Duration {
    let now = host::time();
    RUNNING.with_borrow_mut(|running| {
        if let Some((budget, due)) = running.as_mut().filter(|(_, due)| now >= *due) {
            *due = now + grundy_api::PROGRESS_INTERVAL;
            host::send_line(json!({ "progress": budget.report() }).to_string().as_bytes());
        }
    });
    now
}

/// `request` is a route's name, a line break, and the JSON.
fn serve(request: &str) {
    grundy_budget::clock::use_clock(clock);
    let (name, body) = request.split_once('\n').unwrap_or((request, ""));
    let outcome = stacker::grow(STACK_BYTES, || answer(name, body.as_bytes()));
    RUNNING.set(None);
    host::send_line(&outcome.unwrap_or_else(|error| {
        json!({ "error": Problem::of(error, remedies::in_a_browser) }).to_string().into_bytes()
    }));
}

fn answer(name: &str, body: &[u8]) -> Result<Vec<u8>> {
    if name == "about" {
        return Ok(json!(About::default()).to_string().into_bytes());
    }
    let route = ROUTES.iter().find(|route| route.name == name).ok_or(Error::invalid("there is no such route"))?;
    let mut limits = Limits::default();
    (limits.max_time, limits.max_memory, limits.threads) = (Some(MAX_TIME), Some(MAX_MEMORY), Some(1));
    let budget = Budget::new(&limits)?;
    RUNNING.set(Some((budget.clone(), host::time() + grundy_api::PROGRESS_INTERVAL)));
    let mut json = Vec::new();
    (route.answer)(body, &SESSIONS, &budget, &mut json).map(|()| json)
}
