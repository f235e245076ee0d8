//! A server for one test, and a client plain enough to send what a real one would refuse to.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::time::{Duration, Instant};

use grundy_engine::Limits;
use grundy_server::Server;
use serde_json::Value;

pub const ENDLESS: &str = "def moves(n):\n    while True:\n        pass\n    yield n\n";
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Client(pub SocketAddr);

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Reply {
    pub fn read(mut stream: TcpStream) -> Self {
        let mut text = String::new();
        stream.read_to_string(&mut text).unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Self { status: head[9..12].parse().unwrap(), head: head.to_owned(), body: body.to_owned() }
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    /// Requires this status and `phrase` in the error, which it returns.
    #[track_caller]
    pub fn fails(&self, status: u16, phrase: &str) -> Value {
        assert!(self.status == status && self.body.contains(phrase), "{self:?}");
        serde_json::from_str::<Value>(&self.body).unwrap()["error"].take()
    }
}

impl Client {
    pub fn new() -> Self {
        Self::limited(|limits| limits.max_time = Some(10 * PATIENCE))
    }

    pub fn limited(set: impl FnOnce(&mut Limits)) -> Self {
        let mut limits = Limits::default();
        set(&mut limits);
        let server = Server::bind(0, limits).unwrap();
        let address = server.address();
        std::thread::spawn(move || server.run().unwrap());
        Self(address)
    }

    /// Sends a request line such as `GET /`, whole header lines, and a body. HTTP/1.0 spares decoding chunks.
    pub fn send(&self, request: &str, headers: &str, body: &str) -> TcpStream {
        let mut stream = TcpStream::connect(self.0).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        let text = format!("{request} HTTP/1.0\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len());
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    pub fn host(&self) -> String {
        format!("Host: {}\r\n", self.0)
    }

    pub fn begin(&self, route: &str, body: impl ToString) -> TcpStream {
        self.send(&format!("POST /api/{route}"), &self.host(), &body.to_string())
    }

    pub fn post(&self, route: &str, body: impl ToString) -> Reply {
        Reply::read(self.begin(route, body))
    }

    pub fn get(&self, path: &str) -> Reply {
        Reply::read(self.send(&format!("GET {path}"), &self.host(), ""))
    }

    pub fn wait_until_running(&self, count: usize) {
        let start = Instant::now();
        while self.get("/api/status").ok()["running"] != count {
            assert!(start.elapsed() < PATIENCE, "never {count} computations at once");
            std::thread::sleep(Duration::from_millis(10));
        }
    }
}
