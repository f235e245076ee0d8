//! Finds periods in the computed values, and proves them.
//!
//! Let `t` be the most stones that a move takes, and let `G(n + p) = G(n)` for every computed `n >= e`.
//!
//! - A subtraction game's value depends on the `t` values before it alone, so `e + p + t` values prove the period.
//! - An octal game needs `2e + 2p + t` values, with `e >= 1` (the Guy-Smith periodicity theorem): past them, the
//!   larger heap that a move leaves can lose or gain `p` stones, and neither changes value nor becomes empty.
//! - Grundy's game needs `2e + 3p`: where the larger heap would become equal to the smaller, the smaller is at least
//!   `e + p`, and loses the stones in its place.

use grundy_model::{Nimber, Period};
use memchr::memmem;

use crate::rules::{Family, HeapRules};
use crate::store::Store;

/// `G(n + period) = G(n)` from `n = preperiod` on, but not for the heap before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cycle {
    pub preperiod: u64,
    pub period: u64,
}

/// What the first values show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    Proved(Cycle),
    /// It holds so far, which is only a hint of where to look next.
    Observed(Cycle),
    Nothing,
}

impl Cycle {
    /// How many values prove it.
    pub fn heaps_needed(self, rules: &HeapRules) -> u64 {
        let Self { preperiod, period } = self;
        rules.most_taken().saturating_add(match rules.family {
            Family::Subtraction => preperiod + period,
            Family::Octal => 2 * (preperiod.max(1) + period),
            Family::Grundy => 2 * preperiod.max(1) + 3 * period,
        })
    }

    /// The heap of the first round that is a whole number of periods from `heap`.
    pub fn counterpart(self, heap: u64) -> u64 {
        self.preperiod + (heap % self.period + self.period - self.preperiod % self.period) % self.period
    }

    pub fn report(self, rules: &HeapRules, values: &Store) -> Period {
        let regular = |heap| Nimber(values.get(self.counterpart(heap) as usize));
        let early = (0..self.preperiod).map(|heap| (heap, Nimber(values.get(heap as usize))));
        let exceptions: Vec<_> =
            early.filter(|&(heap, value)| value != regular(heap)).take(Period::MOST_LISTED + 1).collect();
        let mut report = Period::unproved(self.heaps_needed(rules));
        report.proved = true;
        report.preperiod = Some(self.preperiod);
        report.period = Some(self.period);
        report.periodic_part =
            (self.period <= Period::MOST_LISTED as u64).then(|| (0..self.period).map(regular).collect());
        report.exceptions = (exceptions.len() <= Period::MOST_LISTED).then_some(exceptions);
        report
    }
}

/// Proves the least period if the first `count` values are enough for that. Linear time, constant memory.
///
/// A provable period repeats a long last stretch of the values. The least period divides every other and has the
/// same preperiod, so it is the nearest such repeat.
pub(crate) fn search(rules: &HeapRules, values: &Store, count: usize) -> Finding {
    let Some(most_taken) = usize::try_from(rules.most_taken()).ok().filter(|&most| most < count) else {
        return Finding::Nothing;
    };
    let decisive = if rules.family == Family::Subtraction { most_taken } else { (count + most_taken).div_ceil(2) };
    let mut finding = Finding::Nothing;
    for length in [decisive.min(count.div_ceil(8)), decisive] {
        let Some(cycle) = nearest_repeat(values, count, length) else { break };
        if cycle.heaps_needed(rules) <= count as u64 {
            return Finding::Proved(cycle);
        }
        finding = Finding::Observed(cycle);
    }
    finding
}

/// The nearest earlier copy of the last `length` values, followed back as far as it goes.
fn nearest_repeat(values: &Store, count: usize, length: usize) -> Option<Cycle> {
    let (bytes, width) = (values.bytes(0..count), values.width());
    let last = &bytes[(count - length) * width..];
    let finder = memmem::FinderRev::new(last);
    let mut end = bytes.len() - width;
    let start = loop {
        match finder.rfind(&bytes[..end])? {
            start if start % width == 0 => break start,
            astride => end = astride + last.len() - 1,
        }
    };
    let shift = bytes.len() - last.len() - start;
    let differing = bytes[..start].iter().zip(&bytes[shift..]).rposition(|(early, late)| early != late);
    Some(Cycle { preperiod: differing.map_or(0, |byte| byte / width + 1) as u64, period: (shift / width) as u64 })
}
