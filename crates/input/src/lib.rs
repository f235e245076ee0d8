//! Splits a judge's input into lines and words, forgiving what pasting and spreadsheets add.

use std::ops::Range;

use grundy_budget::Metered;
use grundy_model::{Budget, Error, Player, Position, QuickCases, QuickRead, Result, Source, Start, View};
use grundy_text::{Remedy, counted, quote};

/// A stretch of the input.
#[derive(Clone, Copy, Debug)]
pub struct Text<'a> {
    source: &'a Source,
    start: usize,
    pub text: &'a str,
}

fn is_delimiter(character: char) -> bool {
    matches!(character, ',' | ';')
}

/// What may stand between two values. Quotes count, because spreadsheets put them round entries.
pub fn is_separator(character: char) -> bool {
    character.is_whitespace()
        || is_delimiter(character)
        || matches!(character, '"' | '\u{200b}' | '\u{2060}' | '\u{feff}')
}

impl<'a> Text<'a> {
    pub fn whole(source: &'a Source) -> Self {
        Self { source, start: 0, text: source.text() }
    }

    #[inline]
    fn slice(self, bytes: Range<usize>) -> Self {
        Self { start: self.start + bytes.start, text: &self.text[bytes], ..self }
    }

    #[inline]
    fn trimmed(self) -> Self {
        let is_plain = |byte: Option<u8>| byte.is_some_and(|byte| byte.is_ascii_alphanumeric());
        let is_trim = is_plain(self.text.bytes().next()) && is_plain(self.text.bytes().next_back());
        if is_trim { self } else { self.without_outer_separators() }
    }

    fn without_outer_separators(self) -> Self {
        let start = self.text.len() - self.text.trim_start_matches(is_separator).len();
        self.slice(start..self.text.trim_end_matches(is_separator).len().max(start))
    }

    /// The place just after it, where something is missing.
    pub fn end(self) -> Self {
        self.slice(self.text.len()..self.text.len())
    }

    /// From a byte offset to the end.
    #[inline]
    pub fn from(self, offset: usize) -> Self {
        self.slice(offset..self.text.len())
    }

    /// The character at a byte offset.
    pub fn character(self, offset: usize) -> Self {
        self.slice(offset..self.text.ceil_char_boundary(offset + 1))
    }

    pub fn error(self, message: impl Into<String>) -> Error {
        self.source.error(self.start..self.start + self.text.len(), message)
    }

    pub fn words(self) -> impl Iterator<Item = Self> {
        let mut rest = self.trimmed();
        std::iter::from_fn(move || {
            let length = rest.text.find(is_separator).unwrap_or(rest.text.len());
            let word = rest.slice(0..length);
            let tail = &rest.text[length..];
            rest = rest.from(rest.text.len() - tail.trim_start_matches(is_separator).len());
            (length > 0).then_some(word)
        })
    }

    /// Refuses `4,,3`: skipping the gap would shift the values after it.
    pub fn refuse_empty_fields(self) -> Result<()> {
        let mut after_delimiter = false;
        for (offset, character) in self.text.char_indices() {
            if is_delimiter(character) && after_delimiter {
                return Err(self.character(offset).error("a value is missing between two separators"));
            }
            after_delimiter = is_delimiter(character) || after_delimiter && is_separator(character);
        }
        Ok(())
    }

    /// This word as a number from `least` to 2^63 - 1. `what` names it in errors.
    pub fn number(self, what: &str, least: u64) -> Result<u64> {
        let digits = self.text.strip_prefix(['-', '+']).unwrap_or(self.text);
        if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return Err(self.error(format!("{what} must be a whole number, not {}", quote(self.text))));
        }
        match self.text.parse::<i64>().map(u64::try_from) {
            Ok(Ok(number)) if number >= least => Ok(number),
            Err(_) if !self.text.starts_with('-') => {
                Err(self.error(format!("{what} is too large: the most is {}", i64::MAX)))
            }
            _ => Err(self.error(format!("{what} must be at least {least}, not {}", quote(self.text)))),
        }
    }

    /// This line as exactly the numbers named, each with its least value.
    pub fn numbers<const N: usize>(self, fields: [(&str, u64); N]) -> Result<[u64; N]> {
        self.refuse_empty_fields()?;
        let mut words = self.words();
        let mut numbers = [0; N];
        for (number, (what, least)) in numbers.iter_mut().zip(fields) {
            *number =
                words.next().ok_or_else(|| self.end().error(format!("{what} is missing")))?.number(what, least)?;
        }
        match words.next() {
            Some(extra) => Err(extra.error(format!("the line should end after {}", fields[N - 1].0))),
            None => Ok(numbers),
        }
    }
}

