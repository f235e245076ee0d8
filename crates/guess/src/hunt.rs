//! Looks for a counterexample among positions too large to solve.
//!
//! A right rule agrees with itself across a move: a position is lost exactly when no move leads to a lost one, and
//! its Grundy value is the least that no move reaches. Its score is the best of its moves.
//! That takes only the position's own moves to check.

use grundy_formula::{About, Case, Expr};
use grundy_model::{Budget, Convention, Ending, Move, Result, Rng};
use hashbrown::HashSet;
use itertools::{Itertools, iproduct};

use crate::data::{Attempt, Observation, Oracle, Reach, Scope, Survey};

const LEVELS: u32 = 60;
const TRIES_A_LEVEL: usize = 24;
const MOST_MOVES: usize = 20_000;
/// After this many moves the hunt has done enough.
const MOVES_IN_ALL: usize = 300_000;
/// The same two near a number in the rules, which may be the length of the longest move.
const MOST_MOVES_AT_LANDMARKS: usize = 1 << 20;
const MOVES_AT_ALL_LANDMARKS: usize = 1 << 21;
const SHARE_OF_TIME: f64 = 0.2;
const SHARE_AT_LANDMARKS: f64 = 0.75;
/// For the last position in scope, whose `moves` may well never end.
const SHARE_AT_THE_END: f64 = 0.1;
/// If the moves check fewer positions than this, fresh ones are solved as well.
const ENOUGH: u64 = 50;
const FRESH_A_LEVEL: usize = 300;
/// A larger tree could be too deep for a plain position.
const MOST_ITEMS_WANTED: usize = 400;
/// So many strings of other characters must agree before a rule is used on those: some dozens for each character.
const STRINGS_OF_OTHER_CHARACTERS: u64 = 1000;

/// What a hunt checked without finding a fault.
#[derive(Debug, Default)]
pub struct HuntReport {
    /// How many positions agreed with their own moves.
    pub count: u64,
    /// How many fresh positions were solved.
    pub solved: u64,
    /// The largest that agreed with its moves.
    pub largest: Option<Case>,
    pub reach: Reach,
}

/// A rule that is hunted.
pub struct Suspect<'a> {
    pub survey: &'a Survey,
    pub scope: &'a Scope,
    pub about: About,
    pub rule: &'a Expr,
}

/// How a part of the hunt ended: with a position at or just before which the rule is wrong, or with none.
type Catch = Result<Option<Case>>;

