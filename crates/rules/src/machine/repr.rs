//! Values as Python prints them.

use std::fmt::Write;

use grundy_budget::Metered;

use super::{Machine, Outcome, decimals};
use crate::heap::{Fault, Kind, Value};

/// Bytes of a value that an error message shows.
const BRIEF: usize = 100;

pub(super) struct ReprBuffer {
    pub text: String,
    /// Printing fails past this length.
    limit: usize,
    ascii: bool,
}

pub(super) fn is_printable(c: char) -> bool {
    let invisible = matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}');
    let unassigned = matches!(c, '\u{e000}'..='\u{f8ff}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}' | '\u{f0000}'..);
    c == ' ' || !(c.is_control() || c.is_whitespace() || invisible || unassigned)
}

impl ReprBuffer {
    fn put(&mut self, text: impl std::fmt::Display) -> Outcome<()> {
        if write!(self.text, "{text}").is_err() || self.text.len() > self.limit { Err(Fault) } else { Ok(()) }
    }

    fn quoted(&mut self, value: Value) -> Outcome<()> {
        let has = |wanted| value.text().chars().any(|c| c == wanted);
        let quote = if has('\'') && !has('"') { '"' } else { '\'' };
        self.put(quote)?;
        for c in value.text().chars() {
            match (c, u32::from(c)) {
                ('\n', _) => self.put("\\n"),
                ('\r', _) => self.put("\\r"),
                ('\t', _) => self.put("\\t"),
                _ if c == quote || c == '\\' => self.put(format_args!("\\{c}")),
                _ if is_printable(c) && (c.is_ascii() || !self.ascii) => self.put(c),
                (_, code @ ..0x100) => self.put(format_args!("\\x{code:02x}")),
                (_, code @ ..0x10000) => self.put(format_args!("\\u{code:04x}")),
                (_, code) => self.put(format_args!("\\U{code:08x}")),
            }?;
        }
        self.put(quote)
    }
}

