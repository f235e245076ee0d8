//! Reads a request's JSON into the types of its game and its question.
//!
//! Serde's `flatten` would turn every number into a double or a 64-bit int on the way, and cannot refuse an unknown
//! key. So the values stay as they were written, and each type takes the keys that are its fields.

use std::cell::Cell;
use std::collections::BTreeMap;

use grundy_engine::{Error, Options, Point, Position, Result, Source, Start};
use grundy_text::{quote, shorten};
use serde::de::value::MapDeserializer;
use serde::de::{DeserializeOwned, Error as _, Visitor};
use serde::{Deserialize, Deserializer, forward_to_deserialize_any};
use serde_json::value::RawValue;
use ts_rs::TS;

use crate::{Rules, Setup};

/// The keys that no type has taken yet.
pub(crate) struct Keys<'a>(BTreeMap<String, &'a RawValue>);

/// A question from JSON that holds its keys and no others.
pub fn from_json<Q: DeserializeOwned>(request: &[u8]) -> Result<Q> {
    Keys::new(request)?.take_last()
}

impl<'a> Keys<'a> {
    pub fn new(request: &'a [u8]) -> Result<Self> {
        let refuse = |cause| Error::invalid(format!("the request is not a JSON object: {cause}"));
        serde_json::from_slice(request.strip_prefix("\u{feff}".as_bytes()).unwrap_or(request)).map(Self).map_err(refuse)
    }

    /// A key that is null counts as absent.
    pub fn take<T: DeserializeOwned>(&mut self) -> Result<T> {
        let reading = Cell::new(None);
        T::deserialize(Fields { keys: self, reading: &reading }).map_err(|cause| {
            let cause = cause.to_string();
            let cause = shorten(cause.rsplit_once(" at line ").map_or(&cause, |(cause, _)| cause), 200);
            Error::invalid(match reading.get() {
                Some(key) => format!("bad `{key}`: {cause}"),
                None => format!("the request needs {}", cause.trim_start_matches("missing field ")),
            })
        })
    }

    /// Fails on a key that is then left over, which is most likely misspelt.
    pub fn take_last<T: DeserializeOwned>(mut self) -> Result<T> {
        let taken = self.take()?;
        self.0
            .keys()
            .next()
            .map_or(Ok(taken), |key| Err(Error::invalid(format!("this route has no key {}", quote(key)))))
    }
}

/// Gives a struct the keys that it has fields for, and notes which one it is reading.
struct Fields<'k, 'a> {
    keys: &'k mut Keys<'a>,
    reading: &'k Cell<Option<&'static str>>,
}

impl<'a> Deserializer<'a> for Fields<'_, 'a> {
    type Error = serde_json::Error;

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> serde_json::Result<V::Value> {
        let mut given = fields
            .iter()
            .filter_map(|&field| Some((field, self.keys.0.remove(field)?)))
            .filter(|(_, value)| value.get() != "null");
        visitor.visit_map(MapDeserializer::new(std::iter::from_fn(|| {
            let next = given.next();
            self.reading.set(next.map(|(field, _)| field));
            next
        })))
    }

    fn deserialize_any<V: Visitor<'a>>(self, _: V) -> serde_json::Result<V::Value> {
        Err(serde_json::Error::custom("a struct to be read into"))
    }

    forward_to_deserialize_any! {
        <W: Visitor<'a>> bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

/// A value that the engine's own reader parsed. Its error waits here, since serde would drop the place and the kind.
#[derive(Clone, Debug)]
pub struct Given<T>(Result<T>);

impl<T> Given<T> {
    pub(crate) fn of_key(self, key: &str) -> Result<T> {
        self.0.map_err(|error| error.with_note(format!("this is the value of `{key}`")))
    }
}

impl<T> From<T> for Given<T> {
    fn from(value: T) -> Self {
        Self(Ok(value))
    }
}

/// A number, a pair, or either as typed text.
impl<'a> Deserialize<'a> for Given<Point> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let written = Box::<RawValue>::deserialize(deserializer)?;
        Ok(Self(serde_json::from_str::<String>(written.get()).as_deref().unwrap_or(written.get()).parse()))
    }
}

/// A list of parts, or typed text with one part a line.
impl<'a> Deserialize<'a> for Given<Start> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        let written = Box::<RawValue>::deserialize(deserializer)?;
        let parts: Result<Vec<Position>> = if written.get().starts_with('"') {
            typed_parts(&String::deserialize(&*written).map_err(D::Error::custom)?)
        } else {
            let listed = Vec::<&RawValue>::deserialize(&*written).map_err(D::Error::custom)?;
            let note = |error: Error| error.with_note("this is the value of `at`");
            listed.iter().map(|part| part.get().parse().map_err(note)).collect()
        };
        Ok(Self(parts.map(Start::sum)))
    }
}

fn typed_parts(typed: &str) -> Result<Vec<Position>> {
    if typed.trim().is_empty() {
        return Err(Error::invalid("there is no position to start from"));
    }
    let parse = |(index, line): (usize, &str)| {
        line.trim().parse().map_err(|error: Error| match error.place().cloned() {
            Some(mut place) => {
                place.line += index;
                place.column += line.chars().take_while(|character| character.is_whitespace()).count();
                error.at(place)
            }
            None => error,
        })
    };
    typed.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()).map(parse).collect()
}

impl Given<Start> {
    /// With `player` to move, if that is given.
    pub(crate) fn start(self, player: Option<grundy_engine::Player>) -> Result<Start> {
        self.0.map(|start| match player {
            Some(player) => start.with_player(player),
            None => start,
        })
    }
}

/// The keys by which a request names its game: `game` or `rules`, with `set` and `misere`.
#[derive(Deserialize, TS)]
#[ts(optional_fields)]
pub(crate) struct GameKeys {
    game: Option<String>,
    rules: Option<String>,
    misere: Option<bool>,
    #[ts(as = "Option<BTreeMap<String, Position>>")]
    set: Option<BTreeMap<String, Box<RawValue>>>,
}

impl TryFrom<GameKeys> for Setup {
    type Error = Error;

    fn try_from(keys: GameKeys) -> Result<Self> {
        let rules = match (keys.game, keys.rules) {
            (Some(name), None) => Rules::Builtin(name),
            (None, Some(text)) => Rules::Text(Source::new("rules", text)),
            _ => {
                let message = "the request needs either `game`, a built-in name, or `rules`, a rule file's text";
                return Err(Error::invalid(message));
            }
        };
        let mut options = Options::default().misere(keys.misere.unwrap_or(false));
        for (name, value) in keys.set.unwrap_or_default() {
            options.settings.insert(name, Given(Position::parse_setting(value.get())).of_key("set")?);
        }
        Ok(Self { rules, options })
    }
}

/// The game of a question that only a built-in game answers, whatever its settings.
#[derive(Deserialize, TS)]
pub(crate) struct BuiltinKeys {
    game: String,
}

impl TryFrom<BuiltinKeys> for Setup {
    type Error = Error;

    fn try_from(keys: BuiltinKeys) -> Result<Self> {
        Ok(Self { rules: Rules::Builtin(keys.game), options: Options::default() })
    }
}
