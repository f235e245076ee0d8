//! Collects a command's two output streams in bounded memory.

use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};

use process_wrap::std::ChildWrapper;

/// Of standard error, this much of the start is kept, and as much of the end.
const STDERR_KEPT: usize = 8 << 10;
const CHUNK: usize = 32 << 10;

#[derive(Clone, Copy)]
enum Stream {
    Output,
    Errors,
}

pub struct Capture {
    chunks: Receiver<(Stream, Vec<u8>)>,
    /// Whether some process may still write.
    pub is_open: bool,
    /// Cut soon after it passes the limit.
    pub stdout: Vec<u8>,
    stdout_limit: usize,
    stderr: Vec<u8>,
    stderr_is_cut: bool,
}

/// The thread is not joined: a process that cannot be found may hold the pipe open for ever.
fn forward(stream: Stream, mut pipe: impl Read + Send + 'static, to: SyncSender<(Stream, Vec<u8>)>) -> io::Result<()> {
    let copy = move || {
        let mut buffer = [0; CHUNK];
        loop {
            match pipe.read(&mut buffer) {
                Ok(length @ 1..) if to.send((stream, buffer[..length].to_vec())).is_ok() => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    };
    std::thread::Builder::new().stack_size(8 * CHUNK).spawn(copy).map(drop)
}

impl Capture {
    pub fn new(child: &mut dyn ChildWrapper, stdout_limit: usize) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(8);
        child.stdout().take().map_or(Ok(()), |pipe| forward(Stream::Output, pipe, sender.clone()))?;
        child.stderr().take().map_or(Ok(()), |pipe| forward(Stream::Errors, pipe, sender))?;
        Ok(Self { chunks, is_open: true, stdout: Vec::new(), stdout_limit, stderr: Vec::new(), stderr_is_cut: false })
    }

    pub fn is_flooded(&self) -> bool {
        self.stdout.len() > self.stdout_limit
    }

    /// Takes the next chunk, if it comes in time.
    pub fn receive(&mut self, time: Duration) {
        match self.chunks.recv_timeout(time) {
            Ok((Stream::Output, chunk)) if !self.is_flooded() => self.stdout.extend(chunk),
            Ok((Stream::Errors, chunk)) => {
                self.stderr.extend(chunk);
                if self.stderr.len() > 2 * STDERR_KEPT {
                    self.stderr.drain(STDERR_KEPT..self.stderr.len() - STDERR_KEPT);
                    self.stderr_is_cut = true;
                }
            }
            Err(RecvTimeoutError::Disconnected) => self.is_open = false,
            _ => {}
        }
    }

    /// Takes chunks until both streams close or the time is up.
    pub fn drain(&mut self, time: Duration) {
        let started = Instant::now();
        while let Some(left) = time.checked_sub(started.elapsed()).filter(|_| self.is_open) {
            self.receive(left);
        }
    }

    pub fn stderr(&self) -> Vec<u8> {
        match self.stderr_is_cut {
            true => [&self.stderr[..STDERR_KEPT], b"\n[...]\n", &self.stderr[STDERR_KEPT..]].concat(),
            false => self.stderr.clone(),
        }
    }
}
