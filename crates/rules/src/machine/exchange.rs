//! Values to and from the [`Position`]s that the rest of grundy works with.

use grundy_model::Position;

use super::{Machine, Outcome};
use crate::heap::{Kind, Value};

/// What becomes of values that are not positions.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Fidelity {
    /// Lists become tuples, sets become frozensets, and the rest is refused.
    Position,
    /// The same, but the rest is kept exactly: this is what `case` does with a constant.
    Constant,
    /// Each is a tuple whose first item is a marker of its kind.
    Exact,
}

pub(super) const MARKED: [(Kind, &str); 11] = [
    (Kind::List, "\0list"),
    (Kind::Split, "\0split"),
    (Kind::Deque, "\0deque"),
    (Kind::Range, "\0range"),
    (Kind::Set, "\0set"),
    (Kind::Dict, grundy_model::DICT_MARKER),
    (Kind::DefaultDict, "\0defaultdict"),
    (Kind::Counter, "\0counter"),
    (Kind::Function, "\0function"),
    (Kind::Float, "\0float"),
    (Kind::Tuple, "\0tuple"),
];

impl Machine {
    pub fn export(&mut self, value: Value, fidelity: Fidelity) -> Outcome<Position> {
        const ALLOCATION: usize = 16;
        let text = if value.is(Kind::Str) { 2 * value.len() } else { 0 };
        self.scratch(size_of::<Position>() + text + if value.is_object() { ALLOCATION } else { 0 })?;
        let (kind, exact) = (value.kind(), fidelity == Fidelity::Exact);
        let looks_marked = |item: Value| item.is(Kind::Str) && item.text().chars().next() == Some('\0');
        Ok(match kind {
            Kind::None => Position::None,
            Kind::Bool => Position::Bool(value == Value::TRUE),
            Kind::Int => Position::Int(value.stored_int()),
            Kind::Str => Position::Text(value.string()),
            Kind::Tuple | Kind::List | Kind::Split if kind == Kind::Tuple || !exact => {
                let mut items = self.export_all(value.iter(), fidelity)?;
                if fidelity != Fidelity::Position && value.get(0).is_some_and(looks_marked) {
                    items.insert(0, "\0tuple".into());
                }
                Position::Tuple(items)
            }
            Kind::FrozenSet | Kind::Set if kind == Kind::FrozenSet || !exact => {
                Position::Set(self.export_all(value.entries().map(|entry| entry.key), fidelity)?)
            }
            Kind::Float if fidelity == Fidelity::Position => {
                Position::Int(self.whole_number(value, "a number in a position")?)
            }
            _ if fidelity == Fidelity::Position => return self.not_a_position(value),
            _ => self.export_marked(value)?,
        })
    }

    pub(super) fn export_all(
        &mut self,
        values: impl Iterator<Item = Value>,
        fidelity: Fidelity,
    ) -> Outcome<Vec<Position>> {
        // Collecting results would round the room up, which a long list of pairs would feel.
        let mut items = Vec::with_capacity(values.size_hint().0);
        self.nested(|machine| {
            values.into_iter().try_for_each(|value| machine.export(value, fidelity).map(|it| items.push(it)))
        })?;
        Ok(items)
    }

    fn export_marked(&mut self, value: Value) -> Outcome<Position> {
        let kind = value.kind();
        let marker =
            MARKED.iter().find(|marked| marked.0 == kind).filter(|_| kind != Kind::Function || value.len() == 0);
        let Some((_, marker)) = marker else {
            let hint = "use plain data, such as a tuple";
            return self.mistyped(value, "a start or a case's constant cannot hold this {}", hint);
        };
        let values: Vec<Value> = match kind {
            Kind::Function => vec![Value::small(value.aux().into())],
            Kind::Float => vec![self.heap.int(value.len() as i64)?],
            Kind::Deque => [value.limit().map_or(Value::NONE, Value::size)].into_iter().chain(value.iter()).collect(),
            Kind::Set => value.entries().map(|entry| entry.key).collect(),
            _ if kind.is_dict() => [value.factory()]
                .into_iter()
                .chain(value.entries().flat_map(|entry| [entry.key, entry.value]))
                .collect(),
            _ => value.iter().collect(),
        };
        let mut items = self.export_all(values.into_iter(), Fidelity::Exact)?;
        items.insert(0, (*marker).into());
        Ok(Position::Tuple(items))
    }

    pub fn import(&mut self, position: &Position, fidelity: Fidelity) -> Outcome {
        let (kind, items) = match position {
            Position::None => return Ok(Value::NONE),
            Position::Bool(truth) => return Ok(Value::bool(*truth)),
            Position::Int(n) => return self.heap.int(*n),
            Position::Text(text) => return self.heap.string(text),
            Position::Set(items) => (Kind::FrozenSet, &items[..]),
            Position::Tuple(items) => match &items[..] {
                [Position::Text(marker), rest @ ..]
                    if fidelity != Fidelity::Position
                        && let Some(&(kind, _)) = MARKED.iter().find(|marked| marked.1 == marker) =>
                {
                    (kind, rest)
                }
                items => (Kind::Tuple, items),
            },
        };
        let values: Vec<Value> =
            self.nested(|machine| items.iter().map(|item| machine.import(item, fidelity)).collect())?;
        self.assemble(kind, &values)
    }

    /// A marker may also come from a user's setting, so nothing here trusts the values.
    fn assemble(&mut self, kind: Kind, values: &[Value]) -> Outcome {
        match (kind, values) {
            (Kind::Set | Kind::FrozenSet, _) => {
                let set = self.heap.table(kind)?;
                values.iter().try_for_each(|&item| self.store(set, item, Value::NONE)).map(|()| set)
            }
            (Kind::Deque, &[limit, ref items @ ..]) => {
                let deque = self.new_deque(limit)?;
                items.iter().try_for_each(|&item| self.append(deque, item).map(drop)).map(|()| deque)
            }
            (Kind::Float, &[bits]) => self.float(f64::from_bits(bits.stored_int() as u64)),
            (Kind::Range, &[start, stop, step]) => self.range(start, stop, step),
            (Kind::Function, &[id]) if let Some(id) = self.program.plain_function(id.stored_int()) => {
                self.heap.closure(kind, id, 0)
            }
            (_, &[factory, ref pairs @ ..]) if kind.is_dict() => {
                let dict = self.new_default_dict(factory)?.recast(kind);
                pairs.chunks_exact(2).try_for_each(|pair| self.store(dict, pair[0], pair[1])).map(|()| dict)
            }
            _ => self.heap.array(if kind.is_array() { kind } else { Kind::Tuple }, values),
        }
    }
}
