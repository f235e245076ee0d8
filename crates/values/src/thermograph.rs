//! How a game's stops close in on its mean when every move is taxed.

use grundy_budget::{Budget, Reservation};
use grundy_text::Result;
use hashbrown::HashMap;
use serde::Serialize;
use ts_rs::TS;

use crate::dyadic::Dyadic;
use crate::forms::{Form, Forms};

/// The stops of a game at each tax from 0 up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[non_exhaustive]
pub struct Thermograph {
    /// What the game is worth on average, in a sum of many copies.
    pub mean: Dyadic,
    /// The tax at which the walls meet. That of a number is -1 over its denominator.
    pub temperature: Dyadic,
    /// The corners of the left wall as a tax and a stop, from tax 0 to where the walls meet. Above that both are the mean.
    pub left: Vec<(Dyadic, Dyadic)>,
    pub right: Vec<(Dyadic, Dyadic)>,
}

/// What one side gets, in units, as the tax rises from 0. It is level or falls as fast as the tax rises, by turns.
#[derive(Clone, Debug)]
struct Wall {
    /// Each tax and worth from which it goes on, and whether it then falls.
    stretches: Vec<(i128, i128, bool)>,
}

impl Wall {
    /// The worth, and whether it falls from there.
    fn at(&self, tax: i128) -> (i128, bool) {
        let (from, worth, falls) = self.stretches[self.stretches.partition_point(|stretch| stretch.0 <= tax) - 1];
        (worth - if falls { tax - from } else { 0 }, falls)
    }

    fn push(&mut self, tax: i128, (worth, falls): (i128, bool)) {
        if self.stretches.last().is_none_or(|last| last.2 != falls) {
            self.stretches.push((tax, worth, falls));
        }
    }

    /// The taxes at which either bends, each with the next.
    fn spans(&self, other: &Self) -> Vec<(i128, i128)> {
        let mut taxes: Vec<_> =
            self.stretches.iter().chain(&other.stretches).map(|stretch| stretch.0).chain([i128::MAX]).collect();
        taxes.sort_unstable();
        taxes.dedup();
        taxes.windows(2).map(|pair| (pair[0], pair[1])).collect()
    }

    /// What the other side gets by moving to the game that has this wall, and paying the tax.
    fn for_the_mover(&self) -> Self {
        Self { stretches: self.stretches.iter().map(|&(tax, worth, falls)| (tax, -worth - tax, !falls)).collect() }
    }

    fn max(self, other: Self) -> Self {
        let mut best = Self { stretches: Vec::new() };
        for (from, to) in self.spans(&other) {
            let (one, another) = (self.at(from), other.at(from));
            let (high, low) = if (one.0, !one.1) > (another.0, !another.1) { (one, another) } else { (another, one) };
            best.push(from, high);
            let crossing = from + high.0 - low.0;
            if high.1 && !low.1 && crossing < to {
                best.push(crossing, low);
            }
        }
        best
    }

    /// The least tax at which what the two sides get adds up to nothing.
    fn meeting(&self, other: &Self) -> Result<i128> {
        for (from, to) in self.spans(other) {
            let (one, another) = (self.at(from), other.at(from));
            let gap = one.0 + another.0;
            match i128::from(one.1) + i128::from(another.1) {
                _ if gap <= 0 => return Ok(from),
                1 if gap <= to - from => return Ok(from + gap),
                2 if (gap + 1) / 2 <= to - from => return Ok(from + Dyadic(gap).half()?.0),
                _ => {}
            }
        }
        unreachable!("both walls fall for ever in the end")
    }

    fn level_from(mut self, tax: i128) -> Self {
        let (worth, _) = self.at(tax);
        self.stretches.retain(|stretch| stretch.0 < tax);
        self.push(tax, (worth, false));
        self
    }

    fn corners(&self, top: i128, sign: i128) -> Result<Vec<(Dyadic, Dyadic)>> {
        let taxes = self.stretches.iter().map(|stretch| stretch.0).filter(|&tax| tax < top).chain([top]);
        taxes.map(|tax| Ok((Dyadic::of_units(tax)?, Dyadic(sign * self.at(tax).0)))).collect()
    }
}

impl Forms {
    pub fn thermograph(&self, top: Form, budget: &Budget) -> Result<Thermograph> {
        let (mut walls, mut memory) = (HashMap::<Form, [Wall; 2]>::new(), Reservation::new("a thermograph"));
        let mut meeting = 0;
        for form in self.below(top, |_| true, budget)? {
            budget.check()?;
            let own = match self.as_simple(form) {
                Some(simple) => [1, -1].map(|sign| Wall { stretches: vec![(0, sign * simple.number.0, false)] }),
                None => {
                    let scaffolds = [0, 1].map(|side| {
                        let gains =
                            self.options(form)[side].iter().map(|option| walls[option][1 - side].for_the_mover());
                        gains.reduce(Wall::max).expect("only a number lacks options")
                    });
                    meeting = scaffolds[0].meeting(&scaffolds[1])?;
                    scaffolds.map(|scaffold| scaffold.level_from(meeting))
                }
            };
            memory.grow(160 + 96 * (own[0].stretches.len() + own[1].stretches.len()), budget)?;
            walls.insert(form, own);
        }
        let ([left, right], mean) = (&walls[&top], Dyadic(walls[&top][0].at(meeting).0));
        let temperature = if self.is_number(top) { mean.temperature() } else { Dyadic::of_units(meeting)? };
        Ok(Thermograph { mean, temperature, left: left.corners(meeting, 1)?, right: right.corners(meeting, -1)? })
    }
}
