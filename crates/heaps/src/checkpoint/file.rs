//! A checkpoint's file: locked while in use, and only ever replaced whole.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use grundy_files::Draft;
use grundy_model::{Result, Storage};
use grundy_text::escape_controls;
use same_file::Handle;

use super::refusal;

const DRAFT_SUFFIX: &str = ".grundy-draft";

struct LockedFile {
    /// As the user wrote it.
    name: String,
    /// With links followed, so that the file is replaced and not the link.
    path: PathBuf,
    /// The file now at `path`. Holding it holds the lock.
    file: File,
}

/// Locks the file for a checkpoint, creating it if need be.
pub fn checkpoint_file(path: &Path) -> Result<Box<dyn Storage>> {
    let name = escape_controls(&path.display().to_string());
    let file = lock(path).map_err(|cause| refusal(&name, cause))?;
    let path = fs::canonicalize(path).map_err(|cause| refusal(&name, cause))?;
    Ok(Box::new(LockedFile { name, path, file }))
}

impl Storage for LockedFile {
    fn name(&self) -> &str {
        &self.name
    }

    fn contents(&mut self) -> io::Result<(u64, &mut dyn Read)> {
        Ok((self.file.metadata()?.len(), &mut self.file))
    }

    fn replace(&mut self, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let mut name = self.path.clone().into_os_string();
        name.push(DRAFT_SUFFIX);
        // The draft is locked too, so that the path is never without a lock.
        let fill = |file: &mut File| file.lock().and_then(|()| write(file)).and_then(|()| file.sync_all());
        self.file = Draft::named(Path::new(&name), &self.path, fill)?.replace()?;
        // If the folder cannot be synced, a power cut at worst brings back the previous checkpoint.
        let _ = self.path.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(())
    }
}

fn lock(path: &Path) -> io::Result<File> {
    // Opening a pipe could block, and a device must not be replaced.
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return Err(io::Error::other("it is not a regular file"));
    }
    let file = OpenOptions::new().read(true).write(true).create(true).truncate(false).open(path)?;
    match file.try_lock() {
        // A lock on a file that has just been replaced is worth nothing.
        Ok(()) if Handle::from_file(file.try_clone()?)? == Handle::from_path(path)? => Ok(file),
        Err(TryLockError::Error(cause)) => Err(cause),
        _ => Err(io::Error::other("it is in use by another run")),
    }
}
