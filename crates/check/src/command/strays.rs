//! Finds, through `/proc`, the processes of a command that left its process group.
//!
//! Adopting them as a subreaper would change the whole program, which a library may not do. They are known
//! instead by what they inherit: an `OUTPUT_PATH` that is unique to us, or one of our pipes.

use std::collections::HashSet;
use std::fs;
use std::os::fd::AsFd;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Child;
use std::thread::sleep;
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

/// A process that the kernel cannot end sooner than this is left to die later.
const PATIENCE: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_millis(2);

pub struct Strays {
    /// How the environment's entry begins.
    variable: Vec<u8>,
    /// The pipes as `/proc/PID/fd` names them.
    pipes: Vec<PathBuf>,
}

struct Process {
    id: i32,
    parent: i32,
    /// Clock ticks after boot.
    started: u64,
}

impl Process {
    /// `None` if it has ended.
    fn read(id: i32) -> Option<Self> {
        let stat = fs::read(format!("/proc/{id}/stat")).ok()?;
        // The name comes first, in brackets, and may hold anything.
        let fields: Vec<&str> = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?.split(' ').collect();
        let (state, parent, started) = (*fields.get(1)?, fields.get(2)?.parse().ok()?, fields.get(20)?.parse().ok()?);
        (state != "Z").then_some(Self { id, parent, started })
    }

    /// The live processes that started after this program did.
    fn younger() -> Option<Vec<Self>> {
        let own = Self::read(std::process::id().cast_signed())?;
        let ids = fs::read_dir("/proc").ok()?.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok());
        Some(ids.filter_map(Self::read).filter(|other| other.started >= own.started && other.id != own.id).collect())
    }
}

impl Strays {
    /// Strays the processes whose `OUTPUT_PATH` begins so.
    pub fn new(output_prefix: &Path) -> Self {
        Self { variable: [b"OUTPUT_PATH=", output_prefix.as_os_str().as_bytes()].concat(), pipes: Vec::new() }
    }

    /// Also marks those that write to this child's output.
    pub fn with_pipes_of(self, child: &Child) -> Self {
        let ends = [child.stdout.as_ref().map(AsFd::as_fd), child.stderr.as_ref().map(AsFd::as_fd)];
        let found = ends.into_iter().filter_map(|end| rustix::fs::fstat(end?).ok());
        Self { pipes: found.map(|pipe| format!("pipe:[{}]", pipe.st_ino).into()).collect(), ..self }
    }

    fn are_on(&self, id: i32) -> bool {
        let environment = fs::read(format!("/proc/{id}/environ")).unwrap_or_default();
        let is_our_pipe =
            |stream| fs::read_link(format!("/proc/{id}/fd/{stream}")).is_ok_and(|target| self.pipes.contains(&target));
        environment.split(|&byte| byte == 0).any(|entry| entry.starts_with(&self.variable))
            || [1, 2].into_iter().any(is_our_pipe)
    }

    /// The marked processes and their descendants.
    fn find(&self) -> HashSet<i32> {
        let mut others = Process::younger().unwrap_or_default();
        let mut found: HashSet<i32> = others.iter().map(|process| process.id).filter(|&id| self.are_on(id)).collect();
        loop {
            let children: Vec<Process> = others.extract_if(.., |process| found.contains(&process.parent)).collect();
            if children.is_empty() {
                return found;
            }
            found.extend(children.iter().map(|child| child.id));
        }
    }

    /// Kills until none is found, since they may be starting more.
    pub fn kill_all(&self) {
        let started = Instant::now();
        while started.elapsed() < PATIENCE {
            let found = self.find().into_iter().filter_map(Pid::from_raw);
            if found.filter(|&process| kill_process(process, Signal::KILL).is_ok()).count() == 0 {
                return;
            }
            sleep(PAUSE);
        }
    }

    /// Looks twice, because a process in the middle of `exec` shows no environment.
    pub fn kill_all_for_good(&self) {
        self.kill_all();
        sleep(5 * PAUSE);
        self.kill_all();
    }
}
