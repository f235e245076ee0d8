//! What the positions of a game are made of, and how one becomes a [`Case`] and back.

use grundy_model::Position;
use itertools::Itertools;

use crate::case::{Case, MOST_NUMBERS};
use crate::expr::{LARGEST_INPUT, Ranges, Var};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Int,
    Bool,
    List,
    Set,
    Text,
}

impl Field {
    fn of(position: &Position) -> Option<Self> {
        let are_numbers = |items: &[Position]| items.iter().all(|item| number(item).is_some());
        match position {
            Position::Int(_) => Some(Self::Int),
            Position::Bool(_) => Some(Self::Bool),
            Position::Text(text) if text.is_ascii() => Some(Self::Text),
            Position::Tuple(items) if are_numbers(items) => Some(Self::List),
            Position::Set(items) if are_numbers(items) => Some(Self::Set),
            _ => None,
        }
    }

    fn is_number(self) -> bool {
        matches!(self, Self::Int | Self::Bool)
    }
}

fn number(position: &Position) -> Option<i64> {
    match *position {
        Position::Int(number) if (-LARGEST_INPUT..=LARGEST_INPUT).contains(&number) => Some(number),
        Position::Bool(truth) => Some(truth.into()),
        _ => None,
    }
}

/// One field, or a tuple of a few numbers and at most one list, set or string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schema {
    fields: Vec<Field>,
    /// Whether numbers may be negative.
    pub signed: bool,
}

impl Schema {
    pub fn new(fields: &[Field]) -> Self {
        Self { fields: fields.to_vec(), signed: false }
    }

    /// The schema that all of `positions` have.
    pub fn common_to(positions: &[Position]) -> Option<Self> {
        let fields = |position: &Position| match position {
            Position::Tuple(items) if items.len() > 1 => items.iter().map(Field::of).collect(),
            _ => None::<Vec<Field>>,
        };
        let as_tuple = positions.iter().map(fields).all_equal_value().ok().flatten().filter(|fields| {
            let numbers = fields.iter().filter(|field| field.is_number()).count();
            numbers <= MOST_NUMBERS && fields.len() <= numbers + 1
        });
        let whole = || Some(vec![positions.iter().map(Field::of).all_equal_value().ok()??]);
        Some(Self::new(&as_tuple.or_else(whole)?))
    }

    pub fn fields(&self) -> &[Field] {
        &self.fields
    }

    pub fn is_tuple(&self) -> bool {
        self.fields.len() > 1
    }

    pub fn is_number(&self) -> bool {
        self.fields == [Field::Int]
    }

    pub fn is_pair(&self) -> bool {
        self.fields == [Field::Int, Field::Int]
    }

    pub fn number_count(&self) -> usize {
        self.fields.iter().filter(|field| field.is_number()).count()
    }

    /// The field that is not a number.
    pub fn sequence(&self) -> Option<Field> {
        self.fields.iter().copied().find(|field| !field.is_number())
    }

    /// Whether the numbers also serve as a list.
    pub fn lists_numbers(&self) -> bool {
        self.sequence().is_none() && self.fields.len() > 2
    }

    pub fn ranges(&self) -> Ranges {
        Ranges::new(self.signed)
    }

    pub fn sequence_name(&self) -> &'static str {
        if self.sequence() == Some(Field::Text) { "s" } else { "items" }
    }

    pub fn name_of(&self, var: Var) -> &'static str {
        match var {
            Var::Number(_) if !self.is_tuple() => "n",
            Var::Number(_) if self.number_count() == 1 => "k",
            Var::Number(place) => ["a", "b", "c", "d"][place],
            Var::Item => "x",
            Var::Index => "i",
            Var::Argument => "m",
        }
    }

    pub fn field_names(&self) -> Vec<&'static str> {
        let mut numbers = (0..).map(|place| self.name_of(Var::Number(place)));
        let name = |field: &Field| if field.is_number() { numbers.next() } else { Some(self.sequence_name()) };
        self.fields.iter().filter_map(name).collect()
    }

    /// `None` if the position has another shape, or a number above 10^18.
    pub fn case(&self, position: &Position) -> Option<Case> {
        let parts = match position {
            Position::Tuple(parts) if self.is_tuple() => &parts[..],
            whole => std::slice::from_ref(whole),
        };
        if parts.len() != self.fields.len() {
            return None;
        }
        let (mut case, mut place) = (Case::default(), 0);
        for (field, part) in self.fields.iter().zip(parts) {
            match (field, part) {
                (Field::Int | Field::Bool, _) => (case.numbers[place], place) = (number(part)?, place + 1),
                (Field::List, Position::Tuple(items)) | (Field::Set, Position::Set(items)) => {
                    case.items = items.iter().map(number).collect::<Option<_>>()?;
                }
                (Field::Text, Position::Text(text)) if text.is_ascii() => {
                    case.items = text.bytes().map(Into::into).collect()
                }
                _ => return None,
            }
        }
        Some(self.completed(case))
    }

    /// The case in its one proper form.
    pub fn completed(&self, mut case: Case) -> Case {
        if self.lists_numbers() {
            case.items = case.numbers[..self.fields.len()].to_vec();
        } else if self.sequence() == Some(Field::Set) {
            case.items.sort_unstable();
            case.items.dedup();
        }
        case
    }

    pub fn position(&self, case: &Case) -> Position {
        let mut numbers = case.numbers.into_iter();
        let items = || case.items.iter().map(|&item| Position::Int(item)).collect();
        let mut part = |field: &Field| match field {
            Field::Int => Position::Int(numbers.next().unwrap_or(0)),
            Field::Bool => Position::Bool(numbers.next() != Some(0)),
            Field::List => Position::Tuple(items()),
            Field::Set => Position::Set(items()),
            Field::Text => Position::Text(case.items.iter().map(|&code| char::from(code as u8)).collect()),
        };
        match &self.fields[..] {
            [only] => part(only),
            fields => Position::Tuple(fields.iter().map(part).collect()),
        }
    }
}
