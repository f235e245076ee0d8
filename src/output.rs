//! Where results go: standard output, or a file that is touched only once they are complete.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use grundy_api::files::{folder_of, write_whole};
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

fn is_special(found: &fs::Metadata) -> bool {
    !found.is_file() && !found.is_dir()
}

/// Whether two paths lead to one file, or will once it is made.
fn is_same_file(input: &Path, output: &Path) -> bool {
    let same = |one: &Path, other: &Path| same_file::is_same_file(one, other).unwrap_or(false);
    match fs::metadata(input) {
        Ok(found) => !is_special(&found) && same(input, output),
        Err(_) => input.file_name() == output.file_name() && same(folder_of(input), folder_of(output)),
    }
}

impl Destination {
    /// A file, or standard output for `None` and `-`. Fails now, not after long work, if the file is unusable
    /// or is one of `inputs`.
    pub fn new<'a>(path: Option<PathBuf>, inputs: impl IntoIterator<Item = &'a Path>) -> Result<Self> {
        let Some(path) = path.filter(|path| path.as_os_str() != "-") else { return Ok(Self(None)) };
        let found = fs::metadata(&path);
        // Opening a pipe or a device could block, or end its reader.
        if found.as_ref().is_ok_and(is_special) {
            return Ok(Self(Some(path)));
        }
        if inputs.into_iter().any(|input| is_same_file(input, &path)) {
            return Err(unwritable(&path, "it is also the input"));
        }
        match found {
            Ok(_) => drop(OpenOptions::new().append(true).open(&path).map_err(|cause| unwritable(&path, cause))?),
            Err(_) if folder_of(&path).is_dir() => {}
            Err(_) => return Err(unwritable(&path, "its folder does not exist")),
        }
        Ok(Self(Some(path)))
    }

    pub fn write(&self, bytes: &[u8]) -> Outcome<()> {
        let Some(path) = &self.0 else {
            let mut out = io::stdout().lock();
            return Ok(out.write_all(bytes).and_then(|()| out.flush())?);
        };
        Ok(write_whole(path, bytes).map_err(|cause| unwritable(path, cause))?)
    }
}
