//! Tests rules against the solved positions, and keeps the simplest that passes.
//!
//! A search through thousands of formulas finds one that fits by chance. So a rule counts only by what its fit did not
//! see: the larger solved positions, and then a proof or the hunt. The longer the rule, the more of those it needs.

use grundy_formula::{About, Case, Expr};
use grundy_model::{Budget, Result};
use grundy_text::shorten;

use crate::data::{Observation, Oracle, Reach, Scope, Survey};
use crate::hunt::{HuntReport, Suspect};
use crate::proof::Finding;

/// With fewer positions, chance fits too much.
pub const FEWEST_POSITIONS: usize = 14;
const FEWEST_VARIED: usize = 400;
/// Each hunt takes time, and each rule that fails one makes the next less believable.
const MOST_FAILED_HUNTS: usize = 3;
/// For the proof of each rule that fits, and then for that of the best.
const STEPS_TO_TRY: u64 = 1 << 22;
const STEPS_TO_PROVE: u64 = 1 << 25;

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

/// A candidate that fits all that was solved, and a position at or just before which it is wrong.
#[derive(Clone, Debug)]
pub struct Failure {
    pub candidate: Candidate,
    pub case: Case,
    /// The right value, if it is wrong at this very position.
    actual: Option<i64>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    /// `true` if a proof ran out of steps.
    Fit(bool),
    Period,
    Induction,
}

#[derive(Debug)]
pub struct Accepted {
    pub rule: Expr,
    pub cost: u32,
    pub basis: Basis,
    pub scope: Scope,
    pub checked: usize,
    pub unseen: usize,
    pub hunted: HuntReport,
}

pub struct Trial<'a, 'game> {
    pub oracle: &'a mut Oracle<'game>,
    pub survey: &'a Survey,
    pub scope: &'a Scope,
    pub about: About,
    /// The positions in scope, smallest first.
    pub rows: Vec<&'a Observation>,
    best: Option<Accepted>,
    pub failures_found: Vec<Failure>,
    /// A rule for the Grundy values that is proved, with where.
    pub proved_values: Option<(Expr, Scope)>,
    is_provable: bool,
    /// A short rule fitted a whole table and still failed, so the game changes beyond the table.
    is_discredited: bool,
}

