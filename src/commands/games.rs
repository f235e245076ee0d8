//! `grundy games`.

use std::io::{self, Write};

use clap::Args;

use crate::failure::{Outcome, Status};
use crate::output::json_line;

pub const ABOUT: &str = "List the built-in games";

#[derive(Args, Debug)]
#[command(about = ABOUT)]
pub struct Games {
    /// Print one JSON object a game
    #[arg(long)]
    json: bool,
}

impl Games {
    pub fn run(self) -> Outcome {
        let mut out = io::stdout().lock();
        let width = grundy_engine::games().map(|game| game.name.len()).max().unwrap_or(0);
        for game in grundy_engine::games() {
            if self.json {
                json_line(&mut out, &game)?;
                continue;
            }
            let settings: String = game.settings.iter().map(|name| format!(" [--set {name}=...]")).collect();
            writeln!(out, "{:width$}  {}", game.name, game.summary)?;
            writeln!(out, "{:width$}    --at '{}'{settings}", "", game.example)?;
        }
        Ok(Status::Done)
    }
}
