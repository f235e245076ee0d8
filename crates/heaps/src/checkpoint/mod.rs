//! A file that holds a game's values, locked while in use and only ever replaced whole.

mod format;

use std::fmt::Display;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use grundy_model::{Budget, Error, Result};
use grundy_text::{escape_controls, quote};
use same_file::Handle;

use self::format::Fault;
use crate::store::Store;

const LEAST_PAUSE: Duration = Duration::from_millis(500);
/// The pause after a save is this many times as long as the save, which bounds its share of the time.
const PAUSE_FACTOR: u32 = 20;
const DRAFT_SUFFIX: &str = ".grundy-draft";

pub(crate) struct Checkpoint {
    /// As the user wrote it.
    name: String,
    /// With links followed, so that the file is replaced and not the link.
    path: PathBuf,
    game: String,
    /// The file now at `path`. Holding it holds the lock.
    file: File,
    /// How many values it has; `None` for an empty file.
    saved: Option<usize>,
    due: Instant,
}

fn refusal(name: &str, cause: impl Display) -> Error {
    Error::invalid(format!("cannot use the checkpoint {name}: {cause}"))
}

impl Checkpoint {
    /// Locks the file, creating it if need be, and reads its values.
    pub fn open(path: &Path, game: &str, budget: &Budget) -> Result<(Self, Store)> {
        let name = escape_controls(&path.display().to_string());
        let file = lock(path).map_err(|cause| refusal(&name, cause))?;
        let path = fs::canonicalize(path).map_err(|cause| refusal(&name, cause))?;
        let untouched = |cause: String| refusal(&name, cause).with_hint("it was left as it is; name another file");
        let values = format::read(&file, game, budget).map_err(|fault| match fault {
            Fault::Foreign => untouched("it is not a checkpoint of grundy".to_owned()),
            Fault::Version(version) => untouched(format!(
                "it has format version {version}, and this program reads version {}",
                format::VERSION
            )),
            Fault::Damaged(sign) => untouched(format!("it is damaged: {sign}")),
            Fault::OtherGame(other) => untouched(format!("it is for {}, not {}", quote(other), quote(game))),
            Fault::Unreadable(cause) => refusal(&name, cause),
            Fault::Limit(error) => error,
        })?;
        let saved = values.as_ref().map(Store::len);
        let checkpoint = Self { name, path, game: game.to_owned(), file, saved, due: Instant::now() + LEAST_PAUSE };
        Ok((checkpoint, values.unwrap_or_else(|| Store::new(1))))
    }

    pub fn save_if_due(&mut self, values: &Store) -> Result<()> {
        if Instant::now() >= self.due { self.save(values) } else { Ok(()) }
    }

    /// Saves, unless the file has as many values already.
    pub fn save(&mut self, values: &Store) -> Result<()> {
        if self.saved >= Some(values.len()) {
            return Ok(());
        }
        let (began, mut draft) = (Instant::now(), self.path.clone().into_os_string());
        draft.push(DRAFT_SUFFIX);
        self.file = self.replace(Path::new(&draft), values).map_err(|cause| {
            // The draft is worthless, and may be what fills the disk.
            let _ = fs::remove_file(&draft);
            let error = Error::invalid(format!("cannot save the checkpoint {}: {cause}", self.name));
            error.with_note(format!("it still holds the first {} heaps", self.saved.unwrap_or(0)))
        })?;
        self.saved = Some(values.len());
        self.due = Instant::now() + LEAST_PAUSE.max(began.elapsed() * PAUSE_FACTOR);
        Ok(())
    }

    /// Writes a draft and moves it into place. It is locked first, so that the path is never without a lock.
    fn replace(&self, draft: &Path, values: &Store) -> io::Result<File> {
        // A killed run may have left one.
        let _ = fs::remove_file(draft);
        let file = File::create_new(draft)?;
        file.lock()?;
        // Some file systems have no permissions to keep.
        let _ = file.set_permissions(self.file.metadata()?.permissions());
        format::write(&file, &self.game, values)?;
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
