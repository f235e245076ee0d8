//! Saves a game's values as they come, and resumes from them.

mod file;
mod format;

use std::fmt::Display;
use std::time::{Duration, Instant};

use grundy_model::{Budget, Error, Result, Storage};
use grundy_text::quote;

pub use self::file::checkpoint_file;
use self::format::Fault;
use crate::store::Store;

const LEAST_PAUSE: Duration = Duration::from_millis(500);
/// The pause after a save is this many times as long as the save, which bounds its share of the time.
const PAUSE_FACTOR: u32 = 20;

pub(crate) struct Checkpoint {
    storage: Box<dyn Storage>,
    game: String,
    /// How many values it has; `None` for an empty file.
    saved: Option<usize>,
    due: Instant,
}

fn refusal(name: &str, cause: impl Display) -> Error {
    Error::invalid(format!("cannot use the checkpoint {name}: {cause}"))
}

impl Checkpoint {
    /// Reads the values that the storage holds.
    pub fn resume(mut storage: Box<dyn Storage>, game: &str, budget: &Budget) -> Result<(Self, Store)> {
        let name = storage.name().to_owned();
        let untouched = |cause: String| refusal(&name, cause).with_hint("it was left as it is; name another file");
        let values = format::read(storage.as_mut(), game, budget).map_err(|fault| match fault {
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
        let checkpoint = Self { storage, game: game.to_owned(), saved, due: Instant::now() + LEAST_PAUSE };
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
        let began = Instant::now();
        self.storage.replace(&|out| format::write(out, &self.game, values)).map_err(|cause| {
            let error = Error::invalid(format!("cannot save the checkpoint {}: {cause}", self.storage.name()));
            error.with_note(format!("it still holds the first {} heaps", self.saved.unwrap_or(0)))
        })?;
        self.saved = Some(values.len());
        self.due = Instant::now() + LEAST_PAUSE.max(began.elapsed() * PAUSE_FACTOR);
        Ok(())
    }
}
