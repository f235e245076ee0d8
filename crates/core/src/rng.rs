//! Random choices that are the same on every machine, and can be replayed to shrink a sample.

/// SplitMix64 (Steele, Lea and Flood, 2014). Written out here because a seed's output must never change.
#[derive(Clone, Debug)]
pub struct Rng {
    state: u64,
    /// Choices to make in place of random ones. When they run out, every choice is the smallest.
    script: Option<std::vec::IntoIter<u64>>,
    record: Option<Vec<u64>>,
}

impl Rng {
    pub fn seeded(seed: u64) -> Self {
        Self { state: seed, script: None, record: None }
    }

    /// Makes these choices, each clamped to what is asked for.
    pub fn replay(choices: Vec<u64>) -> Self {
        Self { script: Some(choices.into_iter()), ..Self::seeded(0) }
    }

    /// Keeps every choice for [`Self::choices`].
    #[must_use]
    pub fn recording(self) -> Self {
        Self { record: Some(Vec::new()), ..self }
    }

    /// The choices made while recording.
    pub fn choices(&self) -> &[u64] {
        self.record.as_deref().unwrap_or_default()
    }

    /// A uniform choice from `0..=largest`.
    pub fn up_to(&mut self, largest: u64) -> u64 {
        let choice = match &mut self.script {
            Some(script) => script.next().unwrap_or(0).min(largest),
            None => self.draw(largest),
        };
        if let Some(record) = &mut self.record {
            record.push(choice);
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
    fn recorded_choices_replay() {
        let sample = |rng: &mut Rng| [rng.between(-5, 5), rng.between(i64::MIN, i64::MAX), rng.between(7, 7)];
        let mut rng = Rng::seeded(3).recording();
        let first = sample(&mut rng);
        assert_eq!(sample(&mut Rng::replay(rng.choices().to_vec())), first);
        assert_eq!(sample(&mut Rng::replay(vec![99])), [5, i64::MIN, 7]);
    }
}
