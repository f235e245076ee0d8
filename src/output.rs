//! Where results go: standard output, or a file that is touched only once they are complete.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use grundy_engine::{Error, Result};
use serde::Serialize;

use crate::failure::Outcome;

/// Writes one line of JSON.
pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

pub struct Destination(Option<PathBuf>);

pub fn unwritable(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("cannot write {}: {cause}", path.display()))
}

impl Destination {
    /// A file, or standard output for `None` and `-`. Fails now, not after long work, if the file is unusable
    /// or is one of `inputs`.
    pub fn new<'a>(path: Option<PathBuf>, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else { return Ok(Self(None)) };
        match fs::metadata(&path) {
            // Opening a pipe or a device could block, or end its reader.
            Ok(found) if !found.is_file() && !found.is_dir() => {}
            Ok(_) => {
                let real = fs::canonicalize(&path).ok();
                if inputs.into_iter().any(|input| real.is_some() && fs::canonicalize(input).ok() == real) {
                    return Err(unwritable(&path, "it is also the input"));
                }
                OpenOptions::new().append(true).open(&path).map_err(|cause| unwritable(&path, cause))?;
            }
            Err(_) if path.parent().is_some_and(|folder| folder.as_os_str().is_empty() || folder.is_dir()) => {}
            Err(_) => return Err(unwritable(&path, "its folder does not exist")),
        }
        Ok(Self(Some(path)))
    }

    /// Writes in place, because a judge may already hold the file open.
    pub fn write(&self, bytes: &[u8]) -> Outcome<()> {
        let Some(path) = &self.0 else {
            let mut out = io::stdout().lock();
            return Ok(out.write_all(bytes).and_then(|()| out.flush())?);
        };
        Ok(fs::write(path, bytes).map_err(|cause| unwritable(path, cause))?)
    }
}
