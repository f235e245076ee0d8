//! Keeps the last few games between requests, so that the next move or zoom finds their memos.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use grundy_engine::{Budget, ErrorKind, Game, Options, Result, Source};

pub(crate) const MOST_KEPT: usize = 4;

/// A request can name only these two, so it can make the server read no file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Rules {
    Builtin(String),
    Text(String),
}

/// The page asks for both at once, and each should find its own memo again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Play,
    Values,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Label {
    pub rules: Rules,
    pub options: Options,
    pub purpose: Purpose,
}

#[derive(Default)]
pub(crate) struct Shelf(Mutex<VecDeque<(Label, Game)>>);

impl Shelf {
    fn games(&self) -> MutexGuard<'_, VecDeque<(Label, Game)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take(&self, label: &Label) -> Option<Game> {
        let mut games = self.games();
        let index = games.iter().position(|(kept, _)| kept == label)?;
        games.remove(index).map(|(_, game)| game)
    }

    /// Lends `work` a kept game or a new one. The shelf is not locked meanwhile.
    pub fn lend<T>(&self, label: Label, budget: &Budget, work: impl FnOnce(&mut Game) -> Result<T>) -> Result<T> {
        let mut game = match (self.take(&label), &label.rules) {
            (Some(game), _) => game,
            (None, Rules::Builtin(name)) => Game::builtin(name, &label.options)?,
            (None, Rules::Text(text)) => Game::from_rules(Source::new("rules", text), &label.options, budget)?,
        };
        let outcome = work(&mut game);
        // A game that met a limit may hold all the memory that it was allowed.
        if !outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Limit) {
            let mut games = self.games();
            games.push_front((label, game));
            let oldest = if games.len() > MOST_KEPT { games.pop_back() } else { None };
            // Freeing a large memo takes time, so the lock goes first.
            drop((games, oldest));
        }
        outcome
    }
}
