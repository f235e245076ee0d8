//! Users' text: decoded from the bytes that editors and shells save, and able to point into itself.

use std::ops::Range;

use encoding_rs::{DecoderResult, Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Error, Place, Result, shorten};

/// Characters of context kept on each side of a fault.
const CONTEXT: usize = 60;

/// A named text whose lines all end in `\n`, without a byte-order mark.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    name: String,
    text: String,
}

impl Source {
    /// Takes text as it is, apart from its line endings, a byte-order mark and a final Ctrl-Z.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if text.contains('\r') {
            text = text.replace("\r\n", "\n").replace('\r', "\n");
        }
        text.drain(..text.len() - text.trim_start_matches('\u{feff}').len());
        text.truncate(text.trim_end_matches('\x1a').len());
        Self { name: name.into(), text }
    }

    /// Decodes UTF-8, UTF-16 of either byte order, or ASCII with Windows' non-breaking spaces and dashes.
    pub fn decode(name: impl Into<String>, bytes: Vec<u8>) -> Result<Self> {
        let encoding = encoding_of(&bytes);
        let bytes = match String::from_utf8(bytes) {
            Ok(text) if encoding == UTF_8 => return Ok(Self::new(name, text)),
            Ok(text) => text.into_bytes(),
            Err(other) => other.into_bytes(),
        };
        let mut decoder = encoding.new_decoder_without_bom_handling();
        let room = decoder.max_utf8_buffer_length_without_replacement(bytes.len());
        let mut text = String::with_capacity(room.unwrap_or_default());
        let (ending, _) = decoder.decode_to_string_without_replacement(&bytes, &mut text, true);
        drop(bytes);
        let source = Self::new(name, text);
        if ending == DecoderResult::InputEmpty {
            return Ok(source);
        }
        let end = source.text.len();
        Err(source.error(end..end, "this is not UTF-8 or UTF-16 text").with_hint("save the file as UTF-8"))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// The place of a range of bytes of [`Self::text`], cut to its first line.
    pub fn place(&self, bytes: Range<usize>) -> Place {
        let (head, tail) = self.text.split_at(self.text.floor_char_boundary(bytes.start));
        let before = head.rsplit('\n').next().unwrap_or_default();
        let rest = tail.split('\n').next().unwrap_or_default();
        let (fault, after) = rest.split_at(rest.floor_char_boundary(bytes.len()));
        let lead_in = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("...{}", &before[cut..]),
            None => before.to_owned(),
        };
        Place {
            source: self.name.clone(),
            line: head.bytes().filter(|&byte| byte == b'\n').count() + 1,
            column: before.chars().count() + 1,
            length: fault.chars().count().max(1),
            excerpt: [lead_in, shorten(fault, 2 * CONTEXT), shorten(after, CONTEXT)],
        }
    }

    /// A bad-input error that underlines a range of bytes.
    pub fn error(&self, bytes: Range<usize>, message: impl Into<String>) -> Error {
        Error::invalid(message).at(self.place(bytes))
    }
}

fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match bytes {
        [0xff, 0xfe, ..] | [1..=127, 0, ..] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..=127, ..] => UTF_16BE,
        // Other bytes mean different letters in different code pages, so they are not guessed.
        _ if !bytes.is_ascii() && bytes.iter().all(|byte| matches!(byte, 0..=127 | 0x96 | 0x97 | 0xa0)) => WINDOWS_1252,
        _ => UTF_8,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(bytes: impl IntoIterator<Item = u8>) -> Result<String> {
        Source::decode("in", bytes.into_iter().collect()).map(|source| source.text)
    }

    #[test]
    fn every_encoding_gives_the_same_text() {
        for saved in ["\u{feff}1 \u{2013}\r\n2\r", "1 \u{2013}\n2\n"] {
            let expected = Ok("1 \u{2013}\n2\n".to_owned());
            assert_eq!(decoded(saved.bytes()), expected);
            assert_eq!(decoded(saved.encode_utf16().flat_map(u16::to_le_bytes)), expected);
            assert_eq!(decoded(saved.encode_utf16().flat_map(u16::to_be_bytes)), expected);
        }
        assert_eq!(decoded(*b"1\xa0\x96"), Ok("1\u{a0}\u{2013}".to_owned()));
    }

    #[test]
    fn an_unreadable_byte_is_located() {
        let error = decoded(*b"1\n23\xff").unwrap_err();
        assert_eq!(error.place().map(|place| (place.line, place.column)), Some((2, 3)));
        assert!(decoded(*b"\xff\xfe1\0\n").is_err());
    }

    #[test]
    fn the_fault_is_underlined() {
        let error = Source::new("in", "1\né\t0 x\n").error(5..6, "bad").with_hint("mend it");
        assert_eq!(error.to_string(), "bad\n  --> in, line 2, column 3\n 2 | é    0 x\n   |      ^\nhint: mend it");
    }

    #[test]
    fn a_long_line_is_cut_around_the_fault() {
        let error = Source::new("in", "7".repeat(100_000)).error(50_000..50_001, "bad");
        assert_eq!(error.place().unwrap().column, 50_001);
        assert!(error.to_string().len() < 300);
    }
}
