//! The moves of games in which up to K things change at once.

use std::ops::ControlFlow;

use itertools::Itertools;

/// Visits every way to pick 1 to `most` items and one option for each, as (item, option), fewest items first.
pub fn pick_up_to(
    most: u64,
    option_counts: &[u64],
    mut visit: impl FnMut(&[(usize, u64)]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let items: Vec<usize> = option_counts.iter().positions(|&count| count > 0).collect();
    for size in (1..=items.len()).take_while(|&size| size as u64 <= most) {
        for picked in items.iter().copied().combinations(size) {
            let options = picked.iter().map(|&item| (0..option_counts[item]).map(move |option| (item, option)));
            options.multi_cartesian_product().try_for_each(|choice| visit(&choice))?;
        }
    }
    ControlFlow::Continue(())
}
