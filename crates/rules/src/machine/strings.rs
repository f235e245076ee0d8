//! The methods of strings. Indices count characters, as in Python.

use std::io::Write;
use std::ops::Range;

use super::{Machine, Outcome};
use crate::heap::{Fault, Kind, Text, Value};

pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || ('\x1c'..='\x1f').contains(&c)
}

fn is_digit(c: char) -> bool {
    c.is_numeric() && !c.is_alphabetic() && !matches!(c, '¼'..='¾' | '⅐'..='⅟')
}

#[inline]
fn matches_at(text: Text, at: usize, part: Text) -> bool {
    match (text, part) {
        (Text::Narrow(text), Text::Narrow(part)) => text[at..].iter().zip(part).all(|(a, b)| a == b),
        _ => (0..part.len()).all(|index| text.get(at + index) == part.get(index)),
    }
}

impl Machine {
    #[inline]
    fn text_of<'a>(&mut self, value: &'a Value) -> Outcome<Text<'a>> {
        if !value.is(Kind::Str) {
            return self.mistyped(*value, "a string is needed here, not '{}'", "convert it with `str(...)`");
        }
        Ok(value.text())
    }

    #[inline]
    fn string_receiver<'a>(&mut self, text: &'a Value, method: &str) -> Outcome<Text<'a>> {
        self.receiver(*text, text.is(Kind::Str), method).map(|()| text.text())
    }

    /// Where a part of `len` characters may begin, between two bounds.
    #[inline]
    fn starts(&mut self, text: Text, len: usize, start: Value, stop: Value) -> Outcome<Range<usize>> {
        let whole = text.len() as i64;
        let start = self.bound(start, 0, whole, 0)?.min(whole + 1) as usize;
        let stop = self.bound(stop, whole, whole, 0)?.min(whole) as usize;
        Ok(start..(stop + 1).saturating_sub(len))
    }

    #[inline(always)]
    fn search(&mut self, text: Text, part: Text, mut starts: impl Iterator<Item = usize>) -> Outcome<Option<usize>> {
        match (text, part) {
            (Text::Narrow(text), Text::Narrow(&[a])) => return Ok(starts.find(|&at| text[at] == a)),
            (Text::Narrow(text), Text::Narrow(&[a, b])) => return Ok(starts.find(|&at| text[at..at + 2] == [a, b])),
            _ => {}
        }
        for at in starts {
            if matches_at(text, at, part) {
                return Ok(Some(at));
            }
            self.tick()?;
        }
        Ok(None)
    }

    #[inline]
    pub(super) fn find(&mut self, text: Value, part: Value, start: Value, stop: Value) -> Outcome {
        if let (Some(letters), Some(short), Value::NONE) = (text.narrow(), part.narrow(), stop)
            && let (1..=8, Some(start @ 0..)) = (part.len(), if start == Value::NONE { Some(0) } else { start.int() })
        {
            let (mut starts, (head, tail)) = (
                start.min(text.len() as i64) as usize..(text.len() + 1).saturating_sub(part.len()),
                short.bytes().split_at(part.len().min(2)),
            );
            while let Some(at) = letters.find_short(head, starts.clone()) {
                if tail.iter().zip(&letters.bytes()[at + head.len()..]).all(|(a, b)| a == b) {
                    return Ok(Value::size(at));
                }
                starts.start = at + 1;
            }
            return Ok(Value::small(-1));
        }
        self.find_any(text, part, start, stop)
    }

    #[inline(never)]
    fn find_any(&mut self, text: Value, part: Value, start: Value, stop: Value) -> Outcome {
        let (text, part) = (self.string_receiver(&text, "find")?, self.text_of(&part)?);
        let starts = self.starts(text, part.len(), start, stop)?;
        Ok(self.search(text, part, starts)?.map_or(Value::small(-1), Value::size))
    }

    pub(super) fn find_last(&mut self, text: Value, part: Value, start: Value, stop: Value) -> Outcome {
        let (text, part) = (self.string_receiver(&text, "rfind")?, self.text_of(&part)?);
        let starts = self.starts(text, part.len(), start, stop)?;
        Ok(self.search(text, part, starts.rev())?.map_or(Value::small(-1), Value::size))
    }

    pub(super) fn count_text(&mut self, text: Value, part: Value, start: Value, stop: Value) -> Outcome {
        let (text, part) = (text.text(), self.text_of(&part)?);
        let (mut starts, mut count) = (self.starts(text, part.len(), start, stop)?, 0);
        if let (Text::Narrow(text), Text::Narrow([letter])) = (text, part) {
            return Ok(Value::size(
                text.get(starts).unwrap_or_default().iter().filter(|&other| other == letter).count(),
            ));
        }
        while let Some(at) = self.search(text, part, starts.clone())? {
            (starts.start, count) = (at + part.len().max(1), count + 1);
        }
        Ok(Value::size(count))
    }

    fn has_affix(&mut self, text: Text, parts: Value, [start, stop]: [Value; 2], at_end: bool) -> Outcome {
        for part in parts.one_or_several(parts.is(Kind::Tuple)) {
            let part = self.text_of(&part)?;
            let mut starts = self.starts(text, part.len(), start, stop)?;
            if if at_end { starts.next_back() } else { starts.next() }.is_some_and(|at| matches_at(text, at, part)) {
                return Ok(Value::TRUE);
            }
        }
        Ok(Value::FALSE)
    }

    pub(super) fn starts_with(&mut self, text: Value, parts: Value, start: Value, stop: Value) -> Outcome {
        self.string_receiver(&text, "startswith").and_then(|text| self.has_affix(text, parts, [start, stop], false))
    }

    pub(super) fn ends_with(&mut self, text: Value, parts: Value, start: Value, stop: Value) -> Outcome {
        self.string_receiver(&text, "endswith").and_then(|text| self.has_affix(text, parts, [start, stop], true))
    }

    /// The methods without arguments.
    pub(super) fn transform(&mut self, value: Value, method: Value) -> Outcome {
        let method = method.string();
        let text = self.string_receiver(&value, &method)?;
        let all = |test: fn(char) -> bool| Ok(Value::bool(text.len() > 0 && text.chars().all(test)));
        match method.as_str() {
            "isdigit" => all(is_digit),
            "isalpha" => all(|c| c.is_alphabetic() && !c.is_numeric()),
            "isalnum" => all(char::is_alphanumeric),
            "isdecimal" => all(|c| c.is_ascii_digit()),
            "isnumeric" => all(char::is_numeric),
            "isspace" => all(is_space),
            "isascii" => Ok(Value::bool(text.chars().all(|c| c.is_ascii()))),
            "isprintable" => Ok(Value::bool(text.chars().all(super::repr::is_printable))),
            "islower" | "isupper" => {
                let [lower, upper] = [char::is_lowercase, char::is_uppercase].map(|test| text.chars().any(test));
                Ok(Value::bool(lower != upper && lower == (method == "islower")))
            }
            case => {
                self.afford(text.len() * 8)?;
                let text = value.string();
                self.heap.string(&if case == "upper" { text.to_uppercase() } else { text.to_lowercase() })
            }
        }
    }

    pub(super) fn strip(&mut self, value: Value, characters: Value, method: Value) -> Outcome {
        let (side, method) = match method.text().get(0) {
            'l' => ('l', "lstrip"),
            'r' => ('r', "rstrip"),
            _ => ('s', "strip"),
        };
        let text = self.string_receiver(&value, method)?;
        let characters = (characters != Value::NONE).then(|| self.text_of(&characters)).transpose()?;
        let goes =
            |&c: &char| self.tick().is_ok() && characters.map_or(is_space(c), |all| all.chars().any(|it| it == c));
        let start = if side == 'r' { 0 } else { text.chars().take_while(goes).count() };
        let trailing =
            if side == 'l' { 0 } else { text.chars().rev().take(text.len() - start).take_while(goes).count() };
        self.tick()?;
        self.heap.view(value, start, text.len() - start - trailing)
    }

    /// A list of the pieces between the first `count` occurrences of `separator`, or all if it is negative.
    fn pieces(&mut self, value: Value, separator: Text, count: Value) -> Outcome {
        let (text, pieces) = (value.text(), self.heap.array(Kind::List, &[])?);
        let count = usize::try_from(self.integer(count)?).unwrap_or(usize::MAX);
        let (mut starts, mut from) = (self.starts(text, separator.len(), Value::NONE, Value::NONE)?, 0);
        while pieces.len() < count
            && let Some(at) = self.search(text, separator, starts.clone())?
        {
            self.push_piece(pieces, value, from..at)?;
            (from, starts.start) = (at + separator.len(), at + separator.len().max(1));
        }
        self.push_piece(pieces, value, from..text.len()).map(|()| pieces)
    }

    fn push_piece(&mut self, pieces: Value, text: Value, range: Range<usize>) -> Outcome<()> {
        self.tick()?;
        let piece = self.heap.view(text, range.start, range.len())?;
        self.heap.push(pieces, piece)
    }

    pub(super) fn replace(&mut self, text: Value, old: Value, new: Value, count: Value) -> Outcome {
        self.string_receiver(&text, "replace")?;
        let (old, new) = (self.text_of(&old)?, self.text_of(&new)?);
        let pieces = self.pieces(text, old, count)?;
        self.join_items(new, pieces)
    }

    pub fn split_text(&mut self, value: Value, separator: Value, count: Value) -> Outcome {
        let text = self.string_receiver(&value, "split")?;
        if separator != Value::NONE {
            return match self.text_of(&separator)? {
                Text::Narrow([]) => self.fail("empty separator", "use `list(text)` for the characters"),
                separator => self.pieces(value, separator, count),
            };
        }
        let count = usize::try_from(self.integer(count)?).unwrap_or(usize::MAX);
        let (words, mut at) = (self.heap.array(Kind::List, &[])?, 0);
        let next = |from: usize, space: bool| (from..text.len()).find(|&at| is_space(text.get(at)) == space);
        while let Some(start) = next(at, false) {
            at = next(start, true).filter(|_| words.len() < count).unwrap_or(text.len());
            self.push_piece(words, value, start..at)?;
        }
        Ok(words)
    }

    pub(super) fn join_strings(&mut self, separator: Text, parts: &[Value]) -> Outcome {
        let mut len = separator.len().checked_mul(parts.len().saturating_sub(1)).ok_or(Fault)?;
        let mut narrow = matches!(separator, Text::Narrow(_));
        for part in parts {
            let part = self.text_of(part)?;
            len = len.checked_add(part.len()).ok_or(Fault)?;
            narrow &= matches!(part, Text::Narrow(_));
        }
        let bytes = |text| if let Text::Narrow(bytes) = text { bytes } else { &[][..] };
        if narrow && separator.len() == 0 {
            return self.heap.narrow(len, parts.iter().map(|part| bytes(part.text())));
        }
        let texts = parts.iter().flat_map(|part| [separator, part.text()]).skip(1);
        if narrow {
            return self.heap.narrow(len, texts.map(bytes));
        }
        self.afford(len.saturating_mul(12))?;
        self.heap.chars(&texts.flat_map(Text::chars).collect::<Vec<_>>())
    }

    #[inline]
    fn join_items(&mut self, separator: Text, parts: Value) -> Outcome {
        // SAFETY: joining only reads strings and allocates.
        self.join_strings(separator, unsafe { parts.items() })
    }

    pub(super) fn join(&mut self, separator: Value, parts: Value) -> Outcome {
        let separator = self.string_receiver(&separator, "join")?;
        self.items_of(parts).and_then(|parts| self.join_items(separator, parts))
    }

    pub(super) fn concatenate(&mut self, parts: Value) -> Outcome {
        self.join_items(Text::Narrow(&[]), parts)
    }

    pub(super) fn chr(&mut self, code: Value) -> Outcome {
        let code = self.integer(code)?;
        match (u8::try_from(code), u32::try_from(code).ok().and_then(char::from_u32)) {
            (Ok(byte), _) => Ok(crate::heap::character(byte)),
            (_, Some(wide)) => self.heap.chars(&[wide]),
            _ => self
                .fail(format!("chr() got {code}, which is no character"), "it takes 0 to 0x10ffff, without surrogates"),
        }
    }

    pub(super) fn ord(&mut self, text: Value) -> Outcome {
        match self.text_of(&text)? {
            text if text.len() == 1 => Ok(Value::small(u32::from(text.get(0)).into())),
            text => self.fail(format!("ord() got a string of length {}", text.len()), "it takes one character"),
        }
    }

    pub(super) fn print(&mut self, text: Value) -> Outcome {
        self.afford(text.len() * 8)?;
        if !self.is_muted && self.rerun.is_new_print(text) {
            // A closed standard error is no reason to stop solving.
            let _ = std::io::stderr().write_all(grundy_text::escape_lines(&text.string()).as_bytes());
        }
        Ok(Value::NONE)
    }
}