impl Machine {
    pub fn type_name(&self, value: Value) -> &'static str {
        match value.kind() {
            Kind::Tuple => "tuple",
            Kind::List => "list",
            Kind::Split => "split",
            Kind::Move => "move",
            Kind::Case => "case",
            Kind::Deque => "deque",
            Kind::Verdict => "result",
            Kind::Str => "str",
            Kind::Range => "range",
            Kind::Set => "set",
            Kind::FrozenSet => "frozenset",
            Kind::Dict => "dict",
            Kind::DefaultDict => "defaultdict",
            Kind::Counter => "Counter",
            Kind::Keys => "dict_keys",
            Kind::Values => "dict_values",
            Kind::Items => "dict_items",
            Kind::Function => "function",
            Kind::Generator => "generator",
            Kind::Cell | Kind::Moved => "variable",
            Kind::Int | Kind::WideInt | Kind::HugeInt => "int",
            Kind::Float => "float",
            Kind::Bool => "bool",
            Kind::None => "NoneType",
            Kind::End => "ending",
        }
    }

    /// The start of a value's `repr`, for a message.
    pub fn brief(&mut self, value: Value) -> String {
        self.repr_within(value, BRIEF).unwrap_or_else(|start| start + "...")
    }

    /// A value's `repr`, or its start if it is longer than `limit` bytes.
    pub fn repr_within(&mut self, value: Value, limit: usize) -> Result<String, String> {
        let mut out = ReprBuffer { text: String::new(), limit, ascii: false };
        let is_whole = self.write_repr(value, &mut out).is_ok();
        // Nesting that is too deep only cuts the text short.
        self.error = None;
        if is_whole { Ok(out.text) } else { Err(out.text) }
    }

    pub(super) fn repr(&mut self, value: Value, ascii: bool) -> Outcome<String> {
        let mut out =
            ReprBuffer { text: String::new(), limit: (self.budget.memory_left() / 4) as usize + BRIEF, ascii };
        self.write_repr(value, &mut out).map(|()| out.text)
    }

    /// What `str` gives.
    pub fn display(&mut self, value: Value) -> Outcome<String> {
        if value.is(Kind::Str) {
            self.afford(value.len() * 4).map(|()| value.string())
        } else {
            self.repr(value, false)
        }
    }

    fn write_items(&mut self, open: &str, source: Value, close: &str, out: &mut ReprBuffer) -> Outcome<()> {
        out.put(open)?;
        let (mut cursor, mut separator) = (0, "");
        while let Some(item) = self.next_pinned(source, &mut cursor)? {
            out.put(std::mem::replace(&mut separator, ", "))?;
            self.nested(|machine| machine.write_repr(item, out))?;
        }
        out.put(close)
    }

    fn write_dict(&mut self, open: &str, dict: Value, close: &str, out: &mut ReprBuffer) -> Outcome<()> {
        out.put(open)?;
        self.afford(dict.len() * 48)?;
        let mut entries: Vec<_> = dict.entries().collect();
        if dict.is(Kind::Counter) {
            entries.sort_by_key(|entry| std::cmp::Reverse(entry.value.stored_int128()));
        }
        for (index, entry) in entries.into_iter().enumerate() {
            for (before, item) in [(if index == 0 { "" } else { ", " }, entry.key), (": ", entry.value)] {
                out.put(before)?;
                self.nested(|machine| machine.write_repr(item, out))?;
            }
        }
        out.put(close)
    }

    fn write_repr(&mut self, value: Value, out: &mut ReprBuffer) -> Outcome<()> {
        let name = self.type_name(value);
        match value.kind() {
            Kind::Int | Kind::HugeInt => out.put(value.stored_int128()),
            Kind::Bool => out.put(if value == Value::TRUE { "True" } else { "False" }),
            Kind::Float => {
                let x = value.number().unwrap_or_default();
                let sign = if decimals::is_negative(x) { "-" } else { "" };
                out.put(format_args!("{sign}{}", decimals::unsigned(x, None, None, false)))
            }
            Kind::None => out.put("None"),
            Kind::End if value == Value::WIN => out.put("WIN"),
            Kind::End => out.put(if value == Value::LOSS { "LOSS" } else { "DRAW" }),
            Kind::Str => out.quoted(value),
            Kind::Tuple | Kind::Split => self.write_items("(", value, if value.len() == 1 { ",)" } else { ")" }, out),
            Kind::List => self.write_items("[", value, "]", out),
            Kind::Move | Kind::Case => self.write_items(&format!("{name}("), value, ")", out),
            Kind::Deque => {
                let close = value.limit().map_or_else(|| "])".to_owned(), |limit| format!("], maxlen={limit})"));
                self.write_items("deque([", value, &close, out)
            }
            Kind::Keys | Kind::Values | Kind::Items => self.write_items(&format!("{name}(["), value, "])", out),
            Kind::Set | Kind::FrozenSet | Kind::Counter if value.len() == 0 => out.put(format_args!("{name}()")),
            Kind::Set => self.write_items("{", value, "}", out),
            Kind::FrozenSet => self.write_items("frozenset({", value, "})", out),
            Kind::Dict => self.write_dict("{", value, "}", out),
            Kind::Counter => self.write_dict("Counter({", value, "})", out),
            Kind::DefaultDict => {
                out.put("defaultdict(")?;
                self.write_repr(value.factory(), out)?;
                self.write_dict(", {", value, "})", out)
            }
            Kind::Range => match [0, 1, 2].map(|index| value.item(index).stored_int128()) {
                [start, stop, 1] => out.put(format_args!("range({start}, {stop})")),
                [start, stop, step] => out.put(format_args!("range({start}, {stop}, {step})")),
            },
            Kind::Function if self.class_of(value).is_some() => {
                out.put(format_args!("<class '{}'>", self.program.function(value.aux()).name))
            }
            Kind::Function => out.put(format_args!("<function {}>", self.program.function(value.aux()).name)),
            _ => out.put(format_args!("<{name}>")),
        }
    }
}
