//! Reads requests and writes answers, both within a size.

use std::io::{self, Write};

use axum::body::Body;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::StreamExt;
use grundy_api::ProblemKind;
use grundy_engine::{Error, Result};
use serde::Serialize;

use crate::ARRIVAL_TIME;
use crate::failure::Failure;

const MOST_REQUEST_BYTES: usize = 2 << 20;
const MOST_ANSWER_BYTES: usize = 32 << 20;
/// Closing a connection with unread data resets it and loses the refusal, so this much is read and dropped.
const MOST_DROPPED_BYTES: usize = 64 << 20;

pub(crate) async fn read(body: Body) -> Result<Vec<u8>, Failure> {
    let (mut chunks, mut bytes, mut length) = (body.into_data_stream(), Vec::new(), 0);
    let arrival = tokio::time::timeout(ARRIVAL_TIME, async {
        while length <= MOST_DROPPED_BYTES
            && let Some(chunk) = chunks.next().await
        {
            let chunk = chunk.map_err(|cause| Error::invalid(format!("cannot read the request: {cause}")))?;
            length += chunk.len();
            if length <= MOST_REQUEST_BYTES {
                bytes.extend_from_slice(&chunk);
            }
        }
        Ok::<(), Error>(())
    });
    let arrived = arrival.await;
    if length > MOST_REQUEST_BYTES {
        let message = format!("a request may have at most {}M", MOST_REQUEST_BYTES >> 20);
        return Err(Failure::new(StatusCode::PAYLOAD_TOO_LARGE, ProblemKind::Limit, message));
    }
    let too_slow = format!("the request did not arrive within {} s", ARRIVAL_TIME.as_secs());
    arrived.map_err(|_| Failure::new(StatusCode::REQUEST_TIMEOUT, ProblemKind::Limit, too_slow))??;
    Ok(bytes)
}

/// An answer as it is written.
#[derive(Default)]
pub(crate) struct Capped(pub Vec<u8>);

impl Write for Capped {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MOST_ANSWER_BYTES {
            return Err(io::Error::other(format!("it is larger than {}M", MOST_ANSWER_BYTES >> 20)));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// For what is small whatever was asked.
pub(crate) fn to_json(answer: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(answer).expect("the protocol's maps have strings for keys")
}

pub(crate) fn json_response(json: Vec<u8>) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], json).into_response()
}
