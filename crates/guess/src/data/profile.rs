//! What all of a game's samples have in common, so that larger positions of the same kind can be made up.

use grundy_formula::{Case, Field, LARGEST_INPUT, MOST_NUMBERS, Schema, gcd, sorted_tree};
use grundy_model::Rng;
use itertools::Itertools;

use super::scope::Scope;

/// Numbers that stay this small in every sample are marks, such as empty, black and white, and not amounts.
const LARGEST_MARK: i64 = 2;

#[derive(Clone, Debug)]
pub struct Profile {
    /// Holds every sample, as tightly as they suggest.
    pub scope: Scope,
    /// The only items there are, for a string or a list of marks.
    pub alphabet: Option<Vec<i64>>,
    shortest: usize,
    /// Lengths differ by multiples of this; 0 if there is only one.
    length_step: usize,
    rising: bool,
    falling: bool,
    distinct: bool,
    is_permutation: bool,
}

impl Profile {
    pub(super) fn of(schema: &Schema, samples: &[Case]) -> Self {
        let mut scope = Scope::default();
        for place in 0..schema.number_count() {
            let (low, high) = samples.iter().map(|case| case.numbers[place]).minmax().into_option().unwrap_or_default();
            scope.low[place] = low.min(0);
            if low == high || high <= LARGEST_MARK {
                (scope.low[place], scope.high[place]) = (low, high);
            }
        }
        let mut scope = scope.narrowed_to(schema, samples);
        let items: Vec<i64> = samples.iter().flat_map(|case| case.items.iter().copied()).sorted().dedup().collect();
        let is_text = schema.sequence() == Some(Field::Text);
        let lowest = items.first().map_or(0, |&lowest| lowest.min(3));
        let is_tree = schema.sequence() == Some(Field::Tree);
        scope.lowest_item = if is_text || is_tree || schema.lists_numbers() { lowest.min(0) } else { lowest };
        let lengths = || samples.iter().map(|case| case.items.len());
        let shortest = lengths().min().unwrap_or(0);
        let always = |holds: &dyn Fn(&[i64]) -> bool| !is_text && samples.iter().all(|case| holds(&case.items));
        let has_order = lengths().any(|length| length > 1);
        Self {
            alphabet: (is_text || !is_tree && items.last().is_some_and(|&last| last <= LARGEST_MARK)).then_some(items),
            shortest,
            length_step: match lengths().fold(0, |step, length| gcd(step, (length - shortest) as i64)) {
                step @ 0..=3 => step as usize,
                _ => 1,
            },
            rising: always(&|items| items.is_sorted()),
            falling: has_order && always(&|items| items.iter().rev().is_sorted()),
            distinct: has_order && always(&|items| items.iter().all_unique()),
            is_permutation: has_order
                && always(&|items| items.iter().copied().sorted().eq((lowest..).take(items.len()))),
            scope,
        }
    }

    /// Whether a list that a probe makes up is of the samples' kind.
    pub(super) fn allows(&self, items: &[i64]) -> bool {
        (self.length_step > 0 || items.len() == self.shortest)
            && (!self.rising || items.is_sorted())
            && (!self.falling || items.iter().rev().is_sorted())
            && (!self.distinct || items.iter().all_unique())
    }

    /// The case with one item a little lower, or one mark fewer, if that is still of the samples' kind.
    pub(super) fn shrunk(&self, schema: &Schema, case: &Case, rng: &mut Rng) -> Option<Case> {
        let (mut case, index) = (case.clone(), rng.below(case.items.len()));
        if case.items.is_empty()
            || schema.lists_numbers()
            || self.is_permutation
            || schema.sequence() == Some(Field::Tree)
        {
            return None;
        } else if self.alphabet.is_none() {
            case.items[index] = (case.items[index] - 1).max(self.scope.lowest_item);
        } else if self.length_step == 1 && case.items.len() > self.shortest {
            case.items.remove(index);
        }
        self.allows(&case.items).then(|| schema.completed(case))
    }

    pub(super) fn fixed_length(&self) -> Option<usize> {
        (self.length_step == 0).then_some(self.shortest)
    }

    /// A position with about `2^bits` positions below it.
    pub fn small_case(&self, schema: &Schema, bits: u32, rng: &mut Rng) -> Case {
        let length = match (schema.sequence(), &self.alphabet) {
            (None, _) => 0,
            (Some(Field::Tree), _) => self.length(bits as usize + 3, rng),
            (_, Some(_)) => self.length(bits as usize + 2 * rng.below(bits as usize), rng),
            (_, None) => {
                let longest = if rng.below(4) == 0 { bits } else { bits / 2 };
                self.length(longest as usize, rng)
            }
        };
        let amounts = if self.alphabet.is_some() { 0 } else { length } + schema.number_count();
        let largest = |bits: f64| bits.exp2().min(300.0) as i64 + 1;
        if amounts < 2 || rng.below(3) > 0 {
            return self
                .case(schema, length, rng, |rng| rng.between(0, largest(f64::from(bits) / amounts.max(1) as f64)));
        }
        // One heap that outweighs the rest is a case of its own in many games.
        let (large, small) =
            (largest(f64::from(bits) / 3.0 + 1.0), largest(f64::from(bits) / 2.0 / amounts as f64) - 1);
        self.case(schema, length, rng, |rng| {
            let largest = if rng.below(amounts) == 0 { large } else { small };
            rng.between(0, largest)
        })
    }

