//! Tests rules against the solved positions, and keeps the simplest that passes.
//!
//! A search through thousands of formulas finds one that fits by chance. So a rule counts only by what its fit did not
//! see: the larger solved positions, and then the hunt. The longer the rule, the more of those it needs.

use grundy_formula::{About, Expr};
use grundy_model::{Budget, Result};
use grundy_text::shorten;

use crate::data::{Observation, Oracle, Scope, Survey};
use crate::hunt::{self, HuntReport};

/// With fewer positions, chance fits too much.
pub const FEWEST_POSITIONS: usize = 14;
/// Each hunt takes time, and each rule that fails one makes the next less believable.
const MOST_FAILED_HUNTS: usize = 3;

/// A rule of this cost, such as `xor(items) == 0`, needs little evidence and has no rival worth a long search.
pub const SHORT: u32 = 8;
/// How many unseen positions pay for each further unit of cost.
const POSITIONS_A_UNIT: u32 = 80;

/// A rule that fits the positions it was fitted to.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub rule: Expr,
    /// Roughly its length, in the units of the grammar.
    pub cost: u32,
    /// How many of the smallest positions the fit saw.
    pub seen: usize,
}

#[derive(Debug)]
pub struct Accepted {
    pub rule: Expr,
    pub cost: u32,
    pub proved: bool,
    pub checked: usize,
    pub unseen: usize,
    pub hunted: HuntReport,
}

pub struct Trial<'a, 'game> {
    oracle: &'a mut Oracle<'game>,
    pub survey: &'a Survey,
    pub scope: &'a Scope,
    pub about: About,
    /// The positions in scope, smallest first.
    pub rows: Vec<&'a Observation>,
    best: Option<Accepted>,
    refuted: Vec<Expr>,
    near_miss: Option<String>,
    /// A short rule fitted a whole table and still failed, so the game changes beyond the table.
    is_discredited: bool,
}

impl<'a, 'game> Trial<'a, 'game> {
    /// `None` if the positions are too few, or lack what `about` asks for.
    pub fn new(oracle: &'a mut Oracle<'game>, survey: &'a Survey, scope: &'a Scope, about: About) -> Option<Self> {
        let rows: Vec<_> = survey.observations.iter().filter(|seen| scope.contains(&seen.case)).collect();
        let usable = rows.len() >= FEWEST_POSITIONS
            && (about == About::SecondWins || rows.iter().all(|row| row.grundy.is_some()));
        usable.then_some(Self {
            oracle,
            survey,
            scope,
            about,
            rows,
            best: None,
            refuted: Vec::new(),
            near_miss: None,
            is_discredited: false,
        })
    }

    pub fn budget(&self) -> &'game Budget {
        self.oracle.budget
    }

    pub fn seed(&self) -> u64 {
        self.oracle.seed
    }

    /// Whether further rules are not worth trying.
    pub fn is_closed(&self) -> bool {
        self.is_discredited || self.refuted.len() >= MOST_FAILED_HUNTS
    }

    pub fn best_cost(&self) -> Option<u32> {
        self.best.as_ref().map(|best| best.cost)
    }

    /// The index that parts the smallest `share` of the rows from strictly larger ones.
    pub fn cut(&self, share: f64) -> usize {
        let size = self.rows[(self.rows.len() as f64 * share) as usize].size;
        self.rows.partition_point(|row| row.size < size)
    }

    /// The indices, within `among`, of the rows that `rule` gets wrong.
    pub fn failures(&self, rule: &Expr, among: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
        among.filter(|&index| rule.value(&self.rows[index].case) != Some(self.rows[index].target(self.about)))
    }

    /// Keeps the candidate if it is the simplest so far and passes every test. Says whether it did.
    pub fn offer(&mut self, Candidate { rule, cost, seen }: Candidate) -> Result<bool> {
        self.budget().check()?;
        let checked = self.rows.len();
        if self.best_cost().is_some_and(|best| best <= cost)
            || self.is_closed()
            || self.refuted.contains(&rule)
            || self.survey.schema.ranges().of(&rule).is_none()
            || self.failures(&rule, seen..checked).chain(self.failures(&rule, 0..seen)).next().is_some()
        {
            return Ok(false);
        }
        match hunt::hunt(self.oracle, self.survey, self.scope, self.about, &rule, cost > SHORT)? {
            Ok(hunted) if !self.bears_out(cost, checked - seen, &hunted) => return Ok(false),
            Ok(hunted) => {
                self.best = Some(Accepted { rule, cost, proved: false, checked, unseen: checked - seen, hunted })
            }
            Err(position) => {
                let claim = shorten(&self.survey.sentence(&self.survey.formula(&rule, self.about), self.scope), 300);
                let place = shorten(&position.to_string(), 80);
                let miss = format!("This fits all that was solved, but fails at or one move from {place}: \"{claim}\"");
                self.near_miss.get_or_insert(miss);
                self.refuted.push(rule);
                self.is_discredited = cost <= SHORT && self.survey.profile.is_none() && checked >= 1000;
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// A few pairs or random tuples miss rare cases, so the longer a rule, the more of them it needs.
    fn bears_out(&self, cost: u32, unseen: usize, hunted: &HuntReport) -> bool {
        if self.survey.is_complete || self.survey.schema.is_number() {
            return true;
        }
        let solved = unseen as u64 + hunted.solved;
        // Where every move flips the winner, many wrong rules agree with their moves, so those count for less.
        let evidence = solved + hunted.count.min(solved + 50);
        let cost = if self.survey.profile.is_some() { cost } else { cost.min(2 * SHORT) };
        let needed = 25 * cost.clamp(3, SHORT) - 50 + POSITIONS_A_UNIT * cost.saturating_sub(SHORT);
        evidence >= needed.into()
    }

    /// Takes a rule that a theorem gives. It must still agree with every row.
    pub fn accept_proved(&mut self, rule: &Expr) {
        let checked = self.rows.len();
        if self.failures(rule, 0..checked).next().is_none() {
            self.best = Some(Accepted {
                rule: rule.clone(),
                cost: 0,
                proved: true,
                checked,
                unseen: 0,
                hunted: HuntReport::default(),
            });
        }
    }

    /// The best rule, or else a sentence on one that only the hunt refuted.
    pub fn verdict(self) -> Result<Accepted, Option<String>> {
        self.best.ok_or(self.near_miss)
    }
}
