//! Adding values, and finding who wins a long sum without adding it all.

use std::collections::BTreeMap;

use grundy_budget::{Budget, Reservation};
use grundy_text::Result;
use hashbrown::HashMap;

use crate::dyadic::Dyadic;
use crate::forms::{Form, Forms, Side, mix};

const RECENT_SUMS: usize = 1 << 11;

fn hash_of([one, other]: [Form; 2]) -> u64 {
    mix(u64::from(one.0) << 32 | u64::from(other.0))
}

fn sorted(one: Form, other: Form) -> [Form; 2] {
    [one.min(other), one.max(other)]
}

impl Forms {
    #[inline]
    fn known_sum(&mut self, pair @ [one, other]: [Form; 2], budget: &Budget) -> Result<Option<Form>> {
        match self.as_simple(one).zip(self.as_simple(other)) {
            _ if one == Form::ZERO => Ok(Some(other)),
            Some((one, other)) => self.simple(one.plus(other)?, budget).map(Some),
            None if self.node(one).negative == Some(other) => Ok(Some(Form::ZERO)),
            None => Ok(self.sums.find(hash_of(pair), |entry| entry.0 == pair).map(|entry| entry.1)),
        }
    }

    #[inline]
    pub fn plus(&mut self, one: Form, other: Form, budget: &Budget) -> Result<Form> {
        let pair = sorted(one, other);
        self.recent_sums.resize(RECENT_SUMS, ([Form::ZERO; 2], Form::ZERO));
        let slot = hash_of(pair) as usize % RECENT_SUMS;
        if self.recent_sums[slot].0 != pair {
            let sum = self.known_sum(pair, budget)?.map_or_else(|| self.search_sum(pair, budget), Ok)?;
            self.recent_sums[slot] = (pair, sum);
        }
        Ok(self.recent_sums[slot].1)
    }

    /// A move in a sum is a move in one part. A pair waits on the stack until the sums after all its moves are known.
    fn search_sum(&mut self, whole: [Form; 2], budget: &Budget) -> Result<Form> {
        let (mut open, mut memory) = (vec![whole], Reservation::new("a sum of values"));
        let (mut options, mut sum) = (<[Vec<Form>; 2]>::default(), Form::ZERO);
        while let Some(&pair @ [one, other]) = open.last() {
            if self.known_sum(pair, budget)?.is_some() {
                open.pop();
                continue;
            }
            let waiting = open.len();
            for (side, options) in options.iter_mut().enumerate() {
                options.clear();
                for (moved, rest) in [(one, other), (other, one)] {
                    self.list(moved, budget)?;
                    for place in 0..self.options(moved)[side].len() {
                        let after = sorted(self.options(moved)[side][place], rest);
                        match self.known_sum(after, budget)? {
                            Some(known) => options.push(known),
                            None => memory.push(&mut open, after, budget)?,
                        }
                    }
                }
            }
            budget.check()?;
            if open.len() == waiting {
                // Adding a number to every option keeps a form canonical.
                let is_shifted = self.is_number(one) || self.is_number(other);
                sum = if is_shifted { self.canonical(&mut options, budget)? } else { self.game(&mut options, budget)? };
                self.memory.make_table_room(&mut self.sums, |entry| hash_of(entry.0), budget)?;
                self.sums.insert_unique(hash_of(pair), (pair, sum), |entry| hash_of(entry.0));
                open.pop();
            }
        }
        Ok(sum)
    }

    pub fn minus(&mut self, one: Form, other: Form, budget: &Budget) -> Result<Form> {
        self.negative(other, budget).and_then(|negative| self.plus(one, negative, budget))
    }

    /// So many copies added up.
    pub fn times(&mut self, count: i128, form: Form, budget: &Budget) -> Result<Form> {
        let (mut power, mut sum) = (if count < 0 { self.negative(form, budget)? } else { form }, Form::ZERO);
        let mut left = count.unsigned_abs();
        // Doubling a form that stays complex costs far more than adding it one copy at a time.
        while left > 0 {
            let doubled = if left > 1 { self.plus(power, power, budget)? } else { power };
            let halves = left > 1 && (self.as_simple(doubled).is_some() || self.is_smaller(doubled, power, budget)?);
            for _ in 0..if halves { left % 2 } else { left } {
                sum = self.plus(sum, power, budget)?;
            }
            (power, left) = (doubled, if halves { left / 2 } else { 0 });
        }
        Ok(sum)
    }

