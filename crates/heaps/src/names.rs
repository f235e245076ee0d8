//! Reads the sets and codes that name heap games.

use grundy_model::{Error, Result};
use grundy_text::{joined, quote};

use crate::rules::{Family, HeapRules};

const MOST_MEMBERS: u64 = 1_000_000;
const MOST_DIGITS: usize = 1000;

/// `1,3,4`, `{1, 3, 4}` or `1-5,9`.
pub(crate) fn subtraction(set: &str) -> Result<HeapRules> {
    let refuse = |cause: String| {
        Error::invalid(format!("{} is not a subtraction set: {cause}", quote(set)))
            .with_hint("write the numbers that may be taken, as in subtraction:1,3,4 or subtraction:1-5,9")
    };
    let member = |word: &str| match word.trim().parse::<i64>() {
        Ok(number) if number > 0 => Ok(number.unsigned_abs()),
        _ if word.trim().is_empty() => Err(refuse("a number is missing".to_owned())),
        _ => Err(refuse(format!("{} is not a whole number from 1 to {}", quote(word.trim()), i64::MAX))),
    };
    let list = set.trim();
    let bracketed = [('{', '}'), ('[', ']'), ('(', ')')]
        .into_iter()
        .find_map(|(open, close)| list.strip_prefix(open)?.strip_suffix(close));
    let mut ranges = Vec::new();
    for item in bracketed.unwrap_or(list).split(',') {
        let ends = item.split_once("..").or(item.split_once('-')).filter(|(low, _)| !low.trim().is_empty());
        let (low, high) = ends.unwrap_or((item, item));
        let (low, high) = (member(low)?, member(high)?);
        if low > high {
            return Err(refuse(format!("the range {} is empty", quote(item.trim()))));
        }
        ranges.push((low, high));
    }
    ranges.sort_unstable();
    let mut members: Vec<u64> = Vec::new();
    for (low, high) in ranges {
        let new = members.last().map_or(low, |last| low.max(last + 1))..high + 1;
        if new.end.saturating_sub(new.start) > MOST_MEMBERS - members.len() as u64 {
            return Err(Error::limit(format!("a subtraction set may have at most {MOST_MEMBERS} members")));
        }
        members.extend(new);
    }
    let runs = members.chunk_by(|low, high| low + 1 == *high).map(|run| match run {
        [low, _, .., high] => format!("{low}-{high}"),
        short => joined(short, ","),
    });
    let name = format!("subtraction:{}", joined(runs, ","));
    Ok(HeapRules { name, family: Family::Subtraction, clears: members.clone(), shrinks: members, splits: Vec::new() })
}

/// `0.77`, `.77`, `0·77`, `4.7` or `4`.
pub(crate) fn octal(code: &str) -> Result<HeapRules> {
    let refuse = |cause: &str| {
        Error::invalid(format!("{} is not an octal code: {cause}", quote(code)))
            .with_hint("write 0 or 4, a point, and digits from 0 to 7, as in octal:0.77")
    };
    let text = code.trim();
    let (whole, fraction) = text.split_once(['.', '·', '•']).unwrap_or((text, ""));
    let first = match whole {
        "" if fraction.is_empty() => return Err(refuse("it has no digits")),
        "" | "0" => '0',
        "4" => '4',
        _ if whole == text => return Err(refuse("it has no point")),
        _ => return Err(refuse("only 0 or 4 may stand before the point")),
    };
    if let Some(stray) = fraction.chars().find(|digit| !digit.is_digit(8)) {
        return Err(refuse(&format!("{} is not a digit from 0 to 7", quote(stray))));
    }
    let fraction = fraction.trim_end_matches('0');
    if fraction.len() > MOST_DIGITS {
        return Err(Error::limit(format!("an octal code may have at most {MOST_DIGITS} digits")));
    }
    let with_bit = |bit: u8| {
        let digits = (0..).zip(std::iter::once(first as u8).chain(fraction.bytes()));
        digits.filter(|(_, digit)| (digit - b'0') & bit != 0).map(|(taken, _)| taken).collect()
    };
    Ok(HeapRules {
        name: format!("octal:{first}.{fraction:0<1}"),
        family: Family::Octal,
        clears: with_bit(1),
        shrinks: with_bit(2),
        splits: with_bit(4),
    })
}
