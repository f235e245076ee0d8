//! Soldiers (Codeforces 142D, "Help Shrek and Donkey 2"). Player 0 is green.

mod cases;
mod explain;
mod formation;
mod grid;
mod rules;
mod strategy;

use grundy_input::{Lines, is_separator, numbers_in};
use grundy_model::{
    Aim, Answer, Blueprint, Budget, Builtin, Cases, Convention, Drawing, Error, Explanation, Exportable, Game, Goal,
    Grids, JudgeLimits, Move, MoveReader, Need, Player, Position, Reader, Result, Rng, Sampler, Source, Start, Starts,
    Value, Values, Writer, offers,
};
use grundy_search::{General, LiteralRules};
use grundy_text::{counted, quote};

use crate::cases::{fixed_k, with_k};
use crate::moore::SumSolver;
use crate::settings::{K, k_from};
use crate::solutions;
pub use formation::{Destination, Formation, FormationRow};
pub use grid::Step;
use grid::{Grid, Row, move_text, occupant};
pub use rules::SoldierRules;
use strategy::{Plan, plan};

pub const SOLDIERS: Builtin = Builtin {
    name: "soldiers",
    summary: "Move 1 to K of your soldiers along their rows, all attacking or all retreating. Player 0 is green.",
    example: grid::EXAMPLE,
    settings: &[K],
    load: |_, options| {
        let rules = SoldierRules { k: k_from(&options.settings, 1)?, misere: options.misere };
        let fixed_k = fixed_k(&options.settings, rules.k);
        Ok(Box::new(Soldiers { rules, fixed_k, sums: SumSolver::default(), general: General::new(rules) }))
    },
};

struct Soldiers {
    rules: SoldierRules,
    fixed_k: Option<u64>,
    sums: SumSolver,
    /// For misère play, which has no theorem.
    general: General<SoldierRules>,
}

impl Soldiers {
    fn rules_for(&self, start: &Start) -> Result<SoldierRules> {
        Ok(SoldierRules { k: k_from(&start.settings, self.rules.k)?, ..self.rules })
    }
}

fn grids_of(start: &Start) -> Result<Vec<Grid>> {
    start.parts.iter().map(Grid::of).collect()
}

fn answer(start: &Start, grids: &[Grid], plan: &Plan) -> Answer {
    let best_move = plan.best_move.as_ref().and_then(|(part, steps)| {
        Some(Move::in_part(start, *part, vec![grids[*part].after(steps)?.position()], move_text(steps)))
    });
    Answer::new(plan.winner).with_move(best_move)
}

/// The steps of a typed move: row, from and to for each soldier, counted from 1.
fn steps_in(text: &str) -> Option<Vec<Step>> {
    let numbers = numbers_in(text)?.into_iter().map(|number| usize::try_from(number).ok()?.checked_sub(1));
    let numbers: Vec<usize> = numbers.collect::<Option<_>>()?;
    let (triples, []) = numbers.as_chunks() else { return None };
    Some(triples.iter().map(|&[row, from, to]| Step { row, from, to }).collect())
}

impl Game for Soldiers {
    fn convention(&self) -> Convention {
        self.rules.convention()
    }

    fn moves(&mut self, start: &Start, limit: usize, budget: &Budget) -> Result<Vec<Move>> {
        General::new(self.rules_for(start)?).moves(start, limit, budget)
    }

    fn answer(&mut self, start: &Start, goal: Goal, budget: &Budget) -> Result<Answer> {
        let (rules, grids) = (self.rules_for(start)?, grids_of(start)?);
        if rules.misere {
            return self.general.under(rules).answer(start, goal, budget);
        }
        Ok(answer(start, &grids, &plan(&grids, start.player, rules.k, &mut self.sums, budget)?))
    }

    fn explain(&mut self, start: &Start, need: Need, budget: &Budget) -> Result<Explanation> {
        let (rules, grids) = (self.rules_for(start)?, grids_of(start)?);
        if rules.misere {
            return self.general.under(rules).explain(start, need, budget);
        }
        let plan = plan(&grids, start.player, rules.k, &mut self.sums, budget)?;
        Ok(explain::explain(answer(start, &grids, &plan), plan, &grids, start.player, rules.k))
    }