    fn is_smaller(&self, one: Form, other: Form, budget: &Budget) -> Result<bool> {
        Ok(self.below(one, |_| true, budget)?.len() <= self.below(other, |_| true, budget)?.len())
    }

    /// The value of a sum of any number of parts.
    pub fn total(&mut self, parts: &[Form], budget: &Budget) -> Result<Form> {
        match parts.len() {
            ..=3 => parts.iter().try_fold(Form::ZERO, |sum, &part| self.plus(sum, part, budget)),
            _ => Sum::new(parts, self, budget)?.total(self, budget),
        }
    }
}

/// A long sum, as its mean and what is left of each part without its own.
pub struct Sum {
    mean: Dyadic,
    /// By their temperature, with how often each occurs. A form and its negative have cancelled.
    centred: BTreeMap<(Dyadic, Form), i128>,
    /// The mean and the temperature of each form met.
    heat: HashMap<Form, (Dyadic, Dyadic)>,
    total: Option<Form>,
}

impl Sum {
    pub fn new(parts: &[Form], forms: &mut Forms, budget: &Budget) -> Result<Self> {
        let mut sum = Self { mean: Dyadic::ZERO, centred: BTreeMap::new(), heat: HashMap::new(), total: None };
        for &part in parts {
            let (mean, temperature) = sum.heat_of(part, forms, budget)?;
            let centred = forms.number(-mean, budget).and_then(|shift| forms.plus(part, shift, budget))?;
            let negative = forms.negative(centred, budget)?;
            *sum.centred.entry((temperature, centred.min(negative))).or_default() +=
                if centred <= negative { 1 } else { -1 };
            sum.mean = sum.mean.plus(mean)?;
        }
        Ok(sum)
    }

    fn heat_of(&mut self, form: Form, forms: &Forms, budget: &Budget) -> Result<(Dyadic, Dyadic)> {
        if !self.heat.contains_key(&form) {
            let thermograph = forms.thermograph(form, budget)?;
            self.heat.insert(form, (thermograph.mean, thermograph.temperature.max(Dyadic::ZERO)));
        }
        Ok(self.heat[&form])
    }

    /// The cool parts go first: among themselves they often come to little.
    pub fn total(&mut self, forms: &mut Forms, budget: &Budget) -> Result<Form> {
        if let Some(total) = self.total {
            return Ok(total);
        }
        let (mut complex, mut simple) = (Form::ZERO, forms.number(self.mean, budget)?);
        for (&(_, form), &count) in &self.centred {
            let copies = forms.times(count, form, budget)?;
            let sum = if forms.as_simple(copies).is_some() { &mut simple } else { &mut complex };
            *sum = forms.plus(*sum, copies, budget)?;
        }
        Ok(*self.total.insert(forms.plus(complex, simple, budget)?))
    }

    /// Whether `side` wins when the other must move, once the part `before` has become `after`. `None` if only the
    /// total can tell: the stops of a sum are within its highest temperature of its mean.
    pub fn surely_favours(
        &mut self,
        side: Side,
        [before, after]: [Form; 2],
        forms: &Forms,
        budget: &Budget,
    ) -> Result<Option<bool>> {
        let ((old, old_heat), (new, new_heat)) =
            (self.heat_of(before, forms, budget)?, self.heat_of(after, forms, budget)?);
        let hottest = self.centred.keys().last().map_or(Dyadic::ZERO, |key| key.0).max(old_heat).max(new_heat);
        let mean = self.mean.plus(new)?.plus(-old)?;
        let lead = if side == Side::Left { mean } else { -mean };
        Ok((lead > hottest || lead < -hottest).then_some(lead > hottest))
    }

    /// The same, whatever it takes.
    pub fn favours(
        &mut self,
        side: Side,
        [before, after]: [Form; 2],
        forms: &mut Forms,
        budget: &Budget,
    ) -> Result<bool> {
        if let Some(sure) = self.surely_favours(side, [before, after], forms, budget)? {
            return Ok(sure);
        }
        // What the move costs is a small game, so the total is compared with that and never added to again.
        let (worse, better) = side.ranked(forms.minus(before, after, budget)?, self.total(forms, budget)?);
        forms.is_at_most(worse, better, budget)
    }
}
