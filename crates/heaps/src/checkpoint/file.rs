//! A checkpoint's file: locked while in use, and only ever replaced whole.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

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
        let mut draft = self.path.clone().into_os_string();
        draft.push(DRAFT_SUFFIX);
        // A failed draft is worthless, and may be what fills the disk.
        self.file = self.move_in(Path::new(&draft), write).inspect_err(|_| drop(fs::remove_file(&draft)))?;
        Ok(())
    }
}

impl LockedFile {
    /// Writes a draft and moves it into place. It is locked first, so that the path is never without a lock.
    fn move_in(&self, draft: &Path, write: &dyn Fn(&mut dyn Write) -> io::Result<()>) -> io::Result<File> {
        // A killed run may have left one.
        let _ = fs::remove_file(draft);
        let mut file = File::create_new(draft)?;
        file.lock()?;
        // Some file systems have no permissions to keep.
        let _ = file.set_permissions(self.file.metadata()?.permissions());
        write(&mut file)?;
        file.sync_all()?;
        fs::rename(draft, &self.path)?;
        // If the folder cannot be synced, a power cut at worst brings back the previous checkpoint.
        let _ = self.path.parent().map(|folder| File::open(folder)?.sync_all());
        Ok(file)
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
