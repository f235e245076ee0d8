//! Pairs whose values repeat in each number, after a start.

use grundy_formula::{About, Expr, Node, Op, Var};
use itertools::{Itertools, iproduct};

use crate::trial::{Candidate, Trial};

const LONGEST_START: usize = 8;
const LONGEST_PERIOD: usize = 16;
const LARGEST_TABLE: usize = 160;

/// From the `start`th value on, one number matters only modulo `period`.
#[derive(Clone, Copy)]
struct Axis {
    place: usize,
    low: i64,
    start: usize,
    period: usize,
}

impl Axis {
    fn classes(self) -> usize {
        self.start + self.period
    }

    fn class(self) -> Expr {
        let number = Expr::from(Var::Number(self.place));
        let residue = if self.period == 1 { 0.into() } else { number.op(Op::Mod, self.period as i64) };
        if self.start == 0 {
            return residue;
        }
        let early = if self.start == 1 { 0.into() } else { number.op(Op::Sub, self.low).op(Op::Max, 0) };
        number.op(Op::AtMost, self.low + self.start as i64 - 1).choose(early, residue.op(Op::Add, self.start as i64))
    }
}

pub(super) fn fit(trial: &Trial<'_, '_>, seen: usize) -> Option<Candidate> {
    let rows = &trial.rows[..seen];
    let values: hashbrown::HashMap<[i64; 4], i64> =
        rows.iter().map(|row| (row.case.numbers, row.target(trial.about))).collect();
    let axis = |place: usize| {
        let (low, high) = rows.iter().map(|row| row.case.numbers[place]).minmax().into_option()?;
        let repetitions =
            iproduct!(0..=LONGEST_START, 1..=LONGEST_PERIOD).sorted_by_key(|(start, period)| start + period);
        let repeats = |&(start, period): &(usize, usize)| {
            rows.iter().filter(|row| row.case.numbers[place] >= low + start as i64).all(|row| {
                let mut next = row.case.numbers;
                next[place] += period as i64;
                values.get(&next).is_none_or(|&value| value == row.target(trial.about))
            })
        };
        let (start, period) =
            repetitions.filter(|(start, period)| (start + 2 * period) as i64 <= high - low + 1).find(repeats)?;
        Some(Axis { place, low, start, period })
    };
    let (down, across) = (axis(0)?, axis(1)?);
    let size = down.classes() * across.classes();
    if !(2..=LARGEST_TABLE.min(seen / 3)).contains(&size) {
        return None;
    }
    let index = down.class().op(Op::Mul, across.classes() as i64).op(Op::Add, across.class());
    let mut table = vec![None; size];
    for row in rows {
        *table.get_mut(usize::try_from(index.value(&row.case)?).ok()?)? = Some(row.target(trial.about));
    }
    let table: Vec<i64> = table.into_iter().collect::<Option<_>>()?;
    let rule = match trial.about {
        About::SecondWins => index.among(table.iter().positions(|&lost| lost == 1).map(|place| place as i64).collect()),
        _ => Node::Lookup(table, index).into(),
    };
    Some(Candidate { rule, cost: (14 + size + 4 * (down.start + across.start)) as u32, seen })
}
