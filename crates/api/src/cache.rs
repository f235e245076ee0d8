//! Keeps the last few sessions between requests, so that the next move or zoom finds their memos.

use std::collections::VecDeque;
use std::sync::{Mutex, MutexGuard, PoisonError};

use grundy_engine::{ErrorKind, Result, Wording};

use crate::{Session, Setup};

/// The page asks for both at once, and each should find its own memo again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Play,
    Values,
}

/// The most recently used come first.
pub struct Sessions {
    kept: Mutex<VecDeque<(Purpose, Session)>>,
    wording: Wording,
}

impl Sessions {
    pub const MOST_KEPT: usize = 4;

    pub fn new(wording: Wording) -> Self {
        Self { kept: Mutex::default(), wording }
    }

    fn kept(&self) -> MutexGuard<'_, VecDeque<(Purpose, Session)>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take(&self, setup: &Setup, purpose: Purpose) -> Option<Session> {
        let mut kept = self.kept();
        let index =
            kept.iter().position(|(its_purpose, session)| *its_purpose == purpose && session.setup == *setup)?;
        kept.remove(index).map(|(_, session)| session)
    }

    /// Lends `work` a kept session or a new one. The others are not locked meanwhile.
    pub(crate) fn lend<T>(
        &self,
        setup: Setup,
        purpose: Option<Purpose>,
        work: impl FnOnce(&mut Session) -> Result<T>,
    ) -> Result<T> {
        let kept = purpose.and_then(|purpose| self.take(&setup, purpose));
        let mut session = kept.unwrap_or_else(|| Session::new(setup, self.wording));
        let outcome = work(&mut session);
        // A game that met a limit may hold all the memory that it was allowed.
        let is_worth_keeping =
            session.game.is_some() && !outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Limit);
        if let Some(purpose) = purpose.filter(|_| is_worth_keeping) {
            let mut kept = self.kept();
            kept.push_front((purpose, session));
            let oldest = if kept.len() > Self::MOST_KEPT { kept.pop_back() } else { None };
            // Freeing a large memo takes time, so the lock goes first.
            drop((kept, oldest));
        }
        outcome
    }
}
