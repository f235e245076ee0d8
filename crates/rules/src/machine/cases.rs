//! Turns what `read` and `sample` give into starts. The cases of one input keep one copy of each constant.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::sync::Arc;

use grundy_model::{Constant, Constants, Player, Position, Start};

use super::exchange::{Fidelity, MARKED};
use super::{Machine, Outcome};
use crate::heap::{Kind, Value};

/// A start exactly as `read` or `sample` gave it, with the constants of its `case` in their order.
pub(crate) struct Origin {
    pub start: Position,
    pub constants: Option<Vec<(String, Arc<Constant>)>>,
}

/// A case's constant as a setting, and exactly as it was given.
#[derive(Clone)]
struct Exported {
    setting: Arc<Constant>,
    exact: Arc<Constant>,
}

/// The starts so far.
#[derive(Default)]
pub(crate) struct Recording {
    pub starts: Vec<Start>,
    by_hash: HashMap<u64, Exported>,
    /// For each name, its last value. If that cannot change, also its handle and the collections before it.
    latest: HashMap<String, (Exported, Option<(Value, u64)>)>,
}

impl Machine {
    pub fn record_start(&mut self, given: Value, player: Value) -> Outcome {
        let is_case = given.is(Kind::Case);
        let (plain, player) = if is_case { (given.item(0), given.item(1)) } else { (given, player) };
        self.scratch(4 * size_of::<Start>())?;
        let mut parts = Vec::with_capacity(if plain.is(Kind::Split) { plain.len() } else { 1 });
        for part in plain.one_or_several(plain.is(Kind::Split)) {
            parts.push(self.export(part, Fidelity::Position)?);
        }
        self.tick()?;
        let mut start = Start::sum(parts);
        start.player = if player.int() == Some(1) { Player::One } else { Player::Zero };
        let (mut settings, mut exact) = (Constants::new(), Vec::new());
        for entry in is_case.then(|| given.item(2).entries()).into_iter().flatten() {
            let name = self.display(entry.key)?;
            if let Err(error) = self.program.constant(&name) {
                return self.raise(error);
            }
            let exported = self.exported(&name, entry.value)?;
            settings.insert(name.clone(), exported.setting);
            exact.push((name, exported.exact));
        }
        // A map's first node has room for eleven.
        self.scratch(if is_case { 400 + 200 * exact.len() } else { 0 })?;
        grundy_model::set_constants(&mut start, settings);
        let origin = Origin { start: self.export(plain, Fidelity::Exact)?, constants: is_case.then_some(exact) };
        grundy_model::set_origin(&mut start, origin);
        self.recording.starts.push(start);
        Ok(Value::NONE)
    }

    fn exported(&mut self, name: &str, value: Value) -> Outcome<Exported> {
        let handle = Some((value, self.collections));
        if let Some((latest, known)) = self.recording.latest.get_mut(name) {
            if *known == handle {
                return Ok(latest.clone());
            }
            let mut may_change = false;
            if is_exported_as(value, &latest.exact.value, &mut may_change) {
                *known = handle.filter(|_| !may_change);
                return Ok(latest.clone());
            }
        }
        // What is kept is reserved, and the rest is freed.
        let handed_out = self.handed_out;
        let exact = self.export(value, Fidelity::Exact)?;
        let hash = self.recording.by_hash.hasher().hash_one(&exact);
        let exported = match self.recording.by_hash.get(&hash).filter(|known| known.exact.value == exact) {
            Some(known) => known.clone(),
            None => {
                let setting = self.export(value, Fidelity::Constant)?;
                let (is_alike, exact) = (setting == exact, self.constant(exact)?);
                Exported { setting: if is_alike { exact.clone() } else { self.constant(setting)? }, exact }
            }
        };
        self.handed_out = handed_out;
        self.recording.by_hash.insert(hash, exported.clone());
        self.recording.latest.insert(name.to_owned(), (exported.clone(), None));
        Ok(exported)
    }

    fn constant(&mut self, value: Position) -> Outcome<Arc<Constant>> {
        Constant::new(value, &self.budget).or_else(|error| self.raise(error))
    }
}

/// A quick test for the usual kinds of data, which may say no wrongly.
fn is_exported_as(value: Value, exact: &Position, may_change: &mut bool) -> bool {
    fn all(mut values: impl Iterator<Item = Value>, exact: &[Position], may_change: &mut bool) -> bool {
        exact.iter().all(|exact| values.next().is_some_and(|value| is_exported_as(value, exact, may_change)))
            && values.next().is_none()
    }
    let keys = || value.entries().map(|entry| entry.key);
    match (value.kind(), exact) {
        (Kind::Int, &Position::Int(number)) => value.stored_int() == number,
        (Kind::Bool, &Position::Bool(truth)) => value == Value::bool(truth),
        (Kind::None, Position::None) => true,
        (Kind::Str, Position::Text(text)) => !text.starts_with('\0') && value.text().chars().eq(text.chars()),
        (Kind::Tuple, Position::Tuple(items)) => all(value.iter(), items, may_change),
        (Kind::FrozenSet, Position::Set(items)) => all(keys(), items, may_change),
        (kind, Position::Tuple(marked))
            if let [Position::Text(marker), items @ ..] = &marked[..]
                && MARKED.contains(&(kind, marker)) =>
        {
            *may_change |= kind != Kind::Float;
            match kind {
                Kind::List => all(value.iter(), items, may_change),
                Kind::Set => all(keys(), items, may_change),
                Kind::Float => items == [Position::Int(value.float_bits().cast_signed())],
                Kind::Function => value.len() == 0 && items == [Position::Int(value.aux().into())],
                _ if kind.is_dict() => {
                    let pairs = value.entries().flat_map(|entry| [entry.key, entry.value]);
                    all([value.factory()].into_iter().chain(pairs), items, may_change)
                }
                _ => false,
            }
        }
        _ => false,
    }
}
