//! Works out an expression as it is read. Each open bracket is an entry of a stack, so any depth will do.

use std::ops::Range;

use grundy_budget::{Budget, Reservation};
use grundy_text::{Error, Result, Source};

use super::tokens::{Function, Token, Tokens};
use crate::forms::{Form, Forms, Simple};

/// What stands before a value, and is applied once that is known.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Prefix {
    /// With no value before it.
    Minus,
    Subtract,
    PlusOrMinus,
    Times(i128),
    Function(Function),
}

/// What has been read within one pair of brackets, or outside all.
#[derive(Default)]
struct Level {
    bracket: Option<(char, Range<usize>)>,
    /// The lists of Left's options whose bars are still open, the loosest first, each with the number of its bars.
    before_bars: Vec<(Vec<Form>, usize)>,
    list: Vec<Form>,
    terms: Vec<Form>,
    prefixes: Vec<Prefix>,
    /// Whether the last token ended a value, and whether it asks for one.
    has_value: bool,
    needs_value: bool,
}

struct Reader<'a> {
    source: &'a Source,
    tokens: Tokens<'a>,
    forms: &'a mut Forms,
    budget: &'a Budget,
    level: Level,
}

pub(crate) fn read(expression: &str, forms: &mut Forms, budget: &Budget) -> Result<Form> {
    let source = &Source::new("the expression", expression);
    let mut reader = Reader { source, tokens: Tokens::new(source), forms, budget, level: Level::default() };
    let (mut outer, mut memory) = (Vec::new(), Reservation::new("the open brackets"));
    loop {
        budget.check()?;
        match reader.tokens.next()? {
            Token::Open(bracket) => {
                reader.begin_value()?;
                let inner = Level { bracket: Some((bracket, reader.tokens.range())), ..Level::default() };
                memory.push(&mut outer, std::mem::replace(&mut reader.level, inner), budget)?;
            }
            Token::Close(bracket) => {
                let takes_a_list =
                    outer.last().is_some_and(|it: &Level| it.prefixes.last() == Some(&Prefix::PlusOrMinus));
                let mut inside = reader.close(Some(bracket), takes_a_list)?;
                reader.level = outer.pop().expect("`close` refuses a bracket that was not opened");
                // After `+-`, a list is all of Left's options.
                let value = if takes_a_list {
                    reader.level.prefixes.pop().map(|_| reader.switch(&inside)).transpose()?
                } else {
                    inside.pop()
                };
                reader.end_value(value.unwrap_or(Form::ZERO))?;
            }
            Token::End => return Ok(reader.close(None, false)?[0]),
            token => reader.take(token)?,
        }
    }
}

