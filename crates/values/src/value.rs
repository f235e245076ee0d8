//! A value on its own, outside the store that made it.

use std::cmp::{Ordering, Reverse};
use std::sync::Arc;

use grundy_budget::{Budget, Metered, Reservation};
use grundy_text::Result;
use hashbrown::HashMap;
use serde::Serialize;
use ts_rs::TS;

use crate::dyadic::Dyadic;
use crate::forms::{Form, Forms, Simple, hash_of_simple, mix};
use crate::notation;
use crate::order::Outcome;
use crate::thermograph::Thermograph;

/// A form is written out as a tree, which can be vastly longer than it takes to hold.
const LONGEST_TEXT: usize = 16 << 20;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Entry {
    Simple(Simple),
    /// Left's and Right's, as places of earlier entries.
    Options([Vec<u32>; 2]),
}

/// The value of a short game: its canonical form. Equal games have equal values, and clones share their memory.
///
/// Every operation runs under a [`Budget`]. A number of 2^63 or more, or a denominator above 2^62, is an error.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    /// Each form in it once, in an order that depends on the value alone. The last is the whole.
    entries: Arc<[Entry]>,
    outcome: Outcome,
    stops: [Dyadic; 2],
}

/// All that is usually asked of a value. Its JSON form is the command line's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Evaluation {
    /// The canonical form, as [`Value::calc`] reads it; `None` if that would take more than 16M.
    pub value: Option<String>,
    pub outcome: Outcome,
    pub temperature: Dyadic,
    pub mean: Dyadic,
    pub left_stop: Dyadic,
    pub right_stop: Dyadic,
}

impl Forms {
    pub fn value(&self, top: Form, budget: &Budget) -> Result<Value> {
        let (mut hashes, mut memory) = (HashMap::new(), Reservation::new("a value"));
        let own_options = |form| if self.as_simple(form).is_some() { [&[][..]; 2] } else { self.options(form) };
        for form in self.below(top, |_| true, budget)? {
            let [left, right] = own_options(form)
                .map(|side| side.iter().map(|it| hashes[it]).fold(0, |sum: u64, (_, hash)| sum.wrapping_add(hash)));
            let depth = own_options(form)
                .into_iter()
                .flatten()
                .map(|it| hashes[it])
                .fold(0, |most: u32, (depth, _)| most.max(depth + 1));
            hashes.insert(form, (depth, self.as_simple(form).map_or(mix(mix(left) ^ right), hash_of_simple)));
            memory.grow(200 + 4 * own_options(form).into_iter().flatten().count(), budget)?;
        }
        // Shallow forms first, and among those the larger.
        let mut order: Vec<Form> = hashes.keys().copied().collect();
        order.sort_by_cached_key(|form| {
            let (depth, hash) = hashes[form];
            (
                depth,
                Reverse(self.stops(*form)),
                self.as_simple(*form).map(|it| (it.ups.unsigned_abs(), it.ups < 0, it.star)),
                hash,
            )
        });
        let places: HashMap<Form, u32> = order.iter().copied().zip(0..).collect();
        let entry = |&form: &Form| {
            let mut sides = own_options(form).map(|side| side.iter().map(|option| places[option]).collect::<Vec<_>>());
            sides.iter_mut().for_each(|side| side.sort_unstable());
            self.as_simple(form).map_or(Entry::Options(sides), Entry::Simple)
        };
        Ok(Value { entries: order.iter().map(entry).collect(), outcome: self.outcome(top), stops: self.stops(top) })
    }

    pub fn form(&mut self, value: &Value, budget: &Budget) -> Result<Form> {
        let mut forms: Vec<Form> = Vec::new();
        for entry in &*value.entries {
            budget.check()?;
            forms.push(match entry {
                Entry::Simple(simple) => self.simple(*simple, budget)?,
                Entry::Options(sides) => self.canonical(
                    &mut sides.each_ref().map(|side| side.iter().map(|&at| forms[at as usize]).collect()),
                    budget,
                )?,
            });
        }
        Ok(forms.pop().unwrap_or(Form::ZERO))
    }
}

