//! The words of an expression. A number with its ups and star is one word, so it has no spaces in it.

use std::ops::Range;

use grundy_text::{Error, Result, Source, quote};

use crate::dyadic::Dyadic;
use crate::forms::Simple;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Function {
    Tiny,
    Miny,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// With the powers of up from the first to the second; or of down, if those are negative.
    Value(Simple, Option<(i64, i64)>),
    /// `3.`, or `3` before a bracket.
    Times(i128),
    Plus,
    Minus,
    PlusOrMinus,
    Comma,
    Bars(usize),
    Function(Function),
    Open(char),
    Close(char),
    End,
}

const STARS: [char; 2] = ['*', '∗'];
/// Each with how many ups it is.
const ARROWS: [(char, i64); 6] = [('^', 1), ('↑', 1), ('⇑', 2), ('v', -1), ('↓', -1), ('⇓', -2)];
const MINUSES: [char; 3] = ['-', '−', '–'];

pub(super) struct Tokens<'a> {
    source: &'a Source,
    start: usize,
    at: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { source, start: 0, at: 0 }
    }

    /// That of the last token.
    pub fn range(&self) -> Range<usize> {
        self.start..self.at
    }

    pub fn error(&self, message: impl Into<String>) -> Error {
        self.source.error(self.range(), message)
    }

    fn rest(&self) -> &'a str {
        &self.source.text()[self.at..]
    }

    fn take(&mut self, any: &[char]) -> bool {
        let rest = self.rest().strip_prefix(any);
        self.at = rest.map_or(self.at, |rest| self.source.text().len() - rest.len());
        rest.is_some()
    }

    fn take_while(&mut self, is_wanted: fn(char) -> bool) -> &'a str {
        let taken = &self.rest()[..self.rest().find(|letter| !is_wanted(letter)).unwrap_or(self.rest().len())];
        self.at += taken.len();
        taken
    }

    fn whole<T: std::str::FromStr>(&mut self) -> Result<Option<T>> {
        let digits = self.take_while(|letter| letter.is_ascii_digit());
        (!digits.is_empty()).then(|| digits.parse().map_err(|_| self.error("this number is too large"))).transpose()
    }

    pub fn next(&mut self) -> Result<Token> {
        self.take_while(char::is_whitespace);
        self.start = self.at;
        let Some(first) = self.rest().chars().next() else { return Ok(Token::End) };
        if first.is_ascii_digit() || STARS.contains(&first) || ARROWS.iter().any(|arrow| arrow.0 == first) {
            return self.value();
        }
        self.at += first.len_utf8();
        Ok(match first {
            '+' if self.take(&MINUSES) => Token::PlusOrMinus,
            '+' => Token::Plus,
            '±' => Token::PlusOrMinus,
            ',' => Token::Comma,
            '|' | '‖' => {
                Token::Bars(if first == '|' { 1 } else { 2 } + self.take_while(|letter| letter == '|').len())
            }
            '(' | '{' => Token::Open(first),
            ')' | '}' => Token::Close(first),
            _ if MINUSES.contains(&first) => Token::Minus,
            _ => {
                self.take_while(if first.is_alphabetic() { char::is_alphabetic } else { |_| false });
                return self.word(&self.source.text()[self.range()]);
            }
        })
    }

    fn word(&self, word: &str) -> Result<Token> {
        let hint = match word.to_lowercase().as_str() {
            "tiny" => return Ok(Token::Function(Function::Tiny)),
            "miny" => return Ok(Token::Function(Function::Miny)),
            "on" | "off" | "over" | "under" | "dud" | "pass" | "&" => {
                "that belongs to a game with cycles, which has no such value"
            }
            "<" | ">" | "=" => "to compare G with H, work out G - H and look at its outcome",
            "/" => "write a fraction with no spaces, as in 3/4, and a multiple with them, as in 2 * 3/4",
            _ => "write numbers, *n, ^, v, +-x and {A, B | C}, with + and - between them",
        };
        Err(self.error(format!("{} is not part of the notation", quote(word))).with_hint(hint))
    }

    fn value(&mut self) -> Result<Token> {
        let whole = self.whole::<i128>()?;
        if let Some(count) = whole.filter(|_| self.takes_sign_of_multiple()) {
            return Ok(Token::Times(count));
        }
        let number = whole.map_or(Ok(Dyadic::ZERO), |whole| self.number(whole))?;
        let (mut ups, mut powers) = (0_i64, None);
        if let Some(&(arrow, each)) = ARROWS.iter().find(|arrow| self.rest().starts_with(arrow.0)) {
            let count = std::iter::from_fn(|| self.take(&[arrow]).then_some(())).count() as i64;
            match [('[', ']'), ('<', '>')]
                .into_iter()
                .find(|brackets| count * each.abs() == 1 && self.take(&[brackets.0]))
            {
                Some((opening, closing)) => {
                    let power = self.whole::<u32>()?.filter(|&power| power > 0 && self.take(&[closing]));
                    let power = i64::from(
                        power.ok_or_else(|| self.error(format!("a number from 1 up and `{closing}` must follow")))?,
                    );
                    powers = Some((each.signum() * if opening == '[' { 1 } else { power }, each.signum() * power));
                }
                None => {
                    let count = if count == 1 { self.whole::<i64>()?.unwrap_or(1) } else { count };
                    ups = count.checked_mul(each).ok_or_else(|| self.error("this number is too large"))?;
                }
            }
        }
        let star = if self.take(&STARS) { self.whole()?.unwrap_or(1) } else { 0 };
        Ok(Token::Value(Simple { number, ups, star }, powers))
    }

    /// After a whole number. `2*3` is a number plus a nimber, so a star multiplies only where it cannot mean that.
    fn takes_sign_of_multiple(&mut self) -> bool {
        let (rest, signed) = (self.rest(), self.rest().trim_start());
        let mut letters = signed.chars();
        let (sign, after) = (letters.next().unwrap_or(' '), letters.as_str());
        let (is_spaced, before_a_digit) =
            (rest.len() > signed.len(), after.starts_with(|it: char| it.is_ascii_digit()));
        let is_sign = match sign {
            '(' | '{' => return true,
            '.' | 'x' => is_spaced || !before_a_digit,
            // In `1 * - 1`, the star may as well belong to the first number.
            '*' | '∗' if is_spaced => {
                !before_a_digit && !["+", "±", "- "].iter().any(|it| after.trim_start().starts_with(it))
            }
            '*' | '∗' => after.trim_start().starts_with(['(', '{', 'T', 't', 'M', 'm']),
            _ => matches!(sign, '·' | '⋅' | '×'),
        };
        self.at += if is_sign { rest.len() - after.len() } else { 0 };
        is_sign
    }

    /// The fraction or decimal that starts with this whole number.
    fn number(&mut self, whole: i128) -> Result<Dyadic> {
        let fraction = if self.take(&['/']) {
            let below = self.whole::<i128>()?.ok_or_else(|| self.error("a denominator must follow"))?;
            Some((whole, below))
        } else if self.take(&['.']) {
            let digits = self.take_while(|letter| letter.is_ascii_digit()).trim_end_matches('0');
            let below = u32::try_from(digits.len()).ok().and_then(|places| 10_i128.checked_pow(places));
            below.and_then(|below| Some((whole.checked_mul(below)?.checked_add(digits.parse().unwrap_or(0))?, below)))
        } else {
            Some((whole, 1))
        };
        let (above, below) = fraction.ok_or_else(|| self.error("this number has too many digits"))?;
        let odd = below.checked_shr(below.trailing_zeros()).filter(|&odd| above % odd == 0);
        let odd = odd.ok_or_else(|| {
            self.error("the denominator of a short game's number is a power of 2")
                .with_hint("write a fraction such as 3/8")
        })?;
        Dyadic::new(above / odd, below.trailing_zeros()).map_err(|error| self.error(error.message()))
    }
}
