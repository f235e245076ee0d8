//! Random choices that are the same on every machine, and can be replayed to shrink a sample.

use std::iter::{Chain, RepeatN, repeat_n};

/// How many smallest choices follow a script. Random ones come next, so that a loop that redraws can end.
const SMALLEST_AFTER_SCRIPT: usize = 4096;

/// Of every 16 choices, how many are not uniform.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lean {
    pub smallest: u8,
    pub largest: u8,
    /// These repeat the choice before them.
    pub repeated: u8,
}

/// SplitMix64 (Steele, Lea and Flood, 2014). Written out here because a seed's output must never change.
#[derive(Clone, Debug)]
pub struct Rng {
    state: u64,
    /// Choices to make in place of random ones. When they run out, the smallest follow.
    script: Option<Chain<std::vec::IntoIter<u64>, RepeatN<u64>>>,
    lean: Option<Lean>,
    /// A bit for each of the first choices that is to be the largest.
    forced: u64,
    last: u64,
    /// The choices, and the largest that each could have been.
    record: Option<[Vec<u64>; 2]>,
}

impl Rng {
    pub fn seeded(seed: u64) -> Self {
        Self { state: seed, script: None, lean: None, forced: 0, last: 0, record: None }
    }

    /// Makes these choices, each clamped to what is asked for.
    pub fn replay(choices: Vec<u64>) -> Self {
        Self { script: Some(choices.into_iter().chain(repeat_n(0, SMALLEST_AFTER_SCRIPT))), ..Self::seeded(0) }
    }

    /// Favours the ends of each range, and equal choices. Any outcome is one that uniform choices could give.
    #[must_use]
    pub fn leaning(self, lean: Lean) -> Self {
        Self { lean: Some(lean), ..self }
    }

    /// Makes the choices whose bits are set, counting from the next, their largest.
    #[must_use]
    pub fn largest_at(self, forced: u64) -> Self {
        Self { forced, ..self }
    }

    /// Keeps every choice for [`Self::choices`].
    #[must_use]
    pub fn recording(self) -> Self {
        Self { record: Some(Default::default()), ..self }
    }

    /// The choices made while recording.
    pub fn choices(&self) -> &[u64] {
        self.record.as_ref().map_or(&[], |[choices, _]| choices)
    }

    /// The largest that each of those could have been.
    pub fn bounds(&self) -> &[u64] {
        self.record.as_ref().map_or(&[], |[_, bounds]| bounds)
    }

    /// A uniform choice from `0..=largest`.
    pub fn up_to(&mut self, largest: u64) -> u64 {
        let choice = match (self.script.as_mut().and_then(Iterator::next), self.lean) {
            _ if self.forced & 1 == 1 => largest,
            (Some(scripted), _) => scripted.min(largest),
            (None, Some(lean)) => self.draw_leaning(lean, largest),
            (None, None) => self.draw(largest),
        };
        (self.last, self.forced) = (choice, self.forced >> 1);
        if let Some([choices, bounds]) = &mut self.record {
            choices.push(choice);
            bounds.push(largest);
        }
        choice
    }

    /// A uniform index into `length` items; 0 if there are none.
    pub fn below(&mut self, length: usize) -> usize {
        self.up_to(length.saturating_sub(1) as u64) as usize
    }

    /// A uniform choice from `low..=high`, where `low <= high`.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        low.wrapping_add_unsigned(self.up_to(high.abs_diff(low)))
    }

    /// One of `items`, which must not be empty.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    /// True once in `times`.
    pub fn one_in(&mut self, times: usize) -> bool {
        self.below(times) + 1 == times
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 1..items.len() {
            items.swap(index, index - self.below(index + 1));
        }
    }

    fn draw_leaning(&mut self, lean: Lean, largest: u64) -> u64 {
        let (lot, edges) = (self.draw(15) as u8, lean.smallest + lean.largest);
        match lot {
            _ if lot < lean.smallest => 0,
            _ if lot < edges => largest,
            _ if lot < edges + lean.repeated => self.last.min(largest),
            _ => self.draw(largest),
        }
    }

    fn draw(&mut self, largest: u64) -> u64 {
        let mask = u64::MAX.checked_shr(largest.leading_zeros()).unwrap_or(0);
        loop {
            self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mut bits = self.state;
            bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            let candidate = (bits ^ (bits >> 31)) & mask;
            if candidate <= largest {
                return candidate;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_gives_splitmix64s_sequence() {
        assert_eq!(Rng::seeded(0).up_to(u64::MAX), 0xe220_a839_7b1d_cdaf);
    }

    #[test]
    fn a_loop_that_redraws_ends_after_a_script() {
        let mut rng = Rng::replay(Vec::new());
        assert!((0..10_000).any(|_| rng.up_to(5) != 0));
    }

    #[test]
    fn a_lean_favours_its_end() {
        let mut rng = Rng::seeded(1).leaning(Lean { largest: 12, ..Lean::default() });
        let largest = (0..1000).filter(|_| rng.up_to(1 << 40) == 1 << 40).count();
        assert!((700..800).contains(&largest), "{largest}");
    }

    #[test]
    fn recorded_choices_replay() {
        let sample = |rng: &mut Rng| [rng.between(-5, 5), rng.between(i64::MIN, i64::MAX), rng.between(7, 7)];
        let mut rng = Rng::seeded(3).recording();
        let first = sample(&mut rng);
        assert_eq!(sample(&mut Rng::replay(rng.choices().to_vec())), first);
        assert_eq!(sample(&mut Rng::replay(vec![99])), [5, i64::MIN, 7]);
    }
}
