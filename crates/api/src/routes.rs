//! The questions that can be asked in JSON, each under its name.

use std::io::Write;
use std::time::Duration;

use grundy_engine::{Budget, Error, Result};
use serde::de::DeserializeOwned;

use crate::cache::Purpose;
use crate::keys::{BuiltinKeys, GameKeys, Keys};
use crate::{Question, Sessions, Setup, questions};

/// How often a front end that answers in lines reports progress.
pub const PROGRESS_INTERVAL: Duration = Duration::from_millis(150);

/// A question by its name.
pub struct Route {
    pub name: &'static str,
    /// Reads a request that names its game, and writes the answer's JSON.
    pub answer: fn(request: &[u8], sessions: &Sessions, budget: &Budget, out: &mut dyn Write) -> Result<()>,
}

/// The one route that names no game.
const CALC: &str = "calc";

macro_rules! routes {
    ($($name:literal: $game:ident, $question:ident, $purpose:expr;)*) => {
        pub const ROUTES: &[Route] = &[$(Route {
            name: $name,
            answer: |request, sessions, budget, out| answer::<$game, questions::$question>(request, sessions, $purpose, budget, out),
        },)* Route { name: CALC, answer: calc }];

        #[cfg(test)]
        pub(crate) fn declare(types: &mut crate::typescript::Declarations) {
            $(types.route::<$game, questions::$question>($name);)*
            types.gameless_route::<questions::Calc, questions::Valued>(CALC);
        }
    };
}

// The name; the keys that name the game; the question; which session is kept for it.
routes! {
    "solve": GameKeys, Solve, Some(Purpose::Play);
    "read": GameKeys, Read, Some(Purpose::Play);
    "random": BuiltinKeys, Random, None;
    "fit": GameKeys, Fit, Some(Purpose::Play);
    "play": GameKeys, Play, Some(Purpose::Play);
    "soldiers": GameKeys, Soldiers, Some(Purpose::Play);
    "table": GameKeys, Tabulate, Some(Purpose::Values);
    "plot": GameKeys, Plot, Some(Purpose::Values);
    "period": GameKeys, FindPeriod, Some(Purpose::Values);
    "guess": GameKeys, FindRule, Some(Purpose::Values);
    "prove": GameKeys, ProveClaim, Some(Purpose::Values);
    "value": GameKeys, FindValue, Some(Purpose::Values);
    "export": GameKeys, ExportProgram, None;
}

fn answer<G: DeserializeOwned + TryInto<Setup, Error = Error>, Q: Question>(
    request: &[u8],
    sessions: &Sessions,
    purpose: Option<Purpose>,
    budget: &Budget,
    out: &mut dyn Write,
) -> Result<()> {
    let mut keys = Keys::new(request)?;
    let setup = keys.take::<G>()?.try_into()?;
    let question: Q = keys.take_last()?;
    send(&sessions.lend(setup, purpose, |session| session.ask(question, budget))?, out)
}

fn calc(request: &[u8], _sessions: &Sessions, budget: &Budget, out: &mut dyn Write) -> Result<()> {
    send(&Keys::new(request)?.take_last::<questions::Calc>()?.answer(budget)?, out)
}

fn send(answer: &impl serde::Serialize, out: &mut dyn Write) -> Result<()> {
    serde_json::to_writer(out, answer).map_err(|cause| Error::limit(format!("cannot send the answer: {cause}")))
}
