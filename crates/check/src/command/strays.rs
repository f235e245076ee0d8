//! Finds, through `/proc`, the processes of a command that left its process group.
//!
//! Adopting them as a subreaper would change the whole program, which a library may not do. They are known
//! instead by what they inherit: an `OUTPUT_PATH` that is unique to us, or one of our pipes.

use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::thread::sleep;
use std::time::{Duration, Instant};

use process_wrap::std::ChildWrapper;
use procfs::process::{FDTarget, Process, all_processes};
use rustix::fs::fstat;
use rustix::process::{Pid, Signal, kill_process};

/// A process that the kernel cannot end sooner than this is left to die later.
const PATIENCE: Duration = Duration::from_secs(2);
const PAUSE: Duration = Duration::from_millis(2);

pub struct Strays {
    output_prefix: OsString,
    /// The inodes of the command's pipes.
    pipes: Vec<u64>,
}

impl Strays {
    /// The processes whose `OUTPUT_PATH` begins so.
    pub fn new(output_prefix: &Path) -> Self {
        Self { output_prefix: output_prefix.into(), pipes: Vec::new() }
    }

    /// Also those that write to this child's output.
    pub fn with_pipes_of(self, child: &mut dyn ChildWrapper) -> Self {
        let ends = [child.stdout().as_ref().map(fstat), child.stderr().as_ref().map(fstat)];
        Self { pipes: ends.into_iter().flatten().flatten().map(|pipe| pipe.st_ino).collect(), ..self }
    }

    fn is_marked(&self, process: &Process) -> bool {
        let output_path = process.environ().unwrap_or_default().remove(OsStr::new("OUTPUT_PATH"));
        let mut targets = [1, 2].into_iter().flat_map(|stream| process.fd_from_fd(stream)).map(|file| file.target);
        output_path.is_some_and(|path| path.as_bytes().starts_with(self.output_prefix.as_bytes()))
            || targets.any(|target| matches!(target, FDTarget::Pipe(inode) if self.pipes.contains(&inode)))
    }

    /// The marked processes and their descendants, among the live ones that started after this program did.
    fn find(&self) -> procfs::ProcResult<HashSet<i32>> {
        let own = Process::myself()?.stat()?;
        let (mut found, mut others) = (HashSet::new(), Vec::new());
        // A `Process` holds a file descriptor, so none is kept.
        for process in all_processes()?.flatten().filter(|process| process.pid != own.pid) {
            match process.stat().ok().filter(|stat| stat.state != 'Z' && stat.starttime >= own.starttime) {
                Some(stat) if self.is_marked(&process) => drop(found.insert(stat.pid)),
                unmarked => others.extend(unmarked),
            }
        }
        while let Some(child) = others.iter().position(|other| found.contains(&other.ppid)) {
            found.insert(others.swap_remove(child).pid);
        }
        Ok(found)
    }

    /// Kills until none is found, since they may be starting more.
    pub fn kill_all(&self) {
        let started = Instant::now();
        while started.elapsed() < PATIENCE {
            let found = self.find().unwrap_or_default().into_iter().filter_map(Pid::from_raw);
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
