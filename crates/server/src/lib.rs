//! The explorer's server: an embedded page, and JSON routes that hand a request to `grundy-api`.
//!
//! This crate is internal. `docs/routes.md` describes the routes and the limits.

mod body;
mod failure;
mod guard;
mod jobs;
mod page;
mod remedies;
mod routes;

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::time::Duration;

use grundy_engine::{Budget, Error, Limits, Result};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::sync::Semaphore;

use crate::jobs::Jobs;

const DEFAULT_TIME: Duration = Duration::from_secs(30);
const DEFAULT_MEMORY: u64 = 1 << 30;
const MOST_CONNECTIONS: usize = 256;
/// For a request's head to arrive, and again for its body.
const ARRIVAL_TIME: Duration = Duration::from_secs(10);
/// What a connection may last beyond its computation, so that a client that stops reading is dropped.
const CONNECTION_SLACK: Duration = Duration::from_secs(60);
/// At least what the command line's main thread has, as both run the same code.
const STACK_BYTES: usize = 16 << 20;

/// A server that is listening, and answers once it is run.
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    limits: Limits,
}

fn cannot_serve(cause: std::io::Error) -> Error {
    Error::limit(format!("cannot start the server: {cause}"))
}

impl Server {
    /// Listens on the loopback address; port 0 is any free one. `limits` are those of each request.
    pub fn bind(port: u16, mut limits: Limits) -> Result<Self> {
        let games_at_once = (jobs::MOST_RUNNING + grundy_api::Sessions::MOST_KEPT) as u64;
        limits.max_memory.get_or_insert_with(|| DEFAULT_MEMORY.min(Budget::default().max_memory() / games_at_once));
        limits.max_time.get_or_insert(DEFAULT_TIME);
        // Limits that no request could run under are refused now.
        Budget::new(&limits)?;
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|cause| {
            Error::invalid(format!("cannot listen on port {port}: {cause}"))
                .with_hint("choose another with --port; --port 0 picks a free one")
        })?;
        listener.set_nonblocking(true).map_err(cannot_serve)?;
        Ok(Self { address: listener.local_addr().map_err(cannot_serve)?, listener, limits })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until the process ends.
    pub fn run(self) -> Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(STACK_BYTES).build();
        runtime.and_then(|runtime| runtime.block_on(self.accept())).map_err(cannot_serve)
    }

    async fn accept(self) -> std::io::Result<()> {
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        let lifetime = self.limits.max_time.unwrap_or(DEFAULT_TIME).saturating_add(CONNECTION_SLACK);
        let router = routes::router(Arc::new(Jobs::new(self.limits)));
        let router = router.layer(axum::middleware::from_fn_with_state(self.address.port(), guard::guard));
        let connections = Arc::new(Semaphore::new(MOST_CONNECTIONS));
        while let Ok(permit) = Arc::clone(&connections).acquire_owned().await {
            let Ok((stream, _)) = listener.accept().await else {
                // Out of file descriptors, or the client gave up: both pass.
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            };
            // Without it an answer is only slower.
            let _ = stream.set_nodelay(true);
            // One request a connection lets one timeout bound it, and on loopback costs next to nothing.
            let connection = http1::Builder::new()
                .timer(TokioTimer::new())
                .header_read_timeout(ARRIVAL_TIME)
                .keep_alive(false)
                .serve_connection(TokioIo::new(stream), TowerToHyperService::new(router.clone()));
            tokio::spawn(async move {
                // A broken connection concerns only its client.
                let _ = tokio::time::timeout(lifetime, connection).await;
                drop(permit);
            });
        }
        Ok(())
    }
}
