//! Digits Square Board (HackerRank): cut a piece that has more than one cell and a non-prime digit.

mod cases;
mod explain;
mod piece;
mod read;

use grundy_board_kernel::{Board, Values};
use grundy_model::{
    Aim, Answer, Batch, Budget, Builtin, Cases, Convention, Drawing, Explanation, Game, Goal, Grids, JudgeLimits, Move,
    Need, Nimber, PartValues, Player, Position, Reader, Result, Rng, Sampler, Source, Start, Starts, Writer, offers,
};
use grundy_search::{General, LiteralRules};

use crate::cases::write_counted;
pub use piece::BoardRules;
use piece::{Cut, Piece, is_non_prime};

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

/// A piece with its Grundy value and those of its cuts.
struct Solved {
    piece: Piece,
    values: Values,
}

impl Solved {
    fn value(&self) -> Nimber {
        Nimber(self.values.whole.into())
    }

    /// Each legal cut with the values of its two pieces.
    fn cuts(&self) -> impl Iterator<Item = (Cut, [Nimber; 2])> {
        let values = self.values.row_cuts.iter().chain(&self.values.column_cuts);
        self.piece.cuts().zip(values.map(|&(first, second)| [Nimber(first.into()), Nimber(second.into())]))
    }
}

fn pieces_of(start: &Start) -> impl Iterator<Item = Result<Piece>> {
    start.parts.iter().map(Piece::of)
}

/// Solves every part of every start in one call, so that the kernel can spread them over lanes and threads.
fn solve_pieces(starts: &[Start], budget: &Budget) -> Result<Vec<Solved>> {
    let pieces: Vec<Piece> = starts.iter().flat_map(pieces_of).collect::<Result<_>>()?;
    let board_of = |piece: &Piece| {
        Board::new(piece.height(), piece.width, piece.cells.iter().copied().map(is_non_prime).collect())
    };
    let values = grundy_board_kernel::solve_all(&pieces.iter().map(board_of).collect::<Vec<_>>(), budget)?;
    Ok(pieces.into_iter().zip(values).map(|(piece, values)| Solved { piece, values }).collect())
}

fn total(parts: &[Solved]) -> Nimber {
    Nimber::total(parts.iter().map(Solved::value))
}

/// The first cut that brings the XOR of all values to 0: its part, and its pieces' values.
fn winning_cut(parts: &[Solved]) -> Option<(usize, Cut, [Nimber; 2])> {
    let total = total(parts);
    parts.iter().enumerate().find_map(|(index, part)| {
        let (cut, values) = part.cuts().find(|(_, [first, second])| *first ^ *second == part.value() ^ total)?;
        Some((index, cut, values))
    })
}

fn answer(start: &Start, parts: &[Solved]) -> Answer {
    let cut =
        |(part, cut, _): (usize, Cut, _)| Move::in_part(start, part, parts[part].piece.halves(cut), cut.to_string());
    Answer::of_value(total(parts)).with_move(winning_cut(parts).map(cut))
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
        Ok(answer(start, &solve_pieces(std::slice::from_ref(start), budget)?))
    }

    fn explain(&mut self, start: &Start, need: Need, budget: &Budget) -> Result<Explanation> {
        if self.rules.misere {
            return self.general.explain(start, need, budget);
        }
        let parts = solve_pieces(std::slice::from_ref(start), budget)?;
        Ok(explain::explain(answer(start, &parts), &parts))
    }

    offers!(as_reader: Reader, as_writer: Writer, as_sampler: Sampler, as_cases: Cases, as_grids: Grids);

    fn as_drawing(&self) -> Option<&dyn Drawing> {
        Some(self)
    }

    fn as_batch(&mut self) -> Option<&mut dyn Batch> {
        (!self.rules.misere).then_some(self)
    }
}

impl Batch for DigitsBoard {
    fn answer_all(&mut self, starts: &[Start], need: Need, budget: &Budget) -> Result<Vec<Answer>> {
        let solved = solve_pieces(starts, budget)?;
        let mut rest = &solved[..];
        let answer_one = |start: &Start| match rest.split_off(..start.parts.len()).unwrap_or_default() {
            parts if !Goal::Answer(need).needs_move() => Answer::of_value(total(parts)),
            parts => answer(start, parts),
        };
        Ok(starts.iter().map(answer_one).collect())
    }

    fn part_values(&mut self, start: &Start, budget: &Budget) -> Result<Vec<PartValues>> {
        let values_of = |part: &Solved| PartValues {
            whole: part.value(),
            after_moves: part.cuts().map(|(_, values)| values.to_vec()).collect(),
        };
        Ok(solve_pieces(std::slice::from_ref(start), budget)?.iter().map(values_of).collect())
    }
}

impl Drawing for DigitsBoard {
    fn draw(&self, part: &Position) -> Vec<String> {
        Piece::of(part).map_or_else(|_| vec![part.to_string()], |piece| explain::draw(&piece, None))
    }
}

impl Reader for DigitsBoard {
    fn read(&mut self, input: &Source, player: Player, budget: &Budget) -> Result<Vec<Start>> {
        Ok(read::read_boards(input, budget)?
            .iter()
            .map(|board| Start::at(board.position()).with_player(player))
            .collect())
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
