//! Games whose moves leave at most one heap.

use grundy_model::{Budget, Result};

use super::Tuning;
use crate::rules::HeapRules;
use crate::store::Stored;

pub(crate) enum Takes {
    /// Few moves: the values reached fit in one word.
    Word,
    Window(Window),
}

/// Counts the moves to each value. From one heap to the next, a run of amounts such as 5-90 gains one move and
/// loses one, so the time for a heap grows with the runs, not with the moves.
#[derive(Default)]
pub(crate) struct Window {
    /// The least and the greatest amount of each run.
    runs: Vec<(u64, u64)>,
    /// Empty until the first heap is asked for.
    moves_to: Vec<u32>,
    /// Every value below it is reached.
    floor: usize,
}

impl Takes {
    pub fn new(rules: &HeapRules, tuning: Tuning) -> Self {
        if rules.shrinks.len() + 1 < tuning.word_moves {
            return Self::Word;
        }
        let runs = rules.shrinks.chunk_by(|low, high| low + 1 == *high).map(|run| (run[0], run[run.len() - 1]));
        Self::Window(Window { runs: runs.collect(), ..Window::default() })
    }

    pub fn moves_tried(&self, rules: &HeapRules) -> usize {
        match self {
            Self::Word => rules.shrinks.len(),
            Self::Window(window) => 4 * window.runs.len(),
        }
    }

    pub fn fill<T: Stored>(
        &mut self,
        rules: &HeapRules,
        cells: &mut [T],
        len: &mut usize,
        budget: &Budget,
    ) -> Result<()> {
        match self {
            Self::Word => fill_by_word(rules, cells, len),
            Self::Window(window) => window.fill(rules, cells, len, budget)?,
        }
        Ok(())
    }
}

fn fill_by_word<T: Stored>(rules: &HeapRules, cells: &mut [T], len: &mut usize) {
    let most_taken = rules.most_taken();
    for heap in *len..cells.len() {
        let (shrinks, clears) = match heap as u64 {
            large if large > most_taken => (&rules.shrinks[..], false),
            small => (&rules.shrinks[..rules.shrinks.partition_point(|&taken| taken < small)], rules.can_clear(small)),
        };
        let reached = shrinks.iter().fold(u64::from(clears), |reached, &taken| {
            reached | 1u64.wrapping_shl(cells[heap - taken as usize].get() as u32)
        });
        cells[heap] = T::new(reached.trailing_ones() as usize);
    }
    *len = cells.len();
}

impl Window {
    fn fill<T: Stored>(&mut self, rules: &HeapRules, cells: &mut [T], len: &mut usize, budget: &Budget) -> Result<()> {
        if self.moves_to.is_empty() {
            self.moves_to = vec![0; rules.shrinks.len() + 2];
            rules.moves(*len as u64, 0).for_each(|played| self.gain(cells[played.larger as usize].get()));
        }
        while *len < cells.len() {
            budget.check()?;
            self.floor += self.moves_to[self.floor..].iter().take_while(|&&moves| moves > 0).count();
            if self.floor > T::LARGEST {
                break;
            }
            cells[*len] = T::new(self.floor);
            *len += 1;
            self.slide(rules, &cells[..*len]);
        }
        Ok(())
    }

    /// Turns the counts for the last of `cells` into those for the heap after it.
    fn slide<T: Stored>(&mut self, rules: &HeapRules, cells: &[T]) {
        let heap = cells.len() as u64;
        // Gains come first, so that a value that stays reached never lowers the floor.
        if rules.can_clear(heap) {
            self.gain(0);
        }
        for run in 0..self.runs.partition_point(|&(least, _)| least < heap) {
            let (least, greatest) = self.runs[run];
            self.gain(cells[(heap - least) as usize].get());
            if greatest + 1 < heap {
                self.lose(cells[(heap - 1 - greatest) as usize].get());
            }
        }
        if rules.can_clear(heap - 1) {
            self.lose(0);
        }
    }

    fn gain(&mut self, value: usize) {
        if let Some(moves) = self.moves_to.get_mut(value) {
            *moves += 1;
        }
    }

    fn lose(&mut self, value: usize) {
        if let Some(moves) = self.moves_to.get_mut(value) {
            *moves -= 1;
            self.floor = if *moves == 0 { self.floor.min(value) } else { self.floor };
        }
    }
}
