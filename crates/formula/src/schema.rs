//! What the positions of a game are made of, and how one becomes a [`Case`] and back.

use grundy_model::Position;
use grundy_text::joined;
use itertools::Itertools;

use crate::case::{Case, MOST_NUMBERS};
use crate::expr::{LARGEST_INPUT, Ranges, Var};
use crate::trees::{self, TreeConstant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field {
    Int,
    Bool,
    /// A number from 0 up, or `None`, which counts as -1.
    Optional,
    List,
    Set,
    Text,
    /// Tuples of tuples with nothing else in them. Its items are the depths of its vertices below the root.
    Tree,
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

    fn common_to(column: &[&Position]) -> Option<Self> {
        let (missing, given): (Vec<&Position>, Vec<&Position>) = column.iter().partition(|it| ***it == Position::None);
        let fields: Vec<Self> = given.iter().map(|it| Self::of(it)).collect::<Option<_>>()?;
        match fields.iter().all_equal_value() {
            _ if !missing.is_empty() => given.iter().all(|it| number(it) >= Some(0)).then_some(Self::Optional),
            Ok(&only) => Some(only),
            Err(_) => (!fields.is_empty() && fields.iter().all(|field| field.is_number())).then_some(Self::Int),
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Int | Self::Bool | Self::Optional)
    }
}

/// How the fields are nested.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Layout {
    Field,
    Tuple(Vec<Layout>),
}

impl Layout {
    /// Takes apart, to this depth, every tuple that is as long in all positions. Adds the fields that it finds.
    fn common_to(column: &[&Position], depth: usize, fields: &mut Vec<Field>) -> Option<Self> {
        let items = |position: &'_ Position| if let Position::Tuple(items) = position { items.len() } else { 0 };
        match column.iter().map(|it| items(it)).all_equal_value() {
            Ok(len @ 2..) if depth > 0 && len <= MOST_NUMBERS + 1 => {
                let item = |at| {
                    column
                        .iter()
                        .filter_map(move |it| if let Position::Tuple(items) = it { items.get(at) } else { None })
                };
                let inner = (0..len).map(|at| Self::common_to(&item(at).collect_vec(), depth - 1, fields));
                inner.collect::<Option<_>>().map(Self::Tuple)
            }
            _ => Field::common_to(column).map(|field| fields.push(field)).map(|()| Self::Field),
        }
    }

    fn take_apart<'a>(&self, position: &'a Position, parts: &mut Vec<&'a Position>) -> Option<()> {
        match (self, position) {
            (Self::Field, _) => parts.push(position),
            (Self::Tuple(inner), Position::Tuple(items)) if inner.len() == items.len() => {
                inner.iter().zip(items).try_for_each(|(inner, item)| inner.take_apart(item, parts))?;
            }
            _ => return None,
        }
        Some(())
    }

    fn put_together<T>(&self, parts: &mut impl Iterator<Item = T>, tuple: &impl Fn(Vec<T>) -> T) -> T {
        match self {
            Self::Field => parts.next().expect("there is a part for each field"),
            Self::Tuple(inner) => tuple(inner.iter().map(|inner| inner.put_together(parts, tuple)).collect()),
        }
    }
}

fn number(position: &Position) -> Option<i64> {
    match *position {
        Position::Int(number) if (-LARGEST_INPUT..=LARGEST_INPUT).contains(&number) => Some(number),
        Position::Bool(truth) => Some(truth.into()),
        _ => None,
    }
}

const LINE_BREAK: char = '\n';

/// How many strings a position has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strings {
    Exactly(usize),
    OneOrMore,
}

impl Strings {
    fn in_position(position: &Position) -> Option<Vec<&str>> {
        let Position::Tuple(items) = position else { return None };
        let strings = items.iter().map(|item| match item {
            Position::Text(text) if text.is_ascii() && !text.contains(LINE_BREAK) => Some(text.as_str()),
            _ => None,
        });
        strings.collect::<Option<Vec<_>>>().filter(|strings| !strings.is_empty())
    }

    /// `None` for boards too, whose rows are all as long, and no game on strings.
    fn common_to(positions: &[Position]) -> Option<Self> {
        let all: Vec<_> = positions.iter().map(Self::in_position).collect::<Option<_>>()?;
        let is_board = |rows: &Vec<&str>| rows.iter().map(|row| row.len()).all_equal();
        (!all.iter().all(is_board))
            .then(|| all.iter().map(Vec::len).all_equal_value().map_or(Self::OneOrMore, Self::Exactly))
    }
}

/// One field, or nested tuples of a few numbers and at most one list, set or string.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Schema {
    fields: Vec<Field>,
    layout: Layout,
    /// The last numbers are no part of the game's position, but these constants of its file, with their values there.
    pub constants: Vec<(String, i64)>,
    /// The tree is not the game's position, but a constant of its file.
    pub tree_constant: Option<TreeConstant>,
    /// The string is several, joined by line breaks.
    pub strings: Option<Strings>,
    /// Whether numbers may be negative.
    pub signed: bool,
}