    offers!(as_move_reader: MoveReader, as_reader: Reader, as_writer: Writer, as_sampler: Sampler);
    offers!(as_exportable: Exportable, as_values: Values);
    offers!(as_cases: Cases, as_grids: Grids);

    fn as_drawing(&self) -> Option<&dyn Drawing> {
        Some(self)
    }
}

impl Drawing for Soldiers {
    fn draw(&self, part: &Position) -> Vec<String> {
        Grid::of(part).map_or_else(|_| vec![part.to_string()], |grid| explain::draw(&grid, |_| String::new()))
    }

    fn side_name(&self, player: Player) -> Option<&'static str> {
        Some(grid::colour(player))
    }
}

impl MoveReader for Soldiers {
    fn read_move(&mut self, start: &Start, part: usize, text: &str) -> Result<Move> {
        let (rules, grid) = (self.rules_for(start)?, Grid::of(&start.parts[part])?);
        let steps = steps_in(text).unwrap_or_default();
        let after = rules.after(&grid, start.player, &steps).ok_or_else(|| {
            Error::invalid(format!("{} is not a legal move", quote(text))).with_hint(format!(
                "write a move as `row 1: 3 -> 2, row 2: 1 -> 4`, for at most {} that all attack or all retreat",
                counted(rules.k, "soldier")
            ))
        })?;
        Ok(Move::in_part(start, part, vec![after.position()], move_text(&steps)))
    }
}

impl Values for Soldiers {
    fn value(&mut self, start: &Start, budget: &Budget) -> Result<Value> {
        let rules = self.rules_for(start)?;
        self.general.under(rules).value(start, budget)
    }
}

impl Exportable for Soldiers {
    fn blueprint(&self, player: Player) -> Result<Blueprint> {
        solutions::soldiers(self.rules.misere, player)
    }
}

impl Reader for Soldiers {
    fn read(&mut self, input: &Source, player: Player, budget: &Budget) -> Result<Vec<Start>> {
        let mut lines = Lines::below_title(input, budget, |line| {
            line.chars().all(|cell| is_separator(cell) || occupant(cell).is_some())
        });
        let fields =
            [("n (the number of rows)", 1), ("m (the number of columns)", 1), ("k (the most soldiers in a move)", 1)];
        let [height, width, k] = lines.expect(|| "the line `n m k`".to_owned())?.numbers(fields)?;
        let mut rows = Vec::new();
        for number in 1..=height {
            let (row, width) = Row::read(lines.expect(|| format!("row {number} of {height}"))?, Some(width))?;
            rows.push(Position::Text(row.text(width)));
        }
        lines.finish(|| format!("the {} announced", counted(height, "row")))?;
        Ok(vec![Start::at(Position::Tuple(rows)).set(K, k.cast_signed()).with_player(player)])
    }
}

impl Writer for Soldiers {
    fn holds_several(&self) -> bool {
        false
    }

    fn write(&mut self, starts: &[Start], _budget: &Budget) -> Result<String> {
        let [case] = starts else { return Err(Error::invalid("the judge's format holds one case")) };
        cases::write(case, self.rules_for(case)?.k)
    }
}

impl Sampler for Soldiers {
    fn sample(&mut self, size: u64, rng: &mut Rng, _budget: &Budget) -> Result<Start> {
        Ok(Start::at(cases::random(size, Aim::Any, Some(self.rules.k), rng).0))
    }
}

impl Cases for Soldiers {
    fn limits(&self) -> JudgeLimits {
        cases::LIMITS
    }

    fn test_case(&self, size: u64, aim: Aim, rng: &mut Rng) -> Start {
        let (grid, k) = cases::random(size, aim, self.fixed_k, rng);
        with_k(grid, k)
    }

    fn simpler(&self, case: &Start) -> Result<Starts> {
        cases::simpler(case, self.rules_for(case)?.k, self.fixed_k)
    }
}

impl Grids for Soldiers {
    fn random_grid(&self, height: usize, width: usize, rng: &mut Rng) -> Position {
        cases::playable(height, width, rng)
    }
}
