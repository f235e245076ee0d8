//! The `grundy` program.

use std::process::ExitCode;

fn main() -> ExitCode {
    grundy::run(std::env::args_os()).into()
}
