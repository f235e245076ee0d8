//! Reads a judge's input from a file or from standard input.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use grundy_api::read_input;
use grundy_engine::{Budget, Error, Result, Source};

pub fn read(path: Option<&PathBuf>, budget: &Budget) -> Result<Source> {
    let Some(path) = path else {
        if io::stdin().is_terminal() {
            let end = if cfg!(windows) { "Ctrl-Z" } else { "Ctrl-D" };
            let _ = writeln!(io::stderr(), "Paste the judge's input and press {end}, or give a file or --at.");
        }
        return read_input("standard input", &mut io::stdin(), 0, budget);
    };
    let name = path.display().to_string();
    let opened = File::open(path).and_then(|file| Ok((file.metadata()?.len(), file)));
    let (size, mut file) = opened.map_err(|cause| Error::invalid(format!("cannot read {name}: {cause}")))?;
    read_input(&name, &mut file, size, budget)
}