impl Value {
    /// Works out an expression such as `{2|-1/2} + ^* - 3/4`. An error underlines the mistake.
    pub fn calc(expression: &str, budget: &Budget) -> Result<Self> {
        let mut forms = Forms::default();
        notation::read(expression, &mut forms, budget).and_then(|form| forms.value(form, budget))
    }

    /// The value of a Nim heap.
    pub fn nimber(heap: u64, budget: &Budget) -> Result<Self> {
        let mut forms = Forms::default();
        forms.nimber(heap, budget).and_then(|form| forms.value(form, budget))
    }

    fn through(&self, budget: &Budget, work: impl FnOnce(&mut Forms, Form) -> Result<Form>) -> Result<Self> {
        let mut forms = Forms::default();
        let form = forms.form(self, budget)?;
        work(&mut forms, form).and_then(|result| forms.value(result, budget))
    }

    /// The value of the two games played side by side.
    pub fn plus(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.through(budget, |forms, own| forms.form(other, budget).and_then(|other| forms.plus(own, other, budget)))
    }

    /// So many copies. With -1, it is the game in which the sides have changed places.
    pub fn times(&self, count: i64, budget: &Budget) -> Result<Self> {
        self.through(budget, |forms, own| forms.times(count.into(), own, budget))
    }

    /// `Greater` if Left prefers this game in every sum, and `None` if the two are confused.
    pub fn compare(&self, other: &Self, budget: &Budget) -> Result<Option<Ordering>> {
        let mut forms = Forms::default();
        let (own, other) = (forms.form(self, budget)?, forms.form(other, budget)?);
        forms.compare(own, other, budget)
    }

    /// The options of Left and of Right in the canonical form.
    pub fn options(&self, budget: &Budget) -> Result<[Vec<Self>; 2]> {
        let mut forms = Forms::default();
        let own = forms.form(self, budget)?;
        forms.list(own, budget)?;
        let mut sides = forms.options(own).map(<[Form]>::to_vec);
        if let Some(Simple { number, .. }) = forms.as_simple(own).filter(|simple| simple.is_number()) {
            for (side, step) in sides.iter_mut().zip([number.temperature(), -number.temperature()]) {
                let is_there = number.denominator() > 1 || number != Dyadic::ZERO && (number.0 > 0) != (step.0 > 0);
                side.extend(is_there.then(|| forms.number(number.plus(step)?, budget)).transpose()?);
            }
        }
        let [left, right] =
            sides.map(|side| side.into_iter().map(|option| forms.value(option, budget)).collect::<Result<_>>());
        Ok([left?, right?])
    }

    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    /// Where Left, moving first, brings the game to a number; and where Right does.
    pub fn stops(&self) -> [Dyadic; 2] {
        self.stops
    }

    pub fn thermograph(&self, budget: &Budget) -> Result<Thermograph> {
        let mut forms = Forms::default();
        forms.form(self, budget).and_then(|own| forms.thermograph(own, budget))
    }

    /// The canonical form as [`Self::calc`] reads it, or its first `most` bytes and then `...`.
    pub fn text(&self, most: usize) -> String {
        notation::written(&self.entries, most)
    }

    pub fn evaluation(&self, budget: &Budget) -> Result<Evaluation> {
        Ok(self.evaluation_with_thermograph(budget)?.0)
    }

    /// The thermograph is what gives the mean and the temperature, so both cost no more than one.
    pub fn evaluation_with_thermograph(&self, budget: &Budget) -> Result<(Evaluation, Thermograph)> {
        let thermograph @ Thermograph { mean, temperature, .. } = self.thermograph(budget)?;
        let [left_stop, right_stop] = self.stops;
        let length = notation::length(&self.entries);
        let _memory = budget.reserve(if length <= LONGEST_TEXT { 3 * length as u64 } else { 0 }, "a value's text")?;
        let value = (length <= LONGEST_TEXT).then(|| self.text(length));
        Ok((Evaluation { value, outcome: self.outcome, temperature, mean, left_stop, right_stop }, thermograph))
    }
}
