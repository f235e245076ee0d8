use std::io::{BufRead, BufReader};
use std::time::Duration;

use grundy_engine::Limits;
use grundy_server::Server;
use serde_json::{Value, json};

use crate::client::{Client, ENDLESS, Reply};

fn nim() -> Value {
    json!({"game": "nim", "at": [3]})
}

fn endless() -> Value {
    json!({"rules": ENDLESS, "at": [3]})
}

#[test]
fn it_listens_on_loopback_and_names_a_port_in_use() {
    let client = Client::new();
    assert!(client.0.ip().is_loopback());
    let error = Server::bind(client.0.port(), Limits::default()).unwrap_err();
    assert!(error.to_string().contains("--port"), "{error}");
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let client = Client::new();
    let (port, host) = (client.0.port(), client.host());
    let status = |request, headers: &str| Reply::read(client.send(request, headers, &nim().to_string())).status;
    for foreign in [
        String::new(),
        format!("Host: other.example:{port}\r\n"),
        format!("Host: localhost.other.example:{port}\r\n"),
        "Host: localhost:1\r\n".to_owned(),
        format!("{host}Host: other.example\r\n"),
        format!("{host}Origin: http://other.example\r\n"),
        format!("{host}Origin: http://127.0.0.1:1\r\n"),
        format!("{host}Origin: null\r\n"),
    ] {
        assert_eq!([status("POST /api/solve", &foreign), status("GET /", &foreign)], [403; 2], "{foreign}");
    }
    for own in [host, format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}\r\n")] {
        assert_eq!(status("POST /api/solve", &own), 200);
    }
    assert!(client.get("/").head.contains("default-src 'none'"));
}

#[test]
fn no_file_that_a_request_names_is_read() {
    let client = Client::new();
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/stick-game.py");
    assert!(std::path::Path::new(path).exists());
    client.post("solve", json!({"game": path, "at": [3]})).fails(400, "no built-in game");
    client.get("/Cargo.toml").fails(404, "no such route");
    client.get("/../Cargo.toml").fails(404, "no such route");
}

#[test]
fn a_request_has_limits_of_size_time_and_memory() {
    Client::new().post("solve", " ".repeat(5 << 20)).fails(413, "at most 2M");
    let hasty = Client::limited(|limits| limits.max_time = Some(Duration::from_millis(200)));
    let error = hasty.post("solve", endless()).fails(422, "time limit");
    assert_eq!(error["hint"], "try a smaller position or range, or start the server with a higher time limit");
    let small = Client::limited(|limits| limits.max_memory = Some(8 << 20));
    small.post("solve", json!({"rules": "def moves(n):\n    yield n + 1\n", "at": [0]})).fails(422, "memory");
    assert_eq!(small.post("solve", nim()).ok()["grundy"], 3);
}

#[test]
fn others_go_on_beside_endless_work_until_all_turns_are_taken() {
    let client = Client::new();
    let mut endless_ones = vec![client.begin("solve", endless())];
    client.wait_until_running(1);
    assert_eq!(client.post("solve", nim()).ok()["grundy"], 3);
    endless_ones.extend((0..3).map(|_| client.begin("solve", endless())));
    client.wait_until_running(4);
    client.post("solve", nim()).fails(503, "busy");
    // Hanging up is what stops them.
    drop(endless_ones);
    client.wait_until_running(0);
    assert_eq!(client.post("solve", nim()).ok()["grundy"], 3);
}

#[test]
fn long_work_reports_progress_until_its_client_leaves() {
    let client = Client::new();
    let headers = format!("{}Accept: application/x-ndjson\r\n", client.host());
    let request = json!({"rules": ENDLESS, "to": 9}).to_string();
    let mut lines = BufReader::new(client.send("POST /api/table", &headers, &request)).lines().map(Result::unwrap);
    let report: Value = serde_json::from_str(&lines.find(|line| line.contains("label")).unwrap()).unwrap();
    assert_eq!(report, json!({"progress": {"label": "positions", "done": 0, "total": 10}}));
    drop(lines);
    client.wait_until_running(0);

    let answered = Reply::read(client.send("POST /api/solve", &headers, &nim().to_string()));
    assert!(answered.body.lines().last().unwrap().starts_with(r#"{"winner":"first""#));
}
