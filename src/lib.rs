//! The `grundy` command line: parse, call the engine, print. Programs should use `grundy-engine`.

mod commands;
mod failure;
mod input;
mod options;
mod output;
mod picture;
mod progress;
mod remedies;
mod signals;

use std::ffi::OsString;

use clap::Parser;

/// Runs the command line, whose first argument is the program's name, and returns its exit code.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    // Passing `ulimit -f` then fails the write, with a message, where the signal would end the program without one.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
    match commands::Cli::try_parse_from(arguments) {
        Ok(cli) => cli.run().map_or_else(failure::Failure::report, |status| status as u8),
        Err(usage) => {
            // Nobody is left to tell if the help cannot be printed.
            let _ = usage.print();
            if usage.use_stderr() { failure::BAD_INPUT } else { 0 }
        }
    }
}
