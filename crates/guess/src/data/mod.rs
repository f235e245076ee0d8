//! Chooses positions and solves them.

mod domain;
mod grid;
mod oracle;
mod profile;
mod sampled;
mod scope;
mod shape;

use grundy_budget::Reservation;
use grundy_model::{Error, Point, Position, Result, Rng, Row, Winner};
use grundy_text::Note;
use itertools::Itertools;
pub use oracle::{Attempt, Oracle};
pub use profile::Profile;
pub use scope::Scope;
pub use shape::{Case, Field, Shape};

use crate::About;
use crate::expr::Var;

/// A solved position.
#[derive(Clone, Debug)]
pub struct Observation {
    pub case: Case,
    /// Orders the positions: fits see the small ones, tests the large.
    pub size: u64,
    pub lost: bool,
    pub drawn: bool,
    pub grundy: Option<i64>,
    pub score: Option<i64>,
}

impl Observation {
    pub fn new(case: Case, size: u64, row: Row) -> Self {
        let grundy = row.grundy.and_then(|value| value.0.try_into().ok());
        Self {
            case,
            size,
            lost: row.winner == Winner::Second,
            drawn: row.winner == Winner::Draw,
            grundy,
            score: row.score,
        }
    }

    /// What a rule must give here.
    pub fn target(&self, about: About) -> i64 {
        match about {
            About::SecondWins => self.lost.into(),
            About::Grundy => self.grundy.unwrap_or(-1),
        }
    }
}

/// The values of a function on consecutive numbers.
#[derive(Clone, Debug, Default)]
pub struct Line {
    pub first: i64,
    pub values: Vec<i64>,
    pub is_truth: bool,
}

impl Line {
    /// The first unbroken stretch of `points`, which rise; one that starts after a few strays if that is longer.
    pub fn through(points: impl IntoIterator<Item = (i64, i64)>, is_truth: bool) -> Self {
        let mut line = Self { is_truth, ..Self::default() };
        for (at, value) in points {
            if at != line.first + line.values.len() as i64 {
                if line.values.len() > 4 {
                    break;
                }
                (line.first, line.values) = (at, Vec::new());
            }
            line.values.push(value);
        }
        line
    }
}

/// The Grundy values of positions that hold one thing, by its size or by its index.
#[derive(Debug)]
pub struct Probe {
    pub by: Var,
    pub line: Line,
}

/// The solved positions, and what is known of the game's others.
#[derive(Debug)]
pub struct Survey {
    pub shape: Shape,
    pub scope: Scope,
    /// The game's own starts, for a game whose rule fails on the edges of `scope`.
    pub inner_scope: Option<Scope>,
    /// Smallest first.
    pub observations: Vec<Observation>,
    /// Whether every position in scope was tried.
    pub is_complete: bool,
    /// How to make up positions that are not numbers or pairs.
    pub profile: Option<Profile>,
    pub probes: Vec<Probe>,
    pub notes: Vec<Note>,
    _memory: Reservation,
}

/// Solves many small positions. Where they have no shape that rules know, gives the samples.
pub fn survey(
    oracle: &mut Oracle<'_>,
    from: Option<Point>,
    to: Option<Point>,
) -> Result<Result<Survey, Vec<Position>>> {
    let survey = if from.or(to).is_some() {
        let (shape, scope) = domain::of_range(from, to)?;
        grid::survey(oracle, shape, scope, None)?
    } else {
        let mut samples = oracle.samples()?;
        let is_sampled = !samples.is_empty();
        if !is_sampled {
            samples = domain::accepted_examples(oracle)?;
        }
        let Some(shape) = Shape::common_to(&samples) else { return Ok(Err(samples)) };
        let cases: Vec<Case> = samples.iter().filter_map(|sample| shape.case(sample)).collect();
        if shape.is_number() || shape.is_pair() {
            let cases = if is_sampled { &cases[..] } else { &[] };
            let scope = domain::natural(oracle, &shape, cases)?;
            let inner = Some(scope.narrowed_to(&shape, cases)).filter(|inner| *inner != scope);
            grid::survey(oracle, shape, scope, inner)?
        } else if cases.is_empty() {
            return Err(Error::invalid("the samples hold numbers above 10^18"));
        } else {
            sampled::survey(oracle, shape, &cases)?
        }
    };
    oracle.require_some(survey.observations.len())?;
    Ok(Ok(survey))
}

impl Survey {
    /// The scopes to try, widest first.
    pub fn scopes(&self) -> impl Iterator<Item = &Scope> {
        [&self.scope].into_iter().chain(&self.inner_scope)
    }

    pub fn has_draws(&self) -> bool {
        self.observations.iter().any(|seen| seen.drawn)
    }

    /// A position beyond those solved. The higher the level, the further.
    pub fn larger_case(&self, scope: &Scope, level: u32, rng: &mut Rng) -> Case {
        match &self.profile {
            Some(profile) => profile.large_case(&self.shape, level, rng),
            None => grid::large_case(self, scope, level, rng),
        }
    }

    /// How far the solved positions in `scope` reach, in words.
    pub fn extent(&self, scope: &Scope) -> String {
        let cases = || self.observations.iter().map(|seen| &seen.case).filter(|case| scope.contains(case));
        let numbers = (0..self.shape.number_count()).filter_map(|place| {
            let (low, high) = cases().map(|case| case.numbers[place]).minmax().into_option()?;
            Some(format!("{} from {low} to {high}", self.shape.name_of(Var::Number(place))))
        });
        let longest = cases().map(|case| case.items.len()).max().unwrap_or(0);
        let largest = cases().flat_map(|case| &case.items).max().unwrap_or(&0);
        let sequence = self.shape.sequence().map(|field| match field {
            Field::Text => format!("strings of up to {longest} characters"),
            _ => format!("up to {longest} items, none above {largest}"),
        });
        sequence.into_iter().chain(numbers).join(", ")
    }
}