impl Suspect<'_> {
    /// For a doubtful rule, or one of which the moves tell little, it also solves fresh tuples or strings.
    pub fn hunt(&self, oracle: &mut Oracle<'_>, is_doubtful: bool) -> Result<Result<HuntReport, Case>> {
        let (mut report, convention) = (HuntReport::default(), oracle.game.convention());
        let mut caught = match self.survey.is_complete {
            true => None,
            _ if !self.follows_from_moves(convention) => {
                self.by_solving(oracle, self.near_landmarks(oracle), &mut HuntReport::default())?
            }
            _ => self.among_moves(oracle, &mut report)?,
        };
        if let Some(profile) =
            self.survey.profile.as_ref().filter(|_| caught.is_none() && (is_doubtful || report.count < ENOUGH))
        {
            let mut rng = Rng::seeded(oracle.seed ^ 0x736f_6c76);
            let sizes = (6..=16).flat_map(|bits| [bits; FRESH_A_LEVEL]);
            caught = self.by_solving(
                oracle,
                sizes.map(|bits| profile.small_case(&self.survey.schema, bits, &mut rng)),
                &mut report,
            )?;
        }
        oracle.budget.check().map(|()| caught.map_or(Ok(report), Err))
    }

    /// On how many strings of all printable characters the rule was tried, if it holds on enough of them.
    pub fn holds_for_any_character(&self, oracle: &mut Oracle<'_>) -> Result<Option<u64>> {
        let Some(profile) = &self.survey.profile else { return Ok(None) };
        let (mut rng, mut report) = (Rng::seeded(oracle.seed ^ 0x6162_6364), HuntReport::default());
        let respelt = |bits| {
            let mut case = profile.small_case(&self.survey.schema, bits, &mut rng);
            let (letters, odds) = ([(); 3].map(|()| rng.between(b'!'.into(), b'~'.into())), 1 + rng.below(3));
            for item in case.items.iter_mut().filter(|item| **item != i64::from(b'\n')) {
                *item = if rng.one_in(odds) { rng.pick(&letters) } else { *item };
            }
            case
        };
        let cases = (3..=6).cycle().take(2 * STRINGS_OF_OTHER_CHARACTERS as usize).map(respelt).collect_vec();
        let caught = self.by_solving(oracle, cases, &mut report)?;
        Ok(Some(report.solved).filter(|&solved| caught.is_none() && solved >= STRINGS_OF_OTHER_CHARACTERS))
    }

    /// A rule speaks of one side's turn only, and who wins tells nothing of points.
    fn follows_from_moves(&self, convention: Convention) -> bool {
        !convention.partizan && convention.scoring == (self.about == About::Score)
    }

    fn by_solving(
        &self,
        oracle: &mut Oracle<'_>,
        cases: impl IntoIterator<Item = Case>,
        report: &mut HuntReport,
    ) -> Catch {
        let slice = oracle.slice(SHARE_OF_TIME)?;
        let mut known: HashSet<Case> = self.survey.observations.iter().map(|seen| seen.case.clone()).collect();
        for case in cases.into_iter().filter(|case| self.scope.contains(case) && known.insert(case.clone())) {
            match oracle.evaluate(self.survey.schema.position(&case), &slice)? {
                Attempt::Found(row)
                    if self.rule.value(&case) == Some(Observation::new(case.clone(), 0, row).target(self.about)) =>
                {
                    report.solved += 1;
                    report.reach.cover(&case);
                }
                Attempt::Found(_) => return Ok(Some(case)),
                Attempt::Refused => {}
                Attempt::TooCostly => break,
            }
        }
        Ok(None)
    }

    /// Positions with a number at or around one in the rules, or twice that.
    fn near_landmarks(&self, oracle: &Oracle<'_>) -> Vec<Case> {
        let Some(largest) = self.survey.observations.iter().rfind(|seen| self.scope.contains(&seen.case)) else {
            return Vec::new();
        };
        let (schema, places) = (&self.survey.schema, 0..self.survey.schema.number_count());
        let around = |&at: &i64| [at - 1, at, at + 1, at + 2, 2 * at + 1, 2 * at + 2];
        let mut cases = Vec::new();
        for (number, place) in iproduct!(oracle.landmarks.iter().flat_map(around).sorted().dedup(), places.clone()) {
            // The other numbers are small, or near this one.
            let others =
                [None, Some(number), Some(number + 1)].into_iter().take(if schema.is_number() { 1 } else { 3 });
            cases.extend(others.filter(|_| number > largest.case.numbers[place]).map(|other| {
                let mut case = largest.case.clone();
                for at in places.clone() {
                    let wanted = if at == place { number } else { other.unwrap_or(self.scope.low[at] + 1) };
                    case.numbers[at] = wanted.clamp(self.scope.low[at], self.scope.high[at]);
                }
                schema.completed(case)
            }));
        }
        cases.into_iter().unique().collect()
    }

    fn among_moves(&self, oracle: &mut Oracle<'_>, report: &mut HuntReport) -> Catch {
        let longest = oracle
            .landmarks
            .iter()
            .filter_map(|&at| usize::try_from(at).ok()?.checked_add(3))
            .rfind(|&moves| moves < MOST_MOVES_AT_LANDMARKS);
        let (limit, slice) = (longest.unwrap_or(0).max(MOST_MOVES), oracle.slice(SHARE_AT_LANDMARKS)?);
        let mut moves_left = MOVES_AT_ALL_LANDMARKS.min(MOVES_IN_ALL.max(20 * limit));
        for case in self.near_landmarks(oracle) {
            if let Some(caught) = self.follow(oracle, case, limit, (&slice, &mut moves_left), report)? {
                return Ok(Some(caught));
            }
        }
        let (slice, mut moves_left) = (oracle.slice(SHARE_OF_TIME)?, MOVES_IN_ALL);
        let mut rng = Rng::seeded(oracle.seed ^ 0x6875_6e74);
        for (level, _) in iproduct!(0..LEVELS, 0..TRIES_A_LEVEL * 2 / 3) {
            let case = self.survey.larger_case(self.scope, level, &mut rng);
            if let Some(caught) = self.follow(oracle, case, MOST_MOVES, (&slice, &mut moves_left), report)? {
                return Ok(Some(caught));
            }
        }
        let (schema, places) = (&self.survey.schema, self.survey.schema.number_count());
        let (slice, mut moves_left) = (oracle.slice(SHARE_OF_TIME)?, MOVES_IN_ALL);
        let wanted = oracle.wanted_at.iter().filter_map(|position| schema.case(position));
        for case in wanted.filter(|case| case.items.len() <= MOST_ITEMS_WANTED).collect_vec() {
            if let Some(caught) = self.follow(oracle, case, MOST_MOVES, (&slice, &mut moves_left), report)? {
                return Ok(Some(caught));
            }
        }
        let last = std::array::from_fn(|place| if place < places { self.scope.high[place] } else { 0 });
        match schema.sequence() {
            None => {
                let (last, slice) =
                    (schema.completed(Case { numbers: last, ..Case::default() }), oracle.slice(SHARE_AT_THE_END)?);
                self.follow(oracle, last, limit, (&slice, &mut (2 * limit)), report)
            }
            Some(_) => Ok(None),
        }
    }

    /// Checks a position and one lost follower. Lost positions are rare, so chance alone would seldom test one.
    fn follow(
        &self,
        oracle: &mut Oracle<'_>,
        case: Case,
        limit: usize,
        (slice, moves_left): (&Budget, &mut usize),
        report: &mut HuntReport,
    ) -> Catch {
        let mut next = Some(case);
        for _ in 0..2 {
            let Some(case) = next.take().filter(|case| self.scope.contains(case) && *moves_left > 0) else { break };
            let moves = match oracle.moves(self.survey.schema.position(&case), limit, slice)? {
                Attempt::Found(moves) => moves,
                Attempt::Refused => break,
                Attempt::TooCostly => {
                    *moves_left = 0;
                    break;
                }
            };
            *moves_left = moves_left.saturating_sub(moves.len());
            let misere = oracle.game.convention().misere;
            let Some(claim) = (moves.len() < limit).then(|| self.rule.value(&case)).flatten() else { break };
            let values = moves.iter().map(|played| self.after(played, misere, slice)).collect_vec();
            match self.value_from(&values, misere) {
                Some(value) if value == claim => {}
                None if self.about != About::Grundy || claim >= 0 && !values.contains(&Some(claim)) => break,
                _ => return Ok(Some(case)),
            }
            report.count += 1;
            report.reach.cover(&case);
            report.largest = report.largest.take().into_iter().chain([case]).max_by_key(Case::size);
            let lost = Some((self.about == About::SecondWins).into());
            next = moves.iter().zip(values).find_map(|(played, value)| match &played.to[..] {
                [only] if value == lost => self.survey.schema.case(only),
                _ => None,
            });
        }
        Ok(None)
    }

    /// A position's value if the rule is right about its followers, and how many they are.
    pub fn implied(
        &self,
        oracle: &mut Oracle<'_>,
        case: &Case,
        limit: usize,
        slice: &Budget,
    ) -> Result<Option<(i64, usize)>> {
        let convention = oracle.game.convention();
        if !self.follows_from_moves(convention) {
            return Ok(None);
        }
        let moves = oracle.moves(self.survey.schema.position(case), limit, slice)?.found();
        let Some(moves) = moves.filter(|moves| moves.len() < limit) else { return Ok(None) };
        let values = moves.iter().map(|played| self.after(played, convention.misere, slice)).collect_vec();
        Ok(self.value_from(&values, convention.misere).map(|value| (value, moves.len())))
    }

    /// `None` where the rule does not say enough.
    fn value_from(&self, followers: &[Option<i64>], misere: bool) -> Option<i64> {
        if self.about == About::Grundy {
            let reached: HashSet<i64> = followers.iter().copied().collect::<Option<_>>()?;
            return (0..).find(|value| !reached.contains(value));
        }
        if self.about == About::Score {
            return Some(followers.iter().copied().collect::<Option<Vec<_>>>()?.into_iter().max().unwrap_or(0));
        }
        match followers {
            [] => Some((!misere).into()),
            _ if followers.contains(&Some(1)) => Some(0),
            _ => (followers.iter().all(Option::is_some) && !self.survey.has_draws()).then_some(1),
        }
    }

    /// What the rule says of the position after a move; for scores, of the move.
    fn after(&self, played: &Move, misere: bool, slice: &Budget) -> Option<i64> {
        slice.check().ok()?;
        let value = |part| self.rule.value(&self.survey.schema.case(part).filter(|case| self.scope.contains(case))?);
        match (self.about, played.ends, &played.to[..]) {
            (About::Score, None, []) => Some(played.points),
            (About::Score, None, [only]) if played.again => played.points.checked_add(value(only)?),
            (About::Score, None, [only]) => played.points.checked_sub(value(only)?),
            _ if played.again => None,
            (About::Grundy, None, parts) => parts.iter().try_fold(0, |total, part| Some(total ^ value(part)?)),
            (About::SecondWins, Some(Ending::Win), _) => Some(1),
            (About::SecondWins, Some(Ending::Loss), _) => Some(0),
            (About::SecondWins, None, []) => Some((!misere).into()),
            (About::SecondWins, None, [only]) => value(only),
            _ => None,
        }
    }
}
