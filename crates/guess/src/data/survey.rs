//! The solved positions.

use grundy_budget::Reservation;
use grundy_formula::{About, Case, Expr, Field, Formula, LARGEST_INPUT, Schema, Sequences, Var, sentence};
use grundy_model::{Rng, Row, Winner};
use grundy_text::Note;
use itertools::Itertools;

use super::profile::{Profile, notable_number};
use super::scope::Scope;
use super::series::Series;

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
        self.value(about).unwrap_or(-1)
    }

    pub fn value(&self, about: About) -> Option<i64> {
        match about {
            About::SecondWins => Some(self.lost.into()),
            About::Grundy => self.grundy,
            _ => self.score,
        }
    }
}

/// The Grundy values of positions that hold one thing, by its size or by its index.
#[derive(Debug)]
pub struct Probe {
    pub by: Var,
    pub series: Series,
}

/// The solved positions, and what is known of the game's others.
#[derive(Debug)]
pub struct Survey {
    pub schema: Schema,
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
    pub(super) has_draws: std::cell::OnceCell<bool>,
    pub(super) _memory: Reservation,
}

impl Survey {
    /// The scopes to try, widest first.
    pub fn scopes(&self) -> impl Iterator<Item = &Scope> {
        [&self.scope].into_iter().chain(&self.inner_scope)
    }

    pub fn has_draws(&self) -> bool {
        *self.has_draws.get_or_init(|| self.observations.iter().any(|seen| seen.drawn))
    }

    /// A position beyond those solved. The higher the level, the further.
    pub fn larger_case(&self, scope: &Scope, level: u32, rng: &mut Rng) -> Case {
        match &self.profile {
            Some(profile) => profile.large_case(&self.schema, level, rng),
            None => self.larger_numbers(scope, level, rng),
        }
    }

    /// A number or pair up to `2^(level + 1)` times as far out as those solved.
    fn larger_numbers(&self, scope: &Scope, level: u32, rng: &mut Rng) -> Case {
        let solved = self.observations.last().map_or(1, |seen| seen.size.max(1));
        let reach = solved.saturating_mul(2 << level).min(LARGEST_INPUT.unsigned_abs()).cast_signed();
        let mut case = Case::default();
        let places = self.schema.number_count();
        // One number of a pair is often small, as a limit on the move is, or close to the other.
        let (odd_one, kind) = (rng.below(places), if places == 2 { rng.below(4) } else { 0 });
        for place in 0..places {
            let reach = if place == odd_one && kind == 1 { 12 } else { reach };
            let (low, high) = (scope.low[place], scope.high[place]);
            case.numbers[place] = low.max(0).min(high) + notable_number(reach.min(high - low.max(0).min(high)), rng);
        }
        if kind == 2 {
            case.numbers[odd_one] = case.numbers[1 - odd_one] + rng.between(-2, 2);
        }
        case
    }

    /// What all the solved lists, sets, strings or trees in `scope` have in common.
    pub fn sequences(&self, scope: &Scope) -> Option<Sequences> {
        let field = self.schema.sequence()?;
        let all = self.observations.iter().filter(|seen| scope.contains(&seen.case)).map(|seen| &seen.case.items[..]);
        let has_alphabet = field == Field::Text || self.profile.as_ref().is_some_and(|it| it.alphabet.is_some());
        Some(Sequences::of(all, scope.lowest_item, field == Field::List, has_alphabet))
    }

    pub fn formula(&self, expr: &Expr, about: About) -> Formula {
        Formula { expr: expr.clone(), about, schema: self.schema.clone() }
    }

    pub fn sentence(&self, formula: &Formula, conditions: &str) -> String {
        sentence(formula, conditions, self.has_draws())
    }

    /// How far the solved positions in `scope` reach, in words.
    pub fn extent(&self, scope: &Scope) -> String {
        let cases = || self.observations.iter().map(|seen| &seen.case).filter(|case| scope.contains(case));
        let numbers = (0..self.schema.number_count()).filter_map(|place| {
            let (low, high) = cases().map(|case| case.numbers[place]).minmax().into_option()?;
            Some(format!("{} from {low} to {high}", self.schema.name_of(Var::Number(place))))
        });
        let longest = cases().map(|case| case.items.len()).max().unwrap_or(0);
        let largest = cases().flat_map(|case| &case.items).max().unwrap_or(&0);
        let sequence = self.schema.sequence().map(|field| match field {
            Field::Text => format!("strings of up to {longest} characters"),
            Field::Tree => format!("trees of up to {longest} edges"),
            _ => format!("up to {longest} items, none above {largest}"),
        });
        sequence.into_iter().chain(numbers).join(", ")
    }
}
