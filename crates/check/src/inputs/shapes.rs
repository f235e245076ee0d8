//! Gives a sample's lists a shape: a short pattern over and over, a sorted run, nearly equal values.
//!
//! Random lists never have these, and many a bound or greedy rule fails only on them. A sampler is not asked how it works.
//! Choices with the same range count as one list, and the sampler is run again on the changed choices, so whatever it
//! guarantees still holds.

use std::collections::BTreeMap;

use grundy_model::Rng;

const SHORTEST_LIST: usize = 3;

/// The recorded choices of `sampled`, reshaped, but for those whose bits are set in `kept`.
pub fn reshaped(sampled: &Rng, kept: u64, rng: &mut Rng) -> Vec<u64> {
    let (mut choices, mut lists) = (sampled.choices().to_vec(), BTreeMap::<_, Vec<_>>::new());
    for (place, &bound) in
        sampled.bounds().iter().enumerate().filter(|(place, _)| *place >= 64 || kept >> place & 1 == 0)
    {
        lists.entry(bound).or_default().push(place);
    }
    for (largest, places) in lists.into_iter().filter(|(_, places)| places.len() >= SHORTEST_LIST) {
        let mut list: Vec<u64> = places.iter().map(|&place| choices[place]).collect();
        // Some lists change their shape part of the way.
        let turn = if rng.one_in(4) { rng.below(list.len()) } else { 0 };
        shape(&mut list[turn..], largest, rng);
        shape(&mut list[..turn], largest, rng);
        if rng.one_in(3) {
            let anywhere = rng.below(list.len());
            list[rng.pick(&[0, places.len() - 1, anywhere])] = notable(largest, rng);
        }
        places.into_iter().zip(list).for_each(|(place, choice)| choices[place] = choice);
    }
    choices
}

fn shape(list: &mut [u64], largest: u64, rng: &mut Rng) {
    match rng.below(10) {
        0..5 => {
            let (period, is_extreme) = (rng.pick(&[1, 2, 3, 4, 4, 5, 6, 7, 8, 10]), rng.one_in(2));
            let mut item = |_| if is_extreme { rng.pick(&[0, largest]) } else { notable(largest, rng) };
            let pattern: Vec<u64> = (0..period).map(&mut item).collect();
            list.iter_mut().zip(pattern.into_iter().cycle()).for_each(|(choice, item)| *choice = item);
        }
        5 => list.sort_unstable(),
        6 => list.sort_unstable_by(|one, other| other.cmp(one)),
        7 | 8 => {
            let spread = largest.min(rng.pick(&[1, 1, 2, 5]));
            let least = notable(largest - spread, rng);
            list.fill_with(|| least + rng.up_to(spread));
        }
        // Equal pairs cancel, in Nim and in a game of turns.
        _ => list.chunks_exact_mut(2).for_each(|pair| pair[1] = pair[0]),
    }
}

/// An end of the range, its middle, a number near a power of two, or any.
fn notable(largest: u64, rng: &mut Rng) -> u64 {
    let power = 1_u64 << rng.up_to(largest.checked_ilog2().unwrap_or(0).into());
    let (near_power, any) = (power.saturating_sub(rng.up_to(2)).min(largest), rng.up_to(largest));
    rng.pick(&[0, largest, largest, largest / 2, near_power, any, any])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_get_patterns_and_order_and_keep_their_length() {
        let sample = |rng: &mut Rng| (0..rng.between(1, 40)).map(|_| rng.between(-1000, 1000)).collect::<Vec<_>>();
        let lists = (0..300).map(|seed| {
            let mut sampled = Rng::seeded(seed).largest_at(1).recording();
            sample(&mut sampled);
            sample(&mut Rng::replay(reshaped(&sampled, 1, &mut Rng::seeded(!seed))))
        });
        let lists: Vec<_> = lists.collect();
        assert!(lists.iter().all(|list| list.len() == 40));
        assert!(lists.iter().any(|list| list[0] != list[2] && list[4..] == list[..36]));
        assert!(lists.iter().any(|list| list.is_sorted() && list[10] < list[20] && list[20] < list[30]));
        let spread = |list: &Vec<i64>| list.iter().max().unwrap() - list.iter().min().unwrap();
        assert!(lists.iter().any(|list| spread(list) == 1));
    }
}
