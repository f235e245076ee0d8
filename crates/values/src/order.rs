//! Comparing values.

use std::cmp::Ordering;

use grundy_budget::{Budget, Metered};
use grundy_text::Result;
use serde::Serialize;
use ts_rs::TS;

use crate::forms::{Form, Forms, Simple, mix};

/// Who wins a game in normal play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, TS)]
#[ts(rename = "OutcomeClass")]
pub enum Outcome {
    /// Left, whoever starts: the value is above 0.
    #[serde(rename = "L")]
    Left,
    /// Right, whoever starts: it is below 0.
    #[serde(rename = "R")]
    Right,
    /// The next player, who moves first: it is confused with 0.
    #[serde(rename = "N")]
    Next,
    /// The previous player, who moves second: it is 0.
    #[serde(rename = "P")]
    Previous,
}

impl Outcome {
    /// `L`, `R`, `N` or `P`, as in JSON.
    pub fn letter(self) -> &'static str {
        match self {
            Self::Left => "L",
            Self::Right => "R",
            Self::Next => "N",
            Self::Previous => "P",
        }
    }

    /// Who wins, in a few words.
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Left => "Left wins, whoever starts",
            Self::Right => "Right wins, whoever starts",
            Self::Next => "whoever starts wins",
            Self::Previous => "whoever starts loses",
        }
    }
}

fn key_of(low: Form, high: Form) -> u64 {
    u64::from(low.0) << 32 | u64::from(high.0)
}

fn hash_of_entry(entry: &u64) -> u64 {
    mix(entry >> 1)
}

impl Forms {
    pub fn outcome(&self, form: Form) -> Outcome {
        let bounds = self.node(form).bounds;
        match (bounds.floor > 0, bounds.ceiling < 0) {
            (true, true) => Outcome::Previous,
            (true, false) => Outcome::Left,
            (false, true) => Outcome::Right,
            (false, false) => Outcome::Next,
        }
    }

    /// `None` if the two are confused.
    pub fn compare(&mut self, one: Form, other: Form, budget: &Budget) -> Result<Option<Ordering>> {
        Ok(match () {
            () if one == other => Some(Ordering::Equal),
            () if self.is_at_most(one, other, budget)? => Some(Ordering::Less),
            () => self.is_at_most(other, one, budget)?.then_some(Ordering::Greater),
        })
    }

    /// What needs no search. That is always so if either is a number.
    #[inline(always)]
    fn known_order(&self, low: Form, high: Form) -> Option<bool> {
        let (lower, higher) = (self.node(low), self.node(high));
        let (below, above) = (&lower.bounds, &higher.bounds);
        if below.floor > above.floor || below.ceiling > above.ceiling {
            return Some(false);
        }
        // Some number lies between them.
        if low == high || below.ceiling + 1 < above.floor {
            return Some(true);
        }
        let current = |mark: u32| (mark >> 1 == self.drafts).then_some(mark & 1 == 1);
        match (lower.simple(), higher.simple()) {
            (Some(a), Some(b)) => Some(Simple::is_not_below(i128::from(b.ups) - i128::from(a.ups), a.star ^ b.star)),
            _ if high == Form::DRAFT => current(lower.beside_draft[0]),
            _ if low == Form::DRAFT => current(higher.beside_draft[1]),
            _ => {
                let key = key_of(low, high);
                self.comparisons.find(mix(key), |entry| entry >> 1 == key).map(|entry| entry & 1 == 1)
            }
        }
    }

    #[inline]
    pub fn is_at_most(&mut self, low: Form, high: Form, budget: &Budget) -> Result<bool> {
        self.known_order(low, high).map_or_else(|| self.search_order(low, high, budget), Ok)
    }

    /// `low <= high`, unless `high` is at most one of Left's options in `low`, or one of Right's in `high` at most `low`.
    fn search_order(&mut self, low: Form, high: Form, budget: &Budget) -> Result<bool> {
        self.open_comparisons.clear();
        self.open(low, high, budget)?;
        loop {
            let top = self.open_comparisons.len() - 1;
            let (low, high, done) = self.open_comparisons[top];
            let (lefts, rights) = (self.options(low)[0], self.options(high)[1]);
            let pairs = lefts.iter().map(|&left| (high, left)).chain(rights.iter().map(|&right| (right, low)));
            let mut orders =
                (done..).zip(pairs.skip(done as usize)).map(|(place, (a, b))| (place, a, b, self.known_order(a, b)));
            let holds = match orders.find(|&(.., order)| order != Some(false)) {
                Some((place, a, b, None)) => {
                    self.open_comparisons[top].2 = place;
                    self.open(a, b, budget)?;
                    continue;
                }
                refuting => refuting.is_none(),
            };
            self.note_order(low, high, holds, budget)?;
            self.open_comparisons.pop();
            if top == 0 {
                return Ok(holds);
            }
        }
    }

    fn open(&mut self, low: Form, high: Form, budget: &Budget) -> Result<()> {
        budget.check().and_then(|()| budget.spend(2))?;
        self.list(low, budget)?;
        self.list(high, budget)?;
        self.memory.push(&mut self.open_comparisons, (low, high, 0), budget)
    }

    fn note_order(&mut self, low: Form, high: Form, holds: bool, budget: &Budget) -> Result<()> {
        let mark = self.drafts << 1 | u32::from(holds);
        if high == Form::DRAFT {
            self.nodes[low.0 as usize].beside_draft[0] = mark;
        } else if low == Form::DRAFT {
            self.nodes[high.0 as usize].beside_draft[1] = mark;
        } else {
            let entry = key_of(low, high) << 1 | u64::from(holds);
            self.memory.make_table_room(&mut self.comparisons, hash_of_entry, budget)?;
            self.comparisons.insert_unique(hash_of_entry(&entry), entry, hash_of_entry);
        }
        Ok(())
    }
}
