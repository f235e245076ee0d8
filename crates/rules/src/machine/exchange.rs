//! Values to and from the [`Position`]s that the rest of grundy works with.

use grundy_model::{Folder, Position, View};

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

/// One value on its way out.
struct Export {
    fidelity: Fidelity,
    folder: Folder,
    depth: usize,
}

impl Machine {
    pub fn export(&mut self, value: Value, fidelity: Fidelity) -> Outcome<Position> {
        self.export_part(value, &mut Export { fidelity, folder: Folder::default(), depth: 0 })
    }

    fn export_part(&mut self, value: Value, export: &mut Export) -> Outcome<Position> {
        const ALLOCATION: usize = 16;
        let text = if value.is(Kind::Str) { 2 * value.len() } else { 0 };
        self.scratch(size_of::<Position>() + text + if value.is_object() { ALLOCATION } else { 0 })?;
        let (kind, fidelity) = (value.kind(), export.fidelity);
        let exact = fidelity == Fidelity::Exact;
        let looks_marked = |item: Value| item.is(Kind::Str) && item.text().chars().next() == Some('\0');
        Ok(match kind {
            Kind::None => Position::None,
            Kind::Bool => Position::Bool(value == Value::TRUE),
            Kind::Int => Position::Int(value.stored_int()),
            Kind::HugeInt => Position::wide(value.stored_int128()),
            Kind::Str => Position::Text(value.string()),
            Kind::Tuple | Kind::List | Kind::Split if kind == Kind::Tuple || !exact => {
                let mut items = self.export_all(value.iter(), export)?;
                if fidelity != Fidelity::Position && value.get(0).is_some_and(looks_marked) {
                    items.insert(0, "\0tuple".into());
                }
                Position::Tuple(items)
            }
            Kind::FrozenSet | Kind::Set if kind == Kind::FrozenSet || !exact => {
                Position::Set(self.export_all(value.entries().map(|entry| entry.key), export)?)
            }
            Kind::Float if fidelity == Fidelity::Position => {
                Position::wide(self.whole_number(value, "a number in a position")?)
            }
            _ if fidelity == Fidelity::Position => return self.not_a_position(value),
            _ => self.export_marked(value, export)?,
        })
    }

    fn export_all(&mut self, values: impl Iterator<Item = Value>, export: &mut Export) -> Outcome<Vec<Position>> {
        // Collecting results would round the room up, which a long list of pairs would feel.
        let mut items = Vec::with_capacity(values.size_hint().0);
        export.depth += 1;
        self.nested(|machine| {
            for value in values {
                let item = machine.export_part(value, export)?;
                items.push(export.folder.fold(item, export.depth));
            }
            Ok(())
        })?;
        export.depth -= 1;
        Ok(items)
    }

    fn export_marked(&mut self, value: Value, export: &mut Export) -> Outcome<Position> {
        let kind = value.kind();
        let marker =
            MARKED.iter().find(|marked| marked.0 == kind).filter(|_| kind != Kind::Function || value.len() == 0);
        let Some((_, marker)) = marker else {
            let hint = "use plain data, such as a tuple";
            return self.mistyped(value, "a start or a case's constant cannot hold this {}", hint);
        };
        let values: Vec<Value> = match kind {
            Kind::Function => vec![Value::small(value.aux().into())],
            Kind::Float => vec![self.heap.int(value.float_bits().cast_signed())?],
            Kind::Deque => [self.maxlen(value)?].into_iter().chain(value.iter()).collect(),
            Kind::Set => value.entries().map(|entry| entry.key).collect(),
            _ if kind.is_dict() => [value.factory()]
                .into_iter()
                .chain(value.entries().flat_map(|entry| [entry.key, entry.value]))
                .collect(),
            _ => value.iter().collect(),
        };
        let outer = std::mem::replace(&mut export.fidelity, Fidelity::Exact);
        let mut items = self.export_all(values.into_iter(), export)?;
        export.fidelity = outer;
        items.insert(0, (*marker).into());
        Ok(Position::Tuple(items))
    }

    pub fn import(&mut self, position: &Position, fidelity: Fidelity) -> Outcome {
        self.import_view(position.view(), fidelity)
    }

    fn import_view(&mut self, view: View<'_>, fidelity: Fidelity) -> Outcome {
        let (kind, items) = match view {
            View::None => return Ok(Value::NONE),
            View::Bool(truth) => return Ok(Value::bool(truth)),
            View::Int(n) => return self.heap.int128(n),
            View::Text(text) => return self.heap.string(text),
            View::Set(items) => (Kind::FrozenSet, items),
            View::Tuple(items) => {
                let mut rest = items.clone();
                match rest.next() {
                    Some(View::Text(marker))
                        if fidelity != Fidelity::Position
                            && let Some(&(kind, _)) = MARKED.iter().find(|marked| marked.1 == marker) =>
                    {
                        (kind, rest)
                    }
                    _ => (Kind::Tuple, items),
                }
            }
        };
        let values: Vec<Value> =
            self.nested(|machine| items.map(|item| machine.import_view(item, fidelity)).collect())?;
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
