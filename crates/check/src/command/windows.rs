//! A command and its children as the tree that `taskkill` sees. WebAssembly builds this too, and can start nothing.

use std::io;
use std::process::{Command, ExitStatus, Stdio};

use process_wrap::std::ChildWrapper;

pub fn spawn_isolated(mut command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    // A process group of its own keeps Ctrl-C from reaching the command, where it would look like a crash.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::creation_flags(&mut command, 0x200);
    Ok(Box::new(command.spawn()?))
}

pub fn has_exited(child: &mut dyn ChildWrapper) -> io::Result<bool> {
    Ok(child.try_wait()?.is_some())
}

pub fn kill_and_reap(child: &mut dyn ChildWrapper) -> io::Result<ExitStatus> {
    if !has_exited(child).unwrap_or(false) {
        let mut taskkill = Command::new("taskkill");
        taskkill.args(["/F", "/T", "/PID", &child.id().to_string()]).stdout(Stdio::null()).stderr(Stdio::null());
        // Either fails only if there is nothing left that we may kill.
        let _ = taskkill.status();
        let _ = child.start_kill();
    }
    child.wait()
}

pub fn describe_exit(status: ExitStatus) -> String {
    match status.code().unwrap_or_default() {
        code @ 0.. => format!("the command exited with code {code}"),
        exception => format!("the command exited with code {exception:#x}"),
    }
}
