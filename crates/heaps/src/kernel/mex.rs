//! The least value that one heap's moves do not reach.

use std::ops::Range;

use super::Known;
use super::scan::{rests, within_half};
use super::sieve::{Places, Sieve};
use crate::store::Stored;

/// The sizes of the smaller heap that are sifted at a time.
const STRETCH: usize = 1024;

/// The splits of `heap` whose smaller heap has at least `least` stones. Both their heaps are known.
pub(super) struct FarSplits<'a, T> {
    pub known: Known<'a, T>,
    pub heap: usize,
    pub least: usize,
}

impl<T: Stored> FarSplits<'_, T> {
    /// How many stretches of this length hold all sizes of the smaller heap. It is odd.
    pub fn lap(&self, stretch: usize) -> usize {
        (self.heap / 2).div_ceil(stretch) | 1
    }

    /// Those stretches, round and round. Neighbouring heaps have similar values, so each lies far from the last.
    pub fn stretches(&self, stretch: usize) -> impl FnMut() -> Range<usize> + use<T> {
        let (least, lap) = (self.least, self.lap(stretch));
        let (stride, mut index) = ((lap / 4).next_power_of_two(), 0);
        move || {
            index = if index + stride < lap { index + stride } else { index + stride - lap };
            least + index * stretch..least + (index + 1) * stretch
        }
    }

    #[inline]
    fn sift(&self, sieve: &Sieve<T>, sizes: Range<usize>) -> Places {
        let (Known { rules, cells, .. }, mut found) = (self.known, 0);
        for rest in rests(rules, self.heap) {
            let Range { start, end } = within_half(rules, rest, sizes.clone());
            if start < end {
                found |= sieve.sift(&cells[start..end], &cells[rest + 1 - end..rest + 1 - start]);
            }
        }
        found
    }
}

/// The values that a heap is known to reach.
#[derive(Default)]
pub(super) struct Reached {
    marks: Vec<bool>,
    /// One that no far split has.
    absent: Option<usize>,
    entered: Vec<(usize, usize)>,
    /// How many were found by sifting.
    pub sifted: usize,
}

impl Reached {
    /// Starts on another heap. Where there is a space, the marks must hold every common value of its far splits.
    pub fn reset(&mut self, marks: impl Iterator<Item = bool>) {
        self.marks.clear();
        self.marks.extend(marks);
        (self.absent, self.sifted) = (None, 0);
    }

    /// The marks of the values below `bound`.
    pub fn widened(&mut self, bound: usize) -> &mut [bool] {
        self.marks.resize(bound, false);
        &mut self.marks
    }

    fn unmarked_from(&self, value: usize) -> usize {
        value + memchr::memchr(0, bytemuck::cast_slice(&self.marks[value..])).unwrap_or(self.marks.len() - value)
    }

    /// The least value that is not marked and that no far split has.
    ///
    /// The least values in doubt sit in a sieve, through which the splits pass round and round. A value that is found
    /// makes room for the next, and one that lasts a whole lap is out of reach.
    pub fn least_missing<T: Stored>(&mut self, far: &FarSplits<T>) -> usize {
        let Known { space, bound, simd, .. } = far.known;
        let absent = self.absent;
        let is_in_doubt =
            |value| value < bound && absent != Some(value) && !space.is_some_and(|it| it.is_common(value, far.heap));
        let (mut sieve, lap) = (Sieve::new(bound, simd), far.lap(STRETCH));
        let (mut next, mut stretches) = (self.unmarked_from(0), far.stretches(STRETCH));
        // The values that have entered the sieve, each with the step at which it will have lasted a lap.
        self.entered.clear();
        let (mut oldest, mut step) = (0, 0);
        loop {
            while sieve.has_room() && is_in_doubt(next) {
                sieve.put(next);
                self.entered.push((next, step + lap));
                next = self.unmarked_from(next + 1);
            }
            oldest += self.entered[oldest..].iter().take_while(|&&(value, _)| self.marks[value]).count();
            let Some(&(least, end)) = self.entered.get(oldest) else { return next };
            let mut found = 0;
            while found == 0 {
                if step == end {
                    return *self.absent.insert(least);
                }
                found = far.sift(&sieve, stretches());
                step += 1;
            }
            self.sifted += found.count_ones() as usize;
            sieve.take(found, |value| self.marks[value] = true);
        }
    }
}
