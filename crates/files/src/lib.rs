//! Writes a file whole or not at all.
//!
//! The new contents go to a [`Draft`], which is then renamed. That would cut off whoever else has the old file: another
//! hard link, or a judge that holds it open. Such a file is written in place, in an order that lets a failure be undone.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Makes `bytes` the contents of `path`, following links. On failure a regular file is as it was.
pub fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let is_new = match fs::metadata(path) {
        Ok(found) if !found.is_file() => return fs::write(path, bytes),
        Ok(_) => false,
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => true,
        Err(cause) => return Err(cause),
    };
    let old = (!is_new).then(|| OpenOptions::new().write(true).open(path)).transpose()?;
    match old {
        Some(old) if !is_ours_alone(&old) => overwrite(old, bytes),
        old => match (Draft::for_path(&end_of_links(path), |file| file.write_all(bytes)), old) {
            (Err(cause), Some(old)) if cause.kind() == io::ErrorKind::PermissionDenied => overwrite(old, bytes),
            (draft, _) => draft?.replace().map(drop),
        },
    }
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Unlike `canonicalize`, it also follows a link to a file that is not there yet.
fn end_of_links(path: &Path) -> PathBuf {
    fs::read_link(path).map_or_else(|_| path.to_owned(), |target| end_of_links(&folder_of(path).join(target)))
}

/// A file's next contents, beside it. Dropping the draft deletes it.
pub struct Draft {
    file: NamedTempFile,
    path: PathBuf,
}

impl Draft {
    pub fn for_path(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<Self> {
        let create = |name: &Path| File::create_new(name);
        Self::fill(tempfile::Builder::new().prefix(".grundy-draft-").make_in(folder_of(path), create)?, path, write)
    }

    /// For a caller who holds a lock on `path`. It takes the place of any draft that a killed run left at `name`.
    pub fn named(name: &Path, path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<Self> {
        let _ = fs::remove_file(name);
        let file = NamedTempFile::from_parts(File::create_new(name)?, tempfile::TempPath::try_from_path(name)?);
        Self::fill(file, path, write)
    }

    fn fill(mut file: NamedTempFile, path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<Self> {
        if let Some(old) = fs::symlink_metadata(path).ok().filter(fs::Metadata::is_file) {
            // Some file systems have no permissions or groups to keep.
            #[cfg(unix)]
            let _ = std::os::unix::fs::fchown(&file, None, Some(std::os::unix::fs::MetadataExt::gid(&old)));
            let _ = file.as_file().set_permissions(old.permissions());
        }
        write(file.as_file_mut())?;
        Ok(Self { file, path: path.to_owned() })
    }

    /// Takes the place of whatever is at the path, even a link.
    pub fn replace(self) -> io::Result<File> {
        Ok(self.file.persist(self.path)?)
    }

    /// Fails if something is at the path.
    pub fn place(self) -> io::Result<File> {
        Ok(self.file.persist_noclobber(self.path)?)
    }
}

/// The end goes first, since only that can meet a full disk or a limit on the size of files.
fn overwrite(mut file: File, bytes: &[u8]) -> io::Result<()> {
    let old_length = file.metadata()?.len();
    let (head, end) = bytes.split_at(old_length.min(bytes.len().saturating_sub(1) as u64) as usize);
    file.seek(SeekFrom::Start(head.len() as u64))?;
    file.write_all(end).inspect_err(|_| drop(file.set_len(old_length)))?;
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(bytes.len() as u64)
}

/// Whether the file is this user's, has one name and no attributes, and is open nowhere else, as a write lease needs.
#[cfg(target_os = "linux")]
#[allow(unsafe_code, reason = "no library has leases")]
fn is_ours_alone(file: &File) -> bool {
    use std::os::fd::AsRawFd;
    use std::os::unix::fs::MetadataExt;

    const F_SETSIG: libc::c_int = 10;
    // SAFETY: the descriptor is open, and these calls take no pointer.
    let (set, user) = unsafe { (|what, to: i32| libc::fcntl(file.as_raw_fd(), what, to) == 0, libc::geteuid()) };
    let mut names = [0_u8; 256];
    // SAFETY: the length is the buffer's.
    let length = unsafe { libc::flistxattr(file.as_raw_fd(), names.as_mut_ptr().cast(), names.len()) };
    // A draft would lack the file's access list, but gets a security label of its own.
    let has_attributes = match usize::try_from(length) {
        Ok(length) => !matches!(&names[..length], b"" | b"security.selinux\0"),
        Err(_) => io::Error::last_os_error().kind() != io::ErrorKind::Unsupported,
    };
    !has_attributes
        && file.metadata().is_ok_and(|found| found.nlink() == 1 && found.uid() == user)
        // Whoever opens the file during the lease sends us this signal, which does nothing.
        && set(F_SETSIG, libc::SIGURG)
        && set(libc::F_SETLEASE, libc::F_WRLCK)
        && set(libc::F_SETLEASE, libc::F_UNLCK)
}

/// Other systems do not tell.
#[cfg(not(target_os = "linux"))]
fn is_ours_alone(_file: &File) -> bool {
    false
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{PermissionsExt, symlink};

    use super::*;

    #[test]
    fn links_and_permissions_stay_and_no_draft_does() {
        let folder = tempfile::tempdir().unwrap();
        let [file, soft, hard] = ["file", "soft", "hard"].map(|name| folder.path().join(name));
        symlink("file", &soft).unwrap();
        write_whole(&soft, b"first").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        write_whole(&soft, b"second").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"second");
        fs::hard_link(&file, &hard).unwrap();
        for text in ["a longer one", "short", "", "x"] {
            write_whole(&soft, text.as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(&hard).unwrap(), text);
        }
        assert!(soft.is_symlink());
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    }

    #[test]
    fn whoever_holds_the_file_open_sees_the_new_contents() {
        let mut held = NamedTempFile::new().unwrap();
        write_whole(held.path(), b"First\n").unwrap();
        assert_eq!(io::read_to_string(&mut held).unwrap(), "First\n");
    }
}