/// The lines that hold anything, trimmed.
#[derive(Clone)]
pub struct Lines<'a> {
    rest: Text<'a>,
    last: Text<'a>,
    budget: &'a Budget,
    /// About how much memory the positions read so far take, with the copies that answering makes.
    bytes_needed: u64,
}

const BYTES_PER_CHARACTER: u64 = 4;
const BYTES_PER_LINE: u64 = 160;
const BYTES_PER_HEAP: u64 = 80;

impl<'a> Lines<'a> {
    /// Starts below any title, such as `Sample Input 0`. `is_data` protects a game's own letters.
    pub fn below_title(source: &'a Source, budget: &'a Budget, is_data: impl Fn(&str) -> bool) -> Self {
        let whole = Text::whole(source);
        let mut lines = Self { rest: whole, last: whole.slice(0..0), budget, bytes_needed: 0 };
        while lines.peek().is_some_and(|line| is_title(line.text) && !is_data(line.text)) {
            lines.next();
        }
        lines
    }

    pub fn peek(&self) -> Option<Text<'a>> {
        self.clone().next()
    }

    /// The next line, or an error that says what the input lacks.
    #[inline]
    pub fn expect(&mut self, missing: impl FnOnce() -> String) -> Result<Text<'a>> {
        let line = self
            .next()
            .ok_or_else(|| self.last.end().error(format!("the input ends, but {} is missing", missing())))?;
        self.charge(BYTES_PER_LINE + BYTES_PER_CHARACTER * line.text.len() as u64)?;
        Ok(line)
    }

    #[inline]
    fn charge(&mut self, bytes: u64) -> Result<()> {
        self.bytes_needed += bytes;
        if self.bytes_needed > self.budget.memory_left() {
            Err(self.budget.outgrown("the input"))
        } else {
            self.budget.check()
        }
    }

    /// Refuses anything after the last case, but for the end of a code fence.
    pub fn finish(mut self, after: impl FnOnce() -> String) -> Result<()> {
        match self.find(|line| line.text != "```") {
            Some(line) => Err(line.error(format!("text is left over after {}", after()))),
            None => Ok(()),
        }
    }

    fn count_of_cases(&mut self) -> Result<u64> {
        const COUNT: &str = "the number of cases";
        self.expect(|| COUNT.to_owned())?.numbers([(COUNT, 0)]).map(|[count]| count)
    }

    /// Reads a count on a line of its own, then that many cases, then the end.
    pub fn cases<T>(mut self, mut read_case: impl FnMut(&mut Self, Text<'a>) -> Result<T>) -> Result<Vec<T>> {
        let count = self.count_of_cases()?;
        // The count may be a lie, so nothing is allocated for it.
        let mut cases = Vec::new();
        for case in 1..=count {
            let header = self.expect(|| format!("case {case} of {count}"))?;
            cases.push(read_case(&mut self, header)?);
        }
        self.finish(|| format!("the {} announced", counted(count, "case")))?;
        Ok(cases)
    }

    /// Like [`Self::cases`], where each case is a size from 1 to `largest` and what `read_case` takes for that size.
    pub fn quick_cases(
        mut self,
        largest: u64,
        mut read_case: impl FnMut(&mut Self, u64, &mut Start) -> Result<()> + 'a,
    ) -> Option<QuickCases<'a>> {
        let mut left = self.count_of_cases().ok()?;
        Some(Box::new(move |start| {
            let Some(header) = self.next() else { return if left == 0 { QuickRead::End } else { QuickRead::GaveUp } };
            // The earlier cases are not kept.
            self.bytes_needed = 0;
            match header.text.parse() {
                Ok(size) if left > 0 && (1..=largest).contains(&size) && read_case(&mut self, size, start).is_ok() => {
                    left -= 1;
                    QuickRead::Case
                }
                _ => QuickRead::GaveUp,
            }
        }))
    }

    /// Reads a whole input whose cases are a count of heaps and then the heaps, each heap a part.
    pub fn heap_cases(source: &'a Source, player: Player, budget: &'a Budget) -> Result<Vec<Start>> {
        Self::below_title(source, budget, |_| false).cases(|lines, header| {
            let [count] = header.numbers([("n (the number of heaps)", 0)])?;
            Ok(Start::sum(lines.heaps(count)?).with_player(player))
        })
    }

    /// Reads `count` heaps, from one line or several.
    pub fn heaps(&mut self, count: u64) -> Result<Vec<i64>> {
        let mut heaps = Vec::new();
        while (heaps.len() as u64) < count {
            let line = self.expect(|| format!("heap {} of {count}", heaps.len() + 1))?;
            line.refuse_empty_fields()?;
            for word in line.words() {
                if heaps.len() as u64 == count {
                    return Err(word.error(format!("the case has more than the {} announced", counted(count, "heap"))));
                }
                self.charge(BYTES_PER_HEAP)?;
                heaps.push(word.number("a heap", 0)?.cast_signed());
            }
        }
        Ok(heaps)
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Text<'a>;

    #[inline]
    fn next(&mut self) -> Option<Text<'a>> {
        while !self.rest.text.is_empty() {
            // `find` takes longer to set up than a short line does to read.
            let length = self.rest.text.bytes().position(|byte| byte == b'\n').unwrap_or(self.rest.text.len());
            let line = self.rest.slice(0..length).trimmed();
            self.rest = self.rest.from(self.rest.text.len().min(length + 1));
            if !line.text.is_empty() {
                self.last = line;
                return Some(line);
            }
        }
        None
    }
}

