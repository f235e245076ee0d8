//! The positions that a rule is about.

use grundy_formula::{Case, LARGEST_INPUT, MOST_NUMBERS, Schema, Var};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scope {
    pub low: [i64; MOST_NUMBERS],
    pub high: [i64; MOST_NUMBERS],
    /// Pairs of numbers, by their places, of which the first is at most the second.
    pub ordered: Vec<(usize, usize)>,
    pub lowest_item: i64,
}

impl Default for Scope {
    fn default() -> Self {
        Self { low: [0; MOST_NUMBERS], high: [LARGEST_INPUT; MOST_NUMBERS], ordered: Vec::new(), lowest_item: 0 }
    }
}

impl Scope {
    pub fn contains(&self, case: &Case) -> bool {
        (0..MOST_NUMBERS).all(|place| (self.low[place]..=self.high[place]).contains(&case.numbers[place]))
            && self.ordered.iter().all(|&(less, more)| case.numbers[less] <= case.numbers[more])
            && case.items.iter().all(|&item| item >= self.lowest_item)
    }

    /// The part of it that starts no lower than `cases` do, and orders its numbers as they all do.
    pub fn narrowed_to(&self, schema: &Schema, cases: &[Case]) -> Self {
        let mut scope = self.clone();
        for place in 0..schema.number_count() {
            let lowest = cases.iter().map(|case| case.numbers[place]).min().unwrap_or(1);
            scope.low[place] = scope.low[place].max(lowest.min(3)).min(scope.high[place]);
            for other in (0..schema.number_count()).filter(|&other| other != place) {
                let varies = |place: usize| scope.high[place] == LARGEST_INPUT;
                let is_ordered = cases.iter().all(|case| case.numbers[place] <= case.numbers[other]);
                let differs = cases.iter().any(|case| case.numbers[place] != case.numbers[other]);
                if is_ordered && differs && varies(place) && varies(other) {
                    scope.ordered.push((place, other));
                }
            }
        }
        scope
    }

    /// Its conditions in words; nothing for all numbers from 0 up.
    pub fn describe(&self, schema: &Schema) -> String {
        let name = |place| schema.name_of(Var::Number(place));
        let bounds = (0..schema.number_count()).filter_map(|place| match (self.low[place], self.high[place]) {
            (0, LARGEST_INPUT) => None,
            (low, LARGEST_INPUT) => Some(format!("{} >= {low}", name(place))),
            (low, high) if low == high => Some(format!("{} = {low}", name(place))),
            (low, high) => Some(format!("{low} <= {} <= {high}", name(place))),
        });
        let orders = self.ordered.iter().map(|&(less, more)| format!("{} <= {}", name(less), name(more)));
        let items = (self.lowest_item > 0).then(|| format!("every item >= {}", self.lowest_item));
        bounds.chain(orders).chain(items).collect::<Vec<_>>().join(" and ")
    }
}
