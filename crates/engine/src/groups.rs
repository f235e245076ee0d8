//! Answers an input of very many small cases while it is read.

use grundy_budget::Metered;
use grundy_model::{Budget, Player, QuickRead, Result, Source, Start, count_memory};

use crate::Game;

/// Few enough cases to stay in the processor's cache.
const GROUP: usize = 512;

impl Game {
    /// Like [`Self::read_shared`], but gives the first cases to `answer` in groups as they are read, and returns the rest.
    ///
    /// Only cases that are quick to solve go to `answer`, since holding very many takes longer than solving them. A fault
    /// later in the input is still an error, so `answer` should hold its output back.
    #[doc(hidden)]
    pub fn read_answering(
        &mut self,
        input: &Source,
        player: Player,
        budget: &Budget,
        mut answer: impl FnMut(&mut Self, &[Start]) -> Result<()>,
    ) -> Result<Vec<Start>> {
        let mut answered = 0;
        if let Some(mut read) = self.inner.as_reader().and_then(|reader| reader.quick_cases(input, player, budget))
            && let Ok(_text) = budget.reserve(input.text().len() as u64, "the input")
        {
            let (mut group, mut filled) = (Vec::new(), 0);
            loop {
                if filled == group.len() {
                    group.push(Start::default());
                }
                match read(&mut group[filled]) {
                    QuickRead::Case => filled += 1,
                    QuickRead::End => {
                        group.truncate(filled);
                        return counted(group, budget);
                    }
                    QuickRead::GaveUp => break,
                }
                if filled == GROUP {
                    group = counted(group, budget)?;
                    answer(self, &group)?;
                    (answered, filled) = (answered + GROUP, 0);
                }
            }
        }
        // The full reader starts from the top, so that it alone decides what a fault is and how to word it.
        let mut starts = self.read_uncounted(input, player, budget)?;
        starts.drain(..answered);
        counted(starts, budget)
    }
}

fn counted(mut starts: Vec<Start>, budget: &Budget) -> Result<Vec<Start>> {
    count_memory(&mut starts, 1, budget).map(|()| starts)
}
