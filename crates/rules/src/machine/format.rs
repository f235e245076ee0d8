//! The format specifications of f-strings, and `%` on strings.

use std::iter::Peekable;
use std::str::Chars;

use super::{Machine, Outcome, decimals};
use crate::heap::{Kind, Value};

#[derive(Default)]
struct Spec {
    fill: Option<char>,
    align: Option<char>,
    sign: Option<char>,
    alternate: bool,
    zero: bool,
    width: usize,
    grouping: Option<char>,
    precision: Option<usize>,
    style: Option<char>,
}

fn number(rest: &mut Peekable<Chars>) -> Option<usize> {
    let digits = std::iter::from_fn(|| rest.next_if(char::is_ascii_digit)?.to_digit(10));
    // Far more than memory holds, with room left for arithmetic.
    digits.fold(None, |n, digit| Some((n.unwrap_or(0) * 10 + digit as usize).min(usize::MAX >> 4)))
}

impl Spec {
    fn parse(text: &str) -> Option<Spec> {
        let (mut spec, mut rest) = (Spec::default(), text.chars().peekable());
        let is_align = |c: &char| "<>^=".contains(*c);
        if text.chars().nth(1).as_ref().is_some_and(is_align) {
            spec.fill = rest.next();
        }
        spec.align = rest.next_if(is_align);
        spec.sign = rest.next_if(|c| "+- ".contains(*c));
        spec.alternate = rest.next_if_eq(&'#').is_some();
        spec.zero = rest.next_if_eq(&'0').is_some();
        spec.width = number(&mut rest).unwrap_or(0);
        spec.grouping = rest.next_if(|c| ",_".contains(*c));
        if rest.next_if_eq(&'.').is_some() {
            spec.precision = Some(number(&mut rest)?);
        }
        spec.style = rest.next();
        rest.next().is_none().then_some(spec)
    }

    /// A specification after `%`.
    fn parse_percent(rest: &mut Peekable<Chars>) -> Spec {
        let flags: String = std::iter::from_fn(|| rest.next_if(|c| "-+ #0".contains(*c))).collect();
        let left = flags.contains('-');
        let width = number(rest).unwrap_or(0);
        let precision = rest.next_if_eq(&'.').map(|_| number(rest).unwrap_or(0));
        let (sign, style) = ("+ ".chars().find(|&sign| flags.contains(sign)), rest.next());
        let zero = !left && flags.contains('0') && !matches!(style, Some('s' | 'r' | 'a' | 'c'));
        let align = (!zero).then_some(if left { '<' } else { '>' });
        Spec { align, sign, alternate: flags.contains('#'), zero, width, precision, style, ..Spec::default() }
    }

    fn fill(&self) -> char {
        self.fill.unwrap_or(if self.zero { '0' } else { ' ' })
    }

    fn pad(&self, prefix: &str, body: &str, default_align: char) -> String {
        let room = self.width.saturating_sub(prefix.len() + body.chars().count());
        let fill = |count| self.fill().to_string().repeat(count);
        match self.align.unwrap_or(default_align) {
            '<' => [prefix, body, &fill(room)].concat(),
            '^' => [&fill(room / 2), prefix, body, &fill(room - room / 2)].concat(),
            '=' => [prefix, &fill(room), body].concat(),
            _ => [&fill(room), prefix, body].concat(),
        }
    }

    fn text(&self, text: &str) -> Option<String> {
        let for_numbers = self.sign.is_some() || self.alternate || self.grouping.is_some() || self.align == Some('=');
        let cut: String = text.chars().take(self.precision.unwrap_or(usize::MAX)).collect();
        (!for_numbers && matches!(self.style, None | Some('s'))).then(|| self.pad("", &cut, '<'))
    }

    fn int(&self, n: i128) -> Option<String> {
        let size = n.unsigned_abs();
        let (base, digits) = match (self.style.unwrap_or('d'), self.precision) {
            ('e' | 'E' | 'f' | 'F' | 'g' | 'G' | '%', _) => return self.float(n as f64),
            (_, Some(_)) => return None,
            ('d' | 'n', _) => ("", size.to_string()),
            ('b', _) => ("0b", format!("{size:b}")),
            ('o', _) => ("0o", format!("{size:o}")),
            ('x', _) => ("0x", format!("{size:x}")),
            ('X', _) => ("0X", format!("{size:X}")),
            ('c', _) if self.sign.is_none() && self.grouping.is_none() => {
                ("", char::from_u32(n.try_into().ok()?)?.to_string())
            }
            _ => return None,
        };
        self.number(n < 0, base, &digits, "")
    }

    fn float(&self, x: f64) -> Option<String> {
        let (x, style, unit) = match self.style.map(|style| style.to_ascii_lowercase()) {
            Some('%') => (100.0 * x, Some('f'), "%"),
            Some('n') if self.style == Some('n') && self.grouping.is_none() => (x, Some('g'), ""),
            style @ (None | Some('e' | 'f' | 'g')) => (x, style, ""),
            _ => return None,
        };
        let text = decimals::unsigned(x, style, self.precision, self.alternate) + unit;
        let text = if self.style.is_some_and(char::is_uppercase) { text.to_uppercase() } else { text };
        let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
        self.number(decimals::is_negative(x), "", digits, rest)
    }

