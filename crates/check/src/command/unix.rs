//! A command and its children as one process group.

use std::io;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitStatus};

use process_wrap::std::{ChildWrapper, CommandWrap, ProcessGroup};
use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, waitid};

/// A group, unlike a session, needs no `pre_exec` hook, which would turn each `posix_spawn` into a `fork`.
pub fn spawn_isolated(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    CommandWrap::from(command).wrap(ProcessGroup::leader()).spawn()
}

/// Unlike `try_wait`, leaves the child unreaped, so that its group's number stays ours until [`kill_and_reap`].
pub fn has_exited(child: &mut dyn ChildWrapper) -> io::Result<bool> {
    let id = Pid::from_raw(child.id().cast_signed()).ok_or(io::ErrorKind::NotFound)?;
    Ok(waitid(WaitId::Pid(id), WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT)?.is_some())
}

/// Waits for the child alone: once it is reaped, its group's number may be another's.
pub fn kill_and_reap(group: &mut dyn ChildWrapper) -> io::Result<ExitStatus> {
    // The child may have left its group. Either kill fails only if there is nothing left that we may kill.
    let _ = (group.start_kill(), group.inner_mut().start_kill());
    group.inner_mut().wait()
}

pub fn describe_exit(status: ExitStatus) -> String {
    const MEANINGS: [(Signal, &str); 8] = [
        (Signal::SEGV, "SIGSEGV, a bad memory access or a stack overflow"),
        (Signal::ABORT, "SIGABRT, a failed assertion or an uncaught exception"),
        (Signal::FPE, "SIGFPE, as from a division by zero"),
        (Signal::BUS, "SIGBUS, a bad memory access"),
        (Signal::ILL, "SIGILL, an illegal instruction"),
        (Signal::KILL, "SIGKILL"),
        (Signal::TERM, "SIGTERM"),
        (Signal::PIPE, "SIGPIPE"),
    ];
    let Some(number) = status.signal() else {
        return format!("the command exited with code {}", status.code().unwrap_or_default());
    };
    match MEANINGS.iter().find(|(signal, _)| signal.as_raw() == number) {
        Some((_, meaning)) => format!("the command was killed by signal {number} ({meaning})"),
        None => format!("the command was killed by signal {number}"),
    }
}
