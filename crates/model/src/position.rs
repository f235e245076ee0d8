//! Positions, and how they print.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};
use ts_rs::TS;

use crate::{View, deeper};

/// The first item of a tuple that stands for a dict.
pub const DICT_MARKER: &str = "\0dict";

/// One independent part of a game, or the value of a setting.
///
/// It prints as JSON, and `parse` reads JSON and Python literals, so a printed position reads back.
/// [`Position::view`] reads the ints of 128 bits and the very deep nesting that a rule file may give.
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
        self.view().serialize(serializer)
    }
}

impl Serialize for View<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::None => serializer.serialize_unit(),
            Self::Bool(value) => serializer.serialize_bool(*value),
            Self::Int(value) => match i64::try_from(*value) {
                Ok(narrow) => serializer.serialize_i64(narrow),
                Err(_) => serializer.serialize_i128(*value),
            },
            Self::Text(text) => serializer.serialize_str(text),
            Self::Tuple(items) => deeper(|| serializer.collect_seq(items.clone())),
            Self::Set(items) => {
                let mut map = serializer.serialize_map(Some(1))?;
                map.serialize_entry("set", &Self::Tuple(items.clone()))?;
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
