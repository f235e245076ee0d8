//! Reads a position as users type it: JSON, a Python literal, or bare text.

use std::str::FromStr;

use grundy_text::Remedy;

use crate::{Error, Folder, MAX_NESTING, Position, Result, Source, deeper};

impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse(text, false)
    }
}

impl Position {
    /// Reads the value of a setting: as `parse` does, but it may hold dicts.
    pub fn parse_setting(text: &str) -> Result<Self> {
        parse(text, true)
    }
}

fn parse(text: &str, allows_dicts: bool) -> Result<Position> {
    let trimmed = text.trim();
    match (Parser { text: trimmed, at: 0, allows_dicts, folder: Folder::default() }).whole() {
        Err(_) if is_bare_text(trimmed) => Ok(Position::Text(text.to_owned())),
        parsed => parsed,
    }
}

/// Whether text that is no literal was meant as a string, and is not a mistyped literal.
fn is_bare_text(text: &str) -> bool {
    let has_brackets = text.starts_with(['[', '(', '{', '"', '\'']) || text.ends_with([']', ')', '}', '"', '\'']);
    let is_numbers = text.split(',').all(|word| looks_numeric(word.trim()));
    !has_brackets && !is_numbers && !text.starts_with("set(") && !text.starts_with("frozenset(")
}

fn looks_numeric(word: &str) -> bool {
    let is_fraction = |(above, below): (&str, &str)| above.parse::<i64>().is_ok() && below.parse::<u64>().is_ok();
    let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word);
    let has_digit = word.contains(|character: char| character.is_ascii_digit());
    has_digit && word.replace('_', "").parse::<f64>().is_ok()
        || word.split_once('/').is_some_and(is_fraction)
        || radix_and_digits(unsigned).is_some()
}

/// The radix and digits of an unsigned Python int, whatever its size.
fn radix_and_digits(word: &str) -> Option<(u32, String)> {
    let (radix, digits) = match word.get(..2) {
        Some("0x" | "0X") => (16, &word[2..]),
        Some("0o" | "0O") => (8, &word[2..]),
        Some("0b" | "0B") => (2, &word[2..]),
        _ => (10, word),
    };
    let is_group = |group: &str| !group.is_empty() && group.chars().all(|digit| digit.is_digit(radix));
    digits.split('_').all(is_group).then(|| (radix, digits.replace('_', "")))
}

struct Parser<'a> {
    text: &'a str,
    at: usize,
    allows_dicts: bool,
    folder: Folder,
}

