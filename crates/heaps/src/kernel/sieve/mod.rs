//! Tells which of a few values occur among a stretch of splits.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[cfg_attr(target_arch = "x86_64", path = "avx2.rs")]
#[cfg_attr(target_arch = "aarch64", path = "neon.rs")]
mod lookup;

use grundy_budget::Simd;

use super::vectors::with_vectors;
use crate::store::Stored;

/// One bit for each place in a sieve.
pub(super) type Places = u16;
const PLACES: usize = Places::BITS as usize;
/// Without the tables, each place that is taken costs time.
const COMPARED_PLACES: u32 = 4;
/// Splits whose values are worked out in one go.
const PAIRS: usize = 512;
/// The tables tell this many hexadecimal digits of a value.
const DIGITS: usize = 3;

/// For eight places: for each digit of a value, and each thing that it may be, the places whose value has it.
type Tables = [[u8; 16]; DIGITS];

pub(super) struct Sieve<T> {
    values: [T; PLACES],
    /// The places that hold a value.
    taken: Places,
    tables: [Tables; 2],
    /// Whether the digits tell all values apart, and the processor can look up many of them at once.
    is_tabled: bool,
    simd: Simd,
}

impl<T: Stored> Sieve<T> {
    /// For heaps whose values are below `bound`.
    pub fn new(bound: usize, simd: Simd) -> Self {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        let is_tabled = bound <= 1 << (4 * DIGITS) && size_of::<T>() <= 2 && lookup::is_usable(simd);
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        let (is_tabled, _) = (false, bound);
        Self { values: [T::new(0); PLACES], taken: 0, tables: Default::default(), is_tabled, simd }
    }

    /// How many values it holds at once.
    pub fn places(&self) -> u32 {
        if self.is_tabled { Places::BITS } else { COMPARED_PLACES }
    }

    pub fn has_room(&self) -> bool {
        self.taken.trailing_ones() < self.places()
    }

    pub fn put(&mut self, value: usize) {
        let place = self.taken.trailing_ones() as usize;
        self.values[place] = T::new(value);
        self.toggle(place);
    }

    /// Frees these places, and hands over their values.
    pub fn take(&mut self, mut places: Places, mut taker: impl FnMut(usize)) {
        while places != 0 {
            let place = places.trailing_zeros() as usize;
            self.toggle(place);
            taker(self.values[place].get());
            places &= places - 1;
        }
    }

    fn toggle(&mut self, place: usize) {
        self.taken ^= 1 << place;
        for (digit, table) in self.tables[place / 8].iter_mut().enumerate() {
            table[self.values[place].get() >> (4 * digit) & 15] ^= 1 << (place % 8);
        }
    }

    /// The places of the values that are the XOR of one of `smaller` and the one as far from the end of `larger`.
    /// Both have one length.
    #[inline]
    #[allow(unsafe_code)]
    pub fn sift(&self, smaller: &[T], larger: &[T]) -> Places {
        #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
        if self.is_tabled {
            let ((smaller, last_smaller), (last_larger, larger)) =
                (smaller.split_at(smaller.len() / 64 * 64), larger.split_at(larger.len() % 64));
            // SAFETY: `new` found that the processor has these instructions.
            let found = unsafe {
                match self.taken >> 8 {
                    0 => lookup::sift([self.tables[0]], smaller, larger)[0].into(),
                    _ => Places::from_le_bytes(lookup::sift(self.tables, smaller, larger)),
                }
            };
            return found | if last_smaller.is_empty() { 0 } else { self.compare(last_smaller, last_larger) };
        }
        self.compare(smaller, larger)
    }

    /// The portable way, with a comparison for each value.
    fn compare(&self, smaller: &[T], larger: &[T]) -> Places {
        with_vectors(
            self.simd,
            #[inline(always)]
            || {
                let (mut found, mut paired) = (0, [T::new(0); PAIRS]);
                for (smaller, larger) in smaller.chunks(PAIRS).zip(larger.rchunks(PAIRS)) {
                    for ((paired, &one), &other) in paired.iter_mut().zip(smaller).zip(larger.iter().rev()) {
                        *paired = one ^ other;
                    }
                    for (place, &value) in
                        self.values[..self.taken.checked_ilog2().map_or(0, |top| top as usize + 1)].iter().enumerate()
                    {
                        let occurs = paired[..smaller.len()].iter().fold(false, |has, &other| has | (other == value));
                        found |= Places::from(occurs) << place;
                    }
                }
                found & self.taken
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use grundy_model::Rng;

    use super::*;

    fn finds_what_occurs<T: Stored>(bound: usize) {
        let mut rng = Rng::seeded(bound as u64);
        for (len, simd) in (0..700).step_by(7).flat_map(|len| Simd::supported().map(move |simd| (len, simd))) {
            let mut draw = |len| (0..len).map(|_| T::new(rng.up_to(bound as u64 - 1) as usize)).collect::<Vec<_>>();
            let (smaller, larger, mut sieve) = (draw(len), draw(len), Sieve::<T>::new(bound, simd));
            let splits: Vec<_> = smaller.iter().zip(larger.iter().rev()).map(|(&one, &other)| one ^ other).collect();
            // Values that occur at either end, values that differ from one of those in a digit, and others.
            let ends = || splits.first().into_iter().chain(splits.last()).copied();
            let near = ends().flat_map(|value| [1, 16, bound / 2].map(|bit| value ^ T::new(bit)));
            let wanted: Vec<_> = ends().chain(near).chain(draw(8)).take(1 + len % sieve.places() as usize).collect();
            wanted.iter().for_each(|value| sieve.put(value.get()));
            let expected =
                wanted.iter().rev().fold(0, |places, value| places << 1 | Places::from(splits.contains(value)));
            assert_eq!(sieve.sift(&smaller, &larger), expected, "{len} splits below {bound} with {simd}");
        }
    }

    #[test]
    fn every_path_finds_exactly_the_values_that_occur() {
        finds_what_occurs::<u8>(256);
        [256, 4096, 8192].into_iter().for_each(finds_what_occurs::<u16>);
        [256, 1 << 20].into_iter().for_each(finds_what_occurs::<u32>);
    }
}