impl Schema {
    pub fn new(fields: &[Field]) -> Self {
        let layout = if fields.len() > 1 { Layout::Tuple(vec![Layout::Field; fields.len()]) } else { Layout::Field };
        Self {
            fields: fields.to_vec(),
            layout,
            constants: Vec::new(),
            tree_constant: None,
            strings: None,
            signed: false,
        }
    }

    /// The schema that all of `positions` have, with as many plain numbers as there can be.
    pub fn common_to(positions: &[Position]) -> Option<Self> {
        let column = positions.iter().collect_vec();
        let nested = [MOST_NUMBERS, 1, 0].into_iter().find_map(|depth| {
            let mut fields = Vec::new();
            let layout = Layout::common_to(&column, depth, &mut fields)?;
            let numbers = fields.iter().filter(|field| field.is_number()).count();
            (numbers <= MOST_NUMBERS && fields.len() <= numbers + 1).then(|| Self { layout, ..Self::new(&fields) })
        });
        let are_trees = !positions.is_empty() && positions.iter().all(|position| trees::depths(position).is_some());
        let several = || Some(Self { strings: Some(Strings::common_to(positions)?), ..Self::new(&[Field::Text]) });
        nested.or_else(|| are_trees.then(|| Self::new(&[Field::Tree]))).or_else(several)
    }

    /// The names of the fields as they are nested, without the outer brackets: `(a, b), c`.
    pub fn pattern(&self) -> String {
        let names = &mut self.field_names().into_iter().map(str::to_owned);
        let pattern = self.layout.put_together(names, &|items| format!("({})", joined(items, ", ")));
        if self.is_tuple() { pattern[1..pattern.len() - 1].to_owned() } else { pattern }
    }

    /// The game's constants that a formula reads, in the order in which its function takes them.
    pub fn constant_names(&self) -> impl Iterator<Item = &String> {
        self.constants.iter().map(|(name, _)| name).chain(self.tree_constant.iter().map(|tree| &tree.name))
    }

    /// Each tuple that is taken apart, the outer first: the indices that lead to it, and its length.
    pub(crate) fn tuples(&self) -> Vec<(Vec<usize>, usize)> {
        let (mut open, mut tuples) = (vec![(Vec::new(), &self.layout)], Vec::new());
        while let Some((path, layout)) = open.pop() {
            if let Layout::Tuple(inner) = layout {
                open.extend(inner.iter().enumerate().map(|(index, inner)| ([&path[..], &[index]].concat(), inner)));
                tuples.push((path, inner.len()));
            }
        }
        tuples
    }

    pub fn is_nested(&self) -> bool {
        matches!(&self.layout, Layout::Tuple(inner) if inner.len() < self.fields.len())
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
        if let Some(count) = self.strings {
            let strings = Strings::in_position(position)?;
            let items = joined(&strings, "\n").bytes().map(Into::into).collect();
            return [Strings::OneOrMore, Strings::Exactly(strings.len())]
                .contains(&count)
                .then(|| Case { items, ..Case::default() });
        }
        let mut parts = Vec::new();
        self.layout.take_apart(position, &mut parts)?;
        let (mut case, mut place) = (Case::default(), 0);
        for (field, part) in self.fields.iter().zip(parts) {
            match (field, part) {
                (Field::Optional, Position::None) => (case.numbers[place], place) = (-1, place + 1),
                (Field::Optional, _) if number(part)? < 0 => return None,
                _ if field.is_number() => (case.numbers[place], place) = (number(part)?, place + 1),
                (Field::Tree, _) => case.items = trees::depths(part)?,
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
        } else if let Some(Strings::Exactly(count)) = self.strings {
            let (line_break, mut strings) = (LINE_BREAK as i64, 1);
            case.items.retain(|&item| {
                strings += usize::from(item == line_break);
                item != line_break || strings <= count
            });
            case.items.extend((strings..count).map(|_| line_break));
        }
        case
    }

    /// The position as the C++ takes it: with no nesting, constants or `None`, a tree as its depths, and
    /// strings joined.
    pub fn flat_position(&self, case: &Case) -> Position {
        let plain = |field: &Field| match field {
            Field::Optional => Field::Int,
            Field::Tree => Field::List,
            field => *field,
        };
        Self::new(&self.fields[..self.fields.len() - self.constants.len()].iter().map(plain).collect_vec())
            .position(case)
    }

    pub fn position(&self, case: &Case) -> Position {
        let mut numbers = case.numbers.into_iter();
        let items = || case.items.iter().map(|&item| Position::Int(item)).collect();
        let part = |field: &Field| match field {
            Field::Int => Position::Int(numbers.next().unwrap_or(0)),
            Field::Bool => Position::Bool(numbers.next() != Some(0)),
            Field::Optional => numbers.next().filter(|&number| number >= 0).map_or(Position::None, Position::Int),
            Field::Tree => trees::position(&case.items),
            Field::List => Position::Tuple(items()),
            Field::Set => Position::Set(items()),
            Field::Text => Position::Text(case.items.iter().map(|&code| char::from(code as u8)).collect()),
        };
        match self.layout.put_together(&mut self.fields.iter().map(part), &Position::Tuple) {
            Position::Text(ref text) if self.strings.is_some() => {
                Position::Tuple(text.split(LINE_BREAK).map(|text| Position::Text(text.to_owned())).collect())
            }
            position => position,
        }
    }
}
