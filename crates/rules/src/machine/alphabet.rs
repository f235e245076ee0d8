//! Packs short strings into a few bits a character. A board uses few different characters, so
//! each is numbered when it is first seen. All instances of a game share the numbers, and so the keys.

use std::sync::{Arc, Mutex, PoisonError};

/// A packed string is its length in the bits from here up, and its characters below.
pub(super) const TEXT_BITS: usize = 50;
pub(super) const LONGEST: usize = TEXT_BITS;
const UNSEEN: u16 = 1 << 8;

/// The characters that any instance has seen, in order.
pub(crate) type Letters = Arc<Mutex<Vec<u8>>>;

pub(super) struct Alphabet {
    codes: [u16; 256],
    /// The first of `shared`.
    letters: Vec<u8>,
    shared: Letters,
}

/// Bits for each character of a string of this length.
#[inline]
pub(super) fn width(len: usize) -> usize {
    const WIDTHS: [u8; LONGEST + 1] = {
        let (mut widths, mut len) = ([8; LONGEST + 1], TEXT_BITS / 8 + 1);
        while len <= LONGEST {
            widths[len] = (TEXT_BITS / len) as u8;
            len += 1;
        }
        widths
    };
    WIDTHS[len].into()
}

impl Alphabet {
    pub fn new(shared: Letters) -> Alphabet {
        Alphabet { codes: [UNSEEN; 256], letters: Vec::new(), shared }
    }

    /// At most 56 bits. A code never changes, so a string packs always or never.
    #[inline]
    pub fn pack(&mut self, text: &[u8]) -> Option<u64> {
        if text.len() > LONGEST {
            return None;
        }
        // Long strings have narrow codes, and constant shifts are faster.
        let width = width(text.len());
        let (bits, stray) = match width {
            1 => self.codes_of(text, 1),
            2 => self.codes_of(text, 2),
            width => self.codes_of(text, width),
        };
        if stray >= u64::from(UNSEEN) {
            return self.learn_and_pack(text);
        }
        (stray >> width == 0).then_some((text.len() as u64) << TEXT_BITS | bits)
    }

    /// The codes end to end, and every bit that any of them has.
    #[inline(always)]
    pub fn codes_of(&self, text: &[u8], width: usize) -> (u64, u64) {
        let (mut bits, mut stray) = (0, 0);
        let code = |&letter: &u8| u64::from(self.codes[usize::from(letter)]);
        // Four at a time keeps the chain of dependent steps short.
        let (fours, rest) = text.as_chunks::<4>();
        for four in fours {
            let [a, b, c, d] = four.each_ref().map(code);
            bits = bits << (4 * width) | ((a << width | b) << width | c) << width | d;
            stray |= a | b | c | d;
        }
        for code in rest.iter().map(code) {
            (bits, stray) = (bits << width | code, stray | code);
        }
        (bits, stray)
    }

    #[cold]
    #[inline(never)]
    fn learn_and_pack(&mut self, text: &[u8]) -> Option<u64> {
        let mut shared = self.shared.lock().unwrap_or_else(PoisonError::into_inner);
        for letter in text {
            if !shared.contains(letter) {
                shared.push(*letter);
            }
        }
        self.letters.clone_from(&shared);
        drop(shared);
        self.letters.iter().zip(0..).for_each(|(&letter, code)| self.codes[usize::from(letter)] = code);
        self.pack(text)
    }

    pub fn unpack<'a>(&self, mut bits: u64, buffer: &'a mut [u8; LONGEST]) -> &'a [u8] {
        let text = &mut buffer[..(bits >> TEXT_BITS) as usize];
        let width = width(text.len());
        for letter in text.iter_mut().rev() {
            (*letter, bits) = (self.letters[(bits & ((1 << width) - 1)) as usize], bits >> width);
        }
        text
    }
}
