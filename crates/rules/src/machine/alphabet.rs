//! Packs short strings into a few bits a character. A board uses few different characters, so
//! each is numbered when it is first seen. All instances of a game share the numbers, and so the keys.

use std::sync::{Arc, Mutex, PoisonError};

/// A packed string is its length in the bits from here up, and its characters below.
const TEXT_BITS: usize = 50;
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

fn width(len: usize) -> u32 {
    (TEXT_BITS as u32 / len.max(1) as u32).min(8)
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
        match width(text.len()) {
            1 => self.pack_at(text, 1),
            2 => self.pack_at(text, 2),
            width => self.pack_at(text, width),
        }
    }

    #[inline(always)]
    fn pack_at(&mut self, text: &[u8], width: u32) -> Option<u64> {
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
        if stray >= u64::from(UNSEEN) {
            return self.learn_and_pack(text);
        }
        (stray >> width == 0).then_some((text.len() as u64) << TEXT_BITS | bits)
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