/// Words before any digit make a title, as do a code fence and a rule of `#` or `=`. A mistyped number does not.
fn is_title(line: &str) -> bool {
    let before_digits = line.split(|character: char| character.is_numeric()).next().unwrap_or_default();
    before_digits.chars().filter(|character| character.is_alphabetic()).count() >= 2
        || line.starts_with(['`', '#', '='])
}

/// The whole numbers in a typed move, in order; `None` if one is negative, a fraction or too large.
pub fn numbers_in(text: &str) -> Option<Vec<u64>> {
    let text = text.replace("->", " ");
    let words = text.split(|character: char| !character.is_ascii_digit() && !"-.".contains(character));
    words.filter(|word| !word.is_empty()).map(|word| word.parse().ok()).collect()
}

/// Whether a typed move says what is left, as `leave 2` and `-> 2` do, and not what is taken.
pub fn names_what_is_left(text: &str) -> bool {
    text.contains("->") || has_word(text, &["leave", "leaving", "keep", "to"])
}

fn has_word(text: &str, words: &[&str]) -> bool {
    let mut typed = text.split(|character: char| !character.is_alphabetic());
    typed.any(|typed| words.iter().any(|word| typed.eq_ignore_ascii_case(word)))
}

/// How many stones of `heap` a typed move with one number takes: `3`, `take 3` or `leave 2`.
pub fn stones_taken(text: &str, heap: u64) -> Option<u64> {
    match numbers_in(text)?[..] {
        _ if has_word(text, &["split", "into"]) => None,
        [left] if names_what_is_left(text) => heap.checked_sub(left),
        [taken] => Some(taken),
        _ => None,
    }
}

/// A value that must be a number from `least` to 2^63 - 1. `what` names it in errors.
pub fn number_of(value: &Position, least: u64, what: impl std::fmt::Display) -> Result<u64> {
    match value.view() {
        View::Int(number) if number > i64::MAX.into() => {
            Err(Error::invalid(format!("{what} does not fit in 64 bits: {number}")))
        }
        View::Int(number) if number >= least.into() => Ok(number as u64),
        _ => Err(Error::invalid(format!("{what} must be a whole number of at least {least}, not {}", quote(value)))),
    }
}

/// A part that must be one heap.
pub fn heap_of(part: &Position) -> Result<u64> {
    number_of(part, 0, "a heap")
        .map_err(|error| if let Position::Tuple(_) = part { error.with_remedy(Remedy::OneHeapAPart) } else { error })
}

/// The parts of a start that must all be heaps.
pub fn heaps_of(start: &Start) -> Result<Vec<u64>> {
    start.parts.iter().map(heap_of).collect()
}

#[cfg(test)]
mod tests {
    use grundy_model::Rng;

    use super::*;

    #[test]
    fn lines_are_those_of_the_standard_library() {
        let characters: Vec<char> = "\n\n\u{b}\t ,\"\u{a0}\u{20a}\u{feff}-a1234567".chars().collect();
        let (mut rng, budget) = (Rng::seeded(1), Budget::default());
        for _ in 0..5000 {
            let text: String = (0..rng.below(60)).map(|_| characters[rng.below(characters.len())]).collect();
            let source = Source::new("in", text);
            let expected = source.text().lines().map(|line| line.trim_matches(is_separator));
            let lines = Lines::below_title(&source, &budget, |_| true);
            assert!(lines.clone().map(|line| line.text).eq(expected.filter(|line| !line.is_empty())), "{source:?}");
            assert!(lines.into_iter().all(|line| source.text()[line.start..].starts_with(line.text)));
        }
    }
}
