//! Looks for a counterexample among positions too large to solve.
//!
//! A right rule agrees with itself across a move: a position is lost exactly when no move leads to a lost one, and
//! its Grundy value is the least that no move reaches. That takes only the position's own moves to check.

use grundy_formula::{About, Case, Expr};
use grundy_model::{Budget, Convention, Ending, Move, Position, Result, Rng};
use grundy_text::shorten;
use hashbrown::HashSet;

use crate::data::{Attempt, Observation, Oracle, Scope, Survey};

const LEVELS: u32 = 60;
const TRIES_A_LEVEL: usize = 24;
const MOST_MOVES: usize = 20_000;
/// After this many moves the hunt has done enough.
const MOVES_IN_ALL: usize = 300_000;
const SHARE_OF_TIME: f64 = 0.2;
/// If the moves check fewer positions than this, fresh ones are solved as well.
const ENOUGH: u64 = 50;
const FRESH_A_LEVEL: usize = 300;

/// What a hunt checked without finding a fault.
#[derive(Debug, Default)]
pub struct HuntReport {
    /// How many positions agreed with their own moves.
    pub count: u64,
    /// How many fresh positions were solved.
    pub solved: u64,
    /// The largest position, in words.
    pub largest: Option<String>,
}

/// Gives a position at or just before which the rule is wrong, if it finds one.
///
/// For a doubtful rule, or one of which the moves tell little, it also solves fresh tuples or strings.
pub fn hunt(
    oracle: &mut Oracle<'_>,
    survey: &Survey,
    scope: &Scope,
    about: About,
    rule: &Expr,
    is_doubtful: bool,
) -> Result<Result<HuntReport, Position>> {
    let mut found = among_moves(oracle, survey, scope, about, rule)?;
    let (Ok(hunted), Some(profile)) = (&mut found, &survey.profile) else { return Ok(found) };
    if !is_doubtful && hunted.count >= ENOUGH {
        return Ok(found);
    }
    let (whole, mut rng) = (oracle.slice(SHARE_OF_TIME)?, Rng::seeded(oracle.seed ^ 0x736f_6c76));
    let mut known: HashSet<Case> = survey.observations.iter().map(|seen| seen.case.clone()).collect();
    for bits in (6..=16).flat_map(|bits| [bits; FRESH_A_LEVEL]) {
        let case = profile.small_case(&survey.schema, bits, &mut rng);
        if !scope.contains(&case) || !known.insert(case.clone()) {
            continue;
        }
        let position = survey.schema.position(&case);
        match oracle.evaluate(position.clone(), &whole)? {
            Attempt::Found(row) if rule.value(&case) == Some(Observation::new(case.clone(), 0, row).target(about)) => {
                hunted.solved += 1
            }
            Attempt::Found(_) => return Ok(Err(position)),
            Attempt::Refused => {}
            Attempt::TooCostly => break,
        }
    }
    Ok(found)
}

fn among_moves(
    oracle: &mut Oracle<'_>,
    survey: &Survey,
    scope: &Scope,
    about: About,
    rule: &Expr,
) -> Result<Result<HuntReport, Position>> {
    let convention = oracle.game.convention();
    // A rule speaks of one side's turn only, and says nothing of points.
    if survey.is_complete || convention.partizan || convention.scoring {
        return Ok(Ok(HuntReport::default()));
    }
    let slice = oracle.slice(SHARE_OF_TIME)?;
    let move_check = MoveCheck { survey, scope, about, rule, convention, has_draws: survey.has_draws(), slice: &slice };
    let mut rng = Rng::seeded(oracle.seed ^ 0x6875_6e74);
    let (mut count, mut largest, mut moves_seen) = (0, None::<Case>, 0);
    'levels: for level in 0..LEVELS {
        let mut next = None;
        for _ in 0..TRIES_A_LEVEL {
            let follows = next.is_some();
            let case = next.take().unwrap_or_else(|| survey.larger_case(scope, level, &mut rng));
            if !scope.contains(&case) {
                continue;
            }
            let position = survey.schema.position(&case);
            let moves = match oracle.moves(position.clone(), MOST_MOVES, &slice)? {
                Attempt::Found(moves) => moves,
                Attempt::Refused => continue,
                Attempt::TooCostly => break 'levels,
            };
            moves_seen += moves.len();
            if moves_seen > MOVES_IN_ALL {
                break 'levels;
            }
            let Some(finding) = (moves.len() < MOST_MOVES).then(|| move_check.check(&case, &moves)).flatten() else {
                continue;
            };
            if !finding.agrees {
                return Ok(Err(position));
            }
            count += 1;
            // Lost positions are rare, so chance alone would seldom test one.
            next = finding.lost_follower.filter(|_| !follows);
            largest = largest.into_iter().chain([case]).max_by_key(Case::size);
        }
    }
    oracle.budget.check()?;
    let largest = largest.map(|case| shorten(&survey.schema.position(&case).to_string(), 60));
    Ok(Ok(HuntReport { count, solved: 0, largest }))
}

struct MoveCheck<'a> {
    survey: &'a Survey,
    scope: &'a Scope,
    about: About,
    rule: &'a Expr,
    convention: Convention,
    has_draws: bool,
    slice: &'a Budget,
}

struct Finding {
    agrees: bool,
    lost_follower: Option<Case>,
}

impl MoveCheck<'_> {
    /// `None` where the rule does not say enough.
    fn check(&self, case: &Case, moves: &[Move]) -> Option<Finding> {
        let claim = self.rule.value(case)?;
        let values: Vec<Option<i64>> = moves.iter().map(|played| self.after(played)).collect();
        let lost = Some((self.about == About::SecondWins).into());
        let lost_follower = moves.iter().zip(&values).find_map(|(played, value)| match &played.to[..] {
            [only] if *value == lost => self.survey.schema.case(only),
            _ => None,
        });
        let is_whole = values.iter().all(Option::is_some);
        let agrees = match self.about {
            About::Grundy if claim < 0 || values.contains(&Some(claim)) => false,
            About::Grundy if is_whole => {
                let reached: HashSet<i64> = values.iter().flatten().copied().collect();
                (0..claim).all(|value| reached.contains(&value))
            }
            About::SecondWins if moves.is_empty() => (claim == 1) != self.convention.misere,
            About::SecondWins if values.contains(&lost) => claim == 0,
            About::SecondWins if is_whole && !self.has_draws => claim == 1,
            _ => return None,
        };
        Some(Finding { agrees, lost_follower })
    }

    /// What the rule says of the position after a move.
    fn after(&self, played: &Move) -> Option<i64> {
        self.slice.check().ok()?;
        let value = |part| self.rule.value(&self.survey.schema.case(part).filter(|case| self.scope.contains(case))?);
        match (self.about, played.ends, &played.to[..]) {
            (About::Grundy, None, parts) => parts.iter().try_fold(0, |total, part| Some(total ^ value(part)?)),
            (About::SecondWins, Some(Ending::Win), _) => Some(1),
            (About::SecondWins, Some(Ending::Loss), _) => Some(0),
            (About::SecondWins, None, []) => Some((!self.convention.misere).into()),
            (About::SecondWins, None, [only]) => value(only),
            _ => None,
        }
    }
}