    /// Puts the sign, the base and the grouping round the digits before the point.
    fn number(&self, is_negative: bool, base: &str, digits: &str, rest: &str) -> Option<String> {
        let mut prefix: String =
            if is_negative { Some('-') } else { self.sign.filter(|&sign| sign != '-') }.into_iter().collect();
        prefix += if self.alternate { base } else { "" };
        let align = self.align.unwrap_or(if self.zero { '=' } else { '>' });
        let digits = match self.grouping.filter(|_| !digits.is_empty()) {
            Some(',') if !base.is_empty() => return None,
            Some(separator) => {
                let padded = if align == '=' && self.fill() == '0' { self.width } else { 0 };
                let least = padded.saturating_sub(prefix.len() + rest.len());
                grouped(digits, separator, if base.is_empty() { 3 } else { 4 }, least)
            }
            None => digits.to_owned(),
        };
        Some(self.pad(&prefix, &(digits + rest), align))
    }
}

/// Digits in groups, with zeros before them up to `least` characters.
fn grouped(digits: &str, separator: char, group: usize, least: usize) -> String {
    let mut reversed = String::new();
    for (count, digit) in digits.chars().rev().chain(std::iter::repeat('0')).enumerate() {
        if count >= digits.len() && reversed.len() >= least {
            break;
        }
        reversed.extend((count > 0 && count % group == 0).then_some(separator));
        reversed.push(digit);
    }
    reversed.chars().rev().collect()
}

impl Machine {
    fn render(&mut self, value: Value, conversion: Option<char>, spec: &Spec) -> Outcome<Option<String>> {
        self.afford((spec.width + spec.precision.unwrap_or(0)) * 16)?;
        Ok(match (conversion, value.int128()) {
            (None, Some(n)) => spec.int(n),
            (None, None) if let Some(x) = value.number() => spec.float(x),
            (None, None) if !value.is(Kind::Str) => None,
            (None | Some('s'), _) => spec.text(&self.display(value)?),
            (Some(conversion), _) => spec.text(&self.repr(value, conversion == 'a')?),
        })
    }

    /// An int after its sign and a prefix, without the cost of a specification.
    #[inline]
    fn digits<const BASE: u64>(&mut self, n: i64, prefix: &[u8]) -> Outcome {
        let (mut digits, mut rest) = ([0; 64], n.unsigned_abs());
        let mut first = digits.len();
        while rest > 0 || first == digits.len() {
            first -= 1;
            (digits[first], rest) = (b'0' + (rest % BASE) as u8, rest / BASE);
        }
        let parts = [&b"-"[..usize::from(n < 0)], prefix, &digits[first..]];
        self.heap.narrow(parts.iter().map(|part| part.len()).sum(), parts)
    }

    pub(super) fn binary(&mut self, n: Value) -> Outcome {
        if let Some(n) = n.int() {
            return self.digits::<2>(n, b"0b");
        }
        let n = self.any_integer(n)?;
        self.heap.string(&format!("{}{:#b}", if n < 0 { "-" } else { "" }, n.unsigned_abs()))
    }

    /// One field of an f-string. `conversion` and `spec` are strings, perhaps empty.
    pub(super) fn format(&mut self, value: Value, conversion: Value, spec: Value) -> Outcome {
        let conversion = conversion.text().chars().next();
        if spec.len() == 0 && conversion.is_none() {
            return match value.kind() {
                Kind::Str => Ok(value),
                Kind::Int => self.digits::<10>(value.stored_int(), b""),
                _ => self.repr(value, false).and_then(|text| self.heap.string(&text)),
            };
        }
        let parsed = Spec::parse(&self.display(spec)?);
        match parsed.map(|parsed| self.render(value, conversion, &parsed)).transpose()?.flatten() {
            Some(text) => self.heap.string(&text),
            None => {
                let message = format!("the format {} does not suit '{}'", self.brief(spec), self.type_name(value));
                self.fail(message, "ints take formats such as `5d` or `08b`, and strings such as `>5`")
            }
        }
    }

    pub(super) fn percent_format(&mut self, template: Value, values: Value) -> Outcome {
        // Python takes these for mappings, which need not be used up.
        let optional = values.kind().is_dict() || matches!(values.kind(), Kind::List | Kind::Range);
        let mapping = values;
        let mut values = values.one_or_several(values.kind().is_tuple());
        let template = self.display(template)?;
        let (mut rest, mut out) = (template.chars().peekable(), String::new());
        let misfit = |machine: &mut Machine| machine.fail("the values do not fit the `%` format", "use an f-string");
        while let Some(c) = rest.next() {
            if c != '%' || rest.next_if_eq(&'%').is_some() {
                out.push(c);
                continue;
            }
            let mut value = values.next();
            if mapping.kind().is_dict() && rest.next_if_eq(&'(').is_some() {
                let key = self.heap.string(&rest.by_ref().take_while(|&c| c != ')').collect::<String>())?;
                value = Some(self.dict_item(mapping, key)?);
            }
            let mut spec = Spec::parse_percent(&mut rest);
            let (Some(mut value), Some(style)) = (value, spec.style) else { return misfit(self) };
            let conversion = "sra".contains(style).then_some(style);
            match style {
                'd' | 'i' | 'u' if value.is(Kind::Float) => {
                    (value, spec.style) = (self.parse_int(value, Value::ABSENT)?, Some('d'));
                }
                'i' | 'u' => spec.style = Some('d'),
                'c' if value.is(Kind::Str) && value.len() == 1 => spec.style = None,
                's' | 'r' | 'a' => (spec.style, spec.sign, spec.alternate) = (None, None, false),
                'b' | 'n' | '%' => return misfit(self),
                _ => {}
            }
            let Some(field) = self.render(value, conversion, &spec)? else { return misfit(self) };
            out += &field;
            self.afford(out.len() * 4).and(self.tick())?;
        }
        if values.next().is_some() && !optional { misfit(self) } else { self.heap.string(&out) }
    }
}
