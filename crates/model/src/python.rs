//! A position, or a setting's value, as Python.

use grundy_text::joined;
use itertools::Itertools;

use crate::{DICT_MARKER, Position, View, deeper};

pub fn python_literal(value: &Position) -> String {
    literal(value.view())
}

fn literal(view: View<'_>) -> String {
    deeper(|| match view {
        View::None => "None".to_owned(),
        View::Bool(truth) => if truth { "True" } else { "False" }.to_owned(),
        View::Int(number) => number.to_string(),
        View::Text(text) => string_literal(text),
        View::Tuple(items) if matches!(items.clone().next(), Some(View::Text(DICT_MARKER))) => {
            let entries = items.skip(2).map(literal).tuples().map(|(key, value)| format!("{key}: {value}"));
            format!("{{{}}}", joined(entries, ", "))
        }
        View::Tuple(items) if items.clone().count() == 1 => format!("({},)", joined(items.map(literal), "")),
        View::Tuple(items) => format!("({})", joined(items.map(literal), ", ")),
        View::Set(items) => format!("frozenset([{}])", joined(items.map(literal), ", ")),
    })
}

fn string_literal(text: &str) -> String {
    let escaped = text.chars().map(|letter| match letter {
        '"' | '\\' => format!("\\{letter}"),
        ' '..='~' => letter.to_string(),
        _ => format!("\\U{:08x}", u32::from(letter)),
    });
    format!("\"{}\"", escaped.collect::<String>())
}
