//! Calls a real server, on a free port of the loopback address, as a client would.

mod client;
mod routes;
mod safety;
