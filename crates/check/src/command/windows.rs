//! A command and its children as the tree that `taskkill` sees.

use std::io;
use std::os::windows::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};

/// Keeps Ctrl-C from reaching the command, where it would look like a crash.
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

pub fn isolate(command: &mut Command) {
    command.creation_flags(CREATE_NEW_PROCESS_GROUP);
}

pub fn has_exited(child: &mut Child) -> io::Result<bool> {
    Ok(child.try_wait()?.is_some())
}

pub fn kill_family(child: &mut Child) {
    if !has_exited(child).unwrap_or(false) {
        let mut taskkill = Command::new("taskkill");
        taskkill.args(["/F", "/T", "/PID", &child.id().to_string()]).stdout(Stdio::null()).stderr(Stdio::null());
        // Either fails only if there is nothing left that we may kill.
        let _ = taskkill.status();
        let _ = child.kill();
    }
}

pub fn describe_exit(status: ExitStatus) -> String {
    match status.code().unwrap_or_default() {
        code @ 0.. => format!("the command exited with code {code}"),
        exception => format!("the command exited with code {exception:#x}"),
    }
}