    /// A position far too large to solve. The higher the level, the larger.
    pub(super) fn large_case(&self, schema: &Schema, level: u32, rng: &mut Rng) -> Case {
        let level = i64::from(level);
        let longest = if self.alphabet.is_some() { 20 + 3 * level } else { 6 + level / 3 };
        let length = if schema.sequence().is_some() { self.length(longest as usize, rng) } else { 0 };
        // Most games have a move for each stone, so most numbers must stay modest.
        let largest = if rng.below(4) == 0 { 16 << (level * 9 / 10) } else { rng.between(2, 8 + 4 * level) };
        self.case(schema, length, rng, |rng| notable_number(largest, rng))
    }

    fn length(&self, longest: usize, rng: &mut Rng) -> usize {
        let steps = longest.saturating_sub(self.shortest).checked_div(self.length_step).unwrap_or(0);
        self.shortest + self.length_step * rng.below(steps + 1).max(rng.below(steps / 2 + 1))
    }

    fn case(&self, schema: &Schema, length: usize, rng: &mut Rng, amount: impl Fn(&mut Rng) -> i64) -> Case {
        let mut numbers = [0; MOST_NUMBERS];
        if schema.sequence() == Some(Field::Tree) {
            // The higher the odds of going on down, the more the tree is like a path.
            let (odds, mut depth) = (1 + rng.below(7), 0);
            let mut next = |_| {
                depth = if rng.below(8) < odds { depth + 1 } else { rng.between(1, depth.max(1)) };
                depth
            };
            return Case { numbers, items: sorted_tree(&(0..length).map(&mut next).collect_vec()) };
        }
        for (place, number) in numbers.iter_mut().enumerate().take(schema.number_count()) {
            let (low, high) = (self.scope.low[place], self.scope.high[place]);
            *number = match high {
                LARGEST_INPUT if rng.below(4) > 0 => low + amount(rng),
                LARGEST_INPUT => low + rng.between(0, 6),
                _ => rng.between(low, high),
            };
        }
        for &(less, more) in self.scope.ordered.iter().cycle().take(2 * self.scope.ordered.len()) {
            if numbers[less] > numbers[more] {
                numbers.swap(less, more);
            }
        }
        // Repeats and lowest items are where rules have their exceptions, and long runs where they show their periods.
        let [repeats, lowest] = [0, 1].map(|_| [0, 0, 0, 4, 8, 12, 15][rng.below(7)]);
        let mut items: Vec<i64> = Vec::new();
        for _ in 0..length {
            items.push(match (&self.alphabet, items.last()) {
                (Some(_), Some(&last)) if rng.below(16) < repeats => last,
                (Some(alphabet), _) => alphabet.get(rng.below(alphabet.len())).copied().unwrap_or(0),
                (None, Some(_)) if rng.below(24) < repeats => items[rng.below(items.len())],
                (None, _) if rng.below(20) < lowest => self.scope.lowest_item,
                (None, _) => self.scope.lowest_item + amount(rng),
            });
        }
        let mut items = self.arranged(items, rng);
        // A common factor is another rare case that rules turn on.
        let largest = items.iter().map(|item| item.abs()).max().unwrap_or(0);
        if self.alphabet.is_none()
            && !self.is_permutation
            && rng.below(8) == 0
            && (largest <= 4 && length <= 3 || (100..LARGEST_INPUT / 8).contains(&largest))
        {
            let factor = rng.between(2, 7);
            items.iter_mut().for_each(|item| *item *= factor);
        }
        schema.completed(Case { numbers, items })
    }

    fn arranged(&self, mut items: Vec<i64>, rng: &mut Rng) -> Vec<i64> {
        if self.rising || self.falling || self.distinct {
            items.sort_unstable();
        }
        if self.distinct {
            for (index, item) in (0..).zip(&mut items) {
                *item = index + if self.is_permutation { self.scope.lowest_item } else { *item };
            }
        }
        if self.falling {
            items.reverse();
        } else if self.distinct && !self.rising {
            (1..items.len()).for_each(|index| items.swap(index, rng.below(index + 1)));
        }
        items
    }
}

/// A number from 0 to `largest`; often one near a power of 2 or a Fibonacci number, or with many factors.
pub(super) fn notable_number(largest: i64, rng: &mut Rng) -> i64 {
    let plain = rng.between(0, largest);
    let bits = u64::from(plain.max(1).ilog2());
    let notable = match rng.below(8) {
        0 => 1 << bits,
        1 => plain >> rng.up_to(bits) << rng.up_to(bits),
        2 => {
            std::iter::successors(Some((1, 2)), |&(a, b)| (b <= plain).then(|| (b, a + b))).last().map_or(1, |(a, _)| a)
        }
        _ => return plain,
    };
    let notable = notable.saturating_add([0, 0, -1, 1][rng.below(4)]);
    if (0..=largest).contains(&notable) { notable } else { plain }
}
