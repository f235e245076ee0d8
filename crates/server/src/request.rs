//! The keys of a request. Each route takes those that it knows, and any other is an error.

use std::collections::BTreeMap;

use grundy_engine::{Error, Options, Player, Point, Position, Result, Span, Start};
use grundy_text::quote;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use crate::shelf::{Label, Purpose, Rules};

/// Values stay as they were written until they are taken, so that the engine's own reader sees every digit.
pub(crate) struct Keys(BTreeMap<String, Box<RawValue>>);

fn about(key: &str) -> impl Fn(Error) -> Error {
    move |error| error.with_note(format!("this is the value of `{key}`"))
}

impl Keys {
    pub fn new(request: &[u8]) -> Result<Self> {
        let refuse = |cause| Error::invalid(format!("the request is not a JSON object: {cause}"));
        serde_json::from_slice(request.strip_prefix("\u{feff}".as_bytes()).unwrap_or(request)).map(Self).map_err(refuse)
    }

    /// `None` for a key that is absent or null.
    pub fn optional<T: DeserializeOwned>(&mut self, key: &str) -> Result<Option<T>> {
        let Some(value) = self.0.remove(key) else { return Ok(None) };
        serde_json::from_str(value.get()).map_err(|cause| {
            let cause = cause.to_string();
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
            Error::invalid(format!("bad `{key}`: {}", grundy_text::shorten(cause, 200)))
        })
    }

    pub fn required<T: DeserializeOwned>(&mut self, key: &str) -> Result<T> {
        self.optional(key)?.ok_or_else(|| Error::invalid(format!("the request needs `{key}`")))
    }

    /// Fails on a key that was not taken, which is most likely misspelt.
    pub fn finish(self) -> Result<()> {
        self.0.keys().next().map_or(Ok(()), |key| Err(Error::invalid(format!("this route has no key {}", quote(key)))))
    }

    /// `game` or `rules`, with `set` and `misere`.
    pub fn game(&mut self, purpose: Purpose) -> Result<Label> {
        let rules = match (self.optional("game")?, self.optional("rules")?) {
            (Some(name), None) => Rules::Builtin(name),
            (None, Some(text)) => Rules::Text(text),
            _ => {
                return Err(Error::invalid(
                    "the request needs either `game`, a built-in name, or `rules`, a rule file's text",
                ));
            }
        };
        let mut options = Options::default().misere(self.optional("misere")?.unwrap_or(false));
        for (name, value) in self.optional::<BTreeMap<String, Box<RawValue>>>("set")?.unwrap_or_default() {
            options.settings.insert(name, Position::parse_setting(value.get()).map_err(about("set"))?);
        }
        Ok(Label { rules, options, purpose })
    }

    pub fn player(&mut self) -> Result<Player> {
        match self.optional::<u64>("player")? {
            None | Some(0) => Ok(Player::Zero),
            Some(1) => Ok(Player::One),
            Some(other) => Err(Error::invalid(format!("`player` must be 0 or 1, not {other}"))),
        }
    }

    /// `at`, which is a list of parts or typed text with one part a line, and `player`.
    pub fn start(&mut self) -> Result<Start> {
        let is_typed = self.0.get("at").is_some_and(|at| at.get().starts_with('"'));
        let parts: Result<Vec<Position>> = if is_typed {
            let typed: String = self.required("at")?;
            if typed.trim().is_empty() {
                return Err(Error::invalid("there is no position to start from"));
            }
            typed.lines().map(str::trim).filter(|line| !line.is_empty()).map(str::parse).collect()
        } else {
            let listed: Vec<Box<RawValue>> = self.required("at")?;
            listed.iter().map(|part| part.get().parse().map_err(about("at"))).collect()
        };
        Ok(Start::sum(parts?).with_player(self.player()?))
    }

    /// A number, a pair, or either as typed text.
    pub fn point(&mut self, key: &str) -> Result<Option<Point>> {
        let Some(value) = self.optional::<Box<RawValue>>(key)? else { return Ok(None) };
        let typed = serde_json::from_str::<String>(value.get());
        typed.as_deref().unwrap_or(value.get()).parse().map(Some).map_err(about(key))
    }

    /// `from` and `to`.
    pub fn span(&mut self) -> Result<Span> {
        let from = self.point("from")?;
        Span::new(from, self.point("to")?.ok_or_else(|| Error::invalid("the request needs `to`"))?)
    }
}
