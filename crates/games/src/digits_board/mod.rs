//! Digits Square Board (HackerRank): cut a piece that has more than one cell and a non-prime digit.

mod cases;
mod explain;
mod piece;
mod read;
mod values;

use grundy_model::{
    Aim, Answer, AnswerSink, Batch, Blueprint, Budget, Builtin, Cases, Convention, Drawing, Explanation, Exportable,
    Game, Goal, Grids, JudgeLimits, Move, Need, PartValues, Player, Position, QuickCases, Reader, Result, Rng, Sampler,
    Source, Start, Starts, Writer, offers,
};
use grundy_search::{General, LiteralRules};
use itertools::Itertools;

use crate::cases::write_counted;
use crate::solutions;
pub use piece::BoardRules;
use piece::{Piece, is_non_prime};
use values::{answer, cuts_of, solve_parts, total, value_of};

pub const DIGITS_BOARD: Builtin = Builtin {
    name: "digits-board",
    summary: "Cut in two a piece that has more than one cell and a non-prime digit.",
    example: piece::EXAMPLE,
    settings: &[],
    load: |_, options| {
        let rules = BoardRules { misere: options.misere };
        Ok(Box::new(DigitsBoard { rules, general: General::new(rules) }))
    },
};

/// The digits that let a piece be cut.
pub fn non_prime_digits() -> String {
    (b'1'..=b'9').filter(|&digit| is_non_prime(digit)).map(char::from).collect()
}

struct DigitsBoard {
    rules: BoardRules,
    /// For misère play, which Grundy values do not decide.
    general: General<BoardRules>,
}

impl Game for DigitsBoard {
    fn convention(&self) -> Convention {
        self.rules.convention()
    }

    fn moves(&mut self, start: &Start, limit: usize, budget: &Budget) -> Result<Vec<Move>> {
        General::new(self.rules).moves(start, limit, budget)
    }

    fn answer(&mut self, start: &Start, goal: Goal, budget: &Budget) -> Result<Answer> {
        if self.rules.misere {
            return self.general.answer(start, goal, budget);
        }
        answer(start, &solve_parts(std::slice::from_ref(start), budget)?.iter().collect_vec())
    }

    fn explain(&mut self, start: &Start, need: Need, budget: &Budget) -> Result<Explanation> {
        if self.rules.misere {
            return self.general.explain(start, need, budget);
        }
        explain::explain(start, &solve_parts(std::slice::from_ref(start), budget)?.iter().collect_vec())
    }

    offers!(as_reader: Reader, as_writer: Writer, as_sampler: Sampler, as_cases: Cases, as_grids: Grids);
    offers!(as_exportable: Exportable);

    fn as_drawing(&self) -> Option<&dyn Drawing> {
        Some(self)
    }

    fn as_batch(&mut self) -> Option<&mut dyn Batch> {
        (!self.rules.misere).then_some(self)
    }
}

impl Batch for DigitsBoard {
    fn answer_each(&mut self, starts: &[Start], need: Need, budget: &Budget, sink: &mut AnswerSink<'_>) -> Result<()> {
        let solved = solve_parts(starts, budget)?;
        let (mut rest, mut parts) = (solved.iter(), Vec::new());
        let needs_move = Goal::Answer(need).needs_move();
        starts.iter().try_for_each(|start| {
            budget.check()?;
            parts.clear();
            parts.extend(rest.by_ref().take(start.parts.len()));
            sink(if needs_move { answer(start, &parts)? } else { Answer::of_value(total(&parts)) })
        })
    }

    fn part_values(&mut self, start: &Start, budget: &Budget) -> Result<Vec<PartValues>> {
        let values_of = |part| PartValues {
            whole: value_of(&part),
            after_moves: cuts_of(&part).map(|(_, values)| values.to_vec()).collect(),
        };
        Ok(solve_parts(std::slice::from_ref(start), budget)?.iter().map(values_of).collect())
    }
}

impl Drawing for DigitsBoard {
    fn draw(&self, part: &Position) -> Vec<String> {
        Piece::of(part).map_or_else(|_| vec![part.to_string()], |piece| explain::draw(&piece, None))
    }
}

impl Exportable for DigitsBoard {
    fn blueprint(&self, _player: Player) -> Result<Blueprint> {
        solutions::digits_board(self.rules.misere)
    }
}

impl Reader for DigitsBoard {
    fn read(&mut self, input: &Source, player: Player, budget: &Budget) -> Result<Vec<Start>> {
        read::read_boards(input, player, budget)
    }

    fn quick_cases<'a>(&self, input: &'a Source, player: Player, budget: &'a Budget) -> Option<QuickCases<'a>> {
        read::quick_boards(input, player, budget).filter(|_| !self.rules.misere)
    }
}

impl Writer for DigitsBoard {
    fn write(&mut self, starts: &[Start], _budget: &Budget) -> Result<String> {
        write_counted(starts, cases::write)
    }
}

impl Sampler for DigitsBoard {
    fn sample(&mut self, size: u64, rng: &mut Rng, _budget: &Budget) -> Result<Start> {
        Ok(self.test_case(size, Aim::Any, rng))
    }
}

impl Cases for DigitsBoard {
    fn limits(&self) -> JudgeLimits {
        cases::LIMITS
    }

    fn test_case(&self, size: u64, aim: Aim, rng: &mut Rng) -> Start {
        cases::random(size, aim, rng)
    }

    fn simpler(&self, case: &Start) -> Result<Starts> {
        cases::simpler(case)
    }
}

impl Grids for DigitsBoard {
    fn random_grid(&self, height: usize, width: usize, rng: &mut Rng) -> Position {
        cases::playable(height, width, rng)
    }
}
