//! Tells whether one item of a start decides its answer.
//!
//! In a long random list no single item does, so a solution that loses one, as to an array that is one too short,
//! still passes. The changed start is only solved, and never given to the solution, so it need not be a valid case.

use grundy_model::{Budget, ErrorKind, Game, Position, Result, Start, View};

use super::Case;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    Last,
    First,
    Largest,
}

/// A part with up to this many items is more likely a record than a list, so lists are looked for inside it too.
const LONGEST_RECORD: usize = 4;

#[derive(Clone, Copy)]
enum Change {
    Drop,
    /// For rules that need the list's length to stay.
    CopyAnother,
}

/// Whether the judge's words change with the item. `None` if the start has no list.
pub fn decides(game: &mut dyn Game, case: &Case, item: Item, budget: &Budget) -> Result<Option<bool>> {
    let own = game.verdict(&case.start, &case.answer, 0, budget)?;
    for change in [Change::Drop, Change::CopyAnother] {
        let Some(changed) = changed(&case.start, item, change) else { return Ok(None) };
        match game.solve_as_judged(&changed, budget).and_then(|answer| game.verdict(&changed, &answer, 0, budget)) {
            Err(error) if error.kind() == ErrorKind::Invalid => {}
            words => return Ok(Some(words? != own)),
        }
    }
    Ok(None)
}

fn length(value: &Position) -> usize {
    match value.view() {
        View::Tuple(items) | View::Set(items) => items.len(),
        View::Text(text) => text.chars().count(),
        _ => 0,
    }
}

/// Changes the item of the longest list: the parts, a part, a field of one, or a constant.
fn changed(start: &Start, item: Item, change: Change) -> Option<Start> {
    let mut start = start.with_parts(start.parts.clone());
    let parts = start.parts.len();
    let lists = start.parts.iter_mut().filter(|_| parts == 1).chain(start.settings.values_mut()).flat_map(|value| {
        let has_longer_field = |fields: &[Position]| fields.iter().any(|field| length(field) > LONGEST_RECORD);
        let is_record = matches!(&*value, Position::Tuple(all) if all.len() <= LONGEST_RECORD && has_longer_field(all));
        match (is_record, value) {
            (true, Position::Tuple(fields)) => fields.iter_mut().collect(),
            (_, value) => vec![value],
        }
    });
    match lists.max_by_key(|list| length(list)).filter(|list| length(list) > parts) {
        Some(Position::Tuple(items) | Position::Set(items)) => apply(items, item, change)?,
        Some(Position::Text(text)) => {
            let mut letters: Vec<char> = text.chars().collect();
            apply(&mut letters, item, change)?;
            *text = letters.into_iter().collect();
        }
        _ => apply(&mut start.parts, item, change)?,
    }
    Some(start)
}

fn apply<T: Clone + Ord>(items: &mut Vec<T>, item: Item, change: Change) -> Option<()> {
    let last = items.len().checked_sub(1).filter(|&last| last > 0)?;
    let place = match item {
        Item::Last => last,
        Item::First => 0,
        Item::Largest => (0..=last).max_by_key(|&place| &items[place])?,
    };
    match change {
        Change::Drop => drop(items.remove(place)),
        Change::CopyAnother => items[place] = items.iter().filter(|&other| *other != items[place]).min()?.clone(),
    }
    Some(())
}