impl<'a> Parser<'a> {
    fn error(&self, from: usize, message: impl Into<String>) -> Error {
        Source::new("the value", self.text).error(from..self.at, message).with_remedy(Remedy::QuoteString)
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn skip_space(&mut self) {
        self.at = self.text.len() - self.rest().trim_start().len();
    }

    fn eat(&mut self, token: &str) -> bool {
        self.skip_space();
        let found = self.rest().starts_with(token);
        if found {
            self.at += token.len();
        }
        found
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.error(self.at, format!("expected `{token}`"))) }
    }

    fn at_end(&mut self) -> bool {
        self.skip_space();
        self.rest().is_empty()
    }

    /// One value, or several with commas between them: Python's tuple without brackets.
    fn whole(&mut self) -> Result<Position> {
        let first = self.value(0)?;
        if self.at_end() {
            return Ok(first);
        }
        let mut items = vec![first];
        while self.eat(",") && !self.at_end() {
            items.push(self.value(0)?);
        }
        if self.at_end() { Ok(Position::Tuple(items)) } else { Err(self.error(self.at, "text is left over")) }
    }

    fn value(&mut self, depth: usize) -> Result<Position> {
        deeper(|| self.unfolded_value(depth)).map(|value| self.folder.fold(value, depth))
    }

    fn unfolded_value(&mut self, depth: usize) -> Result<Position> {
        if depth > MAX_NESTING {
            return Err(Error::limit(format!("the value is nested more than {MAX_NESTING} deep")));
        }
        if self.eat("[") {
            Ok(Position::Tuple(self.items(Vec::new(), "]", depth)?))
        } else if self.eat("(") {
            self.parenthesised(depth)
        } else if self.eat("{") {
            self.braced(depth)
        } else if self.eat("frozenset(") || self.eat("set(") {
            if self.eat(")") {
                return Ok(Position::Set(Vec::new()));
            }
            self.members(")", depth)
        } else if self.rest().starts_with(['"', '\'']) {
            self.string()
        } else {
            self.word()
        }
    }

    /// The items up to `close`, after those already read.
    fn items(&mut self, mut items: Vec<Position>, close: &str, depth: usize) -> Result<Vec<Position>> {
        loop {
            if self.eat(close) {
                return Ok(items);
            }
            if !items.is_empty() && !self.eat(",") {
                return Err(self.error(self.at, format!("expected `,` or `{close}`")));
            }
            if self.eat(close) {
                return Ok(items);
            }
            items.push(self.value(depth + 1)?);
        }
    }

    fn parenthesised(&mut self, depth: usize) -> Result<Position> {
        if self.eat(")") {
            return Ok(Position::Tuple(Vec::new()));
        }
        let first = self.value(depth + 1)?;
        if self.eat(")") { Ok(first) } else { Ok(Position::Tuple(self.items(vec![first], ")", depth)?)) }
    }

    /// `{1, 2}`, or JSON's `{"set": [1, 2]}`.
    fn braced(&mut self, depth: usize) -> Result<Position> {
        let open = self.at - 1;
        if self.eat("}") {
            return Ok(Position::Set(Vec::new()));
        }
        let first = self.value(depth + 1)?;
        if !self.eat(":") {
            return Ok(set_of(self.items(vec![first], "}", depth)?));
        }
        match first == Position::from("set") {
            true => self.members("}", depth),
            false if self.allows_dicts => self.dict(first, depth),
            false => Err(self.error(open, "a dict is not a position").with_hint("write it as a list of pairs")),
        }
    }

    /// The rest of a dict, after its first key and colon.
    fn dict(&mut self, mut key: Position, depth: usize) -> Result<Position> {
        let mut pairs = Vec::new();
        loop {
            pairs.push((key, self.value(depth + 1)?));
            let goes_on = self.eat(",");
            if self.eat("}") {
                return Ok(Position::dict(pairs));
            }
            if !goes_on {
                return Err(self.error(self.at, "expected `,` or `}`"));
            }
            key = self.value(depth + 1)?;
            self.expect(":")?;
        }
    }

    fn members(&mut self, close: &str, depth: usize) -> Result<Position> {
        let from = self.at;
        let items = match deeper(|| self.unfolded_value(depth + 1))? {
            Position::Tuple(items) => items,
            Position::Set(items) if !items.starts_with(&[Position::None, Position::None]) => items,
            _ => return Err(self.error(from, "expected a list of the set's members")),
        };
        self.expect(close)?;
        Ok(self.folder.fold(set_of(items), depth + 1))
    }

    fn word(&mut self) -> Result<Position> {
        let from = self.at;
        let rest = self.rest();
        let word = rest.split(|c: char| c.is_whitespace() || ",:()[]{}".contains(c)).next().unwrap_or_default();
        self.at += word.len();
        match word {
            "" => Err(self.error(from, "expected a value")),
            "None" | "null" => Ok(Position::None),
            "True" | "true" => Ok(Position::Bool(true)),
            "False" | "false" => Ok(Position::Bool(false)),
            _ => integer(word).map(Position::wide).map_err(|cause| self.error(from, cause)),
        }
    }

    fn string(&mut self) -> Result<Position> {
        let from = self.at;
        let quote = self.next_character();
        let mut text = String::new();
        loop {
            match self.next_character() {
                None => return Err(self.error(from, "the quote is never closed")),
                closing if closing == quote => return Ok(Position::Text(text)),
                Some('\\') => text.push(self.escape()?),
                Some(character) => text.push(character),
            }
        }
    }

    fn next_character(&mut self) -> Option<char> {
        self.rest().chars().next().inspect(|character| self.at += character.len_utf8())
    }

    fn escape(&mut self) -> Result<char> {
        let from = self.at - 1;
        let escaped = match self.next_character() {
            Some(literal @ ('\\' | '/' | '"' | '\'')) => Some(literal),
            Some('n') => Some('\n'),
            Some('r') => Some('\r'),
            Some('t') => Some('\t'),
            Some('b') => Some('\x08'),
            Some('f') => Some('\x0c'),
            Some('x') => self.hex(2).and_then(char::from_u32),
            Some('u') => self.utf16_escape(),
            Some('U') => self.hex(8).and_then(char::from_u32),
            _ => None,
        };
        escaped.ok_or_else(|| self.error(from, "unknown escape").with_hint("write a backslash as \\\\"))
    }

    fn utf16_escape(&mut self) -> Option<char> {
        let first = self.hex(4)?;
        char::from_u32(first).or_else(|| {
            self.rest().starts_with("\\u").then(|| self.at += 2)?;
            char::decode_utf16([first as u16, self.hex(4)? as u16]).next()?.ok()
        })
    }

    fn hex(&mut self, length: usize) -> Option<u32> {
        let digits = self.rest().get(..length).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_hexdigit()))?;
        self.at += length;
        u32::from_str_radix(digits, 16).ok()
    }
}

fn integer(word: &str) -> Result<i128, &'static str> {
    let unsigned = word.strip_prefix(['-', '+']).unwrap_or(word);
    let Some((radix, digits)) = radix_and_digits(unsigned) else {
        return Err(if looks_numeric(word) {
            "only whole numbers, written out in digits, are allowed"
        } else {
            "text inside brackets needs quotes"
        });
    };
    if radix == 10 && digits.len() > 1 && digits.starts_with('0') {
        return Err("a number cannot have a leading zero");
    }
    let sign = &word[..word.len() - unsigned.len()];
    i128::from_str_radix(&format!("{sign}{digits}"), radix).map_err(|_| "the number does not fit in 128 bits")
}

fn set_of(mut items: Vec<Position>) -> Position {
    let mut seen = hashbrown::HashSet::new();
    items.retain(|item| seen.insert(item.clone()));
    Position::Set(items)
}