impl Reader<'_> {
    fn take(&mut self, token: Token) -> Result<()> {
        let prefix = match token {
            Token::Value(simple, powers) => {
                self.begin_value()?;
                return self.literal(simple, powers).and_then(|value| self.end_value(value));
            }
            Token::Comma => {
                self.level.needs_value |= !self.level.has_value;
                return self.end_option().map(|()| self.level.needs_value = true);
            }
            Token::Bars(count) => {
                self.end_option().and_then(|()| self.join_within(count))?;
                self.level.before_bars.push((std::mem::take(&mut self.level.list), count));
                return Ok(());
            }
            Token::Times(count) => self.begin_value().map(|()| Some(Prefix::Times(count)))?,
            Token::Function(function) => self.begin_value().map(|()| Some(Prefix::Function(function)))?,
            Token::Minus => Some(if self.level.has_value { Prefix::Subtract } else { Prefix::Minus }),
            Token::PlusOrMinus => Some(Prefix::PlusOrMinus),
            _ => None,
        };
        self.level.prefixes.extend(prefix);
        (self.level.has_value, self.level.needs_value) = (false, true);
        Ok(())
    }

    fn begin_value(&mut self) -> Result<()> {
        let error = || self.tokens.error("`+`, `-`, `,` or `|` must come before this");
        if self.level.has_value {
            Err(error().with_hint("one value is written with no spaces, in the order of 1/2^*3"))
        } else {
            Ok(())
        }
    }

    fn literal(&mut self, mut simple: Simple, powers: Option<(i64, i64)>) -> Result<Form> {
        // In `-1^` the minus belongs to the number alone, as the value is written.
        let has_number = self.source.text()[self.tokens.range()].starts_with(|letter: char| letter.is_ascii_digit());
        let is_signed = has_number && !self.source.text()[..self.tokens.range().start].ends_with(char::is_whitespace);
        if is_signed && self.level.prefixes.pop_if(|prefix| *prefix == Prefix::Minus).is_some() {
            simple.number = -simple.number;
        }
        let own = self.forms.simple(simple, self.budget)?;
        let Some((first, last)) = powers else { return Ok(own) };
        let (star, mut sums) = (self.forms.nimber(1, self.budget)?, [Form::ZERO; 2]);
        // The first n powers of up add up to {the first n - 1 | *}.
        for power in 1..=last.abs() {
            sums = [
                if power == first.abs() { sums[1] } else { sums[0] },
                self.forms.game(&mut [vec![sums[1]], vec![star]], self.budget)?,
            ];
        }
        let powers = self.forms.minus(sums[1], sums[0], self.budget)?;
        self.forms
            .times(last.signum().into(), powers, self.budget)
            .and_then(|powers| self.forms.plus(own, powers, self.budget))
    }

    fn switch(&mut self, options: &[Form]) -> Result<Form> {
        let negatives =
            options.iter().map(|&option| self.forms.negative(option, self.budget)).collect::<Result<_>>()?;
        self.forms.game(&mut [options.to_vec(), negatives], self.budget)
    }

    fn end_value(&mut self, mut value: Form) -> Result<()> {
        while let Some(prefix) = self.level.prefixes.pop() {
            value = match prefix {
                Prefix::Minus | Prefix::Subtract => self.forms.negative(value, self.budget)?,
                Prefix::PlusOrMinus => self.switch(&[value])?,
                Prefix::Times(count) => self.forms.times(count, value, self.budget)?,
                Prefix::Function(function) => {
                    let threat = self.forms.negative(value, self.budget)?;
                    let threat = self.forms.game(&mut [vec![Form::ZERO], vec![threat]], self.budget)?;
                    let tiny = self.forms.game(&mut [vec![Form::ZERO], vec![threat]], self.budget)?;
                    self.forms.times(if function == Function::Tiny { 1 } else { -1 }, tiny, self.budget)?
                }
            };
        }
        self.level.terms.push(value);
        (self.level.has_value, self.level.needs_value) = (true, false);
        Ok(())
    }

    fn end_option(&mut self) -> Result<()> {
        if self.level.needs_value {
            return Err(self.tokens.error("a value must come here"));
        }
        if std::mem::take(&mut self.level.has_value) {
            self.level.list.push(self.forms.total(&std::mem::take(&mut self.level.terms), self.budget)?);
        }
        Ok(())
    }

    /// Ends the games whose bars are fewer than `count`, since they bind more tightly.
    fn join_within(&mut self, count: usize) -> Result<()> {
        while let Some((left, bars)) = self.level.before_bars.pop_if(|(_, bars)| *bars <= count) {
            if bars == count {
                let hint = "add braces, or give the main bar more strokes, as in {2||1|0}";
                return Err(self
                    .tokens
                    .error("two bars have as many strokes, so neither is the main one")
                    .with_hint(hint));
            }
            self.level.list = vec![self.forms.game(&mut [left, std::mem::take(&mut self.level.list)], self.budget)?];
        }
        Ok(())
    }

    /// The one value within the level, or if it `takes_a_list` perhaps several.
    fn close(&mut self, bracket: Option<char>, takes_a_list: bool) -> Result<Vec<Form>> {
        let opened = self.level.bracket.clone();
        let error_at = |range, message: String| -> Error { self.source.error(range, message) };
        match (opened.clone(), bracket) {
            (None, None) | (Some(('(', _)), Some(')')) | (Some(('{', _)), Some('}')) => {}
            (Some((opening, range)), None) => return Err(error_at(range, format!("this `{opening}` is never closed"))),
            (Some((opening, _)), Some(closing)) => {
                return Err(self.tokens.error(format!("this `{closing}` does not close the `{opening}` before it")));
            }
            (None, Some(closing)) => return Err(self.tokens.error(format!("this `{closing}` closes nothing"))),
        }
        let has_bars = !self.level.before_bars.is_empty();
        self.end_option().and_then(|()| self.join_within(usize::MAX))?;
        let whole = opened.map_or(0, |(_, range)| range.start)..self.tokens.range().end;
        match self.level.list.len() {
            _ if has_bars => {}
            0 if bracket != Some('}') => return Err(self.tokens.error("a value must come here")),
            1 if bracket != Some('}') => {}
            1.. if takes_a_list => {}
            _ => {
                let error = self.source.error(whole, "a `|` must part Left's options from Right's");
                return Err(error.with_hint("write {A, B | C}; a side may have none, as in {0|}"));
            }
        }
        Ok(std::mem::take(&mut self.level.list))
    }
}
