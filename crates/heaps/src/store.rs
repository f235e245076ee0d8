//! The Grundy values of heaps 0, 1, 2, ..., each in as few bytes as the largest needs.

use std::ops::{BitOr, BitXor, Range};

use bytemuck::{Pod, cast_slice, cast_slice_mut};
use grundy_budget::Reservation;
use grundy_model::{Budget, Result, Rows};

/// An integer that holds one heap's value.
pub(crate) trait Stored: Pod + Ord + BitOr<Output = Self> + BitXor<Output = Self> + Send + Sync {
    const LARGEST: usize;

    /// `value` must be at most [`Self::LARGEST`].
    fn new(value: usize) -> Self;

    fn get(self) -> usize;
}

macro_rules! cells {
    ($($integer:ty),*) => {$(
        impl Stored for $integer {
            const LARGEST: usize = <$integer>::MAX as usize;

            #[inline(always)]
            fn new(value: usize) -> Self {
                debug_assert!(value <= Self::LARGEST);
                value as Self
            }

            #[inline(always)]
            fn get(self) -> usize {
                self as usize
            }
        }
    )*};
}
cells!(u8, u16, u32);

pub(crate) struct Store {
    /// One buffer for every width, so that widening needs no second copy.
    words: Vec<u32>,
    /// Bytes a value: 1, 2 or 4.
    width: usize,
    len: usize,
    memory: Reservation,
}

impl Store {
    pub fn new(width: usize) -> Self {
        Self { words: Vec::new(), width, len: 0, memory: Reservation::new("the table of Grundy values") }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn width(&self) -> usize {
        self.width
    }

    #[inline]
    pub fn get(&self, heap: usize) -> u64 {
        debug_assert!(heap < self.len);
        match self.width {
            1 => cast_slice::<_, u8>(&self.words)[heap].into(),
            2 => cast_slice::<_, u16>(&self.words)[heap].into(),
            _ => self.words[heap].into(),
        }
    }

    pub fn rows(&self, heaps: Range<usize>) -> Rows<'_> {
        match self.width {
            1 => Rows::Values8(&cast_slice(&self.words)[heaps]),
            2 => Rows::Values16(&cast_slice(&self.words)[heaps]),
            _ => Rows::Values32(&self.words[heaps]),
        }
    }

    /// The values of these heaps in the machine's byte order.
    pub fn bytes(&self, heaps: Range<usize>) -> &[u8] {
        &cast_slice(&self.words)[heaps.start * self.width..heaps.end * self.width]
    }

    /// All the room there is, and how much of it is filled. `T` has the store's width, or is a byte.
    pub fn fill<T: Stored>(&mut self) -> (&mut [T], &mut usize) {
        (cast_slice_mut(&mut self.words), &mut self.len)
    }

    /// Makes room for `heaps` values in all.
    pub fn make_room(&mut self, heaps: usize, budget: &Budget) -> Result<()> {
        self.allocate(heaps.saturating_mul(self.width), budget)
    }

    fn allocate(&mut self, bytes: usize, budget: &Budget) -> Result<()> {
        let words = bytes.div_ceil(size_of::<u32>()).max(self.words.len());
        self.memory.resize((words as u64).saturating_mul(4), budget)?;
        // Spare capacity is never touched, so it takes no memory.
        let reserved = self.words.try_reserve(words - self.words.len());
        reserved.map_err(|_| grundy_budget::refused("the table of Grundy values"))?;
        self.words.resize(words, 0);
        Ok(())
    }

    /// Doubles the bytes of each value, in place.
    pub fn widen(&mut self, budget: &Budget) -> Result<()> {
        if self.width == size_of::<u32>() {
            return Err(grundy_model::Error::limit(format!("a Grundy value is above the limit of {}", u32::MAX)));
        }
        self.allocate(self.len * self.width * 2, budget)?;
        for heap in (0..self.len).rev() {
            match (self.width, self.get(heap)) {
                (1, value) => cast_slice_mut(&mut self.words)[heap] = value as u16,
                (_, value) => self.words[heap] = value as u32,
            }
        }
        self.width *= 2;
        Ok(())
    }

    /// The values of these heaps, `times` times over.
    pub fn repeated(&self, heaps: Range<usize>, times: usize, budget: &Budget) -> Result<Self> {
        let mut copy = Self::new(self.width);
        copy.make_room(heaps.len() * times, budget)?;
        copy.len = heaps.len() * times;
        let bytes = self.bytes(heaps);
        copy.fill::<u8>().0.chunks_exact_mut(bytes.len()).for_each(|chunk| chunk.copy_from_slice(bytes));
        Ok(copy)
    }
}
