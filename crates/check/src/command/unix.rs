//! A command and its children as one process group.

use std::io;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, Command, ExitStatus};

use rustix::process::{Pid, Signal, WaitId, WaitIdOptions, kill_process_group, waitid};

pub fn isolate(command: &mut Command) {
    command.process_group(0);
}

/// Leaves the child unreaped, so that no other process can take its group's number before [`kill_family`].
pub fn has_exited(child: &mut Child) -> io::Result<bool> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Ok(waitid(WaitId::Pid(Pid::from_child(child)), options)?.is_some())
}

pub fn kill_family(child: &mut Child) {
    // Either fails only if there is nothing left that we may kill.
    let _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    let _ = child.kill();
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
