//! The explorer's server, timed as its page sees it: from connecting to the last byte of the answer.

use std::io::{BufRead, BufReader, Write, read_to_string};
use std::net::TcpStream;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use grundy_model::Rng;
use grundy_text::joined;
use serde_json::{Value, json};

use super::boards::{DENSITIES, random_rows};
use crate::Bench;
use crate::report::{MarkdownTable, answers_checksum, checksum, target, time};

const SIDE: usize = 30;
const LONGEST_ANSWER: f64 = 0.1;
const HEAPS: u64 = 1_000_000;

/// The seconds that each request took, and the checksum of the answers.
type Requests = (Vec<f64>, String);

struct Server {
    process: Child,
    host: String,
}

impl Drop for Server {
    fn drop(&mut self) {
        // It fails only if the server has ended already.
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

impl Server {
    fn start(program: &Path) -> Result<Self> {
        let mut command = Command::new(program);
        let process = command.args(["serve", "--port", "0"]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let mut server = Self { process, host: String::new() };
        let mut address = String::new();
        BufReader::new(server.process.stdout.take().context("no standard output")?).read_line(&mut address)?;
        server.host = address.split('/').nth(2).context("the server printed no address")?.to_owned();
        Ok(server)
    }

    /// The answer, and the seconds it took.
    fn post(&self, route: &str, body: &Value) -> Result<(Value, f64)> {
        let (host, body) = (&self.host, body.to_string());
        let request =
            format!("POST /api/{route} HTTP/1.1\r\nHost: {host}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
        let start = Instant::now();
        let mut stream = TcpStream::connect(host)?;
        stream.write_all(request.as_bytes())?;
        let reply = read_to_string(stream)?;
        let seconds = start.elapsed().as_secs_f64();
        ensure!(reply.starts_with("HTTP/1.1 200"), "the server refused: {reply}");
        Ok((serde_json::from_str(reply.split_once("\r\n\r\n").context("no body")?.1)?, seconds))
    }
}

pub(super) fn run(bench: &Bench) -> Result<()> {
    let server = Server::start(bench.program())?;
    // A server keeps what it has solved, so each round of a comparison starts its own.
    let compared = |work: &str, requests: &dyn Fn(&Server) -> Result<Requests>| {
        bench.compared_by(work, |program| {
            requests(&Server::start(program)?).map(|(times, checksum)| (times.iter().sum(), checksum))
        })
    };
    let mut table =
        MarkdownTable::new(&["30 x 30, non-prime", "moves", "first", "median", "slowest", "target", "checksum"]);
    for (per_mille, name) in DENSITIES {
        if compared(name, &|server| whole_game(server, per_mille))? {
            continue;
        }
        let (mut times, checksum) = whole_game(&server, per_mille)?;
        let first = *times.first().context("the board has no cut")?;
        let (median, slowest) = median_and_slowest(&mut times);
        let goal = target("100 ms", slowest < LONGEST_ANSWER);
        table.row(&[&name, &times.len(), &time(first), &time(median), &time(slowest), &goal, &checksum]);
    }
    bench.print(table);

    let mut table = MarkdownTable::new(&["1,000,000 heaps", "first plot", "median zoom", "slowest zoom", "checksum"]);
    for game in ["octal:0.77", "octal:0.16", "octal:0.6"] {
        if compared(game, &|server| zooms(server, game))? {
            continue;
        }
        let (mut times, checksum) = zooms(&server, game)?;
        let (median, slowest) = median_and_slowest(&mut times[1..]);
        table.row(&[&game, &time(times[0]), &time(median), &time(slowest), &checksum]);
    }
    bench.print(table);
    Ok(())
}

/// Each request carries a random cut. Its answer has the engine's reply, and every cut after that rated.
fn whole_game(server: &Server, per_mille: usize) -> Result<Requests> {
    let mut rng = Rng::seeded(1);
    let rows: Vec<String> = random_rows(&mut rng, SIDE, SIDE, per_mille).iter().map(|row| joined(row, "")).collect();
    let mut request = json!({"game": "digits-board", "at": [rows], "side": "first", "limit": 200});
    let (mut now, _) = server.post("play", &request)?;
    let (mut times, mut values) = (Vec::new(), Vec::new());
    while let Some(moves) = now["moves"].as_array().filter(|moves| !moves.is_empty()) {
        values.extend(moves.iter().filter_map(|rated| rated["grundy"].as_u64()));
        let chosen = &moves[rng.below(moves.len())];
        let mut played = now["played"].as_array().context("no moves played")?.clone();
        played.push(json!({"part": chosen["part"], "text": chosen["text"]}));
        request["played"] = played.into();
        let seconds;
        (now, seconds) = server.post("play", &request)?;
        times.push(seconds);
    }
    Ok((times, checksum(values)))
}

/// The whole range, and then ever closer looks at its middle.
fn zooms(server: &Server, game: &str) -> Result<Requests> {
    let zoom = |level: u32| {
        let (from, to) = (HEAPS / 2 - (HEAPS >> level), HEAPS / 2 + (HEAPS >> level));
        json!({"game": game, "from": from, "to": to, "columns": 2000})
    };
    let requests = [json!({"game": game, "to": HEAPS})].into_iter().chain((1..=12).map(zoom));
    let (plots, times): (Vec<_>, _) = requests.map(|request| server.post("plot", &request)).collect::<Result<_>>()?;
    Ok((times, answers_checksum(&joined(plots, "\n"))?))
}

fn median_and_slowest(times: &mut [f64]) -> (f64, f64) {
    times.sort_by(f64::total_cmp);
    (times[times.len() / 2], times[times.len() - 1])
}
