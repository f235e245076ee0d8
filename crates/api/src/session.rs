//! One game, and the questions put to it.

use grundy_engine::{Budget, Game, Options, Result, Source, Wording};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Where a game's rules come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rules {
    Builtin(String),
    Text(Source),
    /// A built-in game or else a rule file. JSON cannot ask for this, so no request makes a server read a file.
    NameOrPath(String),
}

/// A game with its settings, before it is loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub rules: Rules,
    pub options: Options,
}

/// Something to ask of a game. Its fields are the keys of a request.
pub trait Question: DeserializeOwned {
    type Answer: Serialize;

    /// Checks its own fields before it loads the game, which can take long.
    fn ask(self, session: &mut Session, budget: &Budget) -> Result<Self::Answer>;
}

/// A game that is loaded when it is first needed, and then keeps what it has solved.
pub struct Session {
    pub(crate) setup: Setup,
    /// For remedies in answers. Those in errors are worded where the error is shown.
    pub(crate) wording: Wording,
    pub(crate) game: Option<Game>,
}

impl Session {
    pub fn new(setup: Setup, wording: Wording) -> Self {
        Self { setup, wording, game: None }
    }

    /// A session whose game is loaded already.
    pub fn open(setup: Setup, wording: Wording, budget: &Budget) -> Result<Self> {
        let mut session = Self::new(setup, wording);
        session.game(budget)?;
        Ok(session)
    }

    pub fn ask<Q: Question>(&mut self, question: Q, budget: &Budget) -> Result<Q::Answer> {
        question.ask(self, budget)
    }

    /// The game itself, also for what has no JSON form: rows as they come, files, and a dialogue.
    pub fn game(&mut self, budget: &Budget) -> Result<&mut Game> {
        let Setup { rules, options } = &self.setup;
        Ok(match &mut self.game {
            Some(game) => game,
            empty => empty.insert(match rules {
                Rules::Builtin(name) => Game::builtin(name, options)?,
                Rules::Text(text) => Game::from_rules(text.clone(), options, budget)?,
                Rules::NameOrPath(name) => Game::load(name, options, budget)?,
            }),
        })
    }
}
