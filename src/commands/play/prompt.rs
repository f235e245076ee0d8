//! Reads the player's lines: with editing on a terminal, and echoed from a pipe so that the transcript reads whole.

use std::io::{self, BufRead, IsTerminal, Read, Write};

use grundy_api::text::escape_controls;
use grundy_engine::Error;
use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};

use crate::failure::Outcome;

const MARK: &str = "> ";
const LONGEST_LINE: u64 = 1 << 20;

pub struct Prompt(Option<DefaultEditor>);

impl Prompt {
    /// When the position came through standard input, the moves come from the terminal behind it.
    pub fn new(stdin_is_spent: bool) -> Self {
        let wants_editor = io::stdin().is_terminal() || stdin_is_spent && io::stdout().is_terminal();
        let config = Config::builder().auto_add_history(true).behavior(Behavior::PreferTerm).build();
        Self(wants_editor.then(|| DefaultEditor::with_config(config).ok()).flatten())
    }

    /// The next line, or `None` at the end of the input.
    pub fn line(&mut self) -> Outcome<Option<String>> {
        let unreadable = |cause: &dyn std::fmt::Display| Error::invalid(format!("cannot read your move: {cause}"));
        if let Some(editor) = &mut self.0 {
            return match editor.readline(MARK) {
                Ok(line) => Ok(Some(line.trim().to_owned())),
                Err(ReadlineError::Eof | ReadlineError::Interrupted) => Ok(None),
                Err(cause) => Err(unreadable(&cause).into()),
            };
        }
        let mut bytes = Vec::new();
        match io::stdin().lock().take(LONGEST_LINE).read_until(b'\n', &mut bytes).map_err(|cause| unreadable(&cause))? {
            0 => return Ok(None),
            length if length as u64 == LONGEST_LINE => return Err(unreadable(&"the line is longer than 1M").into()),
            _ => {}
        }
        let line = String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim().to_owned();
        writeln!(io::stdout(), "{MARK}{}", escape_controls(&line))?;
        Ok(Some(line))
    }
}