impl<'a, 'game> Trial<'a, 'game> {
    /// `None` if the positions are too few, or lack what `about` asks for.
    pub fn new(oracle: &'a mut Oracle<'game>, survey: &'a Survey, scope: &'a Scope, about: About) -> Option<Self> {
        let rows: Vec<_> = survey.observations.iter().filter(|seen| scope.contains(&seen.case)).collect();
        let usable = rows.len() >= FEWEST_POSITIONS && rows.iter().all(|row| row.value(about).is_some());
        usable.then_some(Self {
            oracle,
            survey,
            scope,
            about,
            rows,
            best: None,
            failures_found: Vec::new(),
            proved_values: None,
            is_provable: true,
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
        self.is_discredited || self.failures_found.len() >= MOST_FAILED_HUNTS
    }

    pub fn best_cost(&self) -> Option<u32> {
        self.best.as_ref().map(|best| best.cost)
    }

    /// The index that parts the smallest `share` of the rows from strictly larger ones.
    pub fn cut(&self, share: f64) -> usize {
        // Where all larger pairs are alike, as beyond a goal, only the rest can test a rule.
        let far = self.rows[self.rows.len() - 1].target(self.about);
        let varied = self.rows.iter().rposition(|row| row.target(self.about) != far).unwrap_or(0);
        let is_bounded = self.survey.schema.is_pair() && (FEWEST_VARIED..self.rows.len() / 4).contains(&varied);
        let size = self.rows[(if is_bounded { varied } else { self.rows.len() } as f64 * share) as usize].size;
        self.rows.partition_point(|row| row.size < size)
    }

    /// The indices, within `among`, of the rows that `rule` gets wrong.
    pub fn failures(&self, rule: &Expr, among: std::ops::Range<usize>) -> impl Iterator<Item = usize> {
        among.filter(|&index| rule.value(&self.rows[index].case) != Some(self.rows[index].target(self.about)))
    }

    /// Keeps the candidate if it is the simplest so far and passes every test. Says whether it did.
    pub fn offer(&mut self, candidate: Candidate) -> Result<bool> {
        if self.is_closed() { self.budget().check().map(|()| false) } else { self.offer_again(candidate) }
    }

    /// The same for a rule that was mended after a failure, which the trial takes even once it is closed.
    pub fn offer_again(&mut self, candidate: Candidate) -> Result<bool> {
        self.budget().check()?;
        let (Candidate { rule, cost, seen }, checked) = (&candidate, self.rows.len());
        let fails_again =
            |old: &Failure| old.candidate.rule == *rule || old.actual.is_some() && rule.value(&old.case) != old.actual;
        if self.best_cost().is_some_and(|best| best <= *cost)
            || self.failures_found.iter().any(fails_again)
            || self.survey.schema.ranges().of(rule).is_none()
            || self.failures(rule, *seen..checked).chain(self.failures(rule, 0..*seen)).next().is_some()
        {
            return Ok(false);
        }
        let ran_out = match self.prove(rule, self.scope, STEPS_TO_TRY)? {
            Finding::Proved => return Ok(self.accept(candidate, Basis::Induction, HuntReport::default())),
            Finding::Refuted(case, actual) => {
                return Ok(self.reject(Failure { candidate, case, actual: Some(actual) }));
            }
            _ if self.best.as_ref().is_some_and(|best| best.basis == Basis::Induction) => return Ok(false),
            finding => matches!(finding, Finding::RanOut),
        };
        let suspect = Suspect { survey: self.survey, scope: self.scope, about: self.about, rule };
        Ok(match suspect.hunt(self.oracle, *cost > SHORT)? {
            Ok(hunted) => {
                self.bears_out(*cost, checked - seen, &hunted) && self.accept(candidate, Basis::Fit(ran_out), hunted)
            }
            Err(case) => self.reject(Failure { candidate, case, actual: None }),
        })
    }

    /// Gives `true`.
    fn accept(&mut self, Candidate { rule, cost, seen }: Candidate, basis: Basis, hunted: HuntReport) -> bool {
        let (checked, scope) = (self.rows.len(), self.scope.clone());
        self.best = Some(Accepted { rule, cost, basis, scope, checked, unseen: checked - seen, hunted });
        true
    }

    /// Gives `false`.
    fn reject(&mut self, failure: Failure) -> bool {
        self.is_discredited =
            failure.candidate.cost <= SHORT && self.survey.profile.is_none() && self.rows.len() >= 1000;
        self.failures_found.push(failure);
        false
    }

    fn prove(&mut self, rule: &Expr, scope: &Scope, steps: u64) -> Result<Finding> {
        if !self.is_provable {
            return Ok(Finding::HardGame);
        }
        let values = self.proved_values.as_ref().filter(|values| values.1 == *scope).map(|values| &values.0);
        let finding =
            Suspect { survey: self.survey, scope, about: self.about, rule }.prove(self.oracle, values, steps)?;
        self.is_provable = !matches!(finding, Finding::HardGame);
        Ok(finding)
    }

    /// Gives the best rule more steps, if its proof ran out of them.
    pub fn prove_best(&mut self) -> Result<()> {
        let Some(best) = self.best.take_if(|best| best.basis == Basis::Fit(true)) else { return Ok(()) };
        let candidate = Candidate { rule: best.rule.clone(), cost: best.cost, seen: best.checked - best.unseen };
        match self.prove(&best.rule, self.scope, STEPS_TO_PROVE)? {
            Finding::Proved => self.accept(candidate, Basis::Induction, HuntReport::default()),
            Finding::Refuted(case, actual) => self.reject(Failure { candidate, case, actual: Some(actual) }),
            _ => self.best.replace(best).is_none(),
        };
        Ok(())
    }

    /// Takes a rule that has failed, for the numbers below its counterexample, if it can be proved there.
    pub fn prove_below(&mut self, Failure { candidate, case, .. }: Failure) -> Result<()> {
        let (mut scope, places) = (self.scope.clone(), self.survey.schema.number_count());
        let bound = case.numbers[..places].iter().max().map_or(0, |largest| largest - 1);
        scope.high[..places].iter_mut().for_each(|high| *high = bound.min(*high));
        if self.rows.iter().all(|row| scope.contains(&row.case))
            && let Finding::Proved = self.prove(&candidate.rule, &scope, STEPS_TO_TRY)?
        {
            self.accept(candidate, Basis::Induction, HuntReport::default());
            self.best.iter_mut().for_each(|best| best.scope = scope.clone());
        }
        Ok(())
    }

    /// Lets the best rule for a number speak no further than this, unless it is proved.
    pub fn bound_unproved(&mut self, last: i64) {
        if let Some(Accepted { scope, basis: Basis::Fit(_), .. }) = &mut self.best {
            scope.high[0] = scope.high[0].min(last);
        }
    }

    /// Lets the best rule speak as far as the rule for the values that it follows from.
    pub fn share_reach(&mut self, reach: Reach) {
        self.best.iter_mut().for_each(|best| best.hunted.reach.extend(reach));
    }

    /// Counts a position at which the best rule agrees with the moves.
    pub fn note_checked(&mut self, case: &Case) {
        if let Some(Accepted { hunted, basis: Basis::Fit(_), .. }) = &mut self.best {
            hunted.count += 1;
            hunted.reach.cover(case);
            hunted.largest = hunted.largest.take().into_iter().chain([case.clone()]).max_by_key(Case::size);
        }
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

    /// Takes a rule that a proved period gives. It must still agree with every row.
    pub fn accept_periodic(&mut self, rule: &Expr) {
        let seen = self.rows.len();
        if self.failures(rule, 0..seen).next().is_none() {
            self.accept(Candidate { rule: rule.clone(), cost: 0, seen }, Basis::Period, HuntReport::default());
        }
    }

    /// The best rule; and unless that holds in the whole scope, a sentence on one that failed only far out.
    pub fn verdict(self) -> (Option<Accepted>, Option<String>) {
        let is_whole = self.best.as_ref().is_some_and(|best| best.scope == *self.scope);
        let near_miss = self.failures_found.first().filter(|_| !is_whole).map(|Failure { candidate, case, actual }| {
            let formula = self.survey.formula(&candidate.rule, self.about);
            let claim = shorten(&self.survey.sentence(&formula, &self.scope.describe(&self.survey.schema)), 300);
            let place = shorten(&self.survey.schema.position(case).to_string(), 80);
            let near = if actual.is_some() { "at" } else { "at or one move from" };
            format!("This fits all that was solved, but fails {near} {place}: \"{claim}\"")
        });
        (self.best, near_miss)
    }
}
