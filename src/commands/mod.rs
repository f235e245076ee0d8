//! The commands, one module each.

mod check;
mod export;
mod games;
mod r#gen;
mod guess;
mod period;
mod play;
mod prove;
mod seeds;
mod serve;
mod solve;
mod table;
mod value;

use std::io::Write;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

use crate::failure::{Outcome, Status};

const EXAMPLES: &str = r#"Examples:
  grundy solve digits-board input.txt            answer a judge's input
  grundy solve soldiers --at '["R-G","RG-"]' --explain
  grundy solve nim --at 3 --at 5 --json          the winner, the value and a best move
  grundy table examples/wythoff.py --to 20,20    a table of values from a rule file
  grundy export examples/benches.py --lang cpp   a checked program for the judge
  grundy check soldiers -- python3 solution.py   find an input on which a solution is wrong
  grundy play nim --at 3 --at 5 --at 7           play against the engine

Exit codes: 0 done; 1 a negative finding; 2 bad usage, input or rule file; 3 a limit was reached."#;

/// Solves two-player games of perfect information: who wins, with which move, and why.
#[derive(Debug, Parser)]
#[command(name = "grundy", bin_name = "grundy", version, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

// Only the chosen command's flags are built, so the list of commands needs each one's summary here.
#[derive(Debug, Subcommand)]
#[command(defer = true)]
enum Command {
    #[command(about = solve::ABOUT)]
    Solve(solve::Solve),
    #[command(about = play::ABOUT)]
    Play(play::Play),
    #[command(about = table::ABOUT)]
    Table(table::Tabulate),
    #[command(about = value::ABOUT)]
    Value(value::Value),
    #[command(about = value::CALC_ABOUT)]
    Calc(value::Calculate),
    #[command(about = guess::ABOUT)]
    Guess(guess::Guess),
    #[command(about = prove::ABOUT)]
    Prove(prove::Prove),
    #[command(about = export::ABOUT)]
    Export(export::ExportCommand),
    #[command(about = period::ABOUT)]
    Period(period::Period),
    #[command(about = check::ABOUT)]
    Check(check::Check),
    #[command(about = r#gen::ABOUT)]
    Gen(r#gen::Gen),
    #[command(about = serve::ABOUT)]
    Serve(serve::Serve),
    #[command(about = games::ABOUT)]
    Games(games::Games),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  grundy completions bash > ~/.local/share/bash-completion/completions/grundy")]
    Completions { shell: Shell },
}

impl Cli {
    pub fn run(self) -> Outcome {
        match self.command {
            Command::Solve(command) => command.run(),
            Command::Play(command) => command.run(),
            Command::Table(command) => command.run(),
            Command::Value(command) => command.run(),
            Command::Calc(command) => command.run(),
            Command::Guess(command) => command.run(),
            Command::Prove(command) => command.run(),
            Command::Export(command) => command.run(),
            Command::Period(command) => command.run(),
            Command::Check(command) => command.run(),
            Command::Gen(command) => command.run(),
            Command::Serve(command) => command.run(),
            Command::Games(command) => command.run(),
            Command::Completions { shell } => completions(shell),
        }
    }
}

fn completions(shell: Shell) -> Outcome {
    // The generator panics when a write fails, so it gets a buffer and not the pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "grundy", &mut script);
    std::io::stdout().write_all(&script)?;
    Ok(Status::Done)
}
