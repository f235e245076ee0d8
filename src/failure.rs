//! How a command ends: its exit code, and the message if it failed.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use grundy_engine::{Error, ErrorKind};

pub const BAD_INPUT: u8 = 2;
const LIMIT_REACHED: u8 = 3;
pub const INTERRUPTED: u8 = 130;

/// The exit code of a command that ran to its end.
#[derive(Clone, Copy, Debug)]
pub enum Status {
    Done = 0,
    /// A failing input, no pattern, or no period.
    Negative = 1,
}

pub type Outcome<T = Status> = Result<T, Failure>;

#[derive(Debug)]
pub enum Failure {
    Engine(Error),
    /// With a second hint, on a line of its own, since a released message stays word for word.
    WithAnotherWay(Error, &'static str),
    /// Writing to standard output failed.
    Output(io::Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Engine(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        error.downcast().map_or_else(Self::Output, Self::Engine)
    }
}

impl Failure {
    /// Prints the message and returns the exit code.
    pub fn report(self) -> u8 {
        let error = match self {
            Self::Output(cause) if cause.kind() == io::ErrorKind::BrokenPipe => return 0,
            Self::Output(cause) => Error::invalid(format!("cannot write the output: {cause}")),
            Self::Engine(error) => error,
            Self::WithAnotherWay(error, hint) => {
                let code = Self::Engine(error).report();
                let _ = writeln!(io::stderr(), "hint: {hint}");
                return code;
            }
        };
        print_error(&error);
        match error.kind() {
            ErrorKind::Limit => LIMIT_REACHED,
            ErrorKind::Cancelled => INTERRUPTED,
            _ => BAD_INPUT,
        }
    }
}

pub fn print_error(error: &Error) {
    const LABEL: Style = AnsiColor::Red.on_default().bold();
    let error = error.clone().reworded(crate::remedies::in_flags);
    // Nobody is left to tell if standard error is closed.
    let _ = writeln!(anstream::stderr(), "{LABEL}error:{LABEL:#} {error}");
}
