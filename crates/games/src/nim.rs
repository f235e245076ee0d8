//! Nim: take any number of stones from one heap. Each heap is a part.

use grundy_input::{Lines, heap_of, heaps_of, stones_taken};
use grundy_model::{
    Aim, Answer, Blueprint, Budget, Builtin, Cases, Convention, Error, Explanation, Exportable, Game, Goal,
    JudgeLimits, Move, MoveReader, Need, Nimber, Player, Position, Reader, Result, Rng, Sampler, Source, Start, Starts,
    Winner, Writer, offers,
};
use grundy_search::{General, LiteralRules, MoveVisitor};
use grundy_text::{joined, quote};

use crate::cases::{heaps, write_counted};
use crate::moore;
use crate::solutions;

pub const NIM: Builtin = Builtin {
    name: "nim",
    summary: "Take any number of stones from one heap.",
    example: "7",
    settings: &[],
    load: |_, options| Ok(Box::new(Nim(NimRules { misere: options.misere }))),
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NimRules {
    pub misere: bool,
}

impl LiteralRules for NimRules {
    fn convention(&self) -> Convention {
        Convention { misere: self.misere, ..Convention::default() }
    }

    fn visit_moves(&self, part: &Position, _player: Player, visit: &mut MoveVisitor<'_>) -> Result<()> {
        let heap = heap_of(part)?.cast_signed();
        let _ = (1..=heap).try_for_each(|taken| visit(vec![Position::Int(heap - taken)], &|| format!("take {taken}")));
        Ok(())
    }
}

fn sum_of(heaps: Vec<u64>) -> Start {
    Start::sum(heaps.into_iter().map(u64::cast_signed))
}

fn take(start: &Start, part: usize, heap: u64, left: u64) -> Move {
    Move::in_part(start, part, vec![Position::Int(left.cast_signed())], format!("take {}", heap - left))
}

struct Nim(NimRules);

impl Game for Nim {
    fn convention(&self) -> Convention {
        self.0.convention()
    }

    fn moves(&mut self, start: &Start, limit: usize, budget: &Budget) -> Result<Vec<Move>> {
        General::new(self.0).moves(start, limit, budget)
    }

    /// Bouton's theorem is Moore's with k = 1.
    fn answer(&mut self, start: &Start, _goal: Goal, _budget: &Budget) -> Result<Answer> {
        let heaps = heaps_of(start)?;
        let (answer, after) = if self.0.misere {
            (Answer::new(Winner::first_if(moore::mover_wins_misere(&heaps, 1))), moore::misere_move(&heaps, 1))
        } else {
            (Answer::of_value(Nimber::total(heaps.iter().copied().map(Nimber))), moore::winning_move(&heaps, 1))
        };
        let best_move = after.and_then(|after| {
            let part = (0..heaps.len()).find(|&part| heaps[part] != after[part])?;
            Some(take(start, part, heaps[part], after[part]))
        });
        Ok(answer.with_move(best_move))
    }

    fn explain(&mut self, start: &Start, _need: Need, budget: &Budget) -> Result<Explanation> {
        let mut explanation = Explanation::new(self.answer(start, Goal::ALL, budget)?);
        explanation.say(
            "Bouton's theorem: write the heaps in binary. The player to move loses exactly when every column has an \
             even sum, which is when the XOR of the heaps is 0.",
        );
        if self.0.misere {
            explanation
                .say("Misère play has one exception: once no heap is above 1, an odd number of heaps of 1 loses.");
        }
        moore::explain_columns(&mut explanation, &heaps_of(start)?, 1, |heap| format!("heap {}", heap + 1));
        let Answer { winner, grundy, best_move, .. } = explanation.answer.clone();
        let reason = grundy.map_or("In misère play".to_owned(), |value| format!("The XOR is {value}, so"));
        explanation.say(match (winner, best_move) {
            (_, Some(Move { text, part, to, .. })) => {
                format!("{reason} the player to move wins: {text} from heap {}, leaving {} in it.", part + 1, to[part])
            }
            (Winner::First, None) => format!("{reason} the player to move has no move, and so wins."),
            _ => format!("{reason} the player to move loses."),
        });
        Ok(explanation)
    }

    offers!(as_move_reader: MoveReader, as_reader: Reader, as_writer: Writer, as_sampler: Sampler, as_cases: Cases);
    offers!(as_exportable: Exportable);
}

impl MoveReader for Nim {
    fn read_move(&mut self, start: &Start, part: usize, text: &str) -> Result<Move> {
        let heap = heap_of(&start.parts[part])?;
        match stones_taken(text, heap) {
            Some(taken) if (1..=heap).contains(&taken) => Ok(take(start, part, heap, heap - taken)),
            _ => Err(Error::invalid(format!("{} is not a legal move in a heap of {heap}", quote(text)))
                .with_hint("write a move as `take 3`")),
        }
    }
}

impl Exportable for Nim {
    fn blueprint(&self, _player: Player) -> Result<Blueprint> {
        Ok(solutions::nim(self.0.misere))
    }
}

impl Reader for Nim {
    fn read(&mut self, input: &Source, player: Player, budget: &Budget) -> Result<Vec<Start>> {
        Lines::heap_cases(input, player, budget)
    }
}

impl Writer for Nim {
    fn write(&mut self, starts: &[Start], _budget: &Budget) -> Result<String> {
        write_counted(starts, |case| Ok(format!("{}\n{}\n", case.parts.len(), joined(heaps_of(case)?, " "))))
    }
}

impl Sampler for Nim {
    fn sample(&mut self, size: u64, rng: &mut Rng, _budget: &Budget) -> Result<Start> {
        Ok(self.test_case(size, Aim::Any, rng))
    }
}

impl Cases for Nim {
    fn limits(&self) -> JudgeLimits {
        heaps::LIMITS
    }

    fn test_case(&self, size: u64, aim: Aim, rng: &mut Rng) -> Start {
        sum_of(heaps::case(size, aim, Some(1), rng).0)
    }

    fn simpler(&self, case: &Start) -> Result<Starts> {
        Ok(Box::new(heaps::simpler(heaps_of(case)?).map(sum_of)))
    }
}
