//! Positions, and how they print.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};
use ts_rs::TS;

/// The first item of a tuple that stands for a dict.
pub const DICT_MARKER: &str = "\0dict";

/// One independent part of a game, or the value of a setting.
///
/// It prints as JSON, and `parse` reads JSON and Python literals, so a printed position reads back.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, TS)]
#[ts(type = "null | boolean | Int | string | Position[] | { set: Position[] }")]
pub enum Position {
    None,
    Bool(bool),
    Int(i64),
    Text(String),
    Tuple(Vec<Position>),
    /// A frozenset, in order of insertion.
    Set(Vec<Position>),
}

impl Position {
    /// A tuple of anything that converts to positions.
    pub fn tuple<T: Into<Position>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::Tuple(items.into_iter().map(Into::into).collect())
    }

    /// A dict, which only the value of a setting may hold. It is a tuple that starts with a marker.
    pub fn dict(pairs: impl IntoIterator<Item = (Self, Self)>) -> Self {
        let head = [Self::from(DICT_MARKER), Self::None];
        Self::Tuple(head.into_iter().chain(pairs.into_iter().flat_map(<[Self; 2]>::from)).collect())
    }

    /// Roughly how many bytes it holds, itself included.
    pub fn footprint(&self) -> usize {
        const ALLOCATION: usize = 16;
        size_of::<Self>()
            + match self {
                Self::Text(text) => ALLOCATION + text.len(),
                Self::Tuple(items) | Self::Set(items) => ALLOCATION + items.iter().map(Self::footprint).sum::<usize>(),
                Self::None | Self::Bool(_) | Self::Int(_) => 0,
            }
    }
}

impl From<i64> for Position {
    fn from(value: i64) -> Self {
        Self::Int(value)
    }
}

impl From<String> for Position {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Position {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::None => serializer.serialize_unit(),
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Int(value) => serializer.serialize_i64(*value),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Tuple(items) => items.serialize(serializer),
            Self::Set(items) => {
                let mut map = serializer.serialize_map(Some(1))?;
                map.serialize_entry("set", items)?;
                map.end()
            }
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}
