//! Reads a judge's input from a file or from standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;

use grundy_budget::Metered;
use grundy_engine::{Budget, Error, Result, Source};

/// The text and the positions made from it take a few times the input's size.
const SHARE_OF_MEMORY: u64 = 4;

pub fn read(path: Option<&PathBuf>, budget: &Budget) -> Result<Source> {
    let name = path.map_or("standard input".to_owned(), |path| path.display().to_string());
    let unreadable = |cause: io::Error| Error::invalid(format!("cannot read {name}: {cause}"));
    let most = budget.max_memory() / SHARE_OF_MEMORY;
    let mut bytes = Vec::new();
    match path {
        Some(path) => {
            let file = File::open(path).map_err(unreadable)?;
            let size = file.metadata().map_err(unreadable)?.len();
            if size > most {
                return Err(
                    budget.too_large(u128::from(size) * u128::from(SHARE_OF_MEMORY), &format!("reading {name}"))
                );
            }
            bytes.reserve(size as usize);
            file.take(most + 1).read_to_end(&mut bytes)
        }
        None => {
            if io::stdin().is_terminal() {
                let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
                let _ = writeln!(io::stderr(), "Paste the judge's input and press {end}, or give a file or --at.");
            }
            io::stdin().take(most + 1).read_to_end(&mut bytes)
        }
    }
    .map_err(unreadable)?;
    if bytes.len() as u64 > most {
        return Err(budget.outgrown(&format!("reading {name}")));
    }
    Source::decode(name, bytes)
}
