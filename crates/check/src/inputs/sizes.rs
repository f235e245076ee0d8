//! Finds the largest size of a game that states none.

use std::time::Duration;

use grundy_model::{Budget, Result, Rng, Sampler};

use super::fingerprint_of;

/// For a game whose samples grow without end.
const DEFAULT_SIZE: u64 = 30;
const LARGEST_PROBED: u64 = 2048;
/// A sample of more random choices than this is large enough.
const MOST_CHOICES: usize = 20_000;
const TIME_TO_PROBE: Duration = Duration::from_secs(10);

/// Makes every choice the largest. A loop that redraws ends when the script does.
pub fn largest_choices() -> Rng {
    Rng::replay(vec![u64::MAX; MOST_CHOICES + 1])
}

/// The least size at which the samples stop growing, as they do where `sample` keeps to a judge's limits.
pub fn largest_size(sampler: &mut dyn Sampler, budget: &Budget) -> Result<u64> {
    let found = size_of_last_growth(sampler, &budget.child(Some(TIME_TO_PROBE), Some(64 << 20))?);
    budget.check()?;
    Ok(found.unwrap_or(DEFAULT_SIZE))
}

fn size_of_last_growth(sampler: &mut dyn Sampler, budget: &Budget) -> Option<u64> {
    let mut samples_at = |size: u64| -> Option<Vec<u64>> {
        let sample = |rng: Rng| {
            let mut rng = rng.recording();
            let start = sampler.sample(size, &mut rng, budget).ok()?;
            (rng.choices().len() <= MOST_CHOICES).then(|| fingerprint_of(&start))
        };
        (0..8).map(Rng::seeded).chain([largest_choices()]).map(sample).collect()
    };
    // Doubling from below gives up on a fast-growing sample before it is asked for a huge start.
    let (mut high, mut last) = (1, samples_at(1)?);
    let mut size = 1;
    while size < LARGEST_PROBED {
        size *= 2;
        let samples = samples_at(size)?;
        if samples != last {
            (high, last) = (size, samples);
        }
    }
    (high < size).then_some(())?;
    let mut low = high / 2;
    while high - low > 1 {
        let middle = low.midpoint(high);
        *(if samples_at(middle)? == last { &mut high } else { &mut low }) = middle;
    }
    Some(high)
}

/// A bit for each of a sample's first choices that makes it longer.
pub fn length_choices(sampler: &mut dyn Sampler, size: u64, budget: &Budget) -> Result<u64> {
    const FIRST_CHOICES: u32 = 6;
    let mut length = |forced| -> Result<usize> {
        let of_seed = |seed| {
            let mut rng = Rng::seeded(seed).largest_at(forced).recording();
            sampler.sample(size.min(DEFAULT_SIZE), &mut rng, budget).map(|_| rng.choices().len())
        };
        (0..16).map(of_seed).sum()
    };
    let (mut found, mut longest) = (0, length(0)?);
    for bit in (0..FIRST_CHOICES).map(|place| 1 << place) {
        let longer = length(found | bit)?;
        if longer > longest + longest / 8 {
            (found, longest) = (found | bit, longer);
        }
    }
    Ok(found)
}
