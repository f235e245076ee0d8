//! How far a rule was checked, which is as far as its sentence may speak.

use grundy_formula::{Case, Field, MOST_NUMBERS};

use super::scope::Scope;
use super::survey::Survey;

/// The largest of each kind among some positions.
#[derive(Clone, Copy, Debug)]
pub struct Reach {
    numbers: [i64; MOST_NUMBERS],
    item: i64,
    length: i64,
}

impl Default for Reach {
    fn default() -> Self {
        Self { numbers: [i64::MIN; MOST_NUMBERS], item: 0, length: 0 }
    }
}

/// To two digits, since a hunt ends at no number in particular.
fn rounded_down(number: i64) -> i64 {
    let unit = 10_i64.pow(number.max(10).ilog10() - 1);
    number - number.rem_euclid(unit)
}

impl Reach {
    pub fn cover(&mut self, case: &Case) {
        let item = case.items.iter().copied().max().unwrap_or(0);
        self.extend(Reach { numbers: case.numbers, item, length: case.items.len() as i64 });
    }

    pub fn extend(&mut self, other: Reach) {
        self.numbers.iter_mut().zip(other.numbers).for_each(|(largest, number)| *largest = number.max(*largest));
        (self.item, self.length) = (self.item.max(other.item), self.length.max(other.length));
    }

    /// Where only this much was checked beyond the solved positions: the conditions in words, and the largest number.
    pub fn spoken(self, survey: &Survey, scope: &Scope) -> (String, i64) {
        let (schema, mut solved, mut scope) = (&survey.schema, Reach::default(), scope.clone());
        survey.observations.iter().filter(|seen| scope.contains(&seen.case)).for_each(|seen| solved.cover(&seen.case));
        let places = 0..schema.number_count();
        let is_short =
            |&place: &usize| !survey.is_complete && solved.numbers[place].max(self.numbers[place]) < scope.high[place];
        let reached =
            |place: usize| solved.numbers[place].max(rounded_down(self.numbers[place].max(0)).min(self.numbers[place]));
        let bound = places.clone().filter(is_short).map(reached).min();
        for (place, bound) in places.clone().filter_map(|place| Some((place, bound?))) {
            scope.high[place] = scope.high[place].min(bound.max(scope.low[place]));
        }
        let (length, item) = (solved.length.max(self.length), solved.item.max(rounded_down(self.item)));
        let sequence =
            schema.sequence().map(|field| if matches!(field, Field::Text | Field::Tree) { length } else { item });
        let numbers = places.map(|place| scope.high[place]).max();
        let largest = sequence.into_iter().chain(bound).min().or(numbers).unwrap_or(0);
        let conditions = [scope.describe(schema)].into_iter().chain(of_sequence(survey, &scope, length, item));
        (conditions.filter(|words| !words.is_empty()).collect::<Vec<_>>().join(" and "), largest)
    }
}

/// The bounds, and what all the solved lists or strings have in common, since nothing is known of others.
fn of_sequence(survey: &Survey, scope: &Scope, longest: i64, largest_item: i64) -> Vec<String> {
    let Some((field, common)) = survey.schema.sequence().zip(survey.sequences(scope)) else { return Vec::new() };
    let shortest = common.shortest;
    let size = match field {
        Field::Text => "the length",
        Field::Tree => "the number of edges",
        _ => "the number of items",
    };
    let sizes = match (shortest, common.length_step) {
        (_, 0) => shortest.to_string(),
        (0, 1) => format!("at most {longest}"),
        (_, 1) => format!("from {shortest} to {longest}"),
        (_, step) => format!("from {shortest} to {longest} in steps of {step}"),
    };
    let mut conditions = vec![format!("{size} is {sizes}")];
    if field == Field::Text {
        let letters: String = common.alphabet.iter().flatten().map(|&code| char::from(code as u8)).collect();
        conditions.push(format!("every character is in {letters:?}"));
    } else if field != Field::Tree {
        conditions.push(format!("no item is above {largest_item}"));
    }
    let orders = [
        ("the items never fall", common.never_fall),
        ("the items never rise", common.never_rise),
        ("the items all differ", common.all_differ),
    ];
    conditions.extend(orders.into_iter().filter(|order| order.1).map(|order| order.0.to_owned()));
    conditions
}
