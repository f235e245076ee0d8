//! The literal rules of Moore's Nim, and its positions.

use grundy_input::number_of;
use grundy_model::{Convention, Player, Position, Result};
use grundy_search::{LiteralRules, MoveVisitor};
use grundy_text::{Remedy, joined};

use crate::picks::pick_up_to;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MooreRules {
    pub k: u64,
    pub misere: bool,
    /// Forgets the heaps' order and the empty ones, where only values are wanted.
    pub sorted: bool,
}

impl LiteralRules for MooreRules {
    fn convention(&self) -> Convention {
        Convention { misere: self.misere, ..Convention::default() }
    }

    fn visit_moves(&self, part: &Position, _player: Player, visit: &mut MoveVisitor<'_>) -> Result<()> {
        let heaps = heaps_of(part)?;
        let _ = pick_up_to(self.k, &heaps, |picked| {
            let mut after = heaps.clone();
            picked.iter().for_each(|&(heap, option)| after[heap] -= option + 1);
            let mut kept = after.clone();
            if self.sorted {
                kept.retain(|&heap| heap > 0);
                kept.sort_unstable();
            }
            visit(vec![position_of(&kept)], &|| move_text(&heaps, &after))
        });
        Ok(())
    }
}

/// The heaps of a position. A lone number is one heap.
pub fn heaps_of(part: &Position) -> Result<Vec<u64>> {
    let items = match part {
        Position::Tuple(items) => &items[..],
        lone => std::slice::from_ref(lone),
    };
    let size = |(index, item): (usize, &Position)| {
        number_of(item, 0, format_args!("heap {}", index + 1)).map_err(|error| error.with_remedy(Remedy::ListOfHeaps))
    };
    items.iter().enumerate().map(size).collect()
}

/// The position of heaps below 2^63.
pub fn position_of(heaps: &[u64]) -> Position {
    Position::tuple(heaps.iter().map(|heap| heap.cast_signed()))
}

/// `take 2 from heap 1, 5 from heap 3`.
pub fn move_text(before: &[u64], after: &[u64]) -> String {
    let changed = (1..).zip(before.iter().zip(after)).filter(|(_, (before, after))| before != after);
    let takings = changed.map(|(heap, (before, after)): (u64, _)| format!("{} from heap {heap}", before - after));
    format!("take {}", joined(takings, ", "))
}
