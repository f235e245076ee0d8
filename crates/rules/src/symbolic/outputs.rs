//! The two things that a run is for: the moves of all positions, and the value of a function at all of them.

use grundy_logic::track::{self, MOST_PARTS, PARTS, VALUE};
use grundy_logic::{Logic, Number, Set};
use grundy_model::{Domain, Ending, Player, Relation, Shape};

use super::runner::{Event, Run, Runner, beyond};
use super::symbol::{Path, Symbol};
use crate::form::{FunctionId, MOVE_FIELDS, MoveLayout};
use crate::heap::{Kind, Value, truth};
use crate::machine::{Machine, Outcome};

fn position(shape: &Shape, fields: &mut impl Iterator<Item = Number>) -> Symbol {
    match shape {
        Shape::Tuple(items) => Symbol::Tuple(Kind::Tuple, items.iter().map(|item| position(item, fields)).collect()),
        _ => Symbol::Int(fields.next().unwrap_or_default()),
    }
}

/// Gives `work` the position, and a path through the whole domain.
fn run<T>(
    machine: &mut Machine,
    logic: &mut Logic,
    domain: &Domain,
    work: impl FnOnce(&mut Runner, Symbol, Path) -> Run<T>,
) -> Outcome<T> {
    let path = Path { guard: domain.set, registers: Vec::new(), objects: Vec::new() };
    let was_muted = std::mem::replace(&mut machine.is_muted, true);
    let position = domain.fields().map(|fields| position(domain.shape, &mut fields.into_iter()));
    let outcome = position.map_err(Into::into).and_then(|it| work(&mut Runner::new(machine, logic, domain), it, path));
    machine.is_muted = was_muted;
    outcome.or_else(|stop| {
        machine.locate(stop.span);
        machine.raise(stop.error)
    })
}

/// `expander` lists the moves of any position.
pub(crate) fn relation(
    machine: &mut Machine,
    logic: &mut Logic,
    domain: &Domain,
    (expander, player): (FunctionId, Player),
) -> Outcome<Relation> {
    run(machine, logic, domain, |runner, position, path| {
        let frame = [Symbol::NONE, Symbol::NONE, position, Symbol::Known(Value::size(player.index()))];
        let used = 3 + usize::from(runner.machine.convention.partizan);
        runner.invoke(expander, frame[..used].to_vec(), path)?;
        let none = Set::NONE;
        let (winning, losing, drawing, escaping, failing) = (none, none, none, none, none);
        let mut all = Relation { to_parts: [none; MOST_PARTS + 1], winning, losing, drawing, escaping, failing };
        for &(event, set) in &runner.events {
            let known = match event {
                Event::Move(parts) => &mut all.to_parts[parts],
                Event::End(Ending::Win) => &mut all.winning,
                Event::End(Ending::Loss) => &mut all.losing,
                Event::End(Ending::Draw) => &mut all.drawing,
                Event::Escape => &mut all.escaping,
                Event::Error => &mut all.failing,
            };
            *known = runner.logic.or(*known, set);
        }
        Ok(all)
    })
}

/// Each position beside the function's value there, or its truth. It lacks those with no value from 0 up.
pub(crate) fn graph(
    machine: &mut Machine,
    logic: &mut Logic,
    domain: &Domain,
    function: Value,
    is_test: bool,
) -> Outcome<Set> {
    run(machine, logic, domain, |runner, position, path| {
        let (id, frame) = runner.frame(&Symbol::Known(function), &[position])?;
        let mut graph = Set::NONE;
        for (result, path) in runner.invoke(id, frame, path)? {
            if !result.is_number() && result.known().is_none() {
                return beyond("a result that is no number");
            }
            if result.is_number() {
                let result = if is_test { Symbol::bool(runner.truth(None, &result)?) } else { result };
                let number = runner.number(path.guard, &result)?;
                let holding = runner.logic.holding(VALUE, &number)?;
                graph = runner.logic.choose(path.guard, holding, graph);
            }
        }
        Ok(graph)
    })
}

impl Runner<'_> {
    pub(super) fn emit(&mut self, layout: &MoveLayout, operands: &[Symbol], path: &Path) -> Run<()> {
        let (mut rest, mut parts) = (&operands[MOVE_FIELDS..], Vec::new());
        for part in &layout.parts {
            let items = rest.split_off(..part.unwrap_or(1)).unwrap_or_default();
            parts.push(if part.is_some() { Symbol::Tuple(Kind::Tuple, items.into()) } else { items[0].clone() });
        }
        let to = if layout.split { Symbol::Tuple(Kind::Split, parts.into()) } else { parts.remove(0) };
        let fields = match self.items(path, &to).filter(|_| to.kind() == Kind::Move) {
            Some(fields) => fields,
            None => vec![to],
        };
        let mut turns = operands[1..MOVE_FIELDS].iter().chain(fields.iter().skip(2));
        if !turns.all(|field| field.known().is_some_and(|field| field.int().is_some() && !truth(field))) {
            return beyond("a move with points or another turn");
        }
        let ending = match fields[0].known() {
            Some(Value::WIN) => Ending::Win,
            Some(Value::LOSS) => Ending::Loss,
            Some(Value::DRAW) => Ending::Draw,
            _ => return self.emit_parts(&fields[0], path),
        };
        self.events.push((Event::End(ending), path.guard));
        Ok(())
    }

    fn parts_of(&self, to: &Symbol, path: &Path) -> Vec<Symbol> {
        match self.items(path, to).filter(|_| to.kind() == Kind::Split) {
            Some(parts) => parts.iter().flat_map(|part| self.parts_of(part, path)).collect(),
            None => vec![to.clone()],
        }
    }

    fn emit_parts(&mut self, to: &Symbol, path: &Path) -> Run<()> {
        let (parts, mut moves) = (self.parts_of(to, path), path.guard);
        if parts.len() > MOST_PARTS {
            return beyond(&format!("a split into more than {MOST_PARTS} parts"));
        }
        for (index, part) in parts.iter().enumerate() {
            let mut fields = Vec::new();
            self.flatten(self.domain.shape, part, path, &mut fields)?;
            for (track, field) in track::part(index).zip(fields) {
                let holding = self.logic.holding(track, &field.shifted(-self.domain.origin)?)?;
                moves = self.logic.and(moves, holding);
            }
        }
        let held = self.logic.exists(PARTS, moves, Set::ALL);
        self.events.extend([(Event::Move(parts.len()), moves), (Event::Escape, self.logic.and(path.guard, !held))]);
        Ok(())
    }

    fn flatten(&mut self, shape: &Shape, part: &Symbol, path: &Path, fields: &mut Vec<Number>) -> Run<()> {
        let items = self.items(path, part).filter(|_| matches!(part.kind(), Kind::Tuple | Kind::List));
        match (shape, items) {
            (Shape::Tuple(shapes), Some(items)) if shapes.len() == items.len() => {
                shapes.iter().zip(&items).try_for_each(|(shape, item)| self.flatten(shape, item, path, fields))
            }
            (Shape::Int | Shape::Bool, _) if part.is_number() => {
                self.number(path.guard, part).map(|it| fields.push(it))
            }
            _ => beyond("a move to a position of another shape"),
        }
    }
}
