//! A heap game behind the common interface. Each heap is a part.

use grundy_budget::Metered;
use grundy_input::{Lines, heap_of, heaps_of, numbers_in, stones_taken};
use grundy_model::{
    Answer, Blueprint, Budget, Convention, Error, Explanation, Exportable, Game, Goal, HeapSequence, Move, MoveReader,
    Need, Nimber, Options, Player, Reader, Result, Rng, Sampler, Settings, Source, Start, Writer, offers,
};
use grundy_search::General;
use grundy_text::{joined, quote};

use crate::explain::explain;
use crate::rule_file::rule_file;
use crate::rules::{HeapRules, Literal};
use crate::sequence::Sequence;

/// No position costs the general solver less.
const BYTES_A_POSITION: u128 = 32;
const MOST_SAMPLED_HEAPS: u64 = 100;
const LARGEST_SAMPLED_HEAP: u64 = 10_000;

pub(crate) struct HeapGame {
    sequence: Sequence,
    /// For misère play, where Grundy values do not add up.
    general: General<Literal>,
}

impl HeapGame {
    pub fn new(rules: HeapRules, options: &Options) -> Self {
        let general = General::new(Literal { rules: rules.clone(), misere: options.misere });
        Self { sequence: Sequence::new(rules), general }
    }

    fn is_misere(&self) -> bool {
        self.general.rules().misere
    }

    fn total(&mut self, heaps: &[u64], budget: &Budget) -> Result<Nimber> {
        self.sequence.reach(heaps.iter().copied().fold(0, u64::max), budget)?;
        Ok(Nimber::total(heaps.iter().map(|&heap| self.sequence.value(heap))))
    }

    /// Refuses at once a heap whose longest line of play alone would fill the memory.
    fn require_searchable(&self, start: &Start, budget: &Budget) -> Result<()> {
        let Some(least_taken) = self.sequence.rules.least_taken() else {
            return heaps_of(start).map(drop);
        };
        let largest = heaps_of(start)?.into_iter().fold(0, u64::max);
        let bytes = u128::from(largest / (least_taken + 1)) * BYTES_A_POSITION;
        match bytes > budget.max_memory().into() {
            true => Err(budget.too_large(bytes, &format!("misère play on a heap of {largest}"))),
            false => Ok(()),
        }
    }
}

impl Game for HeapGame {
    fn convention(&self) -> Convention {
        Convention { misere: self.is_misere(), ..Convention::default() }
    }

    fn moves(&mut self, start: &Start, limit: usize, budget: &Budget) -> Result<Vec<Move>> {
        self.general.moves(start, limit, budget)
    }

    fn answer(&mut self, start: &Start, goal: Goal, budget: &Budget) -> Result<Answer> {
        if self.is_misere() {
            self.require_searchable(start, budget)?;
            return self.general.answer(start, goal, budget);
        }
        let heaps = heaps_of(start)?;
        let (total, values) = (self.total(&heaps, budget)?, &self.sequence);
        if !goal.needs_move() {
            return Ok(Answer::of_value(total));
        }
        // A heap has a move to every value below its own.
        let part = heaps.iter().position(|&heap| values.value(heap) ^ total < values.value(heap));
        let best_move = part.and_then(|part| {
            let wanted = values.value(heaps[part]) ^ total;
            let played = values.distinct_moves(heaps[part]).find(|&played| values.value_after(played) == wanted)?;
            Some(played.in_part(start, part))
        });
        Ok(Answer::of_value(total).with_move(best_move))
    }

    fn explain(&mut self, start: &Start, need: Need, budget: &Budget) -> Result<Explanation> {
        if self.is_misere() {
            self.require_searchable(start, budget)?;
            return self.general.explain(start, need, budget);
        }
        let answer = self.answer(start, Goal::ALL, budget)?;
        Ok(explain(&self.sequence, &heaps_of(start)?, answer))
    }

    offers!(as_move_reader: MoveReader, as_reader: Reader, as_writer: Writer, as_sampler: Sampler);
    offers!(as_exportable: Exportable);

    fn as_heap_sequence(&mut self) -> Option<&mut dyn HeapSequence> {
        (!self.is_misere()).then_some(&mut self.sequence)
    }
}

impl Exportable for HeapGame {
    fn blueprint(&self, _player: Player) -> Result<Blueprint> {
        Ok(Blueprint::Rules(rule_file(&self.sequence.rules), Settings::new()))
    }
}

impl MoveReader for HeapGame {
    fn read_move(&mut self, start: &Start, part: usize, text: &str) -> Result<Move> {
        let (rules, heap) = (&self.sequence.rules, heap_of(&start.parts[part])?);
        let numbers = numbers_in(text).and_then(|numbers| match numbers[..] {
            [_] => Some(vec![stones_taken(text, heap)?]),
            // In `take 1, leave 4` the first number is no heap.
            [taken, left] if text.to_lowercase().contains("take") => Some(vec![taken, 0, left]),
            _ => Some(numbers),
        });
        let played = numbers.and_then(|numbers| rules.move_of(heap, &numbers)).ok_or_else(|| {
            let error = Error::invalid(format!("{} is not a legal move in a heap of {heap}", quote(text)));
            let mut moves = rules.moves(heap, 1);
            match joined(moves.next().into_iter().chain(moves.last()).map(quote), " or ") {
                none if none.is_empty() => error.with_note("this heap has no moves"),
                examples => error.with_hint(format!("write a move as {examples}")),
            }
        })?;
        Ok(played.in_part(start, part))
    }
}

impl Reader for HeapGame {
    fn read(&mut self, input: &Source, player: Player, budget: &Budget) -> Result<Vec<Start>> {
        Lines::heap_cases(input, player, budget)
    }
}

impl Writer for HeapGame {
    fn write(&mut self, starts: &[Start], _budget: &Budget) -> Result<String> {
        let cases = starts.iter().map(|start| format!("{}\n{}\n", start.parts.len(), joined(&start.parts, " ")));
        Ok(format!("{}\n{}", starts.len(), joined(cases, "")))
    }
}

impl Sampler for HeapGame {
    fn sample(&mut self, size: u64, rng: &mut Rng, _budget: &Budget) -> Result<Start> {
        let rules = &self.sequence.rules;
        let (longest, shortest) = (rules.most_taken(), rules.least_taken().unwrap_or(0));
        // Every move must come into play. Misère play searches whole sums, whose number grows fast.
        let (most_heaps, largest) = match (self.is_misere(), rules.splits.is_empty()) {
            (false, _) => (MOST_SAMPLED_HEAPS, LARGEST_SAMPLED_HEAP.max(longest.saturating_mul(5))),
            (true, true) if longest > 30 && rng.up_to(1) == 0 => (1, longest.saturating_mul(2)),
            (true, true) => (3, 60),
            (true, false) if longest > 10 && rng.up_to(1) == 0 => (1, (2 * longest).min(14 * shortest.max(2))),
            (true, false) => (3, 14),
        };
        let largest = largest.min(i64::MAX as u64);
        let largest = size.saturating_mul(size.saturating_add(longest).saturating_add(2)).min(largest);
        let count = 1 + rng.up_to(size.clamp(1, most_heaps) - 1);
        Ok(Start::sum((0..count).map(|_| 1 + rng.up_to(largest.max(1) - 1).cast_signed())))
    }
}
