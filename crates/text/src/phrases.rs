//! Small pieces of wording that messages share.

use std::fmt::Display;

/// Makes users' text safe for a terminal: control characters become visible escapes.
pub fn escape_controls(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if is_invisible(character) {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// As [`escape_controls`], for text whose line breaks are meant.
pub fn escape_lines(text: &str) -> String {
    text.split('\n').map(escape_controls).collect::<Vec<_>>().join("\n")
}

/// Control characters, zero-width ones, and those that reorder the text around them.
fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// At most `limit` characters of `text`, with `...` where the rest was.
pub fn shorten(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((cut, _)) => format!("{}...", &text[..cut]),
        None => text.to_owned(),
    }
}

/// A short, safe quotation of users' text for a message.
pub fn quote(text: impl Display) -> String {
    format!("`{}`", escape_controls(&shorten(&text.to_string(), 60)))
}

/// `1 row`, `2 rows`.
pub fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    let plural = if count == "1" || count == "-1" { "" } else { "s" };
    format!("{count} {noun}{plural}")
}

/// The items with `separator` between them.
pub fn joined<T: Display>(items: impl IntoIterator<Item = T>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// A size in powers of 1024, rounded up so that a limit of that size is enough.
pub fn byte_size(bytes: u128) -> String {
    const UNITS: [&str; 6] = ["K", "M", "G", "T", "P", "E"];
    if bytes < 1024 {
        return counted(bytes, "byte");
    }
    let power = (bytes.ilog2() / 10).min(UNITS.len() as u32);
    let tenths = bytes.saturating_mul(10).div_ceil(1 << (10 * power));
    let unit = UNITS[power as usize - 1];
    match tenths % 10 {
        0 => format!("{}{unit}", tenths / 10),
        tenth => format!("{}.{tenth}{unit}", tenths / 10),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_round_up() {
        assert_eq!(byte_size(1), "1 byte");
        assert_eq!(byte_size(1024), "1K");
        assert_eq!(byte_size((3 << 29) + 1), "1.6G");
        assert!(byte_size(u128::MAX).ends_with('E'));
    }

    #[test]
    fn quotations_are_short_and_inert() {
        assert_eq!(quote("a\x1b[2Jé\n"), "`a\\u{1b}[2Jé\\n`");
        assert_eq!(quote("é".repeat(100)).chars().count(), 65);
    }
}
